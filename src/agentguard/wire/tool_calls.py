"""Reading one tool call whose keys the agent's author chose, as in {"tool": "refund", "args": {…}}."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import first_at, object_at, parse_json, text_at
from agentguard.wire.calls import in_a_list
from agentguard.wire.parts import CallPart, Fragment, Lost, Paused, ToolPart, ToolResult

_NAME_KEYS = ("name", "tool", "tool_name", "toolName", "function", "action", "type")
ID_KEYS = ("tool_call_id", "toolCallId", "tool_use_id", "call_id", "callId", "id")
ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "params", "tool_input", "partial_json")
RESULT_KEYS = ("result", "output", "response", "observation")
_FAILED = ("error", "failed", "refused", "rejected", "denied")
_NO_ARGUMENTS = {"index", "type", "status", "error", "is_error", *ID_KEYS, *RESULT_KEYS}
_NO_NAMES = (
    "function",
    "custom",
    "tool_call",
    "tool-call",
    "tool_use",
    "function_call",
    "mcp_tool_use",
    "server_tool_use",
    "custom_tool_call",
)
"""As a `type`, these say that it is a call, and not to which tool."""
_DEEPEST = 8
UNREADABLE = Lost("a tool call is in a shape that cannot be read")


def listed_calls(items: Any, depth: int = 0) -> Iterator[ToolPart]:
    """Yield the parts of what is known to be a list of calls. It may have been written as text."""
    items = parse_json(items) if isinstance(items, str) else items
    if isinstance(items, list):
        yield from in_a_list(loose_call(item, depth) for item in items)
    elif isinstance(items, dict):
        yield from loose_call(items, depth) if items else ()
    elif items:
        yield UNREADABLE


def loose_call(item: Any, depth: int = 0) -> Iterator[ToolPart]:
    """Yield the parts of what is known to be a call, and of any calls that are listed inside it."""
    if isinstance(item, str) and item.lstrip().startswith("{"):
        item = parse_json(item)
    if isinstance(item, str) and not item.lstrip().startswith("{"):
        name, bracket, arguments = item.partition("(")
        yield CallPart("", name.strip(), arguments.removesuffix(")") if bracket else None)
        return
    if not isinstance(item, dict) or depth > _DEEPEST:
        yield UNREADABLE
        return
    call_id, index = id_of(item), item.get("index")
    name, arguments = _name_and_arguments(object_at(item, "function", "custom") or item)
    if isinstance(index, int):
        yield Fragment(call_id, name, arguments or "", slot=f"#{index}", result=_result_beside(item))
    elif name or not item.get("tool_calls"):
        yield (
            CallPart(call_id, name, arguments, result=_result_beside(item))
            if name or arguments
            else UNREADABLE
        )
    if item.get("pending") is True:
        yield Paused(call_id, name)
    if item.get("tool_calls"):
        yield from listed_calls(item["tool_calls"], depth + 1)


def id_of(item: dict[str, Any]) -> str:
    return str(first_at(item, *ID_KEYS) or "")


def has_failed(item: dict[str, Any]) -> bool:
    marks = (item.get(key) for key in ("error", "is_error", "isError", "failed"))
    return any(marks) or str(item.get("status")).lower() in _FAILED


def _result_beside(item: dict[str, Any]) -> ToolResult | None:
    if not any(key in item for key in (*ARGUMENT_KEYS, "function")):
        return None
    value, failed = first_at(item, *RESULT_KEYS), has_failed(item)
    return (
        ToolResult("", item.get("error") if value is None else value, failed)
        if failed or value is not None
        else None
    )


def _name_and_arguments(item: dict[str, Any]) -> tuple[str, Any]:
    """With no usual key for them, the arguments are its other fields. With none of those, they are unseen."""
    name = text_at(item, *_NAME_KEYS)
    if name in _NO_NAMES and name == item.get("type"):
        name = ""
    if item.get("arguments_unseen") is True:
        return name, None
    for key in ARGUMENT_KEYS:
        if key in item:
            return name, item[key]
    others = {key: value for key, value in item.items() if value and value != name}
    return name, None if others.keys() <= _NO_ARGUMENTS else {
        k: v for k, v in others.items() if k not in ("index", "id", "type")
    }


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
    is_speech = text_at(event, "text", "content", "delta", "message") and not text_at(
        event, "tool", "tool_name", "toolName"
    )
    return looks_like_a_call(event) or (
        not is_speech and any(event.get(key) for key in _NAME_KEYS if key != "type")
    )


def describes_a_tool(item: dict[str, Any]) -> bool:
    """Say whether an object is a tool's definition, which has a name and parameters as a call does."""
    fields = item["function"] if isinstance(item.get("function"), dict) else item
    schema = fields.get("parameters", False)
    if isinstance(schema, dict):
        return "properties" in schema or schema.get("type") == "object" or "strict" in fields
    return schema is None
