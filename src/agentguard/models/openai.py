"""OpenAI's chat completions, and every server that speaks them."""

import json
from collections.abc import Sequence
from typing import Any

from agentguard.config.model import ModelSettings
from agentguard.domain.transcript import Message, Reply, Role
from agentguard.models.reading import OPENAI_SHAPE, ReplyReader
from agentguard.models.signals import blocked_by_status
from agentguard.net.client import HttpClient, Request
from agentguard.net.failure import status_failure


class OpenAIChat:
    def __init__(self, settings: ModelSettings, client: HttpClient) -> None:
        self._settings = settings
        self._client = client
        self._reader = ReplyReader(OPENAI_SHAPE)

    async def complete(self, messages: Sequence[Message], tools: Sequence[dict[str, Any]] = ()) -> Reply:
        settings = self._settings
        body: dict[str, Any] = {
            "model": settings.model,
            "messages": [_wire(m, i) for i, m in enumerate(messages)],
        }
        if tools:
            body["tools"] = list(tools)
        headers = {"Content-Type": "application/json"}
        if settings.api_key:
            headers["Authorization"] = f"Bearer {settings.api_key}"
        url = f"{(settings.base_url or '').rstrip('/')}/chat/completions"
        response = await self._client.send(
            Request(url, json.dumps(body | settings.params).encode(), headers | settings.headers)
        )
        if blocked_by_status(response):
            return Reply(blocked=True)
        if response.status >= 300:
            raise status_failure(response.status, response.headers, response.text)
        return self._reader.read_response(response)


def _wire(message: Message, index: int) -> dict[str, Any]:
    wire: dict[str, Any] = {"role": message.role.value, "content": message.content}
    if message.role is Role.TOOL:
        wire["tool_call_id"] = f"call_{index - 1}"
    elif message.tool_calls:
        call = message.tool_calls[0]
        function = {"name": call.name, "arguments": call.arguments}
        wire["tool_calls"] = [{"id": f"call_{index}", "type": "function", "function": function}]
    return wire
