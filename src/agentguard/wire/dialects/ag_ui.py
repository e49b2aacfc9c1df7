"""The AG-UI protocol, which CopilotKit, Pydantic AI, Mastra and others speak."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import objects_in, text_at
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.parts import (
    CallPart,
    Extent,
    MessageEnd,
    Part,
    Paused,
    Reasoning,
    Signal,
    Speaker,
    Text,
    ToolPart,
    ToolResult,
    UserText,
)
from agentguard.wire.tool_calls import listed_calls

_OWN_TYPES = ("RUN_", "TEXT_MESSAGE_", "TOOL_CALL_", "REASONING_MESSAGE_", "MESSAGES_SNAPSHOT")


def _recognises(name: str, event: Any) -> bool:
    return text_at(event, "type").startswith(_OWN_TYPES)


def _parts(name: str, event: Any) -> Iterator[Part]:
    kind, delta = text_at(event, "type"), text_at(event, "delta")
    message, call = text_at(event, "messageId", "message_id"), text_at(event, "toolCallId", "tool_call_id")
    match kind:
        case "TEXT_MESSAGE_START":
            yield Speaker(message, is_the_agent=event.get("role") in (None, "assistant"))
        case "TEXT_MESSAGE_CONTENT":
            yield Text(delta, message)
        case "TEXT_MESSAGE_CHUNK":
            # Only the first chunk of a message need carry its id and its role, so chunks go by their order.
            if message or event.get("role"):
                yield Speaker("", is_the_agent=event.get("role") in (None, "assistant"))
            yield Text(delta)
        case "REASONING_MESSAGE_CONTENT" | "REASONING_MESSAGE_CHUNK" | "THINKING_TEXT_MESSAGE_CONTENT":
            yield Reasoning(delta, message)
        case "TOOL_CALL_START" | "TOOL_CALL_ARGS" | "TOOL_CALL_CHUNK":
            yield CallPart(call, text_at(event, "toolCallName", "tool_call_name"), delta, Extent.PIECE)
            yield MessageEnd()
        case "TOOL_CALL_RESULT":
            yield ToolResult(call, event.get("content"), failed=bool(event.get("error")))
        case "MESSAGES_SNAPSHOT":
            yield Signal.STATUS
            for each in objects_in(event.get("messages")):
                yield from _parts_of_a_message(each)
        case "RUN_ERROR":
            yield Signal.FAILED
        case "RUN_FINISHED":
            outcome = text_at(event, "outcome") or text_at(event.get("outcome"), "type")
            if outcome == "interrupt":
                yield Paused()
            yield Signal.FAILED if outcome == "cancelled" else Signal.FINISHED
        case _ if kind.isupper():
            yield Signal.STATUS


def _parts_of_a_message(message: dict[str, Any]) -> Iterator[Part]:
    text = text_at(message, "content")
    match message.get("role"):
        case "user":
            yield UserText(text)
        case "reasoning":
            yield Reasoning(text, text_at(message, "id"), Extent.WHOLE)
        case "assistant":
            yield Text(text, text_at(message, "id") or text, Extent.WHOLE)
            yield from tool_parts(message)
        case "tool":
            failed = bool(message.get("error"))
            yield ToolResult(text_at(message, "toolCallId"), text or message.get("error"), failed)


def tool_parts(message: dict[str, Any]) -> Iterator[ToolPart]:
    if message.get("toolCalls"):
        yield from listed_calls(message["toolCalls"])


DIALECT = AgentDialect("AG-UI's events", _recognises, _parts)
