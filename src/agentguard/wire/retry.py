"""Trying a failed call again, and spacing calls out to a stated rate and to what a server asks for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from agentguard.wire.failure import CallFailed

T = TypeVar("T")
log = logging.getLogger("agentguard")

_FIRST_SLOWDOWN = 0.05
_SLOWEST = 10.0
_RECOVERY = 0.97


class Pacer:
    def __init__(self, per_second: float | None = None) -> None:
        self._stated_gap = 1 / per_second if per_second else 0.0
        self._learnt_gap = 0.0
        self._next = 0.0
        self._paused_until = 0.0
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        """Return when the next call may leave."""
        if not (self._stated_gap or self._learnt_gap or self._paused_until):
            return
        async with self._queue:
            while (delay := max(self._next, self._paused_until) - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(delay)
            self._learnt_gap = self._learnt_gap * _RECOVERY if self._learnt_gap > 0.002 else 0.0
            self._next = time.monotonic() + max(self._stated_gap, self._learnt_gap)

    async def back_off(self, failure: CallFailed, seconds: float) -> None:
        """Wait before a retry. A throttled call holds every caller back, and slows those that follow."""
        if failure.status == 429 or failure.retry_after is not None:
            now = time.monotonic()
            if now >= self._paused_until and seconds > 0:
                self._learnt_gap = min(_SLOWEST, seconds, max(_FIRST_SLOWDOWN, self._learnt_gap * 2))
            self._paused_until = max(self._paused_until, now + seconds)
        await asyncio.sleep(seconds)


class Retries:
    """The retries that one call has left."""

    def __init__(self, most: int, pacer: Pacer, on_retry: Callable[[CallFailed], str]) -> None:
        """`on_retry` counts a retry, and returns the words to log of the failure."""
        self._most = most
        self._pacer = pacer
        self._on_retry = on_retry
        self._used = 0

    async def wait_for_another(self, failure: CallFailed) -> bool:
        """Wait until the call may be made again. Return False at once if it may not."""
        if not failure.retryable or self._used >= self._most:
            return False
        self._used += 1
        seconds = failure.wait(self._used)
        log.info("%s; retry %d of %d in %.1f s", self._on_retry(failure), self._used, self._most, seconds)
        await self._pacer.back_off(failure, seconds)
        return True

    async def call(self, send: Callable[[], Awaitable[T]]) -> T:
        """Return the first result, or raise the last failure."""
        while True:
            try:
                return await send()
            except CallFailed as failure:
                if not await self.wait_for_another(failure):
                    raise
