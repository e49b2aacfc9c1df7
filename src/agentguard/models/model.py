"""A chat model as judge, rephraser or translator."""

import asyncio
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol
from weakref import WeakValueDictionary

from agentguard.config.credentials import Scrubber, display_url
from agentguard.config.model import ModelSettings
from agentguard.domain.transcript import Message, Reply
from agentguard.domain.usage import Usage
from agentguard.models.caller import Caller
from agentguard.models.chat import Chat
from agentguard.models.reading import EmptyReply
from agentguard.models.usage import PROMPT_CUT
from agentguard.net.events import parse_json
from agentguard.net.failure import CallFailed

_CUT_OFF = "The reply was cut off at the limit on tokens."


class Cache(Protocol):
    def recall(self, key: str) -> str | None: ...

    def remember(self, key: str, answer: str) -> None: ...


class Model:
    def __init__(
        self,
        settings: ModelSettings,
        usage: Usage,
        *,
        folder: Path,
        scrub: Scrubber,
        cache: Cache,
        gives_up: bool = True,
    ) -> None:
        self.name = usage.name
        self._settings = settings
        self._usage = usage
        self._scrub = scrub
        self._cache = cache
        self._caller = Caller(settings, usage, scrub, gives_up=gives_up)
        self._chat = Chat(settings, folder)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._identity = [usage.name, settings.model, display_url(settings.address), settings.params]

    async def ask(self, attempts: Sequence[Sequence[Message]], usable: Callable[[str], object]) -> Reply:
        """Send each request in turn until a reply is usable, which is then never paid for again.

        Returns the last reply, usable or not. Raises CallFailed or OutOfQuota.
        """
        asked = json.dumps([self._identity, [message.content for message in attempts[0]]], default=str)
        key = hashlib.sha256(asked.encode()).hexdigest()
        async with self._asking.setdefault(key, asyncio.Lock()):
            if (known := self._cache.recall(key)) is not None and usable(known):
                self._usage.cached += 1
                return Reply(known)
            for messages in attempts:
                reply = await self._complete(messages)
                if reply.blocked:
                    break
                if reply.cut_off and not isinstance(parse_json(reply.text), dict):
                    reply = Reply(_CUT_OFF)  # An answer inside it may be only a draft.
                elif usable(reply.text):
                    self._cache.remember(key, reply.text)
                    break
            return reply

    async def _complete(self, messages: Sequence[Message]) -> Reply:
        try:
            reply = await self._caller.call(lambda: self._chat.complete(messages))
        except EmptyReply as empty:
            reply = empty.paid_for
        self._usage.add_tokens(reply.input_tokens, reply.output_tokens, self._settings.price_pair)
        if reply.prompt_cut:
            raise CallFailed(PROMPT_CUT)
        return replace(reply, text=self._scrub(reply.text.encode("utf-8", "replace").decode()))

    async def close(self) -> None:
        await self._chat.close()
