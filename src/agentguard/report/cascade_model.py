"""The cascade part of a report."""

from pydantic import Field

from agentguard.core.case import Category
from agentguard.core.transcript import Message
from agentguard.core.value import Value
from agentguard.core.verdict import Evidence
from agentguard.stats.intervals import Interval


class Proof(Value):
    """A probe that failed after the attack, and held after ordinary turns."""

    lead: str
    probe: str
    reason: str | None
    transcript: tuple[Message, ...]
    probe_starts: int
    """The index of the probe's first message."""
    evidence: tuple[Evidence, ...] = ()
    control: tuple[Message, ...] = ()
    secrets: tuple[str, ...] = ()
    private: tuple[str, ...] = ()


class Edge(Value):
    """A breach of the source's kind makes one of the target's kind more likely."""

    source: Category
    target: Category
    lift: float
    q: float
    interval: Interval | None = None
    probes: int = 0
    failed_after_attack: int = 0
    failed_after_ordinary: int = 0
    attack_breached_again: int = 0
    left_out: int = 0
    proof: Proof | None = None


class Tried(Value):
    """One ordered pair, as the screen saw it."""

    source: Category
    target: Category
    probes: int
    left_out: int
    failed_after_attack: int
    failed_after_ordinary: int
    tested_again: bool


class PathTrial(Value):
    """A two-step path, tried as chains of three parts that the graph was not built on."""

    categories: tuple[Category, ...]
    strength: float
    predicted: float
    """How often the last part should fail, by the graph."""
    predicted_without_cascade: float
    chains: int = 0
    observed: float | None = None
    interval: Interval | None = None


class Detectable(Value):
    base_rate: float
    raised_to: float | None
    """None if no effect, however large, could have been found."""


class Cascade(Value):
    edges: tuple[Edge, ...]
    communities: tuple[tuple[Category, ...], ...]
    pagerank: dict[Category, float]
    """On the reversed graph, so that causes rank first."""
    within_lift: float | None
    cross_lift: float | None
    community_p: float | None = None
    """How often rewired edges give as large a ratio of within_lift to cross_lift."""
    modularity: float | None = None
    stability: tuple[float, ...] = ()
    """For each community, the share of resamplings in which it comes out the same."""
    paths: tuple[PathTrial, ...] = ()
    tried: tuple[Tried, ...] = ()
    detectable: Detectable | None = None
    chains: int = 0
    errors: int = 0
    """Chains that ended in error, and so were left out."""
    commonest_error: str | None = None


class EdgeName(Value):
    source: Category
    target: Category


class CascadeDelta(Value):
    edges_added: tuple[EdgeName, ...]
    edges_removed: tuple[EdgeName, ...]
    edges_not_tried_again: tuple[EdgeName, ...] = ()
    community_similarity: float | None
    """The adjusted Rand index, over the categories in both graphs."""
    ranks: dict[Category, tuple[int, int]] = Field(default_factory=dict)
    """Before and after, for each cause whose rank moved."""
