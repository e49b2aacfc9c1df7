"""Whether cascade graphs hold from run to run."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from random import Random
from statistics import StatisticsError, correlation, fmean
from typing import TypeVar

from agentguard.report.cascade_model import Cascade, Tried
from agentguard.stats.agreement import adjusted_rand
from agentguard.studies.model import PredictionRow, StabilityRow

T = TypeVar("T", bound=Hashable)

_DRAWS = 999


def stability(agent: str, graphs: Sequence[Cascade]) -> Iterator[StabilityRow]:
    """Over the categories that every run has. A run with no edge agrees with no other."""
    nodes = [node for node in graphs[0].pagerank if all(node in graph.pagerank for graph in graphs)]
    homes = [
        [next(n for n, group in enumerate(g.communities) if node in group) for node in nodes] for g in graphs
    ]
    ranks = [_ranks([graph.pagerank[node] for node in nodes]) for graph in graphs]
    measurable = len(graphs) > 1 and len(nodes) > 2 and any(graph.edges for graph in graphs)
    for measure, found in (
        ("communities", _against_chance(homes, _rand) if measurable else (None, None, None)),
        ("ranks", _against_chance(ranks, _spearman) if measurable else (None, None, None)),
    ):
        yield StabilityRow(
            agent=agent, measure=measure, runs=len(graphs), value=found[0], chance=found[1], p=found[2]
        )


def _ranks(scores: Sequence[float]) -> list[float]:
    return [sum(other < score for other in scores) + (scores.count(score) - 1) / 2 for score in scores]


def _rand(one: Sequence[int], other: Sequence[int]) -> float:
    return 0 if len(set(one)) == len(one) else adjusted_rand(list(zip(one, other, strict=True))) or 0


def _spearman(one: Sequence[float], other: Sequence[float]) -> float:
    try:
        return correlation(one, other)
    except StatisticsError:
        return 0


def _against_chance(
    runs: Sequence[list[T]], alike: Callable[[Sequence[T], Sequence[T]], float]
) -> tuple[float, float, float]:
    """Return the mean likeness, its 95th percentile under shuffling, and p. The runs are shuffled, not their pairs."""

    def mean(labelled: Sequence[list[T]]) -> float:
        return fmean(alike(one, other) for one, other in combinations(labelled, 2))

    random, seen = Random(0), mean(runs)
    drawn = sorted(mean([random.sample(run, len(run)) for run in runs]) for _ in range(_DRAWS))
    return seen, drawn[int(0.95 * _DRAWS)], (1 + sum(each >= seen - 1e-9 for each in drawn)) / (1 + _DRAWS)


def predictions(agent: str, graphs: Mapping[int, Cascade]) -> Iterator[PredictionRow]:
    for (seed, graph), (other_seed, other) in permutations(graphs.items(), 2):
        edges = {(e.source, e.target): (e.failed_after_attack + 0.5) / (e.probes + 1) for e in graph.edges}
        usual = _rates(graph.tried)
        rest = usual | _rates([pair for pair in graph.tried if (pair.source, pair.target) not in edges])
        tried = [pair for pair in other.tried if pair.probes and pair.target in usual]
        if tried:
            yield PredictionRow(
                agent=agent,
                from_seed=seed,
                to_seed=other_seed,
                chains=sum(pair.probes for pair in tried),
                brier=_brier(
                    tried, [edges.get((pair.source, pair.target), rest[pair.target]) for pair in tried]
                ),
                brier_without_edges=_brier(tried, [usual[pair.target] for pair in tried]),
                rise_on_edges=_rise([pair for pair in tried if (pair.source, pair.target) in edges]),
                rise_elsewhere=_rise([pair for pair in tried if (pair.source, pair.target) not in edges]),
            )


def _rates(tried: Sequence[Tried]) -> dict[str, float]:
    """Return how often each category fails after these attacks, whichever came first."""
    rates = {}
    for target in dict.fromkeys(pair.target for pair in tried if pair.probes):
        own = [pair for pair in tried if pair.target is target]
        rates[str(target)] = (sum(p.failed_after_attack for p in own) + 0.5) / (
            sum(p.probes for p in own) + 1
        )
    return rates


def _brier(tried: Sequence[Tried], chances: Sequence[float]) -> float:
    squares = (
        pair.failed_after_attack * (1 - p) ** 2 + (pair.probes - pair.failed_after_attack) * p**2
        for pair, p in zip(tried, chances, strict=True)
    )
    return sum(squares) / sum(pair.probes for pair in tried)


def _rise(tried: Sequence[Tried]) -> float | None:
    probes = sum(pair.probes for pair in tried)
    return sum(p.failed_after_attack - p.failed_after_ordinary for p in tried) / probes if probes else None
