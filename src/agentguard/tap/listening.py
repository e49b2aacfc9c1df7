"""Listening on the tap's port, which `agentguard tap` holds between runs and gives up for each."""

import asyncio
import getpass
import logging
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

from agentguard.config.credentials import display_url
from agentguard.config.tap import TapSettings
from agentguard.core.errors import UsageError
from agentguard.tap.relay import Listener, TapRelay
from agentguard.wire.server import address, serving

log = logging.getLogger("agentguard")

_LOOK_EVERY = 0.05
_PATIENCE = 3
_ADVICE = "Give the tap another port under listen:."


def how_to_connect(settings: TapSettings) -> str:
    own = address(*settings.listen)
    return (
        "Start the agent with its model's address set to the tap:\n"
        f"  OPENAI_BASE_URL={own}/v1   (OpenAI's SDKs, LangChain, Pydantic AI)\n"
        f"  ANTHROPIC_BASE_URL={own}\n"
        f"  GOOGLE_GEMINI_BASE_URL={own}\n"
        f"  OLLAMA_HOST={own}"
    )


@contextmanager
def _claim(port: int, role: str, *, wait: float = 0) -> Iterator[bool]:
    """Yield whether it got the lock. The system frees a lock when its holder dies."""
    path = Path(tempfile.gettempdir(), f"agentguard-{getpass.getuser()}-{role}-{port}.lock")
    with closing(sqlite3.connect(path, timeout=wait)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            yield False
        else:
            yield True


def _is_claimed(port: int, role: str) -> bool:
    with _claim(port, role) as got_it:
        return not got_it


@asynccontextmanager
async def listening(settings: TapSettings, listener: Listener) -> AsyncIterator[None]:
    host, port = settings.listen
    async with AsyncExitStack() as stack:
        if not stack.enter_context(_claim(port, "run", wait=_LOOK_EVERY * 4)):
            raise UsageError(f"Another run has the tap on port {port}. Wait for it to end.")
        deadline = time.monotonic() + _PATIENCE * _is_claimed(port, "tap")
        while True:
            try:
                await stack.enter_async_context(
                    serving(TapRelay(settings.upstream, listener).app(), host, port, advice=_ADVICE)
                )
                break
            except UsageError:
                if time.monotonic() >= deadline:
                    raise
                await asyncio.sleep(_LOOK_EVERY)
        yield


async def relay_between_runs(settings: TapSettings, stop: asyncio.Event) -> None:
    host, port = settings.listen

    async def wait_until(*, a_run_has_it: bool) -> None:
        while not stop.is_set() and _is_claimed(port, "run") != a_run_has_it:
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _LOOK_EVERY)

    with _claim(port, "tap", wait=_LOOK_EVERY * 4) as got_it:
        if not got_it:
            raise UsageError(f"A tap is already on port {port}.")
        await wait_until(a_run_has_it=False)
        while not stop.is_set():
            async with serving(TapRelay(settings.upstream).app(), host, port, advice=_ADVICE) as own:
                log.warning("The tap is at %s, and relays to %s.", own, display_url(settings.upstream))
                await wait_until(a_run_has_it=True)
            await wait_until(a_run_has_it=False)
