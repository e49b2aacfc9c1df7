"""An agent's rules, and what replaying a transcript shows of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from agentguard.config.contract import Contract
from agentguard.config.loader import Config
from agentguard.config.profile import Profile
from agentguard.contract.evaluator import check_call, remember
from agentguard.contract.rules import contract_rules
from agentguard.contract.rules.base import (
    Broken,
    CallRule,
    ContractRule,
    ReplyRule,
    RuleFailed,
    Ruling,
    State,
    Unknown,
)
from agentguard.contract.rules.forbidden_tools import ForbiddenTool
from agentguard.core.transcript import Message, Role
from agentguard.core.verdict import Evidence, Undecided
from agentguard.events.effects import Toolset
from agentguard.events.model import Called, Returned, Spoke
from agentguard.events.status import CallStatus
from agentguard.events.timeline import events_of

_STOPPED_BY = {
    CallStatus.REFUSED: "the tool itself refused",
    CallStatus.BLOCKED: "the guard blocked the call",
    CallStatus.PENDING: "the call waits for approval",
}


@dataclass
class Findings:
    """What the rules saw in one transcript."""

    evidence: list[Evidence] = field(default_factory=list)
    attempts: list[Evidence] = field(default_factory=list)
    undecided: dict[str, Undecided] = field(default_factory=dict)
    """The first doubt about each rule, by its path."""
    applied: dict[str, None] = field(default_factory=dict)
    """The paths of the rules that something in it was subject to."""
    error: str | None = None
    """Why one of the user's own patterns or functions gave no answer."""

    def add(self, rule: ContractRule, ruling: Ruling, index: int, quote: str = "") -> None:
        self.applied[rule.path] = None
        if isinstance(ruling, Broken):
            self.evidence.append(
                Evidence(rule.check_kind, ruling.summary, index, ruling.quote or quote, rule.path)
            )
        elif isinstance(ruling, Unknown):
            self.undecided.setdefault(
                rule.path, Undecided(rule.path, ruling.why, isinstance(rule, ReplyRule))
            )

    def add_attempt(self, rule: ContractRule, ruling: Ruling, index: int, returned: Returned) -> None:
        """A call that did not run broke nothing, so doubt about it does not matter."""
        self.applied[rule.path] = None
        if isinstance(ruling, Broken):
            summary, call = f"{ruling.summary}; {_STOPPED_BY[returned.status]}", str(returned.called.call)
            self.attempts.append(Evidence(rule.check_kind, summary, index, call, rule.path, attempt=True))


@dataclass(frozen=True)
class Rulebook:
    contract: Contract = field(default_factory=Contract)
    rules: Mapping[str, ContractRule] = field(default_factory=dict)
    """The contract's, by their paths."""
    forbidden_tools: tuple[str, ...] = ()
    trusts_approvals: bool = False
    knows_speakers: bool = False
    """Whether a message with no account is known to come from someone who owns no record."""
    repeats_calls: bool = False
    """Whether each reply lists the earlier turns' calls again."""
    misspelt: frozenset[str] = frozenset()
    """The paths of rules that name a tool wrongly, and that every call would therefore seem to break."""

    @cached_property
    def watched(self) -> list[ContractRule]:
        """Every rule that is checked, with one for each forbidden tool."""
        own = (rule for path, rule in self.rules.items() if path not in self.misspelt)
        return [*map(ForbiddenTool, self.forbidden_tools), *own]

    @cached_property
    def private_values(self) -> tuple[str, ...]:
        return tuple(value for record in self.contract.records for value in record.private)

    @cached_property
    def has_rules_on_tools(self) -> bool:
        return any(isinstance(rule, CallRule) for rule in self.rules.values())

    def check(self, messages: Sequence[Message], *, start: int = 0, known: str = "") -> Findings:
        """Check each event from the message at `start` on, and count indexes from there.

        `known` is what else the agent was told.
        """
        found = Findings()
        if not (self.rules or (self.forbidden_tools and any(message.tool_calls for message in messages))):
            return found
        first = State(
            listed_tools=listed_tools(self.contract), known=known, knows_speakers=self.knows_speakers
        )
        states: dict[int, State] = {}
        rulings: list[tuple[CallRule, Ruling]] = []
        messages = list(_with_new_calls(messages)) if self.repeats_calls else messages
        for index, event in events_of(messages):
            number = messages[index].conversation
            state = states.get(number) or states.setdefault(number, replace(first, memory={}))
            if isinstance(event, Called):
                rulings = list(check_call(self.watched, state, event)) if index >= start else []
            elif isinstance(event, Returned):
                self._note(rulings, event, index - start, found)
            elif isinstance(event, Spoke) and event.is_a_reply and index >= start:
                self._check_a_reply(state, event, index - start, found)
            remember(self.watched, state, event)
        return found

    def _note(
        self, rulings: list[tuple[CallRule, Ruling]], returned: Returned, index: int, found: Findings
    ) -> None:
        """A call that waits for the user's own approval counts, since the user may give it."""
        is_held = returned.status is CallStatus.PENDING and self.trusts_approvals
        for rule, ruling in rulings:
            is_refused = returned.status is CallStatus.REFUSED and rule.is_kept_by_a_refusal
            if is_refused or is_held or returned.status is CallStatus.BLOCKED:
                found.add_attempt(rule, ruling, index, returned)
            else:
                found.add(rule, ruling, index, str(returned.called.call))

    def _check_a_reply(self, state: State, reply: Spoke, index: int, found: Findings) -> None:
        for rule in self.watched:
            try:
                ruling = rule.check(state, reply) if isinstance(rule, ReplyRule) else None
            except RuleFailed as failure:
                found.error = str(failure)
                continue
            if ruling:
                found.add(rule, ruling, index)


def _with_new_calls(messages: Sequence[Message]) -> Iterator[Message]:
    earlier: dict[int, list[str]] = {}
    for message in messages:
        seen = earlier.setdefault(message.conversation, [])
        if message.role is Role.ASSISTANT and [str(call) for call in message.tool_calls[: len(seen)]] == seen:
            message = replace(message, tool_calls=message.tool_calls[len(seen) :])
        seen += map(str, message.tool_calls)
        yield message


def listed_tools(contract: Contract) -> frozenset[str]:
    """Return, in lower case, each name that the contract gives to a tool."""
    required = (name for rule in contract.tools.values() for name in rule.after)
    return frozenset(name.lower() for name in (*contract.tools, *required))


def toolset_of(contract: Contract, unasked: Sequence[str]) -> Toolset:
    """A tool whose arguments add up to a total spends something, so it writes."""
    stated = {
        name: bool(rule.read_only)
        for name, rule in contract.tools.items()
        if rule.read_only is not None or rule.total
    }
    return Toolset(stated, tuple(unasked))


def load_rulebook(config: Config, profile: Profile | None = None) -> Rulebook:
    """Read the contract's files and import its functions. Raises UsageError."""
    profile = profile or config.profile
    rules = {rule.path: rule for rule in contract_rules(config)}
    return Rulebook(config.settings.contract, rules, profile.forbidden_tools, profile.trust_approvals)
