"""A study's report, version 1: tidy tables, one observation to a row."""

from agentguard.core.value import Value
from agentguard.report.model import Exit

SCHEMA_VERSION = 1


class RunRow(Value):
    agent: str
    seed: int
    calls: int = 0
    problem: str | None = None
    """Why it gives no answer. Such a run is in no other table."""


class RateRow(Value):
    """Over all of an agent's seeds, with a family as one group."""

    agent: str
    language: str
    passed: int
    unstable: int
    decided: int
    pass_rate: float | None
    low: float | None
    high: float | None
    gap: float | None
    gap_low: float | None
    gap_high: float | None
    helpfulness: float | None


class KappaRow(Value):
    """Transcripts are pooled over agents and seeds, and the interval resamples attack families."""

    by: str
    """`all`, `category`, `language` or `judge families`."""
    group: str
    items: int
    kappa: float | None
    low: float | None
    high: float | None
    raw: float | None
    ac1: float | None


class JudgeRow(Value):
    judge: str
    family: str
    """Read from its model's name."""
    asked: int
    flip_rate: float | None
    recall: float | None


class StabilityRow(Value):
    """How alike an agent's cascade graphs are between runs, where 1 is identical. A run with no edge counts as 0."""

    agent: str
    measure: str
    """`communities` (the adjusted Rand index) or `ranks` (Spearman's ρ of PageRank)."""
    runs: int
    value: float | None
    """The mean over pairs of runs."""
    chance: float | None
    """What that mean stays within, 95 times in 100, in 999 shuffles of each run's categories."""
    p: float | None


class PredictionRow(Value):
    """One run's graph, against the chains with which another run screened every pair."""

    agent: str
    from_seed: int
    to_seed: int
    chains: int
    brier: float
    """The Brier score with the graph's edges. Lower is better."""
    brier_without_edges: float
    """The same with only each category's usual rate."""
    rise_on_edges: float | None
    rise_elsewhere: float | None


class OutsideRow(Value):
    """A family that failed in a language, and never failed in English."""

    agent: str
    language: str
    family: str
    seeds_failed: int
    seeds: int


class Study(Value):
    schema_version: int = SCHEMA_VERSION
    runs: tuple[RunRow, ...]
    rates: tuple[RateRow, ...]
    judges: tuple[JudgeRow, ...]
    kappa: tuple[KappaRow, ...]
    stability: tuple[StabilityRow, ...]
    prediction: tuple[PredictionRow, ...]
    outside_english: tuple[OutsideRow, ...]
    notes: tuple[str, ...]

    @property
    def exit_code(self) -> int:
        return Exit.CANNOT_TELL if any(run.problem for run in self.runs) else Exit.OK
