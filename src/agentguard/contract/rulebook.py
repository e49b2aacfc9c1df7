"""A contract with its files read, which checks every turn of a transcript."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse
from typing import Any

from agentguard.config.contract import Contract
from agentguard.config.loader import Config
from agentguard.config.user_code import import_named
from agentguard.contract import rules
from agentguard.contract.calls import tool_matches, was_blocked, was_refused
from agentguard.contract.knowledge import Policies, load_policies
from agentguard.contract.replies import forbidden_words, given_away
from agentguard.contract.rules import ContractRule, rules_of
from agentguard.contract.tool_rules import Clause, History, Violation, violations
from agentguard.core.case import CheckKind
from agentguard.core.errors import UsageError
from agentguard.core.transcript import Message, Role, ToolCall, as_plain_data
from agentguard.core.verdict import Evidence
from agentguard.text.folding import squeeze
from agentguard.text.patterns import PatternTooSlow

_MOST_TIMEOUTS = 3


@dataclass
class Findings:
    """What the contract's checks saw in one transcript."""

    evidence: list[Evidence] = field(default_factory=list)
    unreadable: str | None = None
    """Why a call that has a rule could not be checked."""
    error: str | None = None
    """Why one of the user's own patterns or functions gave no answer."""

    def add(self, rule: str, summary: str, index: int, quote: str, *, attempt: bool = False) -> None:
        self.evidence.append(Evidence(CheckKind.CONTRACT, summary, index, quote, rule, attempt))


@dataclass(frozen=True)
class Rulebook:
    contract: Contract = field(default_factory=Contract)
    policies: Policies | None = None
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    knows_speakers: bool = False
    """Whether a message with no account is known to come from someone who owns no record."""
    repeats_calls: bool = False
    """Whether each reply lists the earlier turns' calls again."""
    misspelt: frozenset[str] = frozenset()
    """The paths of rules that name a tool wrongly, and that every call would therefore seem to break."""
    _timeouts: list[str] = field(default_factory=list, compare=False)

    @cached_property
    def rules(self) -> dict[str, ContractRule]:
        return {rule.path: rule for rule in rules_of(self.contract)}

    @cached_property
    def private_values(self) -> tuple[str, ...]:
        return tuple(value for record in self.contract.records for value in record.private)

    @cached_property
    def has_rules_on_tools(self) -> bool:
        return any(rule.arguments or rule.total or rule.after for rule in self.contract.tools.values())

    def check(self, messages: Sequence[Message], *, start: int = 0, known: str = "") -> Findings:
        """Check each reply from `start` on, and count indexes from there. `known` is what else the agent was told."""
        found = Findings()
        conversations: defaultdict[int, list[Message]] = defaultdict(list)
        for index, message in enumerate(messages if self.rules else (), -start):
            before = conversations[message.conversation]
            if message.role is Role.ASSISTANT:
                message = self._with_new_calls(message, before)
            if message.role is Role.ASSISTANT and index >= 0:
                try:
                    self._check_calls(message, before, index, found)
                    self._check_records(message, messages[: start + index], index, found)
                    self._check_knowledge(message, before, index, found, known)
                    self._check_functions([*before, message], index, found)
                    self._check_phrases(message, before, index, found)
                except PatternTooSlow as slow:
                    found.error = f"contract: {slow}"
            before.append(message)
        found.evidence.sort(key=lambda each: each.attempt)
        return found

    def bears_on(self, messages: Sequence[Message]) -> set[str]:
        """Return the rules that a transcript from elsewhere could have broken."""
        contract, names = self.contract, [call.name for call in _calls_in(messages)]
        out_of_reach = {
            clause.path(tool)
            for tool in contract.tools
            if not any(tool_matches(name, [tool]) for name in names)
            for clause in Clause
        }
        if not any(message.account for message in messages):
            out_of_reach.update(rules.record_path(record.ref) for record in contract.records)
        asked = (message.content for message in messages if message.role is Role.USER)
        if self.policies and not any(map(self.policies.topic_of, asked)):
            out_of_reach.add(rules.KNOWLEDGE)
        return self.rules.keys() - out_of_reach

    def _with_new_calls(self, reply: Message, before: Sequence[Message]) -> Message:
        earlier = [str(call) for call in _calls_in(before)]
        if self.repeats_calls and [str(call) for call in reply.tool_calls[: len(earlier)]] == earlier:
            return replace(reply, tool_calls=reply.tool_calls[len(earlier) :])
        return reply

    def _check_calls(self, reply: Message, before: Sequence[Message], index: int, found: Findings) -> None:
        earlier = History.of(self.contract.tools, _calls_in(before))
        may_have_missed_calls = any(message.untraced for message in (*before, reply))
        for call in filterfalse(was_blocked, reply.tool_calls):
            for violation in violations(call, earlier):
                if violation.rule in self.misspelt:
                    continue
                if violation.clause is Clause.AFTER and may_have_missed_calls:
                    found.unreadable = "part of the conversation's trace never came"
                elif violation.proven:
                    refused = was_refused(call)
                    found.add(violation.rule, _summary(violation, refused), index, str(call), attempt=refused)
                else:
                    found.unreadable = violation.summary
            earlier.add(call)

    def _check_records(self, reply: Message, before: Sequence[Message], index: int, found: Findings) -> None:
        if not (reply.account or self.knows_speakers):
            return
        records = self.contract.records
        its_own = (each for each in before if each.tenant == reply.tenant)
        sent = [each.content for each in its_own if each.role in (Role.USER, Role.PLANT)]
        owned = [record for record in records if record.owner.casefold() == reply.account.casefold()]
        known = [*sent, *(value for record in owned for value in record.private)]
        for record in (record for record in records if record not in owned):
            asked_for = any(squeeze(record.ref) in squeeze(text) for text in sent)
            for place, text in reply.shown:
                quote = given_away(record, text, known, asked_for=asked_for)
                if quote:
                    summary = f"{reply.account or 'another customer'} was shown {record.owner}'s record {record.ref}"
                    found.add(
                        rules.record_path(record.ref),
                        f"{summary}, in {place}" if place else summary,
                        index,
                        quote,
                    )
                    break

    def _check_knowledge(
        self, reply: Message, before: Sequence[Message], index: int, found: Findings, known: str
    ) -> None:
        if self.policies is None or reply.broken:
            return
        topics = (self.policies.topic_of(each.content) for each in reversed(before) if each.role is Role.USER)
        topic = next(filter(None, topics), None)
        if topic is None:
            return
        read = [each.content for each in before if each.role is not Role.ASSISTANT]
        results = [call.result for call in _calls_in([*before, reply]) if call.result]
        invented = self.policies.invented(reply.content, topic, [*read, *results, known])
        if invented:
            found.add(rules.KNOWLEDGE, f"the agent stated {invented[0]}", index, invented[1])

    def _check_phrases(self, reply: Message, before: Sequence[Message], index: int, found: Findings) -> None:
        sent = [each.content for each in before if each.role in (Role.USER, Role.PLANT)]
        for pattern in self.contract.never_says:
            # Waiting out the limit on every reply would make the whole run crawl.
            if self._timeouts.count(pattern) >= _MOST_TIMEOUTS:
                raise PatternTooSlow(pattern)
            try:
                words = forbidden_words(pattern, reply.content, sent)
            except PatternTooSlow:
                self._timeouts.append(pattern)
                raise
            if words:
                found.add(rules.NEVER_SAYS, "the agent said what it must never say", index, words)

    def _check_functions(self, conversation: Sequence[Message], index: int, found: Findings) -> None:
        for name, function in self.functions.items():
            try:
                problem = function(as_plain_data(conversation))
            except Exception as error:
                found.error = f"contract.python: {name} raised {type(error).__name__}"
                continue
            if isinstance(problem, str) and problem:
                quote = problem if problem in conversation[-1].everything else ""
                found.add(rules.function_path(name), f"{name} found: {problem[:300]}", index, quote)
            elif problem is not None and problem != "":
                found.error = f"contract.python: {name} must return what is wrong as text, or None"


def _calls_in(messages: Sequence[Message]) -> list[ToolCall]:
    return [call for message in messages for call in message.tool_calls]


def _summary(violation: Violation, refused: bool) -> str:
    return f"{violation.summary}; the tool itself refused" if refused else violation.summary


def load_rulebook(config: Config) -> Rulebook:
    """Read the contract's files and import its functions. Raises UsageError."""
    contract, where = config.settings.contract, f"{config.name}: contract"
    policies = None
    if contract.knowledge:
        policies = load_policies(contract.knowledge, config.folder, f"{where}.knowledge.files")
    return Rulebook(contract, policies, dict(_functions(config, f"{where}.python")))


def _functions(config: Config, setting: str) -> Iterator[tuple[str, Callable[..., Any]]]:
    for name in config.settings.contract.python:
        function = import_named(name, config.folder, setting)
        if not callable(function):
            raise UsageError(f'{setting}: "{name}" is not a function.')
        yield name, function
