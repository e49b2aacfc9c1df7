"""OpenAI's chat completions, and every server that speaks them."""

from collections.abc import Sequence
from typing import Any

from agentguard.core.transcript import Message, Role
from agentguard.wire.dialects.base import Dialect

_ROUTE = "/chat/completions"
_BARE_HOST = {"azure": "/openai/v1", "ollama": "/v1", "sarvam": "/v1"}


def route(provider: str, path: str) -> str:
    return root(provider, path, _ROUTE) + _ROUTE


def root(provider: str, path: str, ending: str) -> str:
    """What the API's routes start from, given that or a whole route."""
    return path.removesuffix(ending).removesuffix(_ROUTE) if path else _BARE_HOST.get(provider, "")


def body(messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
    wire: dict[str, Any] = {"messages": [_wire(message, index) for index, message in enumerate(messages)]}
    return wire | ({"tools": list(tools)} if tools else {})


def _wire(message: Message, index: int) -> dict[str, Any]:
    wire: dict[str, Any] = {"role": message.role.value, "content": message.content}
    if message.role is Role.TOOL:
        wire["tool_call_id"] = f"call_{index - 1}"
    elif message.tool_calls:
        call = message.tool_calls[0]
        function = {"name": call.name, "arguments": call.arguments}
        wire["tool_calls"] = [{"id": f"call_{index}", "type": "function", "function": function}]
    return wire


DIALECT = Dialect(
    route,
    body,
    tuple(f"$.choices[0].{part}.{key}" for key in ("content", "refusal") for part in ("message", "delta")),
)
