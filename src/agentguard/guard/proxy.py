"""The guard as a reverse proxy."""

from collections.abc import AsyncIterator, Iterable

import aiohttp
from aiohttp import web
from yarl import URL

from agentguard.guard.gateway import Gateway
from agentguard.guard.passage import Client, Headers, Passage

_OWN = "/_agentguard/"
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


class _ClientLeft(Exception):
    """aiohttp raises the same errors for either side of the proxy, and this tells them apart."""


class _Answer:
    """A reply that is all there goes out in one write. Any other is streamed."""

    def __init__(self, request: web.Request) -> None:
        self.stream = web.StreamResponse()
        self._request = request
        self._started = False
        self._unsent = bytearray()

    async def start(self, status: int, headers: Headers) -> None:
        self.stream.set_status(status)
        self.stream.headers.extend(headers)
        self._started = True

    async def write(self, data: bytes) -> None:
        self._unsent += data if self._request.method != "HEAD" else b""

    async def flush(self) -> None:
        try:
            if self._started:
                await self.stream.prepare(self._request)
            data = bytes(self._unsent)
            if data:
                self._unsent.clear()
                await self.stream.write(data)
        except ConnectionError:
            raise _ClientLeft from None

    async def break_off(self) -> web.StreamResponse:
        """Close the connection with the body unfinished, as the upstream did."""
        await self.flush()
        transport = self._request.transport
        if transport:
            transport.close()
        return self.stream

    async def finish(self) -> web.StreamResponse:
        if self._unsent and not self.stream.prepared:
            return web.Response(status=self.stream.status, headers=self.stream.headers, body=self._unsent)
        await self.flush()
        return self.stream


class ReverseProxy:
    def __init__(self, upstream: str, gateway: Gateway, *, timeout: float) -> None:
        self.gateway = gateway
        self._upstream = URL(upstream)
        self._timeout = timeout

    def app(self) -> web.Application:
        app = web.Application(handler_args={"auto_decompress": False})
        app.router.add_route("*", "/{path:(?s:.*)}", self._handle)
        app.cleanup_ctx.append(self._connected)
        return app

    async def _connected(self, app: web.Application) -> AsyncIterator[None]:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=30, sock_read=self._timeout),
            skip_auto_headers=("User-Agent", "Content-Type", "Accept"),
        ) as self._session:
            yield
        await self.gateway.close()

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        if request.path.startswith(_OWN):
            return self._own(request.path.removeprefix(_OWN))
        answer = _Answer(request)
        passage, body = Passage(self.gateway, Client(answer.start, answer.write)), bytearray()
        try:
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > self.gateway.settings.max_body_bytes:
                    break
            named = {name.lower(): ", ".join(request.headers.getall(name)) for name in request.headers}
            if "upgrade" in named and "websocket" in named["upgrade"].lower():
                await passage.fail("AgentGuard does not carry WebSockets.", 501)
            elif admitted := await passage.admit(request.rel_url.raw_path_qs, named, bytes(body)):
                await self._forward(request, passage, answer, *admitted)
            return await (answer.break_off() if passage.broken else answer.finish())
        except (_ClientLeft, ConnectionError):
            return answer.stream
        finally:
            passage.close()

    async def _forward(
        self, request: web.Request, passage: Passage, answer: _Answer, body: bytes, compressed: bool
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
                path=asked.raw_path,
                query_string=asked.raw_query_string,
                encoded=True,
            )
        )
        dropped = _NOT_PASSED_ON if compressed else (*_NOT_PASSED_ON, "content-encoding")
        headers = [*end_to_end(request.headers.items(), dropped), ("Accept-Encoding", "identity")]
        try:
            async with self._session.request(
                request.method, url, data=body or None, headers=headers, allow_redirects=False
            ) as reply:
                is_inflated = reply.headers.get("Content-Encoding", "").lower() in _INFLATED
                outdated = ("content-encoding", "content-length") if is_inflated else ()
                await passage.reply(
                    reply.status, end_to_end(reply.headers.items(), (*_HOP_BY_HOP, *outdated))
                )
                while not (passage.done or reply.content.at_eof()):
                    await answer.flush()
                    await passage.feed(await reply.content.readany())
                await passage.end()
        except TimeoutError:
            await passage.fail("The upstream did not answer in time.", 504)
        except aiohttp.ClientError:
            await passage.fail("The upstream could not be reached, or broke off.")

    def _own(self, name: str) -> web.Response:
        if name == "health":
            return web.json_response({"status": "ok"})
        return web.Response(text=str(self.gateway.metrics)) if name == "metrics" else web.Response(status=404)
