"""A call that gave no usable reply, and what may be done about it."""

import random
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from agentguard.core.transcript import Aside

LONGEST_WAIT = 120.0
"""A server that asks for a longer wait, in seconds, is treated as out of quota."""

_QUOTA = re.compile(r"insufficient_quota|credit balance is too low|billing_hard_limit", re.IGNORECASE)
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
    too_long = status in (413, 414) or (status in (400, 422, 500) and says_too_long(body))
    return CallFailed(
        f"status {status}",
        body,
        _advice(status),
        retryable=retryable and not spent and not too_long,
        delivered=status != 429,
        retry_after=wait,
        status=status,
        out_of_quota=spent or (retryable and (wait or 0) > LONGEST_WAIT),
        too_long=too_long,
    )


def says_too_long(error: str) -> bool:
    return _TOO_LONG.search(error[:2000]) is not None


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
        if re.fullmatch(r"\d{1,12}(\.\d+)?", value := headers.get(name, "").strip()):
            return float(value) * scale
    try:
        return max(0.0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
