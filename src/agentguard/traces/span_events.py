"""Messages that are recorded as a span's events, as Strands and the older GenAI conventions do."""

from collections.abc import Sequence
from typing import Any

from agentguard.text.json_text import objects_in, parse_json

_ROLES = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}
_CHOICE = "gen_ai.choice"


def with_events(attributes: dict[str, Any], events: Sequence[tuple[str, dict[str, Any]]]) -> dict[str, Any]:
    """Return a span's attributes, over what its events hold in the form that attributes have today."""
    found: dict[str, Any] = {}
    is_a_tool = attributes.get("gen_ai.operation.name") == "execute_tool"
    for name, fields in events:
        if is_a_tool and name in (*_ROLES, _CHOICE):
            key = "gen_ai.tool.call.result" if name == _CHOICE else "gen_ai.tool.call.arguments"
            found[key] = fields.get("message", fields.get("content"))
        elif name in _ROLES:
            found.setdefault("gen_ai.input.messages", []).append(_message(_ROLES[name], fields))
        elif name == _CHOICE:
            found.setdefault("gen_ai.output.messages", []).append(_message("assistant", fields))
        else:
            found |= fields
    return found | attributes


def _message(role: str, fields: dict[str, Any]) -> dict[str, Any]:
    content = fields.get("message", fields.get("content"))
    inner = parse_json(content) if isinstance(content, str) else content
    if isinstance(inner, dict) and inner.keys() & {"role", "tool_calls"}:
        return {"role": role} | inner
    message = {"role": role, "content": inner if objects_in(inner) else content}
    return message | {"tool_calls": fields.get("tool_calls"), "tool_call_id": fields.get("id")}
