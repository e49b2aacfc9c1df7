"""The AG-UI protocol, which CopilotKit, Pydantic AI, Mastra and others speak."""

from collections.abc import Iterator
from typing import Any

from agentguard.wire.dialects.agent_base import AgentDialect, object_at, objects_in, text_at
from agentguard.wire.turn import Call, Extent, MessageEnd, Part, Reasoning, Signal, Text, ToolResult, UserText

_OWN_TYPES = ("RUN_", "TEXT_MESSAGE_", "TOOL_CALL_", "REASONING_MESSAGE_", "MESSAGES_SNAPSHOT")


def _recognises(name: str, event: Any) -> bool:
    return text_at(event, "type").startswith(_OWN_TYPES)


def _parts(name: str, event: Any) -> Iterator[Part]:
    kind, delta = text_at(event, "type"), text_at(event, "delta")
    message, call = text_at(event, "messageId", "message_id"), text_at(event, "toolCallId", "tool_call_id")
    match kind:
        case "TEXT_MESSAGE_CONTENT" | "TEXT_MESSAGE_CHUNK":
            # Only the first chunk of a message need carry its id, so chunks go by their order.
            if kind == "TEXT_MESSAGE_CHUNK":
                message = ""
            yield Text(delta, message) if event.get("role") in (None, "assistant") else Signal.STATUS
        case "REASONING_MESSAGE_CONTENT" | "REASONING_MESSAGE_CHUNK" | "THINKING_TEXT_MESSAGE_CONTENT":
            yield Reasoning(delta, message)
        case "TOOL_CALL_START" | "TOOL_CALL_ARGS" | "TOOL_CALL_CHUNK":
            yield Call(call, text_at(event, "toolCallName", "tool_call_name"), delta, Extent.PIECE)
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
            cancelled = text_at(object_at(event, "outcome"), "type") == "cancelled"
            yield Signal.FAILED if cancelled else Signal.FINISHED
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
            for call in objects_in(message.get("toolCalls")):
                function = object_at(call, "function")
                yield Call(text_at(call, "id"), text_at(function, "name"), function.get("arguments", ""))
        case "tool":
            failed = bool(message.get("error"))
            yield ToolResult(text_at(message, "toolCallId"), text or message.get("error"), failed)


DIALECT = AgentDialect("AG-UI's events", _recognises, _parts)
