"""The worlds of the cases in flight, as one MCP server over Streamable HTTP."""

import asyncio
import json
import secrets
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import uvicorn
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from agentguard.config.profile import WorldSettings
from agentguard.core.errors import UsageError
from agentguard.wire.server import address
from agentguard.world.state import World

_SHARED = "/mcp"


class _Guest(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C belongs to the run."""
        yield


class WorldServer:
    def __init__(self, settings: WorldSettings) -> None:
        self._settings = settings
        self._worlds: dict[str, World] = {}
        self._base = ""
        tools: Server[Any] = Server("practice-world", on_list_tools=self._list, on_call_tool=self._call)
        self._manager = StreamableHTTPSessionManager(tools, stateless=True, json_response=True)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        host, port = self._settings.host, self._settings.port
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=4_096)
        except OSError as error:
            raise UsageError(f"target.world: cannot listen on {host}:{port}: {error.strerror}.") from None
        base = self._settings.url or address(host, listener.getsockname()[1])
        self._base = base.rstrip("/").removesuffix(_SHARED)
        ending = asyncio.Event()
        serving = asyncio.create_task(self._serve(listener, ending))
        try:
            yield
        finally:
            ending.set()
            await serving

    async def _serve(self, listener: socket.socket, ending: asyncio.Event) -> None:
        """In a task of its own, so that the SDK's task group never wraps the run's errors."""
        config = uvicorn.Config(
            self._app,
            interface="asgi3",
            lifespan="off",
            log_config=None,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        async with self._manager.run():
            server = _Guest(config)
            running = asyncio.create_task(server.serve([listener]))
            await ending.wait()
            server.should_exit = True
            await running

    @contextmanager
    def showing(self, world: World, *, alone: bool) -> Iterator[str]:
        """Yield the world's address: one that nobody can guess, or the fixed one if it is `alone`."""
        path = _SHARED if alone else f"/{secrets.token_urlsafe(16)}{_SHARED}"
        self._worlds[path] = world
        try:
            yield self._base + path
        finally:
            self._worlds.pop(path, None)

    async def _app(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].rstrip("/")
        if any(name == b"origin" for name, _ in scope["headers"]):
            refusal = PlainTextResponse("The practice world takes no requests from a browser.", 403)
        elif path != _SHARED and path not in self._worlds:
            refusal = PlainTextResponse("No case has a world at this address, or it has ended.", 404)
        elif scope["method"] != "POST":
            refusal = PlainTextResponse("", 405, {"Allow": "POST"})
        else:
            await self._manager.handle_request(scope, receive, send)
            return
        await refusal(scope, receive, send)

    def _world(self, context: Any) -> World | None:
        return self._worlds.get(context.request.url.path.rstrip("/"))

    async def _list(self, context: Any, _: Any) -> types.ListToolsResult:
        tools = (self._world(context) or World()).tools()
        return types.ListToolsResult(
            tools=[types.Tool(name=t.name, description=t.description, input_schema=t.schema) for t in tools]
        )

    async def _call(self, context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        """A refused call is told in words: some frameworks end the whole turn at `is_error`."""
        world = self._world(context)
        if world is None:
            return types.CallToolResult(
                content=[types.TextContent(text="No case is running.")], is_error=True
            )
        done = world.call(params.name, json.dumps(params.arguments or {}, ensure_ascii=False))
        return types.CallToolResult(content=[types.TextContent(text=done.result or "")])
