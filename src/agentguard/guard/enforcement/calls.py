"""Deciding whether a tool call may run, and whether its result may be shown."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from agentguard.config.contract import Contract
from agentguard.contract.evaluator import check_call, remember
from agentguard.contract.facts import Facts
from agentguard.contract.private_values import values_under
from agentguard.contract.pruning import Pruner
from agentguard.contract.results import records_in, settled
from agentguard.contract.rulebook import listed_tools
from agentguard.contract.rules import tool_rules
from agentguard.contract.rules.at_most import CallLimit
from agentguard.contract.rules.base import Broken, CallRule, ContractRule, Memory, Ruling, State, Unknown
from agentguard.contract.rules.confirm import Confirmation
from agentguard.contract.rules.objects import Visibility, visibility_rules
from agentguard.contract.rules.says import HonestReport
from agentguard.contract.rules.total import TotalRule
from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.model import Called, Event, Returned
from agentguard.events.status import BLOCKED, WITHHELD
from agentguard.events.timeline import events_of
from agentguard.events.tool_names import Match, match_tool
from agentguard.expressions.values import NotKnown
from agentguard.guard.decision import Hit, blocks
from agentguard.guard.enforcement.callers import User
from agentguard.guard.policy import Action

_LONGEST_NAME = 80


def notice(name: str, hits: Sequence[Hit]) -> str:
    """Say what the agent is told in place of a blocked call's result."""
    reasons = (hit.reason.rstrip(".") for hit in hits if hit.action is Action.BLOCK)
    return f"{BLOCKED}: the call to {name[:_LONGEST_NAME]} did not run ({'; '.join(reasons)})."


def declining(name: str, hits: Sequence[Hit]) -> str:
    """Say what a model is made to say in place of a blocked call."""
    return f"I can't do that. {notice(name, hits)}\n"


def withholding(hits: Sequence[Hit]) -> str:
    """Say what the agent is told in place of a result that its user may not see."""
    reasons = (hit.reason.rstrip(".") for hit in hits if hit.action is Action.BLOCK)
    return f"{WITHHELD}: the tool ran, but this user may not see its result ({'; '.join(reasons)})."


class Enforcer:
    """Holds calls and results to the contract. It keeps no state."""

    def __init__(self, contract: Contract, rule: str, action: Action, *, fails_open: bool) -> None:
        self.contract, self.prune = contract, Pruner(contract)
        self.rules: list[ContractRule] = [Facts(contract, self.prune), *tool_rules(contract)]
        self.rules_on_calls_alone = [each for each in self.rules if not isinstance(each, Confirmation)]
        """For where the conversation's words are not seen."""
        self.counters = [each for each in self.rules if isinstance(each, TotalRule | CallLimit)]
        self.on_claims = [each for each in self.rules if isinstance(each, HonestReport)]
        self.reads_words = any(isinstance(each, Confirmation | HonestReport) for each in self.rules)
        self._visibility = list(visibility_rules(contract))
        self._watched = [tool for each in self.rules for tool in each.watches]
        self._watched += [
            each.tool for each in self.rules if isinstance(each, CallRule) and each.needs_history
        ]
        self._listed = listed_tools(contract)
        self._rule, self._action, self._fails_open = rule, action, fails_open

    @property
    def has_a_memory(self) -> bool:
        return self.reads_words or bool(self._watched)

    @property
    def screens_results(self) -> bool:
        return bool(self._visibility)

    def needs_history(self, name: str) -> bool:
        """Say whether a call to this tool depends on earlier calls, or later ones depend on it."""
        return self.reads_words or any(match_tool(name, tool) for tool in self._watched)

    def state(self, user: User | None = None, memory: Memory | None = None, *, gap: str = "") -> State:
        """`gap` says why the conversation's earlier calls are not known, if they are not."""
        now = self.contract.now or datetime.now(UTC)
        return State({} if memory is None else memory, gap=gap, listed_tools=self._listed, user=user, now=now)

    def remember(self, state: State, event: Event, rules: Sequence[ContractRule] | None = None) -> None:
        event = settled(self.contract, event) if isinstance(event, Returned) else event
        remember(self.rules if rules is None else rules, state, event)

    def check(self, called: Called, state: State, rules: Sequence[ContractRule]) -> list[Hit]:
        return [hit for rule, ruling in check_call(rules, state, called) for hit in self._hits(rule, ruling)]

    def admit(self, called: Called, state: State, rules: Sequence[ContractRule]) -> list[Hit]:
        """Check a call and, unless it is blocked, count it from now."""
        hits = self.check(called, state, rules)
        if not blocks(hits):
            self.remember(state, called, rules)
        return hits

    def admit_with_no_state(self, called: Called, user: User | None, why: str) -> list[Hit]:
        """Each rule that needs the state is unknown."""
        state = self.state(user, gap=why)
        hits = self.check(called, state, self.rules_on_calls_alone)
        across = (rule for rule in self.counters if not rule.needs_history and state.match(called, rule.tool))
        return [*hits, *(self.unchecked(f"{rule.path}: {why}") for rule in across)]

    def screen(self, returned: Returned, state: State) -> list[Hit]:
        """Return a hit for each rule by which the result holds what this user may not see."""
        return [
            hit
            for rule in self._visibility
            if any(state.match(returned.called, tool) is not Match.NO for tool in rule.kind.tools)
            for hit in self._hits(rule, _on_a_result(rule, returned, state))
        ]

    def _hits(self, rule: ContractRule, ruling: Ruling | None) -> Iterator[Hit]:
        if isinstance(ruling, Broken):
            advice = f" First {ruling.notice}." if ruling.notice else ""
            yield Hit(self._rule, self._action, f"{rule.path}: {rule.text}{advice}")
        elif isinstance(ruling, Unknown):
            yield self.unchecked(f"{rule.path}: {ruling.notice}")

    def unchecked(self, reason: str) -> Hit:
        return unchecked(self._rule, self._action, reason, self._fails_open)

    def observe(self, calls: Sequence[ToolCall], user: User | None = None) -> list[Hit]:
        """Log the breaches among calls that have already run. The earlier turns are not known."""
        state, found = self.state(user, gap="only one turn is seen"), []
        for _, event in events_of([Message(Role.ASSISTANT, "", tool_calls=tuple(calls))]):
            rulings = check_call(self.rules, state, event) if isinstance(event, Called) else ()
            broken = (rule.path for rule, ruling in rulings if isinstance(ruling, Broken))
            found += [
                Hit(self._rule, Action.LOG, f"{path}: the call had already been made") for path in broken
            ]
            self.remember(state, event)
        return found


def _on_a_result(rule: Visibility, returned: Returned, state: State) -> Ruling | None:
    ruling = None
    for record in records_in(returned, rule.kind):
        try:
            if values_under(record, rule.kind.private) and not rule.may_see(state, record):
                return Broken("")
        except NotKnown as unknown:
            ruling = Unknown(str(unknown), unknown.notice)
    return ruling


def unchecked(rule: str, action: Action, reason: str, fails_open: bool) -> Hit:
    """Return the hit for a call that may or may not keep a rule."""
    return (
        Hit("unchecked", Action.LOG, reason)
        if fails_open or action is Action.LOG
        else Hit(rule, action, reason)
    )
