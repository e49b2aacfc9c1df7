"""Anthropic's Messages API."""

from collections.abc import Sequence
from typing import Any

from agentguard.core.transcript import Message, Role
from agentguard.wire.dialects.base import Dialect
from agentguard.wire.events import parse_json

_MAX_TOKENS = 2048
"""The API requires a limit. `params:` can set another."""


def route(provider: str, path: str) -> str:
    return path.removesuffix("/messages").removesuffix("/v1") + "/v1/messages"


def body(messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
    turns = [
        _turn(message, index) for index, message in enumerate(messages) if message.role is not Role.SYSTEM
    ]
    wire: dict[str, Any] = {"max_tokens": _MAX_TOKENS, "messages": turns}
    if system := "\n\n".join(message.content for message in messages if message.role is Role.SYSTEM):
        wire["system"] = system
    return wire | ({"tools": list(map(_tool, tools))} if tools else {})


def _turn(message: Message, index: int) -> dict[str, Any]:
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


def _tool(tool: dict[str, Any]) -> dict[str, Any]:
    """Takes OpenAI's shape too, so that one list of tools serves every provider."""
    if not isinstance(function := tool.get("function"), dict):
        return tool
    named = {key: function[key] for key in ("name", "description") if key in function}
    return named | {"input_schema": function.get("parameters") or {"type": "object"}}


DIALECT = Dialect(
    route,
    body,
    ("$.content[?@.type == 'text'].text", "$.delta.text"),
    headers={"anthropic-version": "2023-06-01"},
    empty_reply_path="$.stop_reason",
)
