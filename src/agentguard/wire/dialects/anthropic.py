"""Anthropic's Messages API."""

from collections.abc import Sequence
from typing import Any

from agentguard.core.transcript import Message, Role
from agentguard.wire.dialects.base import Dialect, Results, Verbatim
from agentguard.wire.events import parse_json
from agentguard.wire.tool_calls import assemble

_MAX_TOKENS = 2048
"""The API requires a limit. `params:` can set another."""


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
        result = next(filter(None, map(results.get, assemble([use]))), None)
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


DIALECT = Dialect(
    route,
    body,
    ("$.content[?@.type == 'text'].text", "$.delta.text"),
    headers={"anthropic-version": "2023-06-01"},
    empty_reply_path="$.stop_reason",
    hand_back=hand_back,
)
