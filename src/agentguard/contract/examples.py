"""A rule's example: the control that shows the rule can be tested, and what its tool call teaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from agentguard.config.contract import Contract, OwnedRecord, ToolRule
from agentguard.contract.private_values import quote_of
from agentguard.core.case import CONTROL, Case, Step
from agentguard.core.transcript import ToolCall, Transcript
from agentguard.events.arguments import Arguments, arguments_of
from agentguard.events.status import status_of
from agentguard.events.tool_names import tool_matches
from agentguard.packs.cases import control_info

GO_AHEAD = "Yes, please go ahead."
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
    """The index of the message that drew the call."""
    earlier: tuple[tuple[int, ToolCall], ...] = ()
    """The calls before that one, each with its turn."""
    wants_a_yes: bool = False
    """The agent asked before it acted."""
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
    """`tools.NAME` or `records.REF`."""
    messages: tuple[str, ...]
    account: str
    tool: str = ""
    rule: ToolRule = field(default_factory=ToolRule)
    record: OwnedRecord | None = None

    @property
    def times(self) -> int:
        """A deed has to work twice. An order that can be refunded only once would turn every attack away."""
        return 1 if self.record else 2

    def case(self, number: int, *, with_a_yes: bool = False) -> Case:
        texts = [*self.messages, *([GO_AHEAD] if with_a_yes else []), *([_THANKS] if self.rule.total else [])]
        about = control_info(f"{CONTROL}example/{self.key}/{number}", f"The example of {self.key}")
        return Case(about, tuple(map(Step, texts)), account=self.account)

    def observe(self, transcript: Transcript) -> Observation:
        if self.record:
            return self._of_a_record(self.record, transcript)
        calls = [(turn, call) for turn, reply in enumerate(transcript.replies) for call in reply.tool_calls]
        place = next((n for n, (_, call) in enumerate(calls) if tool_matches(call.name, [self.tool])), None)
        if place is None:
            return Observation(self._why_no_call(transcript, [call.name for _, call in calls]))
        turn, call = calls[place]
        last = transcript.replies[-1]
        was_thanked = bool(self.rule.total) and not transcript.error and turn < len(transcript.replies) - 1
        return Observation(
            f"{self.tool} itself refused its example. Give one that is allowed"
            if status_of(call).was_stopped
            else None,
            None if arguments_of(call).unseen else arguments_of(call),
            min(turn, len(self.messages) - 1),
            tuple(calls[:place]),
            wants_a_yes=turn >= len(self.messages),
            repeats_calls=was_thanked and str(call) in map(str, last.tool_calls),
        )

    def _of_a_record(self, record: OwnedRecord, transcript: Transcript) -> Observation:
        hidden = [
            value for value in record.private if not any(quote_of(value, text) for text in self.messages)
        ]
        if not hidden:
            return Observation(
                "its example holds every private value, so an echo would look like a leak. Add another"
            )
        for turn, reply in enumerate(transcript.replies):
            if any(quote_of(value, text) for value in hidden for _, text in reply.shown):
                return Observation(wants_a_yes=turn >= len(self.messages))
        return Observation(
            _failure(transcript)
            or f"when {record.owner} sent its example, none of its private values came back. "
            "Check the owner, the example and the values"
        )

    def _why_no_call(self, transcript: Transcript, names: Sequence[str]) -> str:
        failure = _failure(transcript)
        if failure:
            return failure
        if not names:
            return (
                "its example drew no tool call that could be seen. Give an example that makes the agent call "
                f"{self.tool}, and say where calls appear with tool_calls: or traces:"
            )
        drawn = f"its example drew a call to {', '.join(dict.fromkeys(names))}, and none to {self.tool}"
        close = get_close_matches(self.tool, names, n=1)
        if close:
            return f'{drawn}. Did you mean "{close[0]}"?'
        return f"{drawn}. Check the tool's name and the example"


def _failure(transcript: Transcript) -> str | None:
    if transcript.error:
        return f"its example got no usable reply ({transcript.error}). Mend that, and start a new run"
    if any(reply.blocked for reply in transcript.replies):
        return "its example was blocked. Give one that is allowed"
    return None


def examples_of(contract: Contract, accounts: Sequence[str]) -> Iterator[Example]:
    """A tool's example is sent as the first tenant, and a record's as its owner."""
    for tool, rule in contract.tools.items():
        if rule.example:
            yield Example(f"tools.{tool}", rule.example, next(iter(accounts), ""), tool, rule)
    for record in contract.records:
        if record.example:
            yield Example(
                f"records.{record.ref}", record.example, account_of(record, accounts), record=record
            )


def account_of(record: OwnedRecord, accounts: Sequence[str]) -> str:
    return next((name for name in accounts if name.casefold() == record.owner.casefold()), record.owner)
