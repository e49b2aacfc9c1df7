"""The guard as ASGI middleware."""

import os
from pathlib import Path
from typing import Any

from agentguard.guard.engine import Guard
from agentguard.guard.error_pages import App, Message, Receive, Send, answer_the_error
from agentguard.guard.gateway import Gateway
from agentguard.guard.passage import Passage
from agentguard.guard.records import AuditLog
from agentguard.wire.relay import Client, Headers

_NOT_PASSED_ON = (b"content-length", b"transfer-encoding", b"accept-encoding", b"range")


class GuardMiddleware:
    """Checks each HTTP request and reply. A WebSocket cannot be checked, so it passes only if the policy fails open."""

    def __init__(
        self, app: App, guard: Guard | None = None, *, audit: str | os.PathLike[str] | None = None
    ) -> None:
        self._app = app
        self._gateway = Gateway(guard or Guard(), AuditLog(Path(audit)) if audit else None)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(scope, receive, send)
        elif scope["type"] == "websocket" and not self._gateway.fails_open:
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, send)

    async def _http(self, scope: Message, receive: Receive, send: Send) -> None:
        async def start(status: int, headers: Headers) -> None:
            raw = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
            await send({"type": "http.response.start", "status": status, "headers": raw})

        async def write(data: bytes) -> None:
            await send({"type": "http.response.body", "body": data, "more_body": not passage.stopped})

        passage, body = Passage(self._gateway, Client(start, write)), bytearray()
        while len(body) <= self._gateway.settings.max_body_bytes:
            message = await receive()
            if message["type"] != "http.request":
                return
            body += message.get("body", b"")
            if not message.get("more_body"):
                break
        named: dict[str, str] = {}
        for name, value in _texts(scope["headers"]):
            named[name] = f"{named[name]}, {value}" if name in named else value
        path = (scope.get("raw_path") or scope["path"].encode()).decode("latin-1")
        try:
            target = f"{path}?{scope.get('query_string', b'').decode('latin-1')}"
            admitted = await passage.admit(target, named, bytes(body))
            if admitted:
                await self._forward(scope, receive, send, passage, *admitted)
        except Exception as error:
            # A server may raise this to say that the client has left.
            passage.close("abandoned" if isinstance(error, OSError) and passage.started else "error")
            raise
        finally:
            passage.close()

    async def _forward(
        self, scope: Message, receive: Receive, send: Send, passage: Passage, body: bytes, compressed: bool
    ) -> None:
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def answer(message: Message) -> None:
            if passage.done:
                return
            if message["type"] == "http.response.start":
                await passage.reply(message["status"], _texts(message.get("headers", ())))
            elif message["type"] == "http.response.body":
                await passage.feed(message.get("body", b""))
                if not message.get("more_body"):
                    await passage.end()
                    if not passage.stopped:
                        await send({"type": "http.response.body"})

        dropped = _NOT_PASSED_ON if compressed else (*_NOT_PASSED_ON, b"content-encoding")
        headers = [(name, value) for name, value in scope["headers"] if name not in dropped]
        # With the server's extensions, the app could send a file by its path and so go round the checks.
        inner = {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))], "extensions": {}}
        try:
            await self._app(inner, replay, answer)
        except Exception as error:
            if not passage.started:
                await answer_the_error(error, inner, replay, answer)
            raise


def _texts(headers: Any) -> Headers:
    return [(name.decode("latin-1"), value.decode("latin-1")) for name, value in headers]
