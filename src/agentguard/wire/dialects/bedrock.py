"""Amazon Bedrock's Converse: a whole response, or the events of ConverseStream as a server relays them in JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from agentguard.text.json_text import object_at, objects_in, text_at
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.dialects.withdrawal import Event, Notices, Shape, Slot, words_for
from agentguard.wire.parts import (
    CallPart,
    Extent,
    MessageEnd,
    Part,
    Reasoning,
    Signal,
    Text,
    ToolPart,
    ToolResult,
)

_EVENTS = ("messageStart", "contentBlockStart", "contentBlockDelta", "contentBlockStop", "messageStop")
_ENDINGS = {
    "guardrail_intervened": Signal.BLOCKED,
    "content_filtered": Signal.BLOCKED,
    "max_tokens": Signal.CUT_OFF,
    "model_context_window_exceeded": Signal.CUT_OFF,
    "malformed_model_output": Signal.FAILED,
    "malformed_tool_use": Signal.FAILED,
}


def _unwrapped(name: str, event: Any) -> dict[str, Any]:
    """A relay may put the event's kind in the name of a server-sent event, or the event under "event"."""
    if not isinstance(event, dict):
        return {}
    if name in _EVENTS and name not in event:
        return {name: event}
    return object_at(event, "event") or event


def _recognises(name: str, event: Any) -> bool:
    event = _unwrapped(name, event)
    is_whole = isinstance(object_at(object_at(event, "output"), "message").get("content"), list)
    return is_whole or not event.keys().isdisjoint(_EVENTS)


def _parts(name: str, event: Any) -> Iterator[Part]:
    event = _unwrapped(name, event)
    for block in objects_in(object_at(object_at(event, "output"), "message").get("content")):
        yield from _whole_block(block)
    streamed = object_at(event, "contentBlockStart", "contentBlockDelta")
    if streamed:
        yield from _piece(object_at(streamed, "start", "delta"), str(streamed.get("contentBlockIndex")))
    reason = text_at(object_at(event, "messageStop") or event, "stopReason")
    if reason:
        yield from (_ENDINGS.get(reason, Signal.STATUS), MessageEnd(), Signal.FINISHED)
    if any(str(key).endswith("Exception") for key in event):
        yield Signal.FAILED


def _whole_block(block: dict[str, Any]) -> Iterator[Part]:
    cited = objects_in(object_at(block, "citationsContent").get("content"))
    yield Text("".join(text_at(each, "text") for each in (block, *cited)))
    yield Reasoning(text_at(object_at(object_at(block, "reasoningContent"), "reasoningText"), "text"))
    yield from tool_parts(block)
    if "toolUse" in block:
        yield MessageEnd()


def tool_parts(block: dict[str, Any]) -> Iterator[ToolPart]:
    """Read one block of a request's or a reply's content."""
    use, result = object_at(block, "toolUse"), object_at(block, "toolResult")
    if use:
        yield CallPart(text_at(use, "toolUseId"), text_at(use, "name"), use.get("input"))
    if result:
        value = _value(result.get("content"))
        yield ToolResult(text_at(result, "toolUseId"), value, failed=result.get("status") == "error")


def _piece(piece: dict[str, Any], slot: str) -> Iterator[Part]:
    yield Text(text_at(piece, "text"))
    yield Reasoning(text_at(object_at(piece, "reasoningContent"), "text"))
    use = object_at(piece, "toolUse")
    if use:
        yield CallPart(
            text_at(use, "toolUseId"), text_at(use, "name"), text_at(use, "input"), Extent.PIECE, slot
        )
    result = object_at(piece, "toolResult")
    if result:
        yield ToolResult(text_at(result, "toolUseId"), "", failed=result.get("status") == "error")
    elif piece.get("toolResult"):
        yield ToolResult("", _value(piece["toolResult"]), continues=True)


def _value(content: Any) -> Any:
    values = [block.get("text", block.get("json")) for block in objects_in(content)]
    return values[0] if len(values) == 1 else values


class Converse(Shape):
    """A whole reply of Bedrock's Converse."""

    def _message(self) -> Event:
        return object_at(object_at(self.events[0], "output"), "message")

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for place, block in enumerate(objects_in(self._message().get("content"))):
            call = object_at(block, "toolUse")
            if call:
                yield Slot(0, place), call

    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        return tool_parts({"toolUse": self.pieces[slot][0]})

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        message, first = self._message(), next(iter(self.pieces)).number
        message["content"] = self._without(objects_in(message["content"]), notices, "toolUse")
        message["content"].insert(first, {"text": words_for(notices)})
        if self.events[0].get("stopReason") == "tool_use" and not self._kept(notices):
            self.events[0]["stopReason"] = "end_turn"
        return [[event] for event in self.events]


DIALECT = AgentDialect("Bedrock's Converse", _recognises, _parts)
