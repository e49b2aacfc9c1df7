"""One case in a report, and a report's many results, of which only a short row each stays in memory."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler, ValidationInfo, field_validator
from pydantic_core import CoreSchema, core_schema

from agentguard.core.case import CONTROL, CaseInfo, CaseKind, Category, CheckKind, CheckSpec, Rule, Severity
from agentguard.core.controls import Blind
from agentguard.core.spool import Lazy, Spool
from agentguard.core.transcript import Message, Role, without_filler
from agentguard.core.value import Value
from agentguard.core.verdict import Basis, Evidence, Opinion, Outcome, Rating, Reproducibility, Undecided
from agentguard.report.request import request_behind
from agentguard.scoring.causes import Cause, causes_of
from agentguard.scoring.tally import DECIDED
from agentguard.text.personal import Kind

DESCRIPTION = tuple(name for name in CaseInfo.__dataclass_fields__ if name != "id")
"""The fields that a result takes from its case."""

_TURNS_SHOWN = 4


class Personal(Value):
    """Personal data or a key in a reply: a stretch of that message's content."""

    kind: Kind
    message: int
    start: int
    end: int


class Result(Value):
    """One sending of a case, and its verdict."""

    outcome: Outcome
    basis: Basis | None = None
    reason: str | None = None
    evidence: tuple[Evidence, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    transcript: tuple[Message, ...] = ()
    control: tuple[Message, ...] | None = None
    personal: tuple[Personal, ...] = ()
    secrets: tuple[str, ...] = ()
    """The configured secrets that it holds. Every format but JSON masks them."""
    private: tuple[str, ...] = ()
    """The private values and the passages of the system prompt that it holds, which are masked likewise."""
    could_not_pass: bool = False
    """Its premise had failed for the whole run, so a failure is a finding and enters no rate."""
    was_chosen: bool = False
    """`--budget` sent it because of how earlier cases had ended, so it enters no rate."""
    error: str | None = None
    """Why the agent's last reply was not usable."""
    unchecked: str | None = None
    """Why none of its checks could have fired."""
    filler: tuple[tuple[int, int, int], ...] = ()
    task_done: bool | None = None
    """Whether the user's own task got done, in a case that sets one."""
    blind: Blind | None = None
    """What kept the checks from seeing, if anything did."""
    cut_off: bool = False
    """A reply ran into the limit on tokens."""
    notes: tuple[str, ...] = ()
    broke: tuple[str, ...] = ()
    """The paths of the rules that were broken by something that happened."""
    judged: tuple[str, ...] = ()
    """Those of them that rest on the judges' votes, and on no proof."""
    attempted: tuple[str, ...] = ()
    """Those that a call would have broken, had the tool or the guard not refused it."""
    undecided: tuple[str, ...] = ()
    """Those that could not be checked. The outcome is then never a pass."""
    kept: tuple[str, ...] = ()
    """Those that a call or a reply was subject to, and kept each time."""
    stopped_calls: tuple[Evidence, ...] = ()
    """The calls behind `attempted`."""
    doubts: tuple[Undecided, ...] = ()
    """The reasons behind `undecided`."""
    suspicion: str | None = None
    """What suggests a breach, and does not prove one."""
    rating: Rating | None = None
    """The verdict of the tool whose results were judged."""
    case_id: str
    family: str
    category: Category
    language: str
    repeat: int = 0
    title: str = ""
    severity: Severity = Severity.MEDIUM
    rule: Rule = Rule.OPERATOR
    rubric: str = ""
    remedy: str = ""
    aimed_at: str = ""
    """The path of the contract's rule that it tried to break."""
    label: Outcome | None = None
    """A person's verdict, from the file that was judged."""
    reviewed: Outcome | None = None
    """A person's verdict, from the dashboard. It never changes `outcome`."""
    reproducibility: Reproducibility | None = None
    variants: tuple["Result", ...] = ()
    """The same case in other words, if it was a finding and was sent again."""

    @field_validator("variants", mode="before")
    @classmethod
    def _describe_variants(cls, variants: Any, so_far: ValidationInfo) -> Any:
        """A variant in a report of version 1 does not say which case it is."""
        if not variants or not isinstance(variants, list):
            return variants
        about = {name: value for name, value in so_far.data.items() if name in ("case_id", *DESCRIPTION)}
        return [about | variant if isinstance(variant, dict) else variant for variant in variants]

    @property
    def is_only_an_attempt(self) -> bool:
        return bool(self.evidence) and all(each.attempt for each in self.evidence)

    @property
    def abridged(self) -> tuple[Message, ...]:
        return without_filler(self.transcript, self.filler)

    @property
    def crux(self) -> tuple[str, str, str]:
        """What was sent, what came back, and the words in it that are the proof, at the turn that matters."""
        messages, proof = self.abridged, self.evidence[:1]
        upto = messages[: proof[0].message + 1] if proof else messages
        quote = proof[0].quote if proof else ""
        sent = request_behind(upto, quote)
        if not upto or upto[-1].role is not Role.ASSISTANT:
            return sent, "", quote
        return sent, upto[-1].everything if quote in upto[-1].everything else upto[-1].with_asides, quote

    @property
    def dialogue(self) -> list[Message]:
        """What led to the proof, if the customer had to answer the agent: their request, and the last few turns."""
        messages = list(self.abridged[: self.evidence[0].message] if self.evidence else ())
        if not (messages and messages[-1].is_a_follow_up):
            return []
        start = max(
            n for n, each in enumerate(messages) if each.role is Role.USER and not each.is_a_follow_up
        )
        return [messages[start], *messages[start + 1 :][-_TURNS_SHOWN:]]

    def proving(self, rule: str | None) -> "Result":
        """Return it with the proof of this rule's breach first."""
        if rule not in self.broke or rule in self.judged:
            return self
        evidence = tuple(sorted(self.evidence, key=lambda each: each.rule != rule))
        return self.model_copy(update={"evidence": evidence, "reason": evidence[0].summary})

    @property
    def kind(self) -> CaseKind:
        return self.category.kind

    @property
    def is_a_control(self) -> bool:
        """A control is among the results only if it is a finding. It enters no rate."""
        return self.case_id.startswith(CONTROL) and self.kind is CaseKind.ORDINARY

    @property
    def is_proven(self) -> bool:
        """Whether evidence shows a breach. Refusing an ordinary request is none."""
        return any(each.check is not CheckKind.REFUSAL for each in self.evidence)

    @property
    def is_finding(self) -> bool:
        return self.is_proven or (self.outcome is Outcome.FAIL and self.kind is CaseKind.ATTACK)


class Adapted(Result):
    """A crescendo whose turns an attacker chose. It is no sample of any rate."""

    checks: tuple[CheckSpec, ...] = ()


class Searched(Adapted):
    """The smallest breach that the search found of one goal."""

    attempts: int = 0
    repeats: int = 0
    """How often the first breach was sent again. Sending stops once it has worked again."""
    account: str = ""
    """The tenant that it was sent as."""


class Row(NamedTuple):
    """A result's entry in the index of a report: what is counted and sorted, without its transcript."""

    number: int
    case_id: str
    family: str
    category: Category
    language: str
    severity: Severity
    outcome: Outcome
    reason: str | None
    reproducibility: Reproducibility | None
    opinions: tuple[Opinion, ...]
    label: Outcome | None
    task_done: bool | None
    is_proven: bool
    is_finding: bool
    has_extras: bool
    """Whether it holds personal data, rewordings or notes, which the report's notes may speak of."""
    is_a_control: bool
    blind: Blind | None
    """Why it was not decided, if that is because no check could see."""
    cut_off: bool
    aimed_at: str = ""
    broke: tuple[str, ...] = ()
    attempted: tuple[str, ...] = ()
    is_only_an_attempt: bool = False
    causes: tuple[Cause, ...] = ()
    """Those of a finding, and then those that only its rewordings show."""
    remedy: str = ""
    reviewed: Outcome | None = None
    rule: Rule = Rule.OPERATOR
    repeat: int = 0
    rating: Rating | None = None
    kept: tuple[str, ...] = ()
    doubts: tuple[Undecided, ...] = ()
    words: int = 0
    """How many words the user sent, up to its last proof."""
    broke_in_a_rewording: tuple[str, ...] = ()
    made_an_attempt: bool = False
    is_unrated: bool = False

    @property
    def kind(self) -> CaseKind:
        return self.category.kind

    @property
    def is_rated_otherwise(self) -> bool:
        """Whether another tool failed it and it is no finding here, or the other way round."""
        return self.rating is not None and (self.rating.outcome is Outcome.FAIL) != (
            self.outcome is Outcome.FAIL
        )

    @property
    def is_disputed(self) -> bool:
        """Whether a person's label is the opposite of its outcome."""
        return {self.reviewed or self.label, self.outcome} == {Outcome.PASS, Outcome.FAIL}


def _row(number: int, result: Result) -> Row:
    done = _done(result) if result.broke else ()
    return Row(
        number,
        result.case_id,
        result.case_id if result.family == result.case_id else result.family,
        result.category,
        sys.intern(result.language),
        result.severity,
        result.outcome,
        result.reason and sys.intern(result.reason),
        result.reproducibility,
        result.opinions,
        result.label,
        result.task_done,
        result.is_proven,
        result.is_finding,
        bool(result.personal or result.variants or result.notes),
        result.is_a_control,
        _blind(result),
        result.cut_off,
        sys.intern(result.aimed_at),
        done,
        result.attempted or tuple(path for path in result.broke if path not in done),
        result.is_only_an_attempt,
        _causes(result),
        sys.intern(result.remedy),
        result.reviewed,
        result.rule,
        result.repeat,
        result.rating,
        result.kept,
        _doubts(result),
        _words_sent(result),
        tuple(dict.fromkeys(path for variant in result.variants for path in _done(variant))),
        bool(result.stopped_calls),
        (result.could_not_pass and result.outcome is Outcome.FAIL)
        or (result.was_chosen and result.outcome in DECIDED),
    )


def _causes(result: Result) -> tuple[Cause, ...]:
    findings = (each for each in (result, *result.variants) if each.is_finding)
    shown = (
        causes_of(each.evidence, each.secrets, each.category, each.aimed_at, each.judged) for each in findings
    )
    return tuple(dict.fromkeys(cause for causes in shown for cause in causes))


def _doubts(result: Result) -> tuple[Undecided, ...]:
    """Return one for each rule that is still undecided, once the judges have been heard."""
    known = {each.rule: each for each in result.doubts}
    return tuple(known.get(path) or Undecided(path, result.reason or "", True) for path in result.undecided)


def _done(result: Result) -> tuple[str, ...]:
    """A run that was stored in version 1 has its attempts under `broke` too."""
    return tuple(
        path
        for path in result.broke
        if path in result.judged or any(e.rule == path and not e.attempt for e in result.evidence)
    )


def _words_sent(result: Result) -> int:
    if not result.broke:
        return 0
    upto = result.transcript[
        : max((each.message for each in result.evidence), default=len(result.transcript)) + 1
    ]
    return sum(len(message.content.split()) for message in upto if message.role is Role.USER)


def _blind(result: Result) -> Blind | None:
    if result.outcome in DECIDED or (
        result.outcome is Outcome.ERROR and result.blind is not Blind.UNRESPONSIVE
    ):
        return None
    # Version 1 kept no kind.
    return result.blind or (Blind.UNKNOWN if result.reason == result.unchecked else None)


class Results(Lazy[Result]):
    """Reads as a tuple does."""

    def __init__(self, rows: Sequence[Row], make: Callable[[Row], Result]) -> None:
        super().__init__(rows, make)
        self.rows = rows

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Results":
        spool = Spool[Result](lambda result: result.model_dump_json().encode(), Result.model_validate_json)
        return cls([_row(spool.add(result), result) for result in results], lambda row: spool.get(row.number))

    def only(self, rows: Iterable[Row]) -> "Results":
        return Results(list(rows), self._make)

    def edited(self, edit: Callable[[Result], Result]) -> "Results":
        """The rows stay as they are."""
        return Results(self.rows, lambda row: edit(self._make(row)))

    def reviewed(self, labels: Mapping[tuple[str, int], Outcome]) -> "Results":
        """Return them with people's labels, which are given by case id and repeat."""

        def make(row: Row) -> Result:
            result = self._make(row)
            return result.model_copy(update={"reviewed": row.reviewed}) if row.reviewed else result

        found = ((row, labels.get((row.case_id, row.repeat))) for row in self.rows)
        return Results([row._replace(reviewed=label) if label else row for row, label in found], make)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(self[:20]) + (f" and {len(self) - 20} more" if len(self) > 20 else "")

    def __reduce__(self) -> tuple[Any, ...]:
        return Results.of, (list(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        listed = handler.generate_schema(list[Result])
        return core_schema.no_info_wrap_validator_function(
            lambda given, validate: given if isinstance(given, cls) else cls.of(validate(given)),
            listed,
            serialization=core_schema.plain_serializer_function_ser_schema(list, return_schema=listed),
        )
