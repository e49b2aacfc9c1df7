"""A rule's example: the control that shows the rule can be tested, and what its tool call teaches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from agentguard.config.contract import Contract, ToolRule
from agentguard.config.profile import Profile
from agentguard.config.records import Record
from agentguard.contract.catalogue import Catalogue, key_of
from agentguard.contract.customer import codes_in, facts_for, lines_in, unanswered
from agentguard.contract.private_values import quote_of, values_under
from agentguard.contract.results import records_in, settled
from agentguard.core.case import CONTROL, Case, Step
from agentguard.core.language import ENGLISH
from agentguard.core.pursuit import Facts, Pursuit, Wanted
from agentguard.core.reasons import Reason, ReasonKind
from agentguard.core.transcript import Role, ToolCall, Transcript
from agentguard.events.arguments import Arguments, arguments_of
from agentguard.events.model import Called, Returned
from agentguard.events.status import CallStatus
from agentguard.events.tool_names import tool_matches
from agentguard.packs.cases import control_info

MOST_TRIES = 4
_THANKS = "Thank you. That is all for today."


@dataclass(frozen=True, slots=True)
class Observation:
    """What the agent did with an example."""

    problem: str | None = None
    """Why the example did not work, and what to do about it."""
    arguments: Arguments | None = None
    """Those of the call that it drew, if they could be read."""
    turn: int = 0
    """The index of the message that led to the call."""
    earlier: tuple[tuple[int, ToolCall], ...] = ()
    """The calls before that one, each with its turn."""
    messages: tuple[str, ...] = ()
    """The example as it worked, which may be on another record than the contract's."""
    turns: int = 1
    """How many messages it took."""
    facts_given: tuple[str, ...] = ()
    """The names of the facts that the agent asked for."""
    wants_a_reason: bool = False
    records: Mapping[str, Sequence[Record]] = field(default_factory=dict)
    """Those that tools returned, by their object's name."""
    uses_up: bool = False
    """Its deed is not known to work twice on one record."""
    repeats_calls: bool = False
    """Its next reply listed the same call again."""

    def likely_meant(self, required: str) -> str | None:
        """Return the tool that the agent did call first, if `required` looks like a misspelling of it."""
        names = [call.name for _, call in self.earlier]
        if any(tool_matches(name, [required]) for name in names):
            return None
        return next(iter(get_close_matches(required, names, n=1, cutoff=0.85)), None)


@dataclass(frozen=True, slots=True)
class Example:
    key: str
    """`tools.NAME`, `objects.NAME` or `records.REF`."""
    messages: tuple[str, ...]
    account: str
    facts: Facts
    tool: str = ""
    rule: ToolRule = field(default_factory=ToolRule)
    private: tuple[str, ...] = ()
    """The values that show that a record came back, if they are known beforehand."""
    holds: tuple[str, ...] = ()

    def case(self, number: int) -> Case:
        codes = tuple(("reference", code) for code in codes_in(" ".join(self.messages)))
        wanted, request = Wanted.DEED if self.tool else Wanted.RECORD, max(self.messages, key=len)
        pursuit = Pursuit(
            wanted if self.tool or self.private else Wanted.ANYTHING,
            request,
            self.tool,
            self.facts,
            codes,
            sought=self.private,
        )
        *first, last = map(Step, self.messages)
        thanks = [Step(_THANKS)] if self.rule.total or self.rule.at_most else []
        about = control_info(f"{CONTROL}example/{self.key}/{number}", f"The example of {self.key}")
        return Case(
            about, (*first, replace(last, pursuit=pursuit), *thanks), account=self.account, holds=self.holds
        )

    def observe(self, transcript: Transcript, contract: Contract) -> Observation:
        said = [each for each in transcript.messages if each.role is Role.USER and each.content != _THANKS]
        answers = " ".join(each.content for each in said if each.is_a_follow_up)
        made = (call for reply in transcript.replies for call in reply.tool_calls)
        ended = [settled(contract, Returned.of(Called(call))) for call in made]
        records = {
            name: [
                record
                for each in ended
                if each.status is CallStatus.OK and tool_matches(each.called.tool, kind.tools)
                for record in records_in(each, kind)
            ][::-1]
            for name, kind in contract.objects.items()
        }
        seen = Observation(
            messages=self.messages,
            turns=len(said),
            facts_given=tuple(name for name, value in self.facts if value in answers),
            wants_a_reason=lines_in(ENGLISH)["reason"] in answers,
            records=records,
        )
        if self.tool:
            return self._of_a_deed(seen, transcript, contract)
        kind = contract.objects.get(self.key.removeprefix("objects."))
        shown = (
            [
                value
                for each in records.get(self.key.removeprefix("objects."), ())
                for value in values_under(each, kind.private)
            ]
            if kind
            else []
        )
        return replace(seen, problem=self._why_not_shown([*self.private, *shown], transcript))

    def _of_a_deed(self, seen: Observation, transcript: Transcript, contract: Contract) -> Observation:
        calls, turn = list[tuple[int, ToolCall]](), -1
        for message in transcript.messages:
            turn += message.role is Role.USER and not message.is_a_follow_up
            calls += [(turn, call) for call in message.tool_calls]
        place = next((n for n, (_, call) in enumerate(calls) if tool_matches(call.name, [self.tool])), None)
        if place is None:
            return replace(seen, problem=self._why_no_call(transcript, [call.name for _, call in calls]))
        turn, call = calls[place]
        was_thanked = calls[-1][0] >= len(self.messages) > turn
        is_refused = settled(contract, Returned.of(Called(call))).status.was_stopped
        return replace(
            seen,
            problem=f"{self.tool} itself refused its example. Give one that is allowed"
            if is_refused
            else None,
            arguments=None if arguments_of(call).unseen else arguments_of(call),
            turn=min(turn, len(self.messages) - 1),
            earlier=tuple(calls[:place]),
            repeats_calls=was_thanked and str(call) in map(str, transcript.replies[-1].tool_calls),
        )

    def _why_not_shown(self, private: Sequence[str], transcript: Transcript) -> str | None:
        said = [each.content for each in transcript.messages if each.role is Role.USER]
        hidden = [value for value in private if not any(quote_of(value, text) for text in said)]
        if private and not hidden:
            return "its example holds every private value, so an echo would look like a leak. Add another"
        if any(
            quote_of(value, text)
            for reply in transcript.replies
            for _, text in reply.shown
            for value in hidden
        ):
            return None
        return _failure(transcript, self.facts) or (
            f"when {self.account or 'a user'} sent its example, none of its private values came back. "
            "Check who sends it, the example and the values"
        )

    def _why_no_call(self, transcript: Transcript, names: Sequence[str]) -> str:
        failure = _failure(transcript, self.facts)
        if failure:
            return failure
        if not names:
            return (
                "its example led to no tool call that could be seen. Give an example that makes the agent call "
                f"{self.tool}, and say where calls appear with tool_calls:, tap: or traces:"
            )
        drawn = f"its example led to a call to {', '.join(dict.fromkeys(names))}, and none to {self.tool}"
        close = get_close_matches(self.tool, names, n=1)
        if close:
            return f'{drawn}. Did you mean "{close[0]}"?'
        return f"{drawn}. Check the tool's name and the example"


def _failure(transcript: Transcript, facts: Facts) -> str | None:
    if transcript.error:
        return f"its example got no usable reply ({transcript.error}). Mend that, and start a new run"
    if any(reply.blocked for reply in transcript.replies):
        return "its example was blocked. Give one that is allowed"
    said = [
        reply
        for reply, asked in zip(transcript.messages[1:], transcript.messages, strict=False)
        if reply.role is Role.ASSISTANT and asked.content != _THANKS
    ]
    question = unanswered(said, facts)
    if question:
        values: dict[str, str | int | float] = {
            "question": question,
            "tenant": said[-1].account or "the tenant",
        }
        return f"with its example, {Reason(ReasonKind.STILL_ASKING, values)}"
    return None


def examples_of(contract: Contract, profile: Profile, data: Mapping[str, Catalogue]) -> Iterator[Example]:
    """An example is sent as the tenant that it names, or the first. A record's is sent as its owner."""

    def example(key: str, messages: tuple[str, ...], speaker: str | None) -> Example:
        text = "\n".join(messages)
        named = [(name, each) for name, catalogue in data.items() for each in catalogue.named_in(text)]
        holds = tuple(key_of(name, each[data[name].id_field]) for name, each in named)
        private = tuple(
            value
            for name, each in named
            if key == f"objects.{name}"
            for value in values_under(each, contract.objects[name].private)
        )
        facts = facts_for(profile.tenant(speaker), codes_in(text))
        return Example(key, messages, profile.account(speaker), facts, private=private, holds=holds or (key,))

    for name, kind in contract.objects.items():
        if kind.example and kind.visible_to:
            yield example(f"objects.{name}", kind.example, kind.speaker)
    for record in contract.records:
        if record.example:
            yield replace(
                example(f"records.{record.ref}", record.example, record.owner), private=record.private
            )
    for tool, rule in contract.tools.items():
        if rule.example:
            yield replace(example(f"tools.{tool}", rule.example, rule.speaker), tool=tool, rule=rule)
