"""A forward proxy for the agent's own outgoing calls. It denies by default, and does not open TLS."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from agentguard.core.errors import UsageError
from agentguard.guard.finders import is_allowed

log = logging.getLogger("agentguard")

_ALLOWED = re.compile(r"((?:\*\.)?[\w.-]+|\[[0-9a-fA-F:]+\])(?::(\d{1,5}))?", re.ASCII)
_REQUEST = re.compile(r"([A-Z]+) ([!-~]+) HTTP/1\.[01]")
_WEB_PORTS = (80, 443)
_PATIENCE = 30
_OURS = ("host", "connection", "proxy-connection", "proxy-authorization", "keep-alive")


class EgressProxy:
    def __init__(self, allowed: Iterable[str]) -> None:
        """Each is `host`, `*.host` or either with `:port`. With no port it is 80 and 443."""
        self._allowed: list[tuple[str, tuple[int, ...]]] = []
        for each in allowed:
            match = _ALLOWED.fullmatch(each.strip())
            if not match:
                raise UsageError(
                    f"--allow {each}: write a host alone, as in api.shop.example, *.shop.example or 10.0.0.5:8080."
                )
            self._allowed.append((match[1].strip("[]"), (int(match[2]),) if match[2] else _WEB_PORTS))

    async def handle(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """One connection reaches one host, so nothing that follows its first request can name another."""
        with contextlib.closing(writer), contextlib.suppress(OSError):
            try:
                head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), _PATIENCE)
                host, port, first = _destination(head.decode("latin-1"))
            except (ValueError, EOFError, asyncio.LimitOverrunError):
                return _answer(
                    writer, "400 Bad Request", "Send CONNECT, or a request for an http:// address."
                )
            if not any(port in ports and is_allowed(host, [name]) for name, ports in self._allowed):
                log.warning("denied %s:%d", host, port)
                return _answer(
                    writer, "403 Forbidden", "This host is not allowed.", "X-AgentGuard-Action: block\r\n"
                )
            try:
                far_reader, far_writer = await asyncio.wait_for(
                    asyncio.open_connection(host, port), _PATIENCE
                )
            except (OSError, ValueError):
                return _answer(writer, "502 Bad Gateway", "The host could not be reached.")
            with contextlib.closing(far_writer):
                (far_writer if first else writer).write(
                    first or b"HTTP/1.1 200 Connection established\r\n\r\n"
                )
                sending = asyncio.create_task(_pipe(reader, far_writer))
                try:
                    await _pipe(far_reader, writer)
                finally:
                    sending.cancel()
        return None


def _destination(head: str) -> tuple[str, int, bytes]:
    """Return the host, the port, and what to send there first: nothing, for a tunnel."""
    line, *headers = head.removesuffix("\r\n\r\n").split("\r\n")
    request = _REQUEST.fullmatch(line)
    if not request:
        raise ValueError(line)
    tunnel = request[1] == "CONNECT"
    url = urlsplit(f"//{request[2]}" if tunnel else request[2])
    if (
        not url.hostname
        or not _ALLOWED.fullmatch(url.netloc)
        or (not url.port if tunnel else url.scheme != "http")
    ):
        raise ValueError(line)
    if tunnel:
        return url.hostname, url.port or 0, b""
    kept = [header for header in headers if header.partition(":")[0].strip().lower() not in _OURS]
    target = (url.path or "/") + (f"?{url.query}" if url.query else "")
    first = "\r\n".join(
        [f"{request[1]} {target} HTTP/1.1", f"Host: {url.netloc}", "Connection: close", *kept, "\r\n"]
    )
    return url.hostname, url.port or 80, first.encode("latin-1")


async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()
        writer.write_eof()


def _answer(writer: asyncio.StreamWriter, status: str, text: str, headers: str = "") -> None:
    writer.write(
        f"HTTP/1.1 {status}\r\n{headers}Content-Length: {len(text)}\r\nConnection: close\r\n\r\n{text}".encode()
    )
