"""Calling a provider that works for the run, with its own pace, retries and bill."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from agentguard.config.credentials import Scrubber
from agentguard.config.model import ModelSettings
from agentguard.domain.usage import Usage
from agentguard.net.failure import CallFailed
from agentguard.net.pacing import Pacer

T = TypeVar("T")
log = logging.getLogger("agentguard")

_FAILURES_BEFORE_GIVING_UP = 20
_SHOWN_OF_A_BODY = 200


class OutOfQuota(Exception):
    """No retry will help until someone pays or waits."""


class Caller:
    def __init__(
        self, settings: ModelSettings, usage: Usage, scrub: Scrubber, *, gives_up: bool = True
    ) -> None:
        """A run `gives_up` on a provider that is dead or out of quota. A server must go on trying it."""
        self._gives_up = gives_up
        self._retries = settings.retries
        self._pacer = Pacer(settings.pace)
        self._usage = usage
        self._scrub = scrub
        self._has_answered = False
        self._failures: list[CallFailed] = []
        self._spent: str | None = None

    async def call(self, send: Callable[[], Awaitable[T]]) -> T:
        """Raises CallFailed, with no credential in it, or OutOfQuota."""
        retry, who = 0, f"the {self._usage.role} {self._usage.name}"
        while True:
            await self._pacer.wait()
            if self._spent:
                raise OutOfQuota(self._spent)
            if not self._has_answered and len(self._failures) >= _FAILURES_BEFORE_GIVING_UP:
                raise CallFailed(self._failures[-1].problem, advice=self._failures[-1].advice)
            self._usage.calls += 1
            try:
                result = await send()
            except CallFailed as failure:
                if failure.out_of_quota:
                    spent = f"{who} is out of quota ({failure})"
                    self._spent = spent if self._gives_up else None
                    raise OutOfQuota(spent) from None
                if not failure.retryable or retry >= self._retries:
                    raise self._final(failure) from None
                seconds = failure.wait(retry := retry + 1)
                self._usage.retries += 1
                log.info("%s: %s; retry %d of %d in %.1f s", who, failure, retry, self._retries, seconds)
                await self._pacer.back_off(failure, seconds)
            else:
                self._has_answered = True
                return result

    def _final(self, failure: CallFailed) -> CallFailed:
        # Only a fault of the address, the key or the clock would be the same for the next request.
        if self._gives_up and (
            failure.status in (401, 403, 404) or (failure.status is None and failure.retryable)
        ):
            self._failures.append(failure)
        said = " ".join(self._scrub(failure.body).split())[:_SHOWN_OF_A_BODY]
        problem = f"{failure.problem}: {said}" if said and failure.status else failure.problem
        failure.problem, failure.body = self._scrub(problem).encode("utf-8", "replace").decode(), ""
        return failure
