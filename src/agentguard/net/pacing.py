"""Spacing calls out, to a stated rate and to what a throttling server asks for."""

import asyncio
import time

from agentguard.net.failure import CallFailed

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
