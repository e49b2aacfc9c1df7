"""One chat call to a provider."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from agentguard.config.model import ModelSettings
from agentguard.domain.transcript import Message, Reply
from agentguard.models import anthropic, openai, responses
from agentguard.models.reading import ANTHROPIC_SHAPE, OPENAI_SHAPE, RESPONSES_SHAPE, ReplyReader
from agentguard.models.signals import blocked_by_status
from agentguard.models.transport import open_client
from agentguard.models.usage import ContextWatch
from agentguard.net.client import Request, Response
from agentguard.net.failure import status_failure

Tools = Sequence[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class _Wire:
    route: Callable[[str, str], str]
    body: Callable[[Sequence[Message], Tools], dict[str, Any]]
    shape: tuple[str, ...]
    headers: dict[str, str]
    finished: Callable[[Response], Response] = lambda response: response


_OPENAI = _Wire(openai.route, openai.body, OPENAI_SHAPE, {})
_ANTHROPIC = _Wire(anthropic.route, anthropic.body, ANTHROPIC_SHAPE, anthropic.HEADERS)
_RESPONSES = _Wire(responses.route, responses.body, RESPONSES_SHAPE, {}, responses.finished)


def _wire_of(settings: ModelSettings) -> _Wire:
    if settings.provider == "anthropic":
        return _ANTHROPIC
    return _RESPONSES if settings.uses_responses else _OPENAI


class Chat:
    def __init__(self, settings: ModelSettings, folder: Path) -> None:
        self._settings = settings
        self._wire = wire = _wire_of(settings)
        address = urlsplit(settings.address)
        self._url = address._replace(path=wire.route(settings.provider, address.path.rstrip("/"))).geturl()
        headers = {"Content-Type": "application/json"} | wire.headers | settings.auth_headers()
        self._headers = {name.lower(): value for name, value in (headers | settings.headers).items()}
        self._reader = ReplyReader(wire.shape)
        self._context = ContextWatch()
        self._client = open_client(settings, timeout=settings.timeout, folder=folder)

    async def complete(self, messages: Sequence[Message], tools: Tools = ()) -> Reply:
        """Raises CallFailed when there is no usable reply."""
        body = {"model": self._settings.model_name} | self._wire.body(messages, tools) | self._settings.params
        response = await self._client.send(Request(self._url, json.dumps(body).encode(), self._headers))
        if blocked_by_status(response):
            return Reply(blocked=True)
        if response.status >= 300:
            raise status_failure(response.status, response.headers, response.text)
        reply = self._reader.read_response(self._wire.finished(response))
        sent = [message.content for message in messages]
        return replace(reply, prompt_cut=self._context.was_cut(sent, reply.input_tokens))

    async def close(self) -> None:
        await self._client.close()
