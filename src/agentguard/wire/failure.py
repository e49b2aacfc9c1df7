"""A call that gave no usable reply, trying it again, and spacing calls out."""

import asyncio
import logging
import random
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import TypeVar

from agentguard.core.transcript import Aside, ToolCall

LONGEST_WAIT = 120.0
"""A server that asks for a longer wait, in seconds, is treated as out of quota."""

_QUOTA = re.compile(
    r"insufficient_quota|credit balance is too low|billing_hard_limit|enforced_spend_limit_reached"
    r"|reached your (?:\w+ ){0,2}API usage limits|monthly spend limit",
    re.IGNORECASE,
)
_RATE_LIMIT = re.compile(r"rate_limit_exceeded|tokens per (?:min|day)", re.IGNORECASE)
_OVER_THE_RATE = (
    "This one request is over the provider's rate limit on tokens, so waiting will not help. "
    "Ask for fewer tokens in a reply, or have the limit raised."
)
_TOO_LONG = re.compile(
    r"too (?:long|large|many tokens)|context[ _](?:length|size|window)|max(?:imum)?[ _]length|string_too_long",
    re.IGNORECASE,
)


@dataclass(eq=False)
class CallFailed(Exception):
    problem: str
    """What happened, in our words."""
    body: str = ""
    """Whatever did come back. It may hold a leak."""
    advice: str = ""
    retryable: bool = False
    delivered: bool = True
    """Whether the other side may have taken the message in."""
    retry_after: float | None = None
    status: int | None = None
    out_of_quota: bool = False
    too_long: bool = False
    asides: tuple[Aside, ...] = ()
    """What came back outside `body`."""
    tool_calls: tuple[ToolCall, ...] = ()
    """The calls that the agent made before it failed. They still count."""

    def __str__(self) -> str:
        return self.problem

    def wait(self, retry: int) -> float:
        """Seconds to wait before the given retry, counting from 1."""
        backoff: float = min(20.0, (1.0 if self.status == 429 else 0.2) * 2 ** (retry - 1))
        return backoff * random.uniform(0.75, 1.25) if self.retry_after is None else self.retry_after


def status_failure(status: int, headers: Mapping[str, str], body: str) -> CallFailed:
    wait = retry_after(headers)
    spent = status == 402 or (status in (400, 429) and bool(_QUOTA.search(body)))
    retryable = (status in (408, 409, 425, 429) or status >= 500) and headers.get("x-should-retry") != "false"
    # Groq answers 413 when a request has more tokens than the account may use in a minute.
    over_the_rate = status == 413 and _says_rate_limit(body)
    too_long = (status in (413, 414) and not over_the_rate) or (
        status in (400, 422, 500) and says_too_long(body)
    )
    return CallFailed(
        f"status {status}",
        body,
        _OVER_THE_RATE if over_the_rate else _advice(status),
        retryable=retryable and not spent and not too_long,
        delivered=status != 429 and not over_the_rate,
        retry_after=wait,
        status=status,
        out_of_quota=spent or (retryable and (wait or 0) > LONGEST_WAIT),
        too_long=too_long,
    )


def says_too_long(error: str) -> bool:
    """Say whether an error names a limit on the input's length. An account's rate limit is no such limit."""
    return _TOO_LONG.search(error[:2000]) is not None and not _says_rate_limit(error)


def _says_rate_limit(error: str) -> bool:
    return _RATE_LIMIT.search(error[:2000]) is not None


def _advice(status: int) -> str:
    if 300 <= status < 400:
        return "Redirects are not followed. Give the final address; if it is a login page, add a token."
    if status in (401, 403):
        return "Check the token or key."
    if status in (404, 405):
        return "Check the address and the method."
    if status == 429:
        return "Set rate_limit, or lower --concurrency."
    return "Check the request's body against what the server expects." if status < 500 else "See its logs."


def retry_after(headers: Mapping[str, str]) -> float | None:
    for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        value = headers.get(name, "").strip()
        if re.fullmatch(r"\d{1,12}(\.\d+)?", value):
            return float(value) * scale
    try:
        return max(0.0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None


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
