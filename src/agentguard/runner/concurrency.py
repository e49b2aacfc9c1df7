"""Working on a bounded number of things at once, and stopping before the end."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

from agentguard.store.records import State


class Stop(Exception):
    """The run cannot go on now, but can be resumed."""

    def __init__(self, state: State, reason: str) -> None:
        super().__init__(reason)
        self.state = state


T = TypeVar("T")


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
    """The first to raise ends the others."""
    try:
        async with asyncio.TaskGroup() as group:
            for task in tasks:
                group.create_task(task)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
