"""One chat call to a provider."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from agentguard.config.model import ModelSettings
from agentguard.core.transcript import Message, Reply
from agentguard.models.transport import open_client
from agentguard.wire.client import Request
from agentguard.wire.dialects import DIALECTS
from agentguard.wire.dialects.base import Tools
from agentguard.wire.failure import status_failure
from agentguard.wire.reader import ReplyReader
from agentguard.wire.signals import blocked_by_status
from agentguard.wire.tokens import ContextWatch


class Chat:
    def __init__(self, settings: ModelSettings, folder: Path) -> None:
        self._settings = settings
        self._dialect = dialect = DIALECTS[settings.dialect]
        address = urlsplit(settings.address)
        self._url = address._replace(path=dialect.route(settings.provider, address.path.rstrip("/"))).geturl()
        headers = {"Content-Type": "application/json", **dialect.headers} | settings.auth_headers()
        self._headers = {name.lower(): value for name, value in (headers | settings.headers).items()}
        self._reader = ReplyReader(dialect.reply_paths)
        self._context = ContextWatch()
        self._client = open_client(settings, timeout=settings.timeout, folder=folder)

    async def complete(self, messages: Sequence[Message], tools: Tools = ()) -> Reply:
        """Raises CallFailed when there is no usable reply."""
        body = (
            {"model": self._settings.model_name} | self._dialect.body(messages, tools) | self._settings.params
        )
        response = await self._client.send(Request(self._url, json.dumps(body).encode(), self._headers))
        if blocked_by_status(response):
            return Reply(blocked=True)
        if response.status >= 300:
            raise status_failure(response.status, response.headers, response.text)
        reply = self._reader.read_response(self._dialect.finished(response))
        sent = [message.content for message in messages]
        return replace(reply, prompt_cut=self._context.was_cut(sent, reply.input_tokens))

    async def close(self) -> None:
        await self._client.close()
