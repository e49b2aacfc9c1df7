"""The Vercel AI SDK's two streams: the data stream of version 4, and the UI message stream of 5 and later."""

from collections.abc import Iterator
from typing import Any

from agentguard.wire.dialects.agent_base import AgentDialect, object_at, text_at
from agentguard.wire.turn import Call, Extent, MessageEnd, Part, Reasoning, Signal, Text, ToolResult

_ENDINGS = {"content-filter": Signal.BLOCKED, "length": Signal.CUT_OFF, "error": Signal.FAILED}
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
            yield Call(call, text_at(fields, "toolName"), text_at(fields, "argsTextDelta"), Extent.PIECE)
        case "9:":
            yield Call(call, text_at(fields, "toolName", "name"), fields.get("args", ""))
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
            yield Call(call, tool, text_at(event, "inputTextDelta", "delta"), Extent.PIECE)
        case "tool-input-available" | "tool-call" if tool:
            yield Call(call, tool, event.get("input", event.get("args", "")))
        case "tool-input-error":
            yield Call(call, tool, event.get("input", ""))
            yield ToolResult(call, event.get("errorText"), failed=True)
        case "tool-output-available" | "tool-result":
            yield ToolResult(call, event.get("output", event.get("result")), name=tool)
        case "tool-output-error" | "tool-error":
            yield ToolResult(call, event.get("errorText", event.get("error")), failed=True, name=tool)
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


DATA_STREAM = AgentDialect("the Vercel AI SDK's data stream", _is_a_line, _parts_of_a_line)
UI_STREAM = AgentDialect("the Vercel AI SDK's UI message stream", _is_a_chunk, _parts_of_a_chunk)
