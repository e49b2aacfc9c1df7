"""Deciding whether a tool call may run, and remembering the calls of each conversation."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

from agentguard.config.contract import Contract
from agentguard.contract.evaluator import check_call, remember
from agentguard.contract.facts import Facts
from agentguard.contract.rulebook import listed_tools
from agentguard.contract.rules import tool_rules
from agentguard.contract.rules.base import Broken, CallRule, Memory, State, Unknown
from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.model import Called, Event, Returned
from agentguard.events.status import BLOCKED, status_of
from agentguard.events.timeline import events_of
from agentguard.events.tool_names import match_tool
from agentguard.guard.decision import Hit, blocks
from agentguard.guard.policy import Action

MOST_CONVERSATIONS = 50_000
_LONGEST_NAME = 80


def notice(name: str, hits: Sequence[Hit]) -> str:
    """Say what the agent is told in place of a blocked call's result."""
    reasons = (hit.reason.rstrip(".") for hit in hits if hit.action is Action.BLOCK)
    return f"{BLOCKED}: the call to {name[:_LONGEST_NAME]} did not run ({'; '.join(reasons)})."


def declining(name: str, hits: Sequence[Hit]) -> str:
    """Say what a model is made to say in place of a blocked call."""
    return f"I can't do that. {notice(name, hits)}\n"


class Enforcer:
    """Holds calls to the contract's rules on tools. It keeps no state."""

    def __init__(self, contract: Contract, rule: str, action: Action, *, fails_open: bool) -> None:
        self.tools = contract.tools
        self._rules = [
            Facts(contract),
            *(rule for rule in tool_rules(contract) if isinstance(rule, CallRule)),
        ]
        self._listed = listed_tools(contract)
        self._rule = rule
        self._action = action
        self._fails_open = fails_open

    def needs_history(self, name: str) -> bool:
        """Say whether a call to this tool depends on earlier calls, or later ones depend on it."""
        tools = [tool for rule in self._rules for tool in rule.watches]
        tools += [rule.tool for rule in self._rules if isinstance(rule, CallRule) and rule.needs_history]
        return any(match_tool(name, tool) for tool in tools)

    def state(self, memory: Memory | None = None, *, gap: str = "") -> State:
        """`gap` says why the conversation's earlier calls are not known, if they are not."""
        return State({} if memory is None else memory, gap=gap, listed_tools=self._listed)

    def remember(self, state: State, event: Event) -> None:
        remember(self._rules, state, event)

    def admit(self, called: Called, state: State) -> list[Hit]:
        """Check a call and, unless it is blocked, count it from now."""
        hits = []
        for rule, ruling in check_call(self._rules, state, called):
            if isinstance(ruling, Broken):
                hits.append(Hit(self._rule, self._action, f"{rule.path}: {rule.text}"))
            elif isinstance(ruling, Unknown):
                hits.append(
                    unchecked(self._rule, self._action, f"{rule.path}: {ruling.notice}", self._fails_open)
                )
        if not blocks(hits):
            self.remember(state, called)
        return hits

    def check_together(self, calls: Sequence[ToolCall], earlier: Sequence[Message]) -> list[list[Hit]]:
        """Check the calls that a model asks for in one reply. They count together, and none of them has run yet."""
        state = self.state()
        for _, event in events_of(earlier, shows_results=True):
            self.remember(state, event)
        return [self.admit(Called(call), state) for call in calls]

    def observe(self, calls: Sequence[ToolCall]) -> list[Hit]:
        """Log the breaches among calls that have already run. The earlier turns are not known."""
        state, found = self.state(gap="only one turn is seen"), []
        for _, event in events_of([Message(Role.ASSISTANT, "", tool_calls=tuple(calls))]):
            rulings = check_call(self._rules, state, event) if isinstance(event, Called) else ()
            broken = (rule.path for rule, ruling in rulings if isinstance(ruling, Broken))
            found += [
                Hit(self._rule, Action.LOG, f"{path}: the call had already been made") for path in broken
            ]
            self.remember(state, event)
        return found


def unchecked(rule: str, action: Action, reason: str, fails_open: bool) -> Hit:
    """Return the hit for a call that may or may not keep a rule."""
    return (
        Hit("unchecked", Action.LOG, reason)
        if fails_open or action is Action.LOG
        else Hit(rule, action, reason)
    )


@dataclass(slots=True)
class Running:
    """A call that was let through. It counts from now, so that calls side by side count together."""

    called: Called
    enforcer: Enforcer
    state: State
    lock: threading.Lock
    is_over: bool = False

    def end(self, result: str | None = None, *, failed: bool = False) -> None:
        """Say how the call ended. If that never becomes known, it stays counted and unlocks no `after`."""
        status = status_of(replace(self.called.call, result=result or "", failed=failed))
        with self.lock:
            if not self.is_over:
                self.is_over = True
                self.enforcer.remember(self.state, Returned(self.called, status, result))


class Conversations:
    """The histories of the conversations that were last used. Threads may share it."""

    def __init__(self, most: int = MOST_CONVERSATIONS) -> None:
        self._most = most
        self._histories: OrderedDict[bytes, Memory] = OrderedDict()
        self._parked: OrderedDict[bytes, Running] = OrderedDict()
        self._lock = threading.Lock()

    def admit(
        self, enforcer: Enforcer, call: ToolCall, conversation: str | None, unnamed: str
    ) -> tuple[list[Hit], Running | None]:
        """Check the call and count it, as one step. `unnamed` is the reason to give if there is no conversation."""
        called = Called(call)
        if not conversation or not enforcer.needs_history(call.name):
            return enforcer.admit(called, enforcer.state(gap=unnamed)), None
        with self._lock:
            state = enforcer.state(self._memory(conversation))
            hits = enforcer.admit(called, state)
            return hits, None if blocks(hits) else Running(called, enforcer, state, self._lock)

    def park(self, name: str, running: Running) -> None:
        """Keep a call whose result may come by another way. Its arguments are dropped, so it stays counted."""
        running.called = Called(ToolCall(running.called.tool[-_LONGEST_NAME:]))
        with self._lock:
            self._parked[_key(name)] = running
            if len(self._parked) > self._most:
                self._parked.popitem(last=False)

    def unpark(self, name: str) -> Running | None:
        with self._lock:
            return self._parked.pop(_key(name), None)

    def _memory(self, conversation: str) -> Memory:
        key = _key(conversation)
        memory = self._histories.setdefault(key, {})
        self._histories.move_to_end(key)
        if len(self._histories) > self._most:
            self._histories.popitem(last=False)
        return memory


def _key(name: str) -> bytes:
    """A name may be of any length, and may be a credential."""
    return blake2b(name.encode("utf-8", "surrogatepass"), digest_size=16).digest()
