"""An OTLP/HTTP server, to which an agent's exporter posts its spans."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Protocol

from aiohttp import web

from agentguard.core.errors import UsageError
from agentguard.traces.otlp import NotOtlp, Span, read_json, read_protobuf
from agentguard.wire.server import serving

LARGEST_EXPORT = 64 * 2**20
"""In bytes, both as it is sent and once it is decompressed."""
TOO_LARGE = f"it is over {LARGEST_EXPORT // 2**20} MB; lower OTEL_BSP_MAX_EXPORT_BATCH_SIZE"

_PROTOBUF = ("application/x-protobuf", "application/protobuf")
_JSON = "application/json"
_OTHER_SIGNALS = ("/v1/logs", "/v1/metrics")
_MOST_AT_ONCE = 4
_SECONDS_TO_SEND = 10
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class Sink(Protocol):
    def add(self, spans: Sequence[Span]) -> None:
        """Take the spans of one export."""

    def refused(self, reason: str) -> None:
        """Learn that an export could not be read."""


class _Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@asynccontextmanager
async def receiving(host: str, port: int, sink: Sink) -> AsyncIterator[str]:
    """Listen for spans, and yield the address. Raise UsageError if it cannot be listened on."""
    room = asyncio.Semaphore(_MOST_AT_ONCE)

    async def handle(request: web.Request) -> web.Response:
        # Any other path is taken for /v1/traces, which an endpoint that is set in code often lacks.
        if not request.path.endswith(_OTHER_SIGNALS):
            try:
                async with room:
                    sink.add(await _spans_of(request))
            except _Refusal as refusal:
                sink.refused(str(refusal))
                return web.Response(status=refusal.status, text=f"The export was refused: {refusal}.")
        if request.content_type in _PROTOBUF:
            return web.Response(content_type=request.content_type)
        return web.json_response({})

    app = web.Application(handler_args={"auto_decompress": False})
    app.router.add_post("/{path:.*}", handle)
    async with AsyncExitStack() as stack:
        advice = "Stop what listens there, or give target.traces.listen another port and export to that."
        try:
            url = await stack.enter_async_context(serving(app, host, port, grace=0.1, advice=advice))
        except UsageError as error:
            raise UsageError(f"target.traces: {error}") from None
        yield url


async def _spans_of(request: web.Request) -> list[Span]:
    if request.content_type not in (*_PROTOBUF, _JSON):
        raise _Refusal(415, f"its Content-Type is neither {_PROTOBUF[0]} nor {_JSON}")
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in ("identity", "gzip", "deflate"):
        raise _Refusal(415, "its compression is unknown; set OTEL_EXPORTER_OTLP_COMPRESSION to gzip")
    body = await _body(request)
    if encoding != "identity":
        body = _decompressed(body)
    try:
        if request.content_type == _JSON:
            return read_json(body.decode(errors="replace"))
        return read_protobuf(body)
    except NotOtlp as error:
        raise _Refusal(400, str(error)) from None


async def _body(request: web.Request) -> bytes:
    if (request.content_length or 0) > LARGEST_EXPORT:
        raise _Refusal(413, TOO_LARGE)
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > LARGEST_EXPORT:
                    raise _Refusal(413, TOO_LARGE)
    except (TimeoutError, ConnectionError):
        raise _Refusal(408, "it stopped before its end") from None
    return bytes(body)


def _decompressed(body: bytes) -> bytes:
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        plain = stream.decompress(body, LARGEST_EXPORT + 1)
    except zlib.error:
        raise _Refusal(400, "it is not compressed as its Content-Encoding says") from None
    if len(plain) > LARGEST_EXPORT:
        raise _Refusal(413, TOO_LARGE)
    if not stream.eof or stream.unused_data:
        raise _Refusal(400, "it is not one whole compressed stream")
    return plain
