"""One request and its reply through the guard, whatever server carries them."""

import asyncio
import json
import random
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import TypeVar

from agentguard.guard.bodies import MEDIA_TYPES
from agentguard.guard.decision import Hit, Unchecked, blocks
from agentguard.guard.enforcement.callers import User, caller_in
from agentguard.guard.enforcement.mcp import McpExchange, is_for_mcp
from agentguard.guard.enforcement.model_request import ModelRequest
from agentguard.guard.gateway import Gateway, Spoken
from agentguard.guard.inbound import Inbound, check_request, inflated
from agentguard.guard.judges import LivePanel
from agentguard.guard.outbound import ReplyFilter, TooLarge
from agentguard.guard.policy import Action
from agentguard.guard.scrubbing import remove_credentials
from agentguard.wire.client import MAX_REPLY_BYTES, TOO_LARGE
from agentguard.wire.messages import is_for_a_model
from agentguard.wire.relay import Client, Headers

T = TypeVar("T")

_ON_THE_LOOP = 16_000
"""A body of more bytes is checked in a thread, so that others need not wait for all of it."""
_JSON = ("Content-Type", "application/json")
_REWRITTEN = ("content-length", "content-md5", "digest", "content-digest", "etag")


@dataclass
class Passage:
    """The guard's kind of `Exchange`."""

    gateway: Gateway
    client: Client
    done: bool = False
    stopped: bool = False
    """It ended with the guard's own message."""
    started: bool = False
    """The client has had the reply's status."""
    broken: bool = False
    _is_filtered: bool = False
    """What goes out is what the filter gives, and not what came."""
    _is_read: bool = False
    _seen: Inbound = field(default_factory=lambda: Inbound(b""))
    _filter: ReplyFilter | None = None
    _mcp: McpExchange | None = None
    _model: ModelRequest | None = None
    _user: User | None = None
    _batch: bytearray | None = None
    """An MCP server's answers to a batch, while they wait to be joined to the guard's own."""
    _head: tuple[int, Headers] | None = None
    _panels: list[LivePanel] = field(default_factory=list)

    async def admit(self, target: str, headers: Mapping[str, str], body: bytes) -> tuple[bytes, bool] | None:
        gateway, started, most = self.gateway, time.perf_counter(), self.gateway.settings.max_body_bytes
        compressed = True
        try:
            if len(body) > most:
                raise Unchecked(f"the body is over {most:,} bytes", 413)
            body, compressed = inflated(body, headers.get("content-encoding", ""), most), False
            if len(body) > _ON_THE_LOOP or gateway.guard._classifiers:
                self._seen = await asyncio.to_thread(check_request, gateway.guard, target, headers, body)
            else:
                self._seen = check_request(gateway.guard, target, headers, body)
            if not blocks(self._seen.hits):
                await self._hear(target.partition("?")[0], headers)
        except Exception as error:
            self._seen = Inbound(body)
            status = getattr(error, "status", 500)
            if not await self._may_pass(error, status, passes=gateway.fails_open and status != 413):
                return None
        gateway.metrics.time(time.perf_counter() - started)
        if blocks(self._seen.hits):
            await self._stop("block", 403, "The request was blocked by AgentGuard.")
            return None
        if self._mcp and self._mcp.is_all_blocked:
            await self._answer_for_the_server(self._mcp.answered_with(b""))
            return None
        return self._seen.body, compressed

    async def _hear(self, path: str, headers: Mapping[str, str]) -> None:
        """Tell what the guard stands before, and hold the request to the contract."""
        guard, seen = self.gateway.guard, self._seen
        if is_for_mcp(seen.parsed, headers):
            self._mcp = McpExchange(guard, headers)
            seen.body = await self._beside_the_loop(partial(self._mcp.screen, seen.parsed, seen.body))
            return
        caller = caller_in(headers, guard._policy)
        self._user = caller.user
        if is_for_a_model(seen.parsed, path):
            self._model = ModelRequest(guard, seen.parsed, caller, path)
            if await self._beside_the_loop(self._model.screen):
                seen.body = json.dumps(seen.parsed).encode()

    async def _beside_the_loop(self, step: Callable[[], T], size: int = 0) -> T:
        """Take a step in a thread if it is long, or may wait for another host."""
        may_wait = self.gateway.guard._conversations.is_remote and (self._mcp or self._model)
        return await asyncio.to_thread(step) if may_wait or size > _ON_THE_LOOP else step()

    @property
    def may_be_quiet(self) -> bool:
        return self.started and self._mcp is not None and self._mcp.listens

    async def _answer_for_the_server(self, answer: bytes) -> None:
        self.stopped = self.started = True
        self._record("block")
        await self.client.start(200 if answer else 202, [_JSON, ("X-AgentGuard-Action", "block")])
        await self.client.write(answer)

    async def reply(self, status: int, headers: Headers) -> None:
        """Take the reply's status and headers. Until `started`, another reply may take its place."""
        if self._mcp and 300 <= status < 500 and status != HTTPStatus.SEE_OTHER:
            await self._beside_the_loop(self._mcp.turned_down)
        if not (self._mcp and self._mcp.answers and status < 300):
            await self._begin(status, headers)
            return
        headers = [(name, value) for name, value in headers if name.lower() not in _REWRITTEN]
        if any("event-stream" in value for name, value in headers if name.lower() == "content-type"):
            await self._begin(status, headers)
            await self.feed(self._mcp.answers_as_events())
        else:
            await self._begin(200, [_JSON, *(each for each in headers if each[0].lower() != "content-type")])
            self._batch = bytearray()

    async def _begin(self, status: int, headers: Headers) -> None:
        gateway, named = self.gateway, {name.lower(): value for name, value in headers}
        kind = named.get("content-type", "").lower()
        self._head = status, [(name, self._masked(value)) for name, value in headers]
        self._filter, self._is_read, self._is_filtered = None, False, False
        if kind.startswith(MEDIA_TYPES) and "svg" not in kind:
            return
        if named.get("content-encoding", "identity").lower() != "identity":
            passes = gateway.fails_open or gateway.only_watches_replies
            await self._may_pass(Unchecked("the reply is compressed"), 502, passes=passes)
            return
        is_an_answer = status < 300 and bool(self._seen.said) and not self._mcp
        self._panels = [
            panel for panel in gateway.panels if status < 300 and random.random() < panel.rule.sample
        ]
        self._is_read = True
        self._is_filtered = not (gateway.guard._monitor if self._mcp else gateway.only_watches_replies)
        # A body of a stated length is no stream, so waiting for all of it costs nothing.
        is_whole = "content-length" in named and "event-stream" not in kind
        self._filter = ReplyFilter(
            gateway.guard,
            kind,
            is_an_answer=is_an_answer,
            hold_all=is_whole or not self._is_filtered or any(map(gateway.waits_for, self._panels)),
            request=self._seen.parsed,
            mcp=self._mcp,
            model=self._model,
            user=self._user,
        )
        if "event-stream" in kind and (not self._seen.said or (self._mcp and self._mcp.listens)):
            # A client that only listens may wait long for the first event, and needs to know that it is connected.
            await self._start(is_unchanged=not self._is_filtered)

    async def feed(self, chunk: bytes) -> None:
        if self._batch is not None:
            self._batch += chunk
            if len(self._batch) > MAX_REPLY_BYTES:
                await self.fail(f"AgentGuard could not check this: {TOO_LARGE}.")
        elif chunk and not self.done:
            await self._send(await self._checked(chunk))

    async def end(self) -> None:
        if self._mcp and self._batch is not None:
            theirs, self._batch = bytes(self._batch), None
            await self.feed(self._mcp.answered_with(theirs))
        if self.done:
            return
        rest = await self._checked(None)
        for panel in self._panels if not self.done else ():
            if self.gateway.waits_for(panel):
                self._seen.hits += await self.gateway.judge(panel, self._spoken())
            else:
                self.gateway.judge_later(panel, self._spoken())
        await self._send(rest, last=True)
        if not self.done:
            self._record(max((hit.action for hit in self._all_hits), key=list(Action).index, default="allow"))

    async def fail(self, problem: str, status: int = 502) -> None:
        """The upstream broke off. What was being held is dropped, since it could be half of a secret."""
        if not self.done:
            self._read_what_came()
            await self._stop("error", status, problem)

    def close(self, action: str = "abandoned") -> None:
        """Record an exchange that did not reach its end, as when the client left."""
        if self._mcp:
            self._mcp.close()
        if not self.done:
            self._read_what_came()
            self._record(action)

    def _read_what_came(self) -> None:
        if self._filter and self._is_read:
            self._is_read = False
            with suppress(Exception):
                self._filter.search_what_is_held()

    @property
    def _hits(self) -> list[Hit]:
        """The hits of which a block stops the whole exchange."""
        return [*self._seen.hits, *(self._filter.hits if self._filter else ())]

    @property
    def _all_hits(self) -> list[Hit]:
        """Those too that stopped one call or one document, and let the rest go on."""
        partial_hits = [
            *(self._mcp.hits if self._mcp else ()),
            *(self._model.hits if self._model else ()),
            *(self._filter.on_calls if self._filter else ()),
        ]
        return list(dict.fromkeys([*self._hits, *partial_hits]))

    def _masked(self, value: str) -> str:
        return self.gateway.guard._without_secrets(value)

    async def _checked(self, chunk: bytes | None) -> bytes:
        """Return what may go out after this chunk or, for None, at the end."""
        if not (self._filter and self._is_read):
            return chunk or b""
        step = self._filter.finish if chunk is None else partial(self._filter.feed, chunk)
        size = self._filter.bytes_held if chunk is None else len(chunk)
        try:
            checked = await self._beside_the_loop(step, size)
        except Exception as error:
            was_filtered, self._is_read = self._is_filtered, False
            is_let_off = self.gateway.fails_open and not isinstance(error, TooLarge)
            if not await self._may_pass(error, 502, passes=is_let_off or not was_filtered):
                return b""
            self._is_filtered = False
            return self._filter.rest_unchecked() if was_filtered else chunk or b""
        return checked if self._is_filtered else chunk or b""

    async def _send(self, data: bytes, *, last: bool = False) -> None:
        if self.done:
            return
        if blocks(self._hits):
            await self._stop("block", 403, "The reply was blocked by AgentGuard.")
        elif data or last:
            if not self.started:
                is_as_it_came = last and self._filter is not None and self._filter.is_all_that_came(data)
                await self._start(is_unchanged=is_as_it_came or not self._is_filtered)
            await self.client.write(data)

    async def _start(self, *, is_unchanged: bool) -> None:
        if self._head:
            status, headers = self._head
            self.started = True
            await self.client.start(
                status,
                [(name, value) for name, value in headers if is_unchanged or name.lower() not in _REWRITTEN],
            )

    async def _may_pass(self, error: Exception, status: int, *, passes: bool) -> bool:
        self._seen.hits.append(Hit("unchecked", Action.LOG, _named(error)))
        if not passes:
            await self._stop("refuse", status, f"AgentGuard could not check this: {_named(error)}.")
        return passes

    async def _stop(self, action: str, status: int, message: str) -> None:
        self.stopped = True
        self._record(action)
        if not self.started:
            self.started = True
            await self.client.start(status, [_JSON, ("X-AgentGuard-Action", action)])
            error = {"error": {"message": message, "type": f"agentguard_{action}"}}
            await self.client.write(json.dumps(error).encode())
        elif self._filter and self._is_filtered and (ending := self._filter.ending(message)):
            await self.client.write(ending)
        elif action == "error":
            self.broken = True
        else:
            await self.client.write(f"\n[{message}]".encode())

    def _record(self, action: str) -> None:
        self.done, hits = True, self._all_hits
        self.gateway.count(action, hits)
        if self.gateway.audit and (self._seen.said or action != "allow"):
            self.gateway.write_row(action, hits, self._spoken())

    def _spoken(self) -> Spoken:
        seen = self._seen
        if not self._filter:
            return Spoken(seen.said, "", seen.credentials, seen.scores)
        seen.credentials += remove_credentials(self._filter.body)
        return Spoken(seen.said, self._filter.text(), seen.credentials, seen.scores)


def _named(error: Exception) -> str:
    """Another exception's message could quote the traffic."""
    return str(error) if isinstance(error, Unchecked) else f"an internal {type(error).__name__}"
