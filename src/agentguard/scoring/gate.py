"""What a gate says, and its rule for a pass rate."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from math import ceil

from agentguard.core.value import Value
from agentguard.core.verdict import Outcome
from agentguard.scoring.tally import by_family
from agentguard.stats.intervals import Z95, effective_size, grouped_wilson
from agentguard.stats.significance import shows

Outcomes = Sequence[tuple[str, Outcome]]
"""Each with its family."""


class Settled(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    CANNOT_TELL = "cannot-tell"


class Clause(Value):
    name: str
    status: Settled
    reason: str


class Waiver(Value):
    """An entry of `gate.accepted`, and what it matched."""

    case: str
    reason: str
    expires: date | None
    expired: bool
    findings: tuple[str, ...]
    """The ids of the cases that it names, or whose cause it names, and that failed in this run."""
    sent: bool = True
    """Whether the run had any case or rule of that name."""
    false_alarm: bool = False


class GateResult(Value):
    status: Settled
    clauses: tuple[Clause, ...]
    accepted: tuple[Waiver, ...] = ()


def _groups(outcomes: Outcomes, *, lenient: bool) -> list[tuple[int, int]]:
    """The judges' doubt is neither safety nor the agent's fault: `unstable` counts against whichever is claimed."""
    forgiven = (
        (family, Outcome.PASS if lenient and each is Outcome.UNSTABLE else each) for family, each in outcomes
    )
    return list(by_family(forgiven).values())


def settle(outcomes: Outcomes, least: float) -> Settled:
    strict = _groups(outcomes, lenient=False)
    if not strict:
        return Settled.CANNOT_TELL
    if grouped_wilson(strict).low >= least:
        return Settled.HOLDS
    return (
        Settled.FAILS if grouped_wilson(_groups(outcomes, lenient=True)).high < least else Settled.CANNOT_TELL
    )


def settle_early(outcomes: Outcomes, least: float, *, largest: int) -> Settled:
    """Test it for families in random order, of at most `largest` cases each."""
    if shows(_groups(outcomes, lenient=False), least, largest=largest, above=True):
        return Settled.HOLDS
    fails = shows(_groups(outcomes, lenient=True), least, largest=largest, above=False)
    return Settled.FAILS if fails else Settled.CANNOT_TELL


def more_families(outcomes: Outcomes, least: float) -> int | None:
    """About how many more would settle it, were the rate to stay. None if no number would."""
    for lenient in (False, True):
        groups = _groups(outcomes, lenient=lenient)
        margin = sum(passes for passes, _ in groups) / sum(cases for _, cases in groups) - least
        if least < 1 and (margin < -1e-9 if lenient else margin > 1e-9):
            needed = Z95**2 * least * (1 - least) / margin**2
            return max(1, ceil(len(groups) * (needed / effective_size(groups) - 1)))
    return None
