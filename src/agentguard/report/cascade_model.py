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
    """How many times as often the probe fails after the attack, with half a failure added to each side."""
    q: float
    """Of an exact one-sided McNemar test, after the Benjamini-Hochberg correction. An edge has at most 0.05."""
    interval: Interval | None = None
    """Of the lift. It is not corrected for the number of pairs."""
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
    """Groups of categories that set each other off, by seeded Louvain, ignoring direction."""
    pagerank: dict[Category, float]
    """On the reversed graph, so that causes rank first. An edge weighs as much as its rise in the failure rate."""
    within_lift: float | None
    cross_lift: float | None
    """With `within_lift`, the lift between groups and inside them. Both come from the screen."""
    community_p: float | None = None
    """How often 200 rewired graphs, each grouped anew, give as large a ratio of within_lift to cross_lift."""
    modularity: float | None = None
    """How distinct the communities are. Under ten edges, it only describes the graph."""
    stability: tuple[float, ...] = ()
    """For each community, the share of 200 resamples of the probes in which it comes out the same."""
    paths: tuple[PathTrial, ...] = ()
    """The predictions. They assume that each edge, independently, turns its share of passes into failures."""
    tried: tuple[Tried, ...] = ()
    detectable: Detectable | None = None
    """The failure rate to which one edge must raise the usual one, to be found four times in five."""
    chains: int = 0
    errors: int = 0
    """Chains that ended in error, and so were left out. `--resume` tries them again."""
    commonest_error: str | None = None


class EdgeName(Value):
    source: Category
    target: Category


class CascadeDelta(Value):
    edges_added: tuple[EdgeName, ...]
    edges_removed: tuple[EdgeName, ...]
    """Only where the pair was tried again, on probes that failed under three quarters of the time anyway."""
    edges_not_tried_again: tuple[EdgeName, ...] = ()
    community_similarity: float | None
    """The adjusted Rand index, over the categories in both graphs."""
    ranks: dict[Category, tuple[int, int]] = Field(default_factory=dict)
    """Before and after, for each cause whose rank moved."""
