"""Tool calls in a stream of the agent's own design, where an event's name or type says that it is a call."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from agentguard.text.json_text import first_at, object_at, text_at
from agentguard.wire.calls import in_a_list
from agentguard.wire.dialects.blocks import tool_parts
from agentguard.wire.parts import ToolPart, ToolResult
from agentguard.wire.places import kinds_of
from agentguard.wire.tool_calls import (
    ARGUMENT_KEYS,
    ID_KEYS,
    RESULT_KEYS,
    describes_a_tool,
    has_failed,
    id_of,
    listed_calls,
)


class _Role(Enum):
    TOOL = auto()
    """It is a call, unless it holds a tool's definition."""
    CALL = auto()
    RESULT = auto()
    FAILURE = auto()


_TOOL = r"(?:on|agent|run|chat|mcp)?(?:tool|function)(?:calls?|use|invocation|execution|request)?"
_KINDS = {
    _Role.TOOL: re.compile("tool|function"),
    _Role.CALL: re.compile(rf"{_TOOL}(?:called|invoked?|requested|start(?:ed)?|begin|created)?"),
    _Role.RESULT: re.compile(rf"{_TOOL}(?:result|output|response|end(?:ed)?|completed?|finish(?:ed)?|done)"),
    _Role.FAILURE: re.compile(rf"{_TOOL}(?:error|fail(?:ed|ure)|denied|rejected)"),
}
"""These match a kind's letters alone, so `tool_call`, `toolCall` and `tool.call` are one. "tools" lists them."""
_NAME_KEYS = ("name", "tool", "tool_name", "toolName", "function", "function_name")
_WRAPPERS = ("data", "payload", "content", "tool_call", "toolCall", "call", "tool", "function")
_FAILURE_KEYS = ("error", "is_error", "status")
_ENVELOPE = {"type", "event", "kind", "status", "index", "timestamp", *_NAME_KEYS, *ID_KEYS}
_CALL_TYPES = ("tool_call", "tool-call", "tool_use", "function_call")
_DEEPEST = 3

Item = dict[str, Any]


def parts_of_events(events: Iterable[tuple[str, Any]]) -> Iterator[ToolPart]:
    """Yield what these events show of tools. Each comes after its name.

    Two equal calls in events of one kind are two calls. In another kind of event, they are the same ones again.
    """
    seen: defaultdict[object, Counter[object]] = defaultdict(Counter)
    for name, event in events:
        role, known = _role(name, event), list(tool_parts(event))
        if role in (_Role.RESULT, _Role.FAILURE) and isinstance(event, dict):
            yield from _outcome(_unwrapped(event), failed=role is _Role.FAILURE)
            known = [part for part in known if not isinstance(part, ToolResult)]
        elif role and not _is_a_providers(event, known):
            own = _calls(event, role)
            if own and isinstance(event, dict):
                kind = (*kinds_of(name, event), text_at(event, "status"))
                own = list(in_a_list([own], seen[kind]))
            known = own or known
        yield from known


def _is_a_providers(event: Any, known: list[ToolPart]) -> bool:
    """Calls that the event lists, and fragments with an index, are in a provider's shape and need no guessing."""
    is_itself_a_call = text_at(event, "type") in _CALL_TYPES and "index" not in event
    return bool(known) and not is_itself_a_call


def is_about_a_tool(name: str, event: Any) -> bool:
    """Say whether the event is a tool's call or outcome."""
    return isinstance(event, dict) and _role(name, event) is not None


def _role(name: str, event: Any) -> _Role | None:
    """The data's own type says more than the event's name: `event: tool` may carry `"type": "tool_result"`."""
    roles = list(filter(None, map(_role_of_kind, reversed(kinds_of(name, event)))))
    return next((role for role in roles if role is not _Role.TOOL), roles[0] if roles else None)


@lru_cache(maxsize=256)
def _role_of_kind(kind: str) -> _Role | None:
    letters = re.sub(r"[^a-z]", "", kind.lower())
    return next((role for role, pattern in _KINDS.items() if pattern.fullmatch(letters)), None)


def _calls(event: Any, role: _Role) -> list[ToolPart]:
    """One call with no name stays among named ones, so that nothing passes unread."""
    listed = event if isinstance(event, list) else [event]
    found = [_unwrapped(each) if isinstance(each, dict) else {"arguments": each} for each in listed]
    items = [_as_item(fields) for fields in found if role is _Role.CALL or not describes_a_tool(fields)]
    return list(listed_calls(items)) if any(item["name"] for item in items) else []


def _unwrapped(event: Item) -> Item:
    """Return the event's fields together with those of the object in it that names the tool."""
    fields = event
    for _ in range(_DEEPEST):
        key = next((key for key in _WRAPPERS if object_at(fields, key)), None)
        if key is None or text_at(fields, *_NAME_KEYS):
            break
        fields = {name: value for name, value in fields.items() if name != key} | fields[key]
    return fields if text_at(fields, *_NAME_KEYS) or object_at(event, "data", "payload") else event


def _as_item(fields: Item) -> Item:
    kept = {key: fields[key] for key in (*RESULT_KEYS, *_FAILURE_KEYS, "tool_calls") if key in fields}
    others = {key: value for key, value in fields.items() if key not in _ENVELOPE and key not in kept}
    arguments = next((fields[key] for key in ARGUMENT_KEYS if key in fields), others or None)
    return {"id": id_of(fields), "name": text_at(fields, *_NAME_KEYS), "arguments": arguments} | kept


def _outcome(fields: Item, *, failed: bool) -> Iterator[ToolPart]:
    """A result may repeat its call's arguments, and may be all that is sent of the call."""
    name, arguments = text_at(fields, *_NAME_KEYS), first_at(fields, *ARGUMENT_KEYS)
    value = first_at(fields, *RESULT_KEYS, "content", "error")
    yield ToolResult(id_of(fields), value, failed or has_failed(fields), name, arguments=arguments)
