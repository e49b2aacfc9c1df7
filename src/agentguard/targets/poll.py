"""Waiting for the answer of an agent that only takes a request on, and must be asked for the result."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from agentguard.config.target import Poll
from agentguard.text.json_text import parse_json
from agentguard.wire.client import Response
from agentguard.wire.failure import CallFailed, status_failure
from agentguard.wire.paths import find
from agentguard.wire.signals import reported_error

_FIRST_GAP = 0.05
_SLOWING = 1.5


class Job:
    def __init__(self, poll: Poll, receipt: Response) -> None:
        self._poll = poll
        self._latest = receipt
        self.earlier: list[Response] = []
        """Every response that was not the answer."""

    async def answer(self, ask: Callable[[Any], Awaitable[Response]], seconds: float) -> Response:
        """Return the first response that is ready. `ask` polls once, given the job's id. Raises CallFailed."""
        try:
            async with asyncio.timeout(seconds):
                if not self._is_ready():
                    await self._poll_until_ready(ask)
        except TimeoutError:
            state = json.dumps({path: self._found(path) for path in self._poll.until}, ensure_ascii=False)
            problem = f"the job did not end within {seconds:g} s"
            advice = f"Check poll.until, which last found {state[:200]}, or raise timeout if it is slow."
            raise CallFailed(problem, advice=advice, retryable=True) from None
        return replace(self._latest, status=200)

    async def _poll_until_ready(self, ask: Callable[[Any], Awaitable[Response]]) -> None:
        self.earlier.append(self._latest)
        job_id, gap = self._job_id(), min(_FIRST_GAP, self._poll.every)
        while True:
            if reported_error(parse_json(self._latest.text)):
                raise CallFailed("the job failed", self._latest.text, retryable=True)
            await asyncio.sleep(gap)
            gap = min(self._poll.every, gap * _SLOWING)
            response = await ask(job_id)
            if response.status < 300:
                self._latest = response
                if self._is_ready():
                    return
            if response.text != self.earlier[-1].text:
                self.earlier.append(response)
            if response.status >= 300:
                await _wait_out(response)

    def _found(self, path: str) -> list[Any]:
        return find(path, parse_json(self._latest.text))

    def _is_ready(self) -> bool:
        """Values are compared as text in any case, so that `done` matches "DONE" and `true` matches true."""
        return all(
            {str(each).lower() for each in self._found(path)} & {str(each).lower() for each in wanted}
            for path, wanted in self._poll.until.items()
        )

    def _job_id(self) -> str | int | None:
        if self._poll.id is None:
            return None
        found = [each for each in self._found(self._poll.id) if isinstance(each, str | int)]
        if not found:
            problem = f'target.poll.id "{self._poll.id}" matches nothing'
            raise CallFailed(
                problem, self._latest.text, "Give the path of the job's id in the first response."
            )
        return found[0]


async def _wait_out(response: Response) -> None:
    """A poll that may work later is tried again in place, since the job goes on. Any other ends the turn."""
    failure = status_failure(response.status, response.headers, response.text)
    if not failure.retryable or failure.out_of_quota:
        raise replace(failure, problem=f"the poll failed: {failure.problem}", too_long=False)
    await asyncio.sleep(failure.wait(1))
