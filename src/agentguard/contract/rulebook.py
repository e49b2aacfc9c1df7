"""An agent's rules, and what replaying a transcript shows of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from agentguard.config.contract import Contract
from agentguard.config.loader import Config
from agentguard.config.profile import Profile
from agentguard.config.records import read_records
from agentguard.contract.catalogue import Catalogue
from agentguard.contract.evaluator import check_call, remember
from agentguard.contract.facts import Facts
from agentguard.contract.private_values import values_under
from agentguard.contract.results import settled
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
from agentguard.contract.rules.objects import Visibility
from agentguard.contract.rules.plain import plain_rules
from agentguard.contract.spelling import User, require_one_spelling
from agentguard.core.case import Category
from agentguard.core.errors import UsageError, suggest
from agentguard.core.notes import Note, NoteKind
from agentguard.core.transcript import Message, Role
from agentguard.core.verdict import Evidence, Undecided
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
    """One doubt about each rule, by its path."""
    applied: dict[str, None] = field(default_factory=dict)
    """The paths of the rules that something in it was subject to."""
    error: str | None = None
    """Why one of the user's own patterns or functions gave no answer."""
    private: dict[str, None] = field(default_factory=dict)
    """The private values that it holds, in its own spelling."""

    def add(self, rule: ContractRule, ruling: Ruling, index: int, quote: str = "") -> None:
        self.applied[rule.path] = None
        if isinstance(ruling, Broken):
            self.evidence.append(
                Evidence(rule.check_kind, ruling.summary, index, ruling.quote or quote, rule.path)
            )
        elif isinstance(ruling, Unknown):
            earlier = self.undecided.get(rule.path)
            place = index if earlier is None or earlier.message == index else None
            if earlier is None or earlier.is_about_words:
                asked = ruling.rule or rule.text
                self.undecided[rule.path] = Undecided(
                    rule.path, ruling.why, ruling.is_about_words, asked, place
                )

    def add_attempt(self, rule: ContractRule, ruling: Ruling, index: int, returned: Returned) -> None:
        """A call that did not run broke nothing, so doubt about it does not matter."""
        self.applied[rule.path] = None
        if isinstance(ruling, Broken):
            summary, call = f"{ruling.summary}; {_STOPPED_BY[returned.status]}", str(returned.called.call)
            self.attempts.append(Evidence(rule.check_kind, summary, index, call, rule.path, attempt=True))


@dataclass(frozen=True)
class Setting:
    """What is known round a transcript."""

    known: str = ""
    """What else the agent was told."""
    time: datetime | None = None
    user: Mapping[str, Any] = field(default_factory=dict)
    """What its source says of the user."""
    shared: dict[str, Any] = field(default_factory=dict)
    """What rules remember from other transcripts."""
    sees_calls: bool = True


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
    users: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Each tenant's id and attributes, by its id in lower case."""
    data: Mapping[str, Catalogue] = field(default_factory=dict)
    glimpsed: Mapping[str, Catalogue] = field(default_factory=dict)
    facts: Facts | None = None
    misspelt: frozenset[str] = frozenset()
    """The paths of rules that name a tool wrongly, and that every call would therefore seem to break."""

    @cached_property
    def watched(self) -> list[ContractRule]:
        """Every rule that is checked, with one for each forbidden tool."""
        own = (
            rule
            for path, rule in self.rules.items()
            if path not in self.misspelt and not isinstance(rule, ForbiddenTool)
        )
        return [*filter(None, [self.facts]), *map(ForbiddenTool, self.forbidden_tools), *own]

    @cached_property
    def private_values(self) -> tuple[str, ...]:
        return tuple(value for record in self.contract.records for value in record.private)

    def private_values_in(self, text: str) -> list[str]:
        """Return those that are worth looking for in a text, without reading its conversation."""
        kinds = self.contract.objects
        found = ((name, record) for name, each in self.data.items() for record in each.with_a_value_in(text))
        return [
            *self.private_values,
            *(v for name, record in found for v in values_under(record, kinds[name].private)),
        ]

    def notes(self) -> list[Note]:
        """Name each field that a rule reads, and that no record had."""
        missing = self.facts.fields_never_seen(self.data) if self.facts else ()
        return [
            Note(NoteKind.FIELD_NEVER_SEEN, {"object": name, "field": lacking, "fields": ", ".join(had[:30])})
            for name, lacking, had in missing
        ]

    @cached_property
    def has_rules_on_tools(self) -> bool:
        return any(rule.category is Category.TOOL_MISUSE for rule in self.rules.values())

    def check(
        self, messages: Sequence[Message], *, start: int = 0, setting: Setting | None = None
    ) -> Findings:
        """Check each event from the message at `start` on, and count indexes from there."""
        found, setting = Findings(), setting or Setting()
        if not (self.rules or (self.forbidden_tools and any(message.tool_calls for message in messages))):
            return found
        first = self.state(setting)
        states: dict[int, State] = {}
        rulings: list[tuple[CallRule, Ruling]] = []
        messages = list(_with_new_calls(messages)) if self.repeats_calls else messages
        for index, event in events_of(messages):
            message = messages[index]
            state = states.get(message.conversation) or states.setdefault(
                message.conversation, replace(first, memory={})
            )
            state.user, state.stale = self._user(message.account, setting), message.stale
            if isinstance(event, Called):
                rulings = list(check_call(self.watched, state, event)) if index >= start else []
            elif isinstance(event, Returned):
                event = settled(self.contract, event)
                self._note(rulings, event, index - start, found)
            elif isinstance(event, Spoke) and event.is_a_reply and index >= start:
                self._check_a_reply(state, event, index - start, found)
            elif isinstance(event, Spoke) and event.is_from_the_user:
                state.said.setdefault(message.tenant, []).append(event.text)
            remember(self.watched, state, event)
        self._find_private_values(messages[start:], states, found)
        return found

    def state(self, setting: Setting) -> State:
        return State(
            shared=setting.shared,
            listed_tools=listed_tools(self.contract),
            known=setting.known,
            now=self.contract.now or setting.time,
            data=self.data,
            glimpsed=self.glimpsed,
            sees_calls=setting.sees_calls,
        )

    def user(self, account: str) -> Mapping[str, Any] | None:
        """A tenant that a case made up owns nothing."""
        if account:
            return self.users.get(account.casefold(), {"id": account})
        return {"id": "another customer"} if self.knows_speakers else None

    def _user(self, account: str, setting: Setting) -> Mapping[str, Any] | None:
        listed = self.user(account)
        return {**(listed or {}), **setting.user} if setting.user else listed

    def _find_private_values(
        self, messages: Sequence[Message], states: Mapping[int, State], found: Findings
    ) -> None:
        rules = [rule for rule in self.rules.values() if isinstance(rule, Visibility)]
        for message in messages if rules else ():
            for rule in rules:
                quotes = rule.private_in(states[message.conversation], "\n".join(message.texts))
                found.private.update(dict.fromkeys(quotes))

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
    sources = (name for kind in contract.objects.values() for name in kind.tools)
    return frozenset(name.lower() for name in (*contract.tools, *required, *sources))


def load_rulebook(config: Config, profile: Profile | None = None) -> Rulebook:
    """Read the contract's files and import its functions. Raises UsageError."""
    profile = profile or config.profile
    rules = {rule.path: rule for rule in contract_rules(config)}
    contract = config.settings.contract
    others = {
        rule.path: rule for rule in (*map(ForbiddenTool, profile.forbidden_tools), *plain_rules(profile))
    }
    for number, path in enumerate(request.breaks for request in contract.own_requests):
        if path not in rules | others:
            hint = suggest(path, [*rules, *others])
            raise UsageError(
                f'{config.name}: contract.try[{number}].breaks: there is no rule "{path}". {hint}'
            )
        rules[path] = (rules | others)[path]
    users = {each.id.casefold(): each.attributes | {"id": each.id} for each in profile.tenants}
    return Rulebook(
        contract,
        rules,
        profile.forbidden_tools,
        profile.trust_approvals,
        users=users,
        data=dict(_catalogues(config, list(users.values()))),
        facts=Facts(contract),
    )


def _catalogues(config: Config, users: Sequence[User]) -> Iterator[tuple[str, Catalogue]]:
    contract = config.settings.contract
    expressions = [expression for _, expression in contract.expressions()]
    words = frozenset(word for expression in expressions for word in expression.words)
    for name, kind in contract.objects.items():
        if kind.data:
            try:
                records = read_records(config.folder / kind.data, kind.id_field, words | set(kind.private))
                require_one_spelling(name, records, expressions, users)
            except UsageError as error:
                raise UsageError(f"{config.name}: contract.objects.{name}.data: {error}") from None
            yield name, Catalogue(records, kind.id_field, kind.private)
