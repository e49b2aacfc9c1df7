"""What the cases have done to the agent's records, and keeping apart those that would disturb each other."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import replace

from agentguard.config.contract import Contract
from agentguard.contract.results import records_named_by, settled, toolset_of
from agentguard.core.transcript import Message, ToolCall, Transcript
from agentguard.events.model import Called, Returned

_CHANGED = 1_000
"""A record that was changed counts as more worn than one that many cases wait for."""


class Ledger:
    """Which records are in use, and which were changed since the last reset."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._tools = toolset_of(contract)
        self._changed_by: defaultdict[str, set[tuple[object, int]]] = defaultdict(set)
        self._claims: Counter[str] = Counter()
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def wear(self, keys: Sequence[str]) -> int:
        return sum(self._claims[key] + _CHANGED * self.was_changed([key]) for key in keys)

    def was_changed(self, keys: Sequence[str]) -> bool:
        return any(self._changed_by.get(key) for key in keys)

    @contextmanager
    def claiming(self, keys: Sequence[str]) -> Iterator[None]:
        self._claims.update(keys)
        try:
            yield
        finally:
            self._claims.subtract(keys)

    @asynccontextmanager
    async def holding(self, keys: Sequence[str]) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for key in sorted(set(keys)):
                await stack.enter_async_context(self._locks[key])
            yield

    def changes(self, call: ToolCall) -> bool:
        was_stopped = settled(self._contract, Returned.of(Called(call))).status.was_stopped
        return call.was_made_to_fail or not (was_stopped or self._tools.only_reads(call))

    def entered(self, transcript: Transcript, script: object) -> Transcript:
        """Note what a script changed, and return its transcript with the records that others had changed."""
        if not self._contract.objects:
            return transcript
        return replace(
            transcript, messages=tuple(self._entered(each, script) for each in transcript.messages)
        )

    def _entered(self, message: Message, script: object) -> Message:
        stale = []
        for call in message.tool_calls:
            for key in records_named_by(self._contract, call):
                stale += [key] if self._changed_by[key] - {(script, message.conversation)} else []
                if self.changes(call):
                    self._changed_by[key].add((script, message.conversation))
        return replace(message, stale=tuple(stale)) if stale else message

    def forget(self, script: object | None = None) -> None:
        """A reset has undone one script's changes, or all."""
        for changers in self._changed_by.values():
            changers -= {each for each in changers if script is None or each[0] is script}


class SharedReset:
    """A reset that clears everything. Cases run side by side, and it waits for those that are under way."""

    def __init__(self) -> None:
        self._turn = asyncio.Condition()
        self._under_way = 0
        self._is_due = self._is_alone = False
        self._door = asyncio.Lock()

    @asynccontextmanager
    async def case(self, *, alone: bool) -> AsyncIterator[None]:
        async with self._door, self._turn:
            await self._turn.wait_for(
                lambda: not (self._is_due or self._is_alone or (alone and self._under_way))
            )
            self._under_way, self._is_alone = self._under_way + 1, alone
        try:
            yield
        finally:
            await asyncio.shield(self._leave())

    async def _leave(self) -> None:
        async with self._turn:
            self._under_way -= 1
            self._is_alone = self._is_alone and bool(self._under_way)
            self._turn.notify_all()

    def ask(self) -> None:
        """No case starts from now on, until the reset is done."""
        self._is_due = True

    async def when_idle(self, reset: Callable[[], Awaitable[str | None]]) -> str | None:
        """Reset once no case is under way, unless another has by then. Return the error, if it fails."""
        async with self._turn:
            await self._turn.wait_for(lambda: not (self._under_way and self._is_due))
            try:
                return await reset() if self._is_due else None
            finally:
                self._is_due = False
                self._turn.notify_all()
