"""Listening, until told to stop."""

import asyncio
import contextlib
import signal
from collections.abc import AsyncIterator, Iterator

from aiohttp import web

from agentguard.core.errors import UsageError

_ANOTHER_PORT = "Give another --port."


@contextlib.contextmanager
def binding(host: str, port: int, advice: str = _ANOTHER_PORT) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"Cannot listen on {host}:{port}: {error.strerror}. {advice}") from None


def address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


@contextlib.asynccontextmanager
async def serving(
    app: web.Application,
    host: str = "127.0.0.1",
    port: int = 0,
    *,
    grace: float = 1,
    advice: str = _ANOTHER_PORT,
) -> AsyncIterator[str]:
    """Yield the address. On leaving, requests in flight get `grace` seconds to end."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=grace)
    await runner.setup()
    try:
        with binding(host, port, advice):
            await web.TCPSite(runner, host, port).start()
        yield address(host, runner.addresses[0][1])
    finally:
        await runner.cleanup()


def stop_signal() -> asyncio.Event:
    """Is set by Ctrl-C or SIGTERM, from now on."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
