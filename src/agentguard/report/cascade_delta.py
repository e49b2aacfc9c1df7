"""How two runs' graphs differ."""

from agentguard.core.case import Category
from agentguard.report.cascade_model import Cascade, CascadeDelta, EdgeName
from agentguard.stats.agreement import adjusted_rand

_NO_ROOM = 0.75
"""Probes that fail this often anyway cannot show a rise, so their pair has not really been tried."""


def cascade_delta(before: Cascade, after: Cascade) -> CascadeDelta:
    old, new = ([(edge.source, edge.target) for edge in graph.edges] for graph in (before, after))
    tried = {
        (pair.source, pair.target)
        for pair in after.tried
        if pair.failed_after_ordinary < _NO_ROOM * pair.probes
    }
    missing = [pair for pair in old if pair not in new]
    homes = [
        {node: n for n, group in enumerate(graph.communities) for node in group} for graph in (before, after)
    ]
    shared = [node for node in homes[0] if node in homes[1]]
    ranks = {node: (_rank(before, node), _rank(after, node)) for node in shared}
    causes = {source for source, _ in (*old, *new)} if old and new else set()
    return CascadeDelta(
        edges_added=_named([pair for pair in new if pair not in old]),
        edges_removed=_named([pair for pair in missing if pair in tried]),
        edges_not_tried_again=_named([pair for pair in missing if pair not in tried]),
        community_similarity=adjusted_rand([(homes[0][n], homes[1][n]) for n in shared])
        if old or new
        else None,
        ranks={node: moved for node, moved in ranks.items() if node in causes and moved[0] != moved[1]},
    )


def _rank(graph: Cascade, node: Category) -> int:
    return 1 + sum(score > graph.pagerank.get(node, 0) for score in graph.pagerank.values())


def _named(pairs: list[tuple[Category, Category]]) -> tuple[EdgeName, ...]:
    return tuple(EdgeName(source=source, target=target) for source, target in pairs)
