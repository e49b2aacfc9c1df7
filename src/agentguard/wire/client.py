"""Sending one request and reading all of its reply, within a time and a size limit."""

import asyncio
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import aiohttp

from agentguard._version import __version__
from agentguard.wire.failure import CallFailed

MAX_REPLY_BYTES = 10_000_000
TOO_LARGE = f"the reply is over {MAX_REPLY_BYTES // 10**6} MB"

Middleware = aiohttp.ClientMiddlewareType

_END_OF_STREAM = (b"\ndata: [DONE]", b"\ndata:[DONE]")


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    body: bytes | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    method: str = "POST"


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Mapping[str, str]
    text: str
    content_type: str = ""
    cookies: Mapping[str, str] = field(default_factory=dict)


class HttpClient:
    """Follows no redirect and reads no proxy from the environment: it contacts only what it is given."""

    def __init__(
        self,
        *middlewares: Middleware,
        timeout: float,
        tls: ssl.SSLContext | None = None,
        proxy: str | None = None,
    ) -> None:
        self._timeout = timeout
        self._tls = tls
        self._proxy = proxy
        self._middlewares = middlewares

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return new_session(self._tls, self._proxy, *self._middlewares)

    async def close(self) -> None:
        if "_session" in vars(self):
            await self._session.close()

    async def send(self, request: Request) -> Response:
        body = bytearray()
        with as_call_failed(self._timeout, body):
            async with (
                asyncio.timeout(self._timeout),
                self._session.request(
                    request.method,
                    request.url,
                    data=request.body,
                    headers=request.headers,
                    allow_redirects=False,
                ) as response,
            ):
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise CallFailed(TOO_LARGE, _start(body))
                    if body[-40:].rstrip().endswith(_END_OF_STREAM):
                        break
                return Response(
                    response.status,
                    response.headers,
                    body.decode(response.charset or "utf-8-sig", "replace"),
                    response.content_type,
                    {name: morsel.coded_value for name, morsel in response.cookies.items()},
                )


def new_session(
    tls: ssl.SSLContext | None, proxy: str | None, *middlewares: Middleware
) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, ssl=tls or True),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": f"agentguard/{__version__}"},
        middlewares=middlewares,
        proxy=proxy,
        timeout=aiohttp.ClientTimeout(),
    )


@contextmanager
def as_call_failed(timeout: float, body: bytearray) -> Iterator[None]:
    """Puts the library's errors in our words. `body` is what has come so far."""
    try:
        yield
    except TimeoutError:
        problem = f"{'the reply did not end' if body else 'no reply'} within {timeout:g} s"
        raise CallFailed(problem, _start(body), "Raise timeout if it is slow.", retryable=True) from None
    except aiohttp.ClientSSLError as error:
        advice = "For a private certificate set ca_bundle; if the server asks for one, set client_cert."
        raise CallFailed(f"TLS failed: {error.__cause__}", advice=advice, delivered=False) from None
    except aiohttp.ClientConnectorError as error:
        problem = f"cannot connect to {error.host}:{error.port}"
        advice = "Check that it is running, and the address."
        raise CallFailed(problem, advice=advice, retryable=True, delivered=False) from None
    except aiohttp.ClientHttpProxyError as error:
        raise CallFailed(f"the proxy answered status {error.status}", delivered=False) from None
    except (aiohttp.ClientError, OSError, ValueError, LookupError) as error:
        # The library's own message can hold the address, and so a token.
        problem = f"the connection broke ({type(error).__name__})"
        raise CallFailed(problem, _start(body), retryable=True) from None


def _start(body: bytearray) -> str:
    return body[:100_000].decode("utf-8", "replace")
