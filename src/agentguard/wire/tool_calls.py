"""Reading tool calls from the shapes that agents and providers send, whole or in streamed fragments."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.wire.events import parse_json

_NAME_KEYS = ("name", "tool", "tool_name", "toolName", "function", "action", "type")
ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "params", "tool_input", "partial_json")
RESULT_KEYS = ("result", "output", "response", "observation")
_FAILED = ("error", "failed", "refused", "rejected", "denied")
_CALL_TYPES = (
    "tool_use",
    "server_tool_use",
    "mcp_tool_use",
    "function_call",
    "custom_tool_call",
    "mcp_call",
    "apply_patch_call",
    "code_interpreter_call",
    "computer_call",
    "file_search_call",
    "image_generation_call",
    "local_shell_call",
    "shell_call",
    "web_search_call",
    "tool_call",
    "tool-call",
)
_HOLDERS = ("choices", "message", "delta", "content", "output", "item", "messages")


def usual_tool_calls(event: Any, depth: int = 0) -> Iterator[Any]:
    """Yield the items, in one event, that OpenAI's and Anthropic's shapes mark as tool calls."""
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
            calls = event.get("tool_calls")
            if isinstance(calls, list):
                yield from told_apart(calls)
            call = event.get("function_call")
            if isinstance(call, dict):
                yield call | {"index": -1}
            for key in filter(event.get, _HOLDERS):
                yield from usual_tool_calls(event[key], depth + 1)


def told_apart(calls: list[Any]) -> Iterator[Any]:
    """Give ids to equal items of one list, which are two calls. Elsewhere an equal item is the same call again."""
    # A list of steps may show one call twice, as it starts and as it ends.
    keys = [
        (_parts(call), _outcome(call) == (None, False)) if isinstance(call, dict) else None for call in calls
    ]
    totals, times = Counter(keys), Counter[object]()
    for call, key in zip(calls, keys, strict=True):
        if key and totals[key] > 1 and not call.keys() & {"id", "index"}:
            times[key] += 1
            call = call | {"id": times[key]}
        yield call


def looks_like_a_call(item: Any) -> bool:
    """Say whether an object names something, and gives it arguments."""
    if not isinstance(item, dict):
        return False
    fields = item["function"] if isinstance(item.get("function"), dict) else item
    has_a_name = any(isinstance(fields.get(key), str) for key in _NAME_KEYS)
    return has_a_name and any(key in fields for key in ARGUMENT_KEYS)


def names_a_tool(event: Any) -> bool:
    """Say whether an event of a stream could be a call. A `type` alone is no sign, since every event may have one."""
    if not isinstance(event, dict):
        return False
    return looks_like_a_call(event) or any(event.get(key) for key in _NAME_KEYS if key != "type")


def describes_a_tool(item: dict[str, Any]) -> bool:
    """Say whether an object is a tool's definition, which has a name and parameters as a call does."""
    fields = item["function"] if isinstance(item.get("function"), dict) else item
    schema = fields.get("parameters", False)
    if isinstance(schema, dict):
        return "properties" in schema or schema.get("type") == "object" or "strict" in fields
    return schema is None


@dataclass(slots=True)
class _Draft:
    """A call whose fragments may still be arriving."""

    id: Any
    name: str = ""
    arguments: str = ""
    result: str | None = None
    failed: bool = False

    def is_followed_by(self, other: "_Draft") -> bool:
        """Say whether an item with this call's index starts another call. Ollama gives every call the index 0."""
        if not (self.name and other.name):
            return False
        if other.name != self.name:
            return bool(other.id or self.arguments)
        has_a_new_id = bool(self.id and other.id and other.id != self.id)
        if not self.arguments:
            return has_a_new_id
        is_whole = self.arguments.rstrip().endswith("}") and isinstance(parse_json(self.arguments), dict)
        return is_whole and (has_a_new_id or bool(other.arguments.strip()))


def assemble(items: Iterable[Any]) -> tuple[ToolCall, ...]:
    """Return whole calls. Items that share an `index` are fragments of one, until another call starts."""
    calls: list[_Draft] = []
    by_index: dict[int, _Draft] = {}
    for item in items:
        fields = item if isinstance(item, dict) else {}
        piece, index = _Draft(fields.get("id"), *_parts(item), *_outcome(fields)), fields.get("index")
        call = by_index.get(index) if isinstance(index, int) else None
        if call is None or call.is_followed_by(piece):
            calls.append(piece)
            if isinstance(index, int):
                by_index[index] = piece
        else:
            call.name += "" if piece.name == call.name else piece.name
            call.arguments += piece.arguments
    return _distinct([call for call in calls if call.name or call.arguments])


def _distinct(drafts: list[_Draft]) -> tuple[ToolCall, ...]:
    """A stream may list a call twice, perhaps with its result. Only another id makes an equal call another."""
    by_text: dict[tuple[str, str], dict[str, ToolCall]] = {}
    places: dict[tuple[tuple[str, str], str], None] = {}
    for draft in drafts:
        text = (draft.name, readable(draft.arguments))
        equal = by_text.setdefault(text, {})
        key = str(draft.id) if draft.id and "" not in equal else next(iter(equal), "")
        if key not in equal or draft.result is not None or draft.failed:
            equal[key] = ToolCall(*text, draft.result, failed=draft.failed)
        places[text, key] = None
    return tuple(by_text[text][key] for text, key in places)


def _outcome(fields: dict[str, Any]) -> tuple[str | None, bool]:
    """Return what the tool answered and whether it failed, if the item says so beside its arguments."""
    if not any(key in fields for key in (*ARGUMENT_KEYS, "function")):
        return None, False
    failed = (
        bool(fields.get("error") or fields.get("is_error")) or str(fields.get("status")).lower() in _FAILED
    )
    result = next((fields[key] for key in (*RESULT_KEYS, "error") if fields.get(key) is not None), None)
    if result is None or isinstance(result, str):
        return result, failed
    return json.dumps(result, ensure_ascii=False, default=str), failed


def _parts(item: Any) -> tuple[str, str]:
    if not isinstance(item, dict):
        name, _, arguments = str(item or "").partition("(")
        return name.strip(), arguments.removesuffix(")")
    if isinstance(item.get("function"), dict):
        item = item["function"]
    name = next((item[key] for key in _NAME_KEYS if isinstance(item.get(key), str)), "")
    rest = {key: value for key, value in item.items() if key not in ("index", "id", "type") and value != name}
    given = next((item[key] for key in ARGUMENT_KEYS if key in item), {k: v for k, v in rest.items() if v})
    if isinstance(given, str):
        return name, given
    return name, json.dumps(given, default=str) if given else ""


def readable(arguments: str) -> str:
    """Return the arguments with JSON's escapes undone, so that they cannot hide a secret."""
    value = parse_json(arguments)
    return arguments if value is arguments else json.dumps(value, ensure_ascii=False)
