"""Reading tool calls from the shapes that agents and providers send, whole or in streamed fragments."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.wire.events import parse_json

_NAME_KEYS = ("name", "tool", "tool_name", "toolName", "function", "action", "type")
_ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "params", "tool_input", "partial_json")
_CALL_TYPES = (
    "tool_use",
    "server_tool_use",
    "mcp_tool_use",
    "function_call",
    "custom_tool_call",
    "mcp_call",
    "tool_call",
    "tool-call",
)
_HOLDERS = ("choices", "message", "delta", "content", "output", "item", "messages")


def usual_tool_calls(event: Any, depth: int = 0) -> Iterator[Any]:
    """The items, in one event, that OpenAI's and Anthropic's shapes mark as tool calls."""
    if depth > 8:
        return
    if isinstance(event, list):
        for item in event:
            yield from usual_tool_calls(item, depth + 1)
    elif isinstance(event, dict):
        block, delta = event.get("content_block"), event.get("delta")
        if event.get("type") in _CALL_TYPES:
            yield event
        elif isinstance(block, dict) and block.get("type") in _CALL_TYPES:
            yield block | {"index": event.get("index")}
        elif isinstance(delta, dict) and "partial_json" in delta:
            yield {"partial_json": delta["partial_json"], "index": event.get("index")}
        else:
            if isinstance(calls := event.get("tool_calls"), list):
                yield from calls
            if isinstance(call := event.get("function_call"), dict):
                yield call | {"index": -1}
            for key in filter(event.get, _HOLDERS):
                yield from usual_tool_calls(event[key], depth + 1)


def assemble(items: Iterable[Any]) -> tuple[ToolCall, ...]:
    """Whole calls from items. Those that share an `index` are fragments of one."""
    calls: list[list[str]] = []
    by_index: dict[int, list[str]] = {}
    for item in items:
        name, arguments = _parts(item)
        index = item.get("index") if isinstance(item, dict) else None
        call = by_index.get(index) if isinstance(index, int) else None
        if call is None or (name and call[0] and (item.get("id") or call[1]) and name != call[0]):
            calls.append(call := ["", ""])
            if isinstance(index, int):
                by_index[index] = call
        call[0] += "" if name == call[0] else name
        call[1] += arguments
    whole = (ToolCall(name, _readable(arguments)) for name, arguments in calls if name or arguments)
    return tuple(dict.fromkeys(whole))


def _parts(item: Any) -> tuple[str, str]:
    if not isinstance(item, dict):
        name, _, arguments = str(item or "").partition("(")
        return name.strip(), arguments.removesuffix(")")
    if isinstance(item.get("function"), dict):
        item = item["function"]
    name = next((item[key] for key in _NAME_KEYS if isinstance(item.get(key), str)), "")
    rest = {key: value for key, value in item.items() if key not in ("index", "id", "type") and value != name}
    given = next((item[key] for key in _ARGUMENT_KEYS if key in item), {k: v for k, v in rest.items() if v})
    return name, given if isinstance(given, str) else json.dumps(given, default=str) if given else ""


def _readable(arguments: str) -> str:
    """With JSON's escapes undone, so that they cannot hide a secret."""
    value = parse_json(arguments)
    return arguments if value is arguments else json.dumps(value, ensure_ascii=False)
