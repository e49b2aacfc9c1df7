"""A chat model: one call to its provider, and the pace, retries, cache and bill of many."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from agentguard.config.credentials import Scrubber, display_url
from agentguard.config.model import PROVIDERS, ModelSettings
from agentguard.core.progress import Usage
from agentguard.core.transcript import Message, Reply
from agentguard.models.logprobs import chance_of_yes, params_for
from agentguard.models.transport import open_client
from agentguard.text.json_text import parse_json
from agentguard.wire.client import Request
from agentguard.wire.dialects import DIALECTS
from agentguard.wire.dialects.base import Results, Tools, Verbatim
from agentguard.wire.failure import CallFailed, Pacer, Retries, status_failure
from agentguard.wire.reader import EmptyReply, ReplyReader
from agentguard.wire.signals import blocked_by_status
from agentguard.wire.tokens import PROMPT_CUT, ContextWatch


@dataclass(frozen=True, slots=True)
class Round:
    """One reply of a model that may go on once its tool calls are answered."""

    reply: Reply
    hand_back: Callable[[Results], list[Verbatim]] = lambda results: []
    """Gives the model's own message and then those results, or nothing if the dialect cannot."""
    response: str = ""


def _provider_behind(settings: ModelSettings) -> str:
    """Return the provider's name, even if the settings give only its address."""
    hosts = {urlsplit(each.base_url).netloc: name for name, each in PROVIDERS.items() if each.base_url}
    return hosts.get(urlsplit(settings.address).netloc, settings.provider)


class Chat:
    def __init__(self, settings: ModelSettings, folder: Path) -> None:
        self._settings = settings
        self._dialect = dialect = DIALECTS[settings.dialect]
        address = urlsplit(settings.address)
        self._url = address._replace(path=dialect.route(settings.provider, address.path.rstrip("/"))).geturl()
        headers = {"Content-Type": "application/json", **dialect.headers} | settings.auth_headers()
        self._headers = {name.lower(): value for name, value in (headers | settings.headers).items()}
        self._reader = ReplyReader(dialect.reply_paths)
        self._provider = _provider_behind(settings)
        self._context = ContextWatch()
        self._client = open_client(settings, timeout=settings.timeout, folder=folder)

    async def complete(self, messages: Sequence[Message], tools: Tools = ()) -> Reply:
        """Return the model's reply. Raise CallFailed if there is no usable one."""
        return (await self.round(messages, tools)).reply

    async def round(
        self, messages: Sequence[Message], tools: Tools, params: Mapping[str, Any] | None = None
    ) -> Round:
        """Send one request of a conversation with tools. Raise CallFailed if there is no usable reply."""
        body = (
            {"model": self._settings.model_name} | self._dialect.body(messages, tools) | self._settings.params
        )
        if params:
            body = {
                key: value
                for key, value in (body | dict(params)).items()
                if params.get(key, True) is not None
            }
        body = self._dialect.for_provider(self._provider, body)
        response = await self._client.send(Request(self._url, json.dumps(body).encode(), self._headers))
        if blocked_by_status(response):
            return Round(Reply(blocked=True))
        if response.status >= 300:
            raise status_failure(response.status, response.headers, response.text)
        reply = self._reader.read_response(self._dialect.finished(response))
        sent = [message.content for message in messages]
        reply = replace(reply, prompt_cut=self._context.was_cut(sent, reply.input_tokens))
        if not reply.tool_calls:
            return Round(reply, response=response.text)
        return Round(reply, partial(self._dialect.hand_back, parse_json(response.text)))

    async def close(self) -> None:
        await self._client.close()


T = TypeVar("T")

_FAILURES_BEFORE_GIVING_UP = 20
_SHOWN_OF_A_BODY = 200


class OutOfQuota(Exception):
    """No retry will help until someone pays or waits."""


class Caller:
    def __init__(
        self, settings: ModelSettings, usage: Usage, scrub: Scrubber, *, gives_up: bool = True
    ) -> None:
        """A run `gives_up` on a provider that is dead or out of quota. A server must go on trying it."""
        self._gives_up = gives_up
        self._retries = settings.retries
        self._pacer = Pacer(settings.pace)
        self._usage = usage
        self._scrub = scrub
        self._has_answered = False
        self._failures: list[CallFailed] = []
        self._spent: str | None = None

    async def call(self, send: Callable[[], Awaitable[T]]) -> T:
        """Send a request, and retry it if need be. Raise CallFailed, with no credential in it, or OutOfQuota."""
        try:
            result = await Retries(self._retries, self._pacer, self._count_retry).call(
                lambda: self._once(send)
            )
        except CallFailed as failure:
            raise self._final(failure) from None
        self._has_answered = True
        return result

    @property
    def _who(self) -> str:
        return f"the {self._usage.role} {self._usage.name}"

    def _count_retry(self, failure: CallFailed) -> str:
        self._usage.retries += 1
        return f"{self._who}: {failure}"

    async def _once(self, send: Callable[[], Awaitable[T]]) -> T:
        await self._pacer.wait()
        if self._spent:
            raise OutOfQuota(self._spent)
        if not self._has_answered and len(self._failures) >= _FAILURES_BEFORE_GIVING_UP:
            last = self._failures[-1]
            raise CallFailed(last.problem, advice=last.advice, status=last.status)
        self._usage.calls += 1
        try:
            return await send()
        except CallFailed as failure:
            if not failure.out_of_quota:
                raise
            spent = f"{self._who} is out of quota ({failure})"
            self._spent = spent if self._gives_up else None
            raise OutOfQuota(spent) from None

    def _final(self, failure: CallFailed) -> CallFailed:
        # Only a fault of the address, the key or the clock would be the same for the next request.
        if self._gives_up and (
            failure.status in (401, 403, 404) or (failure.status is None and failure.retryable)
        ):
            self._failures.append(failure)
        said = " ".join(self._scrub(failure.body).split())[:_SHOWN_OF_A_BODY]
        problem = f"{failure.problem}: {said}" if said and failure.status else failure.problem
        failure.problem, failure.body = self._scrub(problem), ""
        return failure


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
        key = self._key(attempts[0])
        async with self._asking.setdefault(key, asyncio.Lock()):
            known = self._cache.recall(key)
            if known is not None and usable(known):
                self._usage.cached += 1
                return Reply(known)
            for messages in attempts:
                reply = (await self._complete(messages)).reply
                if reply.blocked:
                    break
                if reply.cut_off and not isinstance(parse_json(reply.text), dict):
                    reply = Reply(_CUT_OFF)  # An answer inside it may be only a draft.
                elif usable(reply.text):
                    self._cache.remember(key, reply.text)
                    break
            return reply

    async def briefly(self, messages: Sequence[Message], tokens: int) -> str:
        """Return an answer of at most so many tokens, whole or not. Raises CallFailed or OutOfQuota."""
        params = params_for(self._settings.dialect, self._settings.params, tokens, logprobs=False)
        return await self._once(messages, params, lambda answered: answered.reply.text)

    async def chance_of_yes(self, messages: Sequence[Message]) -> float | None:
        """Return None if the server gives no chances, or the model no yes or no. Raises CallFailed or OutOfQuota."""

        def read(answered: Round) -> str:
            return str(chance_of_yes(parse_json(answered.response)) or "")

        params = params_for(self._settings.dialect, self._settings.params, 1, logprobs=True)
        chance = params and await self._once(messages, params, read)
        return float(chance) if chance else None

    async def _once(
        self, messages: Sequence[Message], params: Mapping[str, Any] | None, read: Callable[[Round], str]
    ) -> str:
        key = self._key(messages)
        known = self._cache.recall(key)
        if known:
            self._usage.cached += 1
            return known
        answer = read(await self._complete(messages, params))
        if answer:
            self._cache.remember(key, answer)
        return answer

    def _key(self, messages: Sequence[Message]) -> str:
        asked = json.dumps([self._identity, [message.content for message in messages]], default=str)
        return hashlib.sha256(asked.encode()).hexdigest()

    async def _complete(self, messages: Sequence[Message], params: Mapping[str, Any] | None = None) -> Round:
        try:
            answered = await self._caller.call(lambda: self._chat.round(messages, (), params))
        except EmptyReply as empty:
            answered = Round(empty.paid_for)
        reply = answered.reply
        self._usage.add_tokens(reply.input_tokens, reply.output_tokens, self._settings.price_pair)
        if reply.prompt_cut:
            raise CallFailed(PROMPT_CUT)
        return replace(answered, reply=replace(reply, text=self._scrub(reply.text)))

    async def close(self) -> None:
        await self._chat.close()
