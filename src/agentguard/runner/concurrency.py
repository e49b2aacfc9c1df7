"""Working on a bounded number of things at once, and stopping before the end."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from agentguard.core.transcript import Transcript
from agentguard.store.records import State


class Stop(Exception):
    """The run cannot go on now, but can be resumed."""

    def __init__(self, state: State, reason: str) -> None:
        super().__init__(reason)
        self.state = state


T = TypeVar("T")

BEFORE_WAITING = ContextVar[Callable[[Transcript], Awaitable[None]] | None]("before_waiting", default=None)
"""The queue sets it for each job. It is awaited when a script has been sent and only its spans are still to come,
and gives the job's place to the next.
"""

IS_A_CHECKPOINT = ContextVar("is_a_checkpoint", default=False)
KEPT_FOR_CHECKPOINTS = 4
"""So many messages of `--budget` are for the checkpoint that ends the run."""
OUT_OF_BUDGET = "the budget ran out"
"""The error of a script that `--budget` cut short."""

METER = ContextVar[Callable[[], None] | None]("meter", default=None)
"""A phase with a budget of its own sets it. It is called before each call to the agent, and may raise CallFailed."""


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]], *, workers: int) -> None:
    """A Stop lets the calls in flight finish, since they are paid for. Anything else ends them at once."""
    pending = iter(items)
    stops: list[Stop] = []

    async def worker() -> None:
        for item in pending:
            try:
                await work(item)
            except Stop as stop:
                stops.append(stop)
            if stops:
                return

    await together([worker() for _ in range(workers)])
    if stops:
        raise stops[0]


async def together(tasks: Iterable[Coroutine[Any, Any, None]]) -> None:
    async with task_group() as group:
        for task in tasks:
            group.create_task(task)


@asynccontextmanager
async def task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """The first task to raise ends the others, and its exception is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
