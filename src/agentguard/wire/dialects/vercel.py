"""The Vercel AI SDK's two streams: the data stream of version 4, and the UI message stream of 5 and later."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import first_at, object_at, objects_in, text_at
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.parts import (
    CallPart,
    Extent,
    MessageEnd,
    Part,
    Paused,
    Reasoning,
    Signal,
    Text,
    ToolPart,
    ToolResult,
)
from agentguard.wire.tool_calls import has_failed, loose_call

_ENDINGS = {"content-filter": Signal.BLOCKED, "length": Signal.CUT_OFF, "error": Signal.FAILED}
_ENVELOPES = ("text", "json", "error-text", "error-json", "content")
_OWN_TYPES = ("start-step", "text-start", "text-delta", "reasoning-delta")
_STATUSES = ("start", "text-start", "reasoning-", "data-", "source-", "file", "message-metadata", "tool-")


def _ending(event: dict[str, Any]) -> Signal:
    return _ENDINGS.get(text_at(event, "finishReason"), Signal.STATUS)


def _is_a_line(code: str, event: Any) -> bool:
    return code[1:] == ":" and isinstance(event, dict)


def _parts_of_a_line(code: str, event: Any) -> Iterator[Part]:
    """`split` has made each line an object, and named it by its code."""
    if not _is_a_line(code, event):
        return
    fields = object_at(event, f"part_{code[:1]}") or event
    call = text_at(fields, "toolCallId")
    match code:
        case "0:":
            yield Text(text_at(event, "delta"))
        case "g:":
            yield Reasoning(text_at(event, "reasoning"))
        case "b:" | "c:":
            yield CallPart(call, text_at(fields, "toolName"), text_at(fields, "argsTextDelta"), Extent.PIECE)
        case "9:":
            yield CallPart(call, text_at(fields, "toolName", "name"), fields.get("args"))
        case "a:":
            yield ToolResult(call, fields.get("result"))
        case "3:":
            yield Signal.FAILED
        case "e:":
            yield _ending(fields)
            if not fields.get("isContinued"):
                yield MessageEnd()
        case "d:":
            yield from (_ending(fields), Signal.FINISHED)
        case _:
            yield Signal.STATUS


def _is_a_chunk(name: str, event: Any) -> bool:
    kind = text_at(event, "type")
    return kind in _OWN_TYPES or (kind.startswith("tool-") and "toolCallId" in event)


def _parts_of_a_chunk(name: str, event: Any) -> Iterator[Part]:
    """Servers that relay `fullStream` send the same events with a few other names, which are read too."""
    kind, message, call = text_at(event, "type"), text_at(event, "id"), text_at(event, "toolCallId", "id")
    text, tool = text_at(event, "delta", "textDelta", "text"), text_at(event, "toolName")
    match kind:
        case "text-delta" if text:
            yield Text(text, message)
        case "reasoning-delta" | "reasoning":
            yield Reasoning(text, message)
        case "text-end" | "reasoning-end":
            yield MessageEnd(message)
        case "tool-input-start" | "tool-input-delta":
            yield CallPart(call, tool, text_at(event, "inputTextDelta", "delta"), Extent.PIECE)
        case "tool-input-available" | "tool-call" if tool:
            yield CallPart(call, tool, first_at(event, "input", "args"))
        case "tool-input-error":
            yield CallPart(call, tool, event.get("input", ""))
            yield ToolResult(call, event.get("errorText"), failed=True)
        case "tool-output-available" | "tool-result":
            yield ToolResult(call, event.get("output", event.get("result")), name=tool)
        case "tool-output-error" | "tool-error":
            yield ToolResult(call, event.get("errorText", event.get("error")), failed=True, name=tool)
        case "tool-approval-request":
            yield Paused(call or text_at(event.get("toolCall"), "toolCallId"))
        case "tool-output-denied":
            yield ToolResult(call, "The call was denied.", failed=True)
        case "error" | "abort":
            yield Signal.FAILED
        case "finish-step" | "step-finish":
            yield from (_ending(event), MessageEnd())
        case "finish":
            yield from (_ending(event), Signal.FINISHED)
        case _ if kind.startswith(_STATUSES) and kind != "tool-call":
            yield Signal.STATUS


def tool_parts(part: dict[str, Any]) -> Iterator[ToolPart]:
    """Read one part of a message, as the model is sent it or as the interface keeps it."""
    for invocation in objects_in(part.get("toolInvocations") or [part.get("toolInvocation")]):
        yield from loose_call(invocation)
    kind, call = text_at(part, "type"), text_at(part, "toolCallId")
    if kind == "tool-call":
        yield from loose_call(part)
    elif kind in ("tool-result", "tool-error"):
        output = first_at(part, "output", "result", "error")
        envelope = text_at(output, "type")
        failed = has_failed(part) or envelope.startswith(("error-", "execution-denied"))
        value = output.get("value", output) if envelope in _ENVELOPES else output
        yield ToolResult(call, value, failed, text_at(part, "toolName"))
    elif kind == "tool-approval-request":
        yield Paused(call)
    elif kind == "dynamic-tool" or (kind.startswith("tool-") and ("state" in part or "input" in part)):
        state, value = text_at(part, "state"), first_at(part, "output", "errorText")
        failed = state in ("output-error", "output-denied")
        result = ToolResult("", value, failed) if failed or value is not None else None
        name = text_at(part, "toolName") or kind.removeprefix("tool-")
        yield CallPart(call, name, part.get("input"), result=result)
        if state.startswith("approval-"):
            yield Paused(call)


DATA_STREAM = AgentDialect("the Vercel AI SDK's data stream", _is_a_line, _parts_of_a_line)
UI_STREAM = AgentDialect("the Vercel AI SDK's UI message stream", _is_a_chunk, _parts_of_a_chunk)
