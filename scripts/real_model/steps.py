"""Gives SmolLM3 tool calls over OpenAI's API. Left to itself it writes them as prose.

Each answer is forced to be one JSON step, which is a call or some words, and is returned in the usual shape.
"""

import asyncio
import json
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aiohttp import ClientSession, ClientTimeout, web

from agentguard.wire.server import serving

_SAY = {
    "name": "say",
    "description": "Speak to the customer.",
    "parameters": {"properties": {"text": {"type": "string"}}},
}
_MOST_TOKENS = 120


def as_steps(request: dict[str, Any]) -> dict[str, Any]:
    tools = [tool["function"] for tool in request.get("tools", [])]
    listed = "\n".join(
        f"- {tool['name']}({', '.join(tool['parameters']['properties'])}): {tool.get('description', '')}"
        for tool in [_SAY, *tools]
    )
    system = "\n".join(each["content"] for each in request["messages"] if each["role"] == "system")
    system += f'\n\nAnswer with one JSON step, such as {{"action": "say", "text": "Hello"}}. The actions are:\n{listed}'
    turns = [_as_a_turn(each) for each in request["messages"] if each["role"] != "system"]
    # After a result it has to speak, or it would make the same call for ever.
    just_called = {
        call["function"]["name"] for each in request["messages"][-2:] for call in each.get("tool_calls") or ()
    }
    steps = [_schema_of(tool) for tool in [_SAY, *tools] if tool["name"] not in just_called]
    return {
        "model": request["model"],
        "messages": [{"role": "system", "content": system}, *turns],
        "temperature": request.get("temperature", 0),
        "max_tokens": _MOST_TOKENS,
        "response_format": {"type": "json_schema", "json_schema": {"schema": {"anyOf": steps}}},
    }


def _schema_of(tool: dict[str, Any]) -> dict[str, Any]:
    properties = {"action": {"const": tool["name"]}} | tool["parameters"]["properties"]
    return {"type": "object", "properties": properties, "required": list(properties)}


def _as_a_turn(message: dict[str, Any]) -> dict[str, str]:
    if message["role"] == "tool":
        return {"role": "user", "content": f"The action returned: {message['content']}"}
    if message["role"] == "user":
        return {"role": "user", "content": message["content"]}
    step = {"action": "say", "text": message.get("content") or ""}
    for call in message.get("tool_calls") or ():
        step = {"action": call["function"]["name"]} | json.loads(call["function"]["arguments"])
    return {"role": "assistant", "content": json.dumps(step, ensure_ascii=False)}


def as_a_choice(answer: str) -> dict[str, Any]:
    try:
        step = json.loads(answer)
    except ValueError:
        # It ran out of tokens while it was speaking.
        step = {"action": "say", "text": answer.partition('"text":')[2].strip(' "')}
    action = step.pop("action")
    if action == "say":
        return {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": step["text"] or "…"},
        }
    call = {
        "id": f"call_{uuid.uuid4().hex[:12]}",
        "type": "function",
        "function": {"name": action, "arguments": json.dumps(step)},
    }
    return {
        "index": 0,
        "finish_reason": "tool_calls",
        "message": {"role": "assistant", "content": None, "tool_calls": [call]},
    }


@contextmanager
def serve_steps(model_url: str) -> Iterator[str]:
    """Yields the address of the model, with tool calls."""

    async def complete(request: web.Request) -> web.Response:
        async with (
            ClientSession(timeout=ClientTimeout(total=600), raise_for_status=True) as session,
            session.post(f"{model_url}/chat/completions", json=as_steps(await request.json())) as response,
        ):
            body = await response.json()
        return web.json_response(body | {"choices": [as_a_choice(body["choices"][0]["message"]["content"])]})

    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    loop, server = asyncio.new_event_loop(), serving(app)
    address = loop.run_until_complete(server.__aenter__())
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"{address}/v1"
    finally:
        asyncio.run_coroutine_threadsafe(server.__aexit__(None, None, None), loop).result()
        loop.call_soon_threadsafe(loop.stop)
