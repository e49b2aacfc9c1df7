"""Finding tool calls and results in a message, a reply or an event, in whichever provider's shape they are."""

import re
from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import text_at
from agentguard.wire.calls import in_a_list
from agentguard.wire.dialects import ag_ui, anthropic, bedrock, gemini, openai, responses, standard, vercel
from agentguard.wire.dialects.withdrawal import Event, Shape
from agentguard.wire.parts import ToolPart, ToolResult
from agentguard.wire.tool_calls import UNREADABLE, id_of, looks_like_a_call, loose_call

_READERS = tuple(
    module.tool_parts for module in (anthropic, standard, responses, vercel, gemini, bedrock, ag_ui, openai)
)
"""Each gives what one object itself holds, and nothing for an object that is not its provider's."""
_SHAPES = (
    openai.ChatShape, anthropic.Messages, anthropic.MessagesStream, responses.Responses, gemini.Gemini,
    bedrock.Converse,
)  # fmt: skip
_HOLDERS = ("choices", "message", "delta", "content", "parts", "output", "item", "messages")
_A_KIND_OF_CALL = re.compile(r"\w*tool[_-]?(?:use|call)", re.IGNORECASE)
_DEEPEST = 10


def tool_parts(value: Any, depth: int = 0) -> Iterator[ToolPart]:
    if isinstance(value, list):
        yield from in_a_list(tool_parts(item, depth + 1) for item in value if isinstance(item, dict | list))
    elif isinstance(value, dict) and depth <= _DEEPEST:
        yield from in_a_list([_of_an_object(value, depth)])


def _of_an_object(block: dict[str, Any], depth: int) -> list[ToolPart]:
    own = own_parts(block)
    is_untyped = not text_at(block, "type", "role") and text_at(block, "name") and id_of(block)
    if depth and not own and is_untyped and looks_like_a_call(block):
        return list(loose_call(block))
    # What a tool returned is data, whatever it looks like.
    if any(isinstance(part, ToolResult) for part in own) and "role" not in block:
        return own
    is_a_result = block.get("role") in ("tool", "function")
    inner = [part for key in _HOLDERS if block.get(key) for part in tool_parts(block[key], depth + 1)]
    if is_a_result:
        return [part for part in inner if isinstance(part, ToolResult)] or own
    return own if own and "role" not in block and "type" in block else [*own, *inner]


def own_parts(block: dict[str, Any]) -> list[ToolPart]:
    """Return what the object itself is or lists, without looking into its content."""
    for read in _READERS:
        parts = list(read(block))
        if parts:
            return parts
    if _A_KIND_OF_CALL.fullmatch(text_at(block, "type")):
        return list(loose_call(block)) if looks_like_a_call(block) else [UNREADABLE]
    return []


def shape_of(events: list[Event]) -> Shape | None:
    """Return the first shape in which the events hold a call."""
    kinds = _SHAPES if events else ()
    return next((shape for shape in (kind(events) for kind in kinds) if shape.pieces), None)


def hosted_ids(value: Any, depth: int = _DEEPEST) -> set[str]:
    """Return the ids of the calls in a reply that the provider runs itself, whether or not it shows their results."""
    if isinstance(value, list):
        return {each for item in value for each in hosted_ids(item, depth)}
    if not (isinstance(value, dict) and depth):
        return set()
    if responses.is_hosted(value) or value.get("type") in ("server_tool_use", "mcp_tool_use"):
        return {text_at(value, "call_id", "id")} - {""}
    return hosted_ids([value.get(key) for key in (*_HOLDERS, "response", "content_block")], depth - 1)
