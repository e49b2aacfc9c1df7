"""Anthropic's Messages API."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agentguard.core.transcript import Message, Role
from agentguard.text.json_text import first_at, object_at, objects_in, parse_json, text_at
from agentguard.wire.calls import assemble
from agentguard.wire.dialects.base import Dialect, Results, Verbatim
from agentguard.wire.dialects.withdrawal import Event, Notices, Shape, Slot, words_for
from agentguard.wire.parts import Fragment, Lost, Paused, ToolPart, ToolResult
from agentguard.wire.tool_calls import has_failed, id_of, loose_call

_MAX_TOKENS = 2048
"""The API requires a limit. `params:` can set another."""
_USES = ("tool_use", "server_tool_use", "mcp_tool_use")
_PAUSED = Lost("the turn paused before its end")


def route(provider: str, path: str) -> str:
    return path.removesuffix("/messages").removesuffix("/v1") + "/v1/messages"


def body(messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
    turns = [
        _turn(message, index) for index, message in enumerate(messages) if message.role is not Role.SYSTEM
    ]
    wire: dict[str, Any] = {"max_tokens": _MAX_TOKENS, "messages": turns}
    system = "\n\n".join(message.content for message in messages if message.role is Role.SYSTEM)
    if system:
        wire["system"] = system
    return wire | ({"tools": list(map(_tool, tools))} if tools else {})


def _turn(message: Message, index: int) -> dict[str, Any]:
    if isinstance(message, Verbatim):
        return message.wire
    if message.role is Role.TOOL:
        result = {"type": "tool_result", "tool_use_id": f"call_{index - 1}", "content": message.content}
        return {"role": "user", "content": [result]}
    if message.tool_calls:
        call = message.tool_calls[0]
        use = {
            "type": "tool_use",
            "id": f"call_{index}",
            "name": call.name,
            "input": parse_json(call.arguments),
        }
        return {"role": "assistant", "content": [use]}
    return {"role": message.role.value, "content": message.content}


def hand_back(body: Any, results: Results) -> list[Verbatim]:
    blocks = body.get("content") if isinstance(body, dict) else None
    if not (isinstance(blocks, list) and all(isinstance(block, dict) for block in blocks)):
        return []
    answers = []
    for use in (block for block in blocks if block.get("type") == "tool_use"):
        result = next(filter(None, map(results.get, assemble(tool_parts(use)))), None)
        if result is None or not use.get("id"):
            return []
        answers.append({"type": "tool_result", "tool_use_id": use["id"], "content": result})
    if not answers:
        return []
    # The API refuses an empty block of text, though it may send one.
    said = [block for block in blocks if block.get("type") != "text" or str(block.get("text")).strip()]
    return [
        Verbatim(Role.ASSISTANT, "", wire={"role": "assistant", "content": said}),
        Verbatim(Role.TOOL, "\n".join(results.values()), wire={"role": "user", "content": answers}),
    ]


def _tool(tool: dict[str, Any]) -> dict[str, Any]:
    """Takes OpenAI's shape too, so that one list of tools serves every provider."""
    function = tool.get("function")
    if not isinstance(function, dict):
        return tool
    named = {key: function[key] for key in ("name", "description") if key in function}
    return named | {"input_schema": function.get("parameters") or {"type": "object"}}


def tool_parts(block: dict[str, Any]) -> Iterator[ToolPart]:
    """Read a block of content, or an event of a stream. The provider's own tools have their results in the reply."""
    kind, started, delta = (
        text_at(block, "type"),
        object_at(block, "content_block"),
        object_at(block, "delta"),
    )
    if kind in _USES:
        yield from loose_call(block)
    elif kind.endswith("tool_result") and kind != "server_tool_result":
        content = first_at(block, "content", "result", "output")
        failed = has_failed(block) or text_at(content, "type").endswith("_error")
        yield ToolResult(id_of(block), content, failed, text_at(block, "name"))
    elif started.get("type") in _USES:
        name, slot = text_at(started, "name"), f"#{block.get('index')}"
        yield Fragment(id_of(started), name, started.get("input") or "", slot=slot)
    elif started:
        yield from tool_parts(started)
    elif "partial_json" in delta:
        yield Fragment("", "", text_at(delta, "partial_json"), slot=f"#{block.get('index')}")
    elif (delta or block).get("stop_reason") == "pause_turn":
        yield from (part for each in objects_in(block.get("content")) for part in tool_parts(each))
        yield from (Paused(), _PAUSED)


class Messages(Shape):
    """A whole reply of Anthropic's Messages API."""

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for place, block in enumerate(objects_in(self.events[0].get("content"))):
            if block.get("type") == "tool_use":
                yield Slot(0, place), block

    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        return tool_parts(self.pieces[slot][0])

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        message, first = self.events[0], next(iter(self.pieces)).number
        message["content"] = self._without(objects_in(message["content"]), notices)
        message["content"].insert(first, {"type": "text", "text": words_for(notices)})
        if message.get("stop_reason") == "tool_use" and not self._kept(notices):
            message["stop_reason"] = "end_turn"
        return [[event] for event in self.events]


class MessagesStream(Shape):
    """A stream of Anthropic's Messages API."""

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for event in self.events:
            slot = Slot(0, event.get("index"))
            is_a_call = object_at(event, "content_block").get("type") == "tool_use"
            if isinstance(slot.number, int) and (is_a_call or slot in self.pieces):
                yield slot, event

    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        start, *rest = self.pieces[slot]
        deltas = [text_at(event.get("delta"), "partial_json") for event in rest]
        return tool_parts(start["content_block"] | ({"input": "".join(deltas)} if any(deltas) else {}))

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        """The words go before the first call, since the API wants nothing between a call and its result."""
        first = next(iter(self.pieces))
        index, gone = first.number, [slot.number for slot in notices]
        words = [
            {"type": "content_block_start", "index": index, "content_block": {"type": "text", "text": ""}},
            {
                "type": "content_block_delta",
                "index": index,
                "delta": {"type": "text_delta", "text": words_for(notices)},
            },
            {"type": "content_block_stop", "index": index},
        ]
        sent = []
        for event in self.events:
            block = event.get("index")
            sent.append(
                [*(words if event is self.pieces[first][0] else ()), *([] if block in gone else [event])]
            )
            if isinstance(block, int) and block >= index:
                event["index"] = block + 1 - sum(each < block for each in gone)
            if object_at(event, "delta").get("stop_reason") == "tool_use" and not self._kept(notices):
                event["delta"]["stop_reason"] = "end_turn"
        return sent


DIALECT = Dialect(
    route,
    body,
    ("$.content[?@.type == 'text'].text", "$.delta.text"),
    headers={"anthropic-version": "2023-06-01"},
    empty_reply_path="$.stop_reason",
    hand_back=hand_back,
)
