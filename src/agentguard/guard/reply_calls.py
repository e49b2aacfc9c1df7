"""The tool calls of a reply, and the signs of a call that the reader cannot read."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.text.json_text import text_at
from agentguard.wire.calls import assemble
from agentguard.wire.framing import Body, Framing
from agentguard.wire.paths import find
from agentguard.wire.reader import ReplyReader
from agentguard.wire.tool_calls import UNREADABLE, describes_a_tool, looks_like_a_call
from agentguard.wire.tool_events import parts_of_events

Named = tuple[str, Any]
"""An event, after its name if the stream gives one."""

_CALL = re.compile(r"(?:tool|function)s?[-_. ]?(?:call|use|invocation|request)s?", re.IGNORECASE)
_ONLY_OF_A_CALL = ("tool", "tool_name", "toolName", "tool_input", "function", "arguments")
_ALTERNATIVES = ("choices", "candidates")


def calls_in(events: Sequence[Named], path: str | None) -> tuple[ToolCall, ...]:
    """Return the calls of all the answers in a response. One that cannot be read has no name.

    `path` is the policy's `tool_calls`.
    """
    answers: defaultdict[int, list[Named]] = defaultdict(list)
    for name, event in events:
        for index, part in _by_answer(event):
            answers[index].append((name, part))
    bodies = (
        Body(Framing.STREAM if own[1:] else Framing.JSON, [event for _, event in own], named=own)
        for own in answers.values()
    )
    read = [ReplyReader(tool_path=path).tool_parts(body) for body in bodies]
    unreadable = [ToolCall("", arguments_unseen=True)] if any(UNREADABLE in parts for parts in read) else []
    return (*(call for parts in read for call in assemble(parts)), *unreadable)


def _by_answer(event: Any) -> list[tuple[int, Any]]:
    """A request may ask for several answers, and the reader reads one. So each is made the first of its own event."""
    for key in _ALTERNATIVES:
        items = event.get(key) if isinstance(event, dict) else None
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items):
            stated = (item.get("index") for item in items)
            indexes = [index if isinstance(index, int) else place for place, index in enumerate(stated)]
            return [(n, event | {key: [item | {"index": 0}]}) for n, item in zip(indexes, items, strict=True)]
    return [(0, event)]


def holds_a_call(name: str, event: Any, path: str | None) -> bool:
    """Say whether the reader finds a call, or a piece of one, in an event that is in no agent's dialect."""
    if any(True for _ in parts_of_events([(name, event)])):
        return True
    return bool(path and any(find(path, event)))


def hints_at_a_call(name: str, value: Any, is_a_tool: Callable[[str], bool]) -> bool:
    """Say whether a value, under this key or event name, holds anything that is named or shaped like a call."""
    if not (value and isinstance(value, dict | list | str)):
        return False
    if _CALL.fullmatch(name):
        return True
    if isinstance(value, str):
        return name in ("type", "event", "kind") and bool(_CALL.fullmatch(value))
    if isinstance(value, list):
        return any(hints_at_a_call("", item, is_a_tool) for item in value)
    if "jsonrpc" in value or describes_a_tool(value):
        return False
    return _is_shaped_like_one(value, is_a_tool) or any(
        hints_at_a_call(*item, is_a_tool) for item in value.items()
    )


def _is_shaped_like_one(value: dict[str, Any], is_a_tool: Callable[[str], bool]) -> bool:
    """A button, a link or a chart has an action or a name, and parameters, too."""
    if not looks_like_a_call(value):
        return False
    return not value.keys().isdisjoint(_ONLY_OF_A_CALL) or is_a_tool(text_at(value, "name", "action", "type"))
