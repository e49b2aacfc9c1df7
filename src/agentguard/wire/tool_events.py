"""Tool calls in a stream of the agent's own design, where an event's name or type says that it is a call."""

import re
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.wire.dialects.agent_base import object_at, text_at
from agentguard.wire.places import kinds_of
from agentguard.wire.tool_calls import (
    ARGUMENT_KEYS,
    RESULT_KEYS,
    assemble,
    describes_a_tool,
    told_apart,
    usual_tool_calls,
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
_ID_KEYS = ("tool_call_id", "toolCallId", "tool_use_id", "call_id", "callId", "id")
_WRAPPERS = ("data", "payload", "content", "tool_call", "toolCall", "call", "tool", "function")
_FAILURE_KEYS = ("error", "is_error", "status")
_ENVELOPE = {"type", "event", "kind", "status", "index", "timestamp", *_NAME_KEYS, *_ID_KEYS}
_DEEPEST = 3

Item = dict[str, Any]


def calls_in_events(events: Iterable[tuple[str, Any]]) -> tuple[ToolCall, ...]:
    """Return the calls in these events, each of which comes after its name, with the results that later ones give."""
    items: list[Any] = []
    waiting: list[Item] = []
    uncalled: list[ToolCall] = []
    for name, event in events:
        role = _role(name, event)
        if role in (_Role.RESULT, _Role.FAILURE) and isinstance(event, dict):
            uncalled += _answer(waiting, _unwrapped(event), failed=role is _Role.FAILURE)
        usual = list(usual_tool_calls(event))
        # Calls that the event lists, and fragments with an index, are in a provider's shape and need no guessing.
        is_a_providers = any(item is not event or "index" in item for item in usual)
        own = _calls(event, role) if role in (_Role.TOOL, _Role.CALL) and not is_a_providers else []
        waiting += own
        items += own or usual
    calls = assemble(items)
    called = {call.name for call in calls}
    return calls + tuple(dict.fromkeys(call for call in uncalled if call.name not in called))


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


def _calls(event: Any, role: _Role) -> list[Item]:
    """One call with no name stays among named ones, so that the guard can refuse what it cannot read."""
    listed = told_apart(event) if isinstance(event, list) else [event]
    found = [_unwrapped(each) if isinstance(each, dict) else {"arguments": each} for each in listed]
    calls = [_as_item(fields) for fields in found if role is _Role.CALL or not describes_a_tool(fields)]
    return calls if any(call["name"] for call in calls) else []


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
    outcome = {key: fields[key] for key in (*RESULT_KEYS, *_FAILURE_KEYS) if key in fields}
    others = {key: value for key, value in fields.items() if key not in _ENVELOPE and key not in outcome}
    arguments = next((fields[key] for key in ARGUMENT_KEYS if key in fields), others)
    return {"id": _id_of(fields), "name": text_at(fields, *_NAME_KEYS), "arguments": arguments} | outcome


def _id_of(fields: Item) -> Any:
    return next((fields[key] for key in _ID_KEYS if fields.get(key)), None)


def _answer(waiting: list[Item], fields: Item, *, failed: bool) -> list[ToolCall]:
    """Give a result to its call. If no call waits for it, return the call that it shows to have been made."""
    call_id, name = _id_of(fields), text_at(fields, *_NAME_KEYS)
    outcome: Item = {key: fields[key] for key in _FAILURE_KEYS if key in fields}
    outcome["result"] = next((fields[key] for key in (*RESULT_KEYS, "content") if key in fields), None)
    if failed:
        outcome["is_error"] = True
    by_id = (place for place, call in enumerate(waiting) if call_id and call["id"] == call_id)
    by_name = (place for place, call in enumerate(waiting) if call["name"] == name)
    by_order = (place for place, call in enumerate(waiting) if not name and not (call_id and call["id"]))
    place = next(chain(by_id, by_name, by_order), None)
    if place is not None:
        waiting.pop(place).update(outcome)
        return []
    if not name:
        return []
    arguments = next((fields[key] for key in ARGUMENT_KEYS if key in fields), None)
    (call,) = assemble([{"name": name, "arguments": arguments} | outcome])
    return [replace(call, arguments_unseen=arguments is None)]
