"""Bounded concurrency."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from agentguard.engine.stopping import Stop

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

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(workers):
                group.create_task(worker())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    if stops:
        raise stops[0]
