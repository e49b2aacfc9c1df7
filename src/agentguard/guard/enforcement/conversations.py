"""Checking and counting a call as one step, against what the store holds of its conversation and its user."""

import json
import logging
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from agentguard.contract.rules.at_most import CallLimit
from agentguard.contract.rules.base import ContractRule, State
from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.model import Called, Returned, Spoke
from agentguard.events.status import status_of
from agentguard.guard.decision import Hit, blocks
from agentguard.guard.enforcement.callers import Caller
from agentguard.guard.enforcement.calls import Enforcer
from agentguard.guard.state.store import StateLost, Store, T, Transaction

log = logging.getLogger("agentguard")

KNOWN_FOR = timedelta(days=400)
"""For so long after it is forgotten, a conversation is still known to have had a past."""
OUT_OF_REACH = "the guard's state cannot be reached, so try again later"
_FORGOTTEN = "the guard no longer holds all of this conversation, so start a new one"
_OWN = "guard"
"""Where a conversation's memory holds what no rule does."""
_LARGEST = 1_000_000


@dataclass(frozen=True, slots=True)
class Running:
    """A call that was let through. It counts from now, so that calls side by side count together."""

    call: ToolCall
    caller: Caller
    is_counted: bool = True


class _Counts(MutableMapping[str, Any]):
    """What `at_most` counts across conversations. Each count lasts for its rule's `within`."""

    def __init__(self, transaction: Transaction, rules: Sequence[ContractRule]) -> None:
        self._transaction = transaction
        self._periods = {rule.path: rule.limit.within for rule in rules if isinstance(rule, CallLimit)}

    def __getitem__(self, name: str) -> Any:
        value = self._transaction.get(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        period = next(period for path, period in self._periods.items() if name.startswith(f"{path} "))
        self._transaction.put(name, value or None, period.total_seconds() if period else None)

    def __delitem__(self, name: str) -> None:
        self[name] = None

    def __iter__(self) -> Iterator[str]:
        raise TypeError("the store holds only digests of the names")

    def __len__(self) -> int:
        raise TypeError("the store holds only digests of the names")


class Conversations:
    def __init__(self, enforcer: Enforcer, store: Store, lifetime: timedelta) -> None:
        self._enforcer, self._store = enforcer, store
        self.is_remote = store.is_remote
        self.lifetime = lifetime.total_seconds()

    def update(self, caller: Caller, step: Callable[[State, Transaction], T]) -> T:
        """Run a step on the caller's state, and keep what it remembered. Raises StateLost."""
        return self._store.update(lambda transaction: self._within(transaction, caller, step))

    def _within(self, transaction: Transaction, caller: Caller, step: Callable[[State, Transaction], T]) -> T:
        name, trace = (caller.owning(kind, caller.conversation) for kind in ("conversation", "trace"))
        memory = transaction.get(name) if caller.conversation else {}
        if memory is None:
            memory = {_OWN: {"gap": _FORGOTTEN}} if transaction.get(trace) else {}
        state = self._enforcer.state(
            caller.user, memory, gap=caller.gap or memory.get(_OWN, {}).get("gap", "")
        )
        state.shared = _Counts(transaction, self._enforcer.counters)
        outcome = step(state, transaction)
        if caller.conversation:
            is_too_large = len(json.dumps(memory)) > _LARGEST
            transaction.put(
                name,
                {_OWN: memory.get(_OWN, {}) | {"gap": _FORGOTTEN}} if is_too_large else memory,
                self.lifetime,
            )
            transaction.put(trace, 1, self.lifetime + KNOWN_FOR.total_seconds())
        return outcome

    def admit(self, call: ToolCall, caller: Caller) -> tuple[list[Hit], Running | None]:
        enforcer, called = self._enforcer, Called(call)

        def step(state: State, _: object = None) -> list[Hit]:
            hears_words = state.memory.get(_OWN, {}).get("hears words")
            return enforcer.admit(
                called, state, enforcer.rules if hears_words else enforcer.rules_on_calls_alone
            )

        is_counted = enforcer.needs_history(call.name)
        try:
            hits = self.update(caller, step) if is_counted else step(enforcer.state(caller.user))
        except StateLost as error:
            log.warning("The guard's state is out of reach. %s", error)
            hits, is_counted = enforcer.admit_with_no_state(called, caller.user, OUT_OF_REACH), False
        return hits, None if blocks(hits) else Running(call, caller, is_counted)

    def end(self, running: Running, result: str | None = None, *, failed: bool = False) -> list[Hit]:
        """Say how a call ended, and return the hits on its result. One that never ends stays counted."""
        enforcer, status = (
            self._enforcer,
            status_of(replace(running.call, result=result or "", failed=failed)),
        )
        returned = Returned(Called(running.call), status, result)

        def step(state: State, _: object) -> list[Hit]:
            enforcer.remember(state, returned)
            return enforcer.screen(returned, state)

        hits = self._if_it_can(running.caller, step) if running.is_counted else None
        return enforcer.screen(returned, enforcer.state(running.caller.user)) if hits is None else hits

    def hear(self, caller: Caller, role: Role, text: str) -> State | None:
        """Note what the user or the agent said, and return the state that follows."""

        def step(state: State, _: object) -> State:
            self._enforcer.remember(state, Spoke(Message(role, text)))
            state.memory.setdefault(_OWN, {})["hears words"] = True
            return state

        return self._if_it_can(caller, step) if caller.conversation and self._enforcer.reads_words else None

    def park(self, name: str, running: Running) -> None:
        """Keep a call whose result will come by another way, and perhaps to another worker."""
        self.keep(name, self.as_parked(running))

    def as_parked(self, running: Running) -> list[Any]:
        arguments = self._enforcer.prune(Called(running.call).arguments.named)
        return [
            running.call.name,
            json.dumps(arguments),
            running.caller.conversation,
            running.is_counted and running.caller.owning(),
        ]

    def unpark(self, name: str, caller: Caller) -> Running | None:
        """A call ends only once, but its result may be fetched again, and is screened each time."""

        def step(_: State, transaction: Transaction) -> Running | None:
            parked = transaction.get(name)
            if parked is None:
                return None
            tool, arguments, conversation, counted_for = parked
            is_counted = counted_for == caller.owning()
            if is_counted:
                transaction.put(name, [tool, arguments, conversation, False], self.lifetime)
            own = replace(caller, conversation=conversation)
            return Running(ToolCall(tool, arguments), own, is_counted)

        return self._if_it_can(Caller(), step)

    def keep(self, name: str, value: Any) -> None:
        self._if_it_can(Caller(), lambda _, transaction: transaction.put(name, value, self.lifetime))

    def recall(self, name: str) -> Any:
        return self._if_it_can(Caller(), lambda _, transaction: transaction.get(name))

    def _if_it_can(self, caller: Caller, step: Callable[[State, Transaction], T]) -> T | None:
        if not self._enforcer.has_a_memory:
            return None
        try:
            return self.update(caller, step)
        except StateLost as error:
            log.warning("The guard's state is out of reach. %s", error)
            return None
