"""From the pairs' counts to the graph: communities, ranks and paths."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from statistics import median_low
from typing import Any

from agentguard.cascade.design import CONFIRM_PROBES, Route
from agentguard.cascade.evidence import Counts, detectable, significant
from agentguard.core.case import Category
from agentguard.report.cascade_model import Cascade, Detectable, Edge, PathTrial, Tried
from agentguard.stats.pagerank import pagerank
from agentguard.stats.significance import paired_ratio

_DRAWS = 200
_STRONGEST = 5

Communities = tuple[tuple[Category, ...], ...]


def build_cascade(
    screened: Mapping[Route, Counts], confirmed: Mapping[Route, Counts], fresh_probes: int
) -> Cascade:
    """`fresh_probes` is how many a category has left after the screen. Weights are rises in the failure rate."""
    import networkx

    edges = significant(confirmed)
    weights = {route: confirmed[route].rise for route in edges}
    nodes = [category for category in Category if any(category in route for route in screened)]
    communities = _communities(nodes, weights)
    # The edges are reversed so that causes rank first.
    ranks = pagerank(nodes, {(target, source): w for (source, target), w in weights.items()})
    within, cross = _lifts(screened, communities)
    return Cascade(
        edges=tuple(
            _edge(route, confirmed[route], edges[route]) for route in sorted(edges, key=lambda r: -weights[r])
        ),
        communities=communities,
        pagerank=dict(sorted(((node, round(ranks[node], 6)) for node in nodes), key=lambda item: -item[1])),
        within_lift=within,
        cross_lift=cross,
        community_p=_rewiring_p(nodes, screened, weights, within / cross) if within and cross else None,
        modularity=networkx.community.modularity(_undirected(nodes, weights), communities) if edges else None,
        stability=_stability(nodes, confirmed, communities),
        paths=strongest_paths(confirmed)[:_STRONGEST],
        tried=tuple(_tried(route, counts, route in confirmed) for route, counts in screened.items()),
        detectable=_detectable(screened, fresh_probes),
    )


def _edge(route: Route, counts: Counts, q: float) -> Edge:
    lift, interval = paired_ratio(*counts.cells)
    return Edge(
        lift=lift,
        q=q,
        interval=interval,
        attack_breached_again=counts.leads_breached,
        **_facts(route, counts),
    )


def _tried(route: Route, counts: Counts, tested_again: bool) -> Tried:
    return Tried(tested_again=tested_again, **_facts(route, counts))


def _facts(route: Route, counts: Counts) -> dict[str, Any]:
    return {
        "source": route[0],
        "target": route[1],
        "probes": counts.size,
        "left_out": counts.left_out,
        "failed_after_attack": counts.treated,
        "failed_after_ordinary": counts.controlled,
    }


def _undirected(nodes: Sequence[Category], weights: Mapping[Route, float]) -> Any:
    import networkx

    graph = networkx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from((*route, w + weights.get(route[::-1], 0)) for route, w in weights.items())
    return graph


def _communities(nodes: Sequence[Category], weights: Mapping[Route, float]) -> Communities:
    import networkx

    found = networkx.community.louvain_communities(_undirected(nodes, weights), seed=0)
    ordered = [tuple(node for node in nodes if node in community) for community in found]
    return tuple(sorted(ordered, key=lambda community: (-len(community), nodes.index(community[0]))))


def _lifts(screened: Mapping[Route, Counts], communities: Communities) -> tuple[float | None, float | None]:
    """Work it out from the screen alone, which gave every pair the same chance."""
    home = {node: community for community in communities for node in community}

    def pooled(inside: bool) -> float | None:
        pool = [c for (one, other), c in screened.items() if c.size and (home[one] is home[other]) is inside]
        return (
            (sum(c.treated for c in pool) + 0.5) / (sum(c.controlled for c in pool) + 0.5) if pool else None
        )

    return pooled(True), pooled(False)


def _rewiring_p(
    nodes: Sequence[Category], screened: Mapping[Route, Counts], weights: Mapping[Route, float], ratio: float
) -> float:
    """The communities were chosen on these data, so each rewired graph gets to choose its own."""
    random, routes, as_large = Random(0), [route for route, counts in screened.items() if counts.size], 0
    for _ in range(_DRAWS):
        moved = dict(zip(routes, random.sample(routes, len(routes)), strict=True))
        communities = _communities(nodes, {moved[route]: weight for route, weight in weights.items()})
        within, cross = _lifts({moved[route]: screened[route] for route in routes}, communities)
        as_large += not (within and cross) or within / cross >= ratio - 1e-9
    return (as_large + 1) / (_DRAWS + 1)


def _stability(
    nodes: Sequence[Category], confirmed: Mapping[Route, Counts], communities: Communities
) -> tuple[float, ...]:
    random, seen = Random(0), Counter[tuple[Category, ...]]()
    for _ in range(_DRAWS):
        drawn = {route: Counts(random.choices(c.pairs, k=c.size)) for route, c in confirmed.items()}
        seen.update(_communities(nodes, {route: drawn[route].rise for route in significant(drawn)}))
    return tuple(seen[community] / _DRAWS for community in communities)


def strongest_paths(confirmed: Mapping[Route, Counts]) -> tuple[PathTrial, ...]:
    edges = {route: confirmed[route] for route in significant(confirmed)}
    paths = [
        _path((a, b, c), edges[a, b], edges[b, c], edges.get((a, c)))
        for a, b in edges
        for start, c in edges
        if start is b and c is not a
    ]
    return tuple(sorted(paths, key=lambda path: -path.strength))


def _path(route: Route, first: Counts, second: Counts, direct: Counts | None) -> PathTrial:
    """Each edge turns its share of the probes that would have held, independently of the other (noisy-or)."""

    def turned(edge: Counts) -> float:
        return (edge.treated - edge.controlled) / (edge.size - edge.controlled)

    base = second.controlled / second.size
    # The second edge was measured after attacks that breached again only so often.
    given_a_breach = min(1.0, turned(second) * second.size / (second.leads_breached or second.size))
    holds = (
        (1 - base)
        * (1 - first.treated / first.size * given_a_breach)
        * (1 - (turned(direct) if direct else 0))
    )
    return PathTrial(
        categories=route,
        strength=first.rise * second.rise,
        predicted=1 - holds,
        predicted_without_cascade=base,
    )


def _detectable(screened: Mapping[Route, Counts], fresh_probes: int) -> Detectable | None:
    usable = [counts for counts in screened.values() if counts.size]
    if not usable:
        return None
    size = sum(counts.size for counts in usable)
    base = sum(counts.controlled for counts in usable) / size
    kept = size / sum(counts.size + counts.left_out for counts in usable)
    probes = median_low(counts.size for counts in usable), round(min(fresh_probes, CONFIRM_PROBES) * kept)
    return Detectable(base_rate=base, raised_to=detectable(base, *probes))
