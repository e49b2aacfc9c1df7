"""Ollama's own chat API. Unlike its OpenAI-compatible one, it takes a context length with each request."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agentguard.core.transcript import Message
from agentguard.text.json_text import parse_json
from agentguard.wire.client import Response
from agentguard.wire.dialects.base import Dialect, Tools

_ROUTE = "/api/chat"


def route(provider: str, path: str) -> str:
    return path.removesuffix(_ROUTE).removesuffix("/v1") + _ROUTE


def body(messages: Sequence[Message], tools: Tools) -> dict[str, Any]:
    wire: dict[str, Any] = {"messages": list(map(_turn, messages)), "stream": False}
    return wire | ({"tools": list(tools)} if tools else {})


def _turn(message: Message) -> dict[str, Any]:
    turn: dict[str, Any] = {"role": message.role.value, "content": message.content}
    if message.tool_calls:
        call = message.tool_calls[0]
        turn["tool_calls"] = [{"function": {"name": call.name, "arguments": parse_json(call.arguments)}}]
    return turn


def finished(response: Response) -> Response:
    """Return the response with its counts of tokens where other APIs put them."""
    reply = parse_json(response.text)
    if not isinstance(reply, dict):
        return response
    usage = {"prompt_tokens": reply.get("prompt_eval_count"), "completion_tokens": reply.get("eval_count")}
    return replace(response, text=json.dumps(reply | {"usage": usage}))


DIALECT = Dialect(route, body, ("$.message.content",), finished=finished)
