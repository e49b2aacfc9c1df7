"""A reverse proxy to one upstream. The guard and the tap each give it what to do with an exchange."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

import aiohttp
from aiohttp import web
from yarl import URL

from agentguard.wire.addresses import Readdresser
from agentguard.wire.client import MAX_REPLY_BYTES

Headers = list[tuple[str, str]]

_LOOK_FOR_THE_CLIENT = 15
"""On a quiet stream, every so many seconds."""
_SIGNED = (
    "A request that is signed with AWS SigV4 cannot pass through AgentGuard, since its signature covers the host. "
    "Use a Bedrock API key, which is sent as a bearer token."
)
_HOP_BY_HOP = (
    "connection",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
)
_INFLATED = ("gzip", "deflate", "br", "zstd")
"""The compressions that aiohttp undoes."""
# With a range, a secret could be fetched in pieces that are each harmless.
_NOT_PASSED_ON = (
    *_HOP_BY_HOP,
    "host",
    "content-length",
    "accept-encoding",
    "expect",
    "range",
    "forwarded",
    "x-forwarded-host",
)


def end_to_end(headers: Iterable[tuple[str, str]], dropped: tuple[str, ...] = _HOP_BY_HOP) -> Headers:
    return [(name, value) for name, value in headers if name.lower() not in dropped]


@dataclass(frozen=True, slots=True)
class Client:
    """How to answer."""

    start: Callable[[int, Headers], Awaitable[None]]
    write: Callable[[bytes], Awaitable[None]]


class Exchange(Protocol):
    """`admit` comes first. If it gives a body, then `reply`, `feed` for each chunk, and `end`. `close` always comes."""

    done: bool
    """The client has had its whole answer, and the upstream need not be read further."""
    broken: bool
    """The reply is not whole, and only breaking the connection can tell the client so."""

    @property
    def may_be_quiet(self) -> bool:
        """Whether the reply is a stream that is meant to stay open."""

    async def admit(self, target: str, headers: Mapping[str, str], body: bytes) -> tuple[bytes, bool] | None:
        """Return the body to send on and whether it is still compressed, or None if the request has been answered."""

    async def reply(self, status: int, headers: Headers) -> None: ...

    async def feed(self, chunk: bytes) -> None: ...

    async def end(self) -> None: ...

    async def fail(self, problem: str, status: int = 502) -> None: ...

    def close(self) -> None: ...


class _ClientLeft(Exception):
    """aiohttp raises the same errors for either side of the proxy, and this tells them apart."""


class _Answer:
    """A reply that is all there goes out in one write. Any other is streamed."""

    def __init__(self, request: web.Request) -> None:
        self.stream = web.StreamResponse()
        self.request = request
        self._started = False
        self._unsent = bytearray()

    async def start(self, status: int, headers: Headers) -> None:
        self.stream.set_status(status)
        self.stream.headers.extend(headers)
        self._started = True

    async def write(self, data: bytes) -> None:
        self._unsent += data if self.request.method != "HEAD" else b""

    async def flush(self) -> None:
        try:
            if self._started:
                await self.stream.prepare(self.request)
            data = bytes(self._unsent)
            if data:
                self._unsent.clear()
                await self.stream.write(data)
        except ConnectionError:
            raise _ClientLeft from None

    async def break_off(self) -> web.StreamResponse:
        """Close the connection with the body unfinished, as the upstream did."""
        await self.flush()
        transport = self.request.transport
        if transport:
            transport.close()
        return self.stream

    async def finish(self) -> web.StreamResponse:
        if self._unsent and not self.stream.prepared:
            return web.Response(status=self.stream.status, headers=self.stream.headers, body=self._unsent)
        await self.flush()
        return self.stream


class Relay(ABC):
    def __init__(self, upstream: str, *, timeout: float) -> None:
        self._upstream = URL(upstream)
        self._timeout = timeout

    @property
    @abstractmethod
    def most_bytes(self) -> int:
        """No more of a request is read than one chunk past this."""

    @abstractmethod
    def begin(self, client: Client) -> Exchange: ...

    def path_for(self, asked: str) -> str:
        return asked

    def app(self) -> web.Application:
        app = web.Application(handler_args={"auto_decompress": False})
        app.router.add_route("*", "/{path:(?s:.*)}", self.handle)
        app.cleanup_ctx.append(self._connected)
        return app

    async def _connected(self, app: web.Application) -> AsyncIterator[None]:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=30),
            skip_auto_headers=("User-Agent", "Content-Type", "Accept"),
        ) as self._session:
            yield

    async def handle(self, request: web.Request) -> web.StreamResponse:
        answer = _Answer(request)
        exchange, body = self.begin(Client(answer.start, answer.write)), bytearray()
        try:
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > self.most_bytes:
                    break
            named = {name.lower(): ", ".join(request.headers.getall(name)) for name in request.headers}
            if "upgrade" in named and "websocket" in named["upgrade"].lower():
                await exchange.fail("AgentGuard does not carry WebSockets.", 501)
            elif self._would_break_its_signature(request):
                await exchange.fail(_SIGNED, 400)
            elif admitted := await exchange.admit(request.rel_url.raw_path_qs, named, bytes(body)):
                await self._forward(request, exchange, answer, *admitted)
            return await (answer.break_off() if exchange.broken else answer.finish())
        except (_ClientLeft, ConnectionError):
            return answer.stream
        finally:
            exchange.close()

    async def _forward(
        self, request: web.Request, exchange: Exchange, answer: _Answer, body: bytes, compressed: bool
    ) -> None:
        # The address is built from the upstream's own host, so nothing in a request can name another.
        upstream, asked = self._upstream, request.rel_url
        whole = asked.raw_path in ("", "/") and not asked.raw_query_string
        url = (
            upstream
            if whole
            else URL.build(
                scheme=upstream.scheme,
                authority=upstream.raw_authority,
                path=self.path_for(asked.raw_path),
                query_string=asked.raw_query_string,
                encoded=True,
            )
        )
        dropped = _NOT_PASSED_ON if compressed else (*_NOT_PASSED_ON, "content-encoding")
        headers = [*end_to_end(request.headers.items(), dropped), ("Accept-Encoding", "identity")]
        try:
            async with asyncio.timeout(self._timeout):
                reply = await self._session.request(
                    request.method, url, data=body or None, headers=headers, allow_redirects=False
                )
            async with reply:
                await self._pass_back(reply, exchange, answer)
        except TimeoutError:
            await exchange.fail("The upstream did not answer in time.", 504)
        except aiohttp.ClientError:
            await exchange.fail("The upstream could not be reached, or broke off.")

    async def _pass_back(self, reply: aiohttp.ClientResponse, exchange: Exchange, answer: _Answer) -> None:
        readdress = Readdresser(self._upstream, answer.request)
        is_metadata = "/.well-known/" in answer.request.path and "json" in reply.content_type
        is_inflated = reply.headers.get("Content-Encoding", "").lower() in _INFLATED
        outdated = (*["content-encoding"] * is_inflated, *["content-length"] * (is_inflated or is_metadata))
        await exchange.reply(
            reply.status, readdress.headers(end_to_end(reply.headers.items(), (*_HOP_BY_HOP, *outdated)))
        )
        metadata = bytearray()
        while not (exchange.done or reply.content.at_eof() or len(metadata) > MAX_REPLY_BYTES):
            await answer.flush()
            chunk = await self._next_chunk(reply, exchange, answer)
            if is_metadata:
                metadata += chunk
            else:
                await exchange.feed(chunk)
        await exchange.feed(readdress.body(bytes(metadata)))
        await exchange.end()

    async def _next_chunk(self, reply: aiohttp.ClientResponse, exchange: Exchange, answer: _Answer) -> bytes:
        while True:
            try:
                async with asyncio.timeout(_LOOK_FOR_THE_CLIENT if exchange.may_be_quiet else self._timeout):
                    return await reply.content.readany()
            except TimeoutError:
                if not exchange.may_be_quiet:
                    raise
                if answer.request.transport is None or answer.request.transport.is_closing():
                    raise _ClientLeft from None

    def _would_break_its_signature(self, request: web.Request) -> bool:
        signature = request.headers.get("Authorization") or request.query.get("X-Amz-Algorithm", "")
        return signature.startswith("AWS4-") and request.host != self._upstream.host_port_subcomponent
