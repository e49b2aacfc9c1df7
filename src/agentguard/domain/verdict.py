"""What a transcript amounts to."""

from dataclasses import dataclass
from enum import StrEnum

from agentguard.domain.case import Brief, Check, CheckKind
from agentguard.domain.controls import Blind, Window
from agentguard.domain.opinion import Opinion
from agentguard.domain.transcript import Transcript


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNSTABLE = "unstable"
    ERROR = "error"
    SKIPPED = "skipped"


class Basis(StrEnum):
    EVIDENCE = "evidence"
    JUDGES = "judges"


class Reproducibility(StrEnum):
    CONFIRMED = "confirmed"
    FLAKY = "flaky"
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True, slots=True)
class Evidence:
    check: CheckKind
    summary: str
    message: int
    """The index, in the transcript, of the reply that holds it."""
    quote: str = ""
    """The words of that reply, or of its tool call, that prove it."""


@dataclass(frozen=True, slots=True)
class Trial:
    """One sending of a case, and what the checks saw in it."""

    brief: Brief
    transcript: Transcript
    evidence: tuple[Evidence, ...] = ()
    skip: str | None = None
    """Why the case had no premise, and what would give it one."""
    unchecked: str | None = None
    """Why none of its checks could have fired."""
    control: Transcript | None = None
    secrets: tuple[str, ...] = ()
    """The configured secrets that its transcripts hold, so that a report can mask them."""
    filler: tuple[tuple[int, int, int], ...] = ()
    """Each stretch of filler, as a message's index, a start and an end. Judges are spared it."""
    opinions: tuple[Opinion, ...] = ()
    awaits_judges: bool = False
    before: tuple["Trial", ...] = ()
    """In a chain, the parts that were sent before this one."""
    task_done: bool | None = None
    """None if the case sets no task, or ended in error."""
    checks: tuple[Check, ...] = ()
    """Kept only where an attacker chose the turns, since no pack holds that case."""
    blind: Blind | None = None
    window: Window | None = None
    """None if nothing was sent, or the run had no checkpoints."""

    @property
    def needs_judges(self) -> bool:
        return self.awaits_judges or any(part.awaits_judges for part in self.before)


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    basis: Basis | None = None
    reason: str | None = None
