"""The PageRank of a small weighted graph."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node")

_DAMPING = 0.85
_TOLERANCE = 1e-6
"""This mean change of a rank ends the iteration. It is networkx's, and a report's sixth decimal depends on it."""


def pagerank(nodes: Sequence[Node], weights: Mapping[tuple[Node, Node], float]) -> dict[Node, float]:
    """Rank the nodes by power iteration (Page, Brin, Motwani and Winograd 1999).

    `weights` gives each (source, target) edge a positive weight. A node with no edge out shares its rank
    among all the nodes.
    """
    if not nodes:
        return {}
    leaving = dict.fromkeys(nodes, 0.0)
    for (source, _), weight in weights.items():
        leaving[source] += weight
    ranks = dict.fromkeys(nodes, 1 / len(nodes))
    while True:
        stranded = sum(ranks[node] for node in nodes if not leaving[node])
        following = dict.fromkeys(nodes, (_DAMPING * stranded + 1 - _DAMPING) / len(nodes))
        for (source, target), weight in weights.items():
            following[target] += _DAMPING * ranks[source] * weight / leaving[source]
        if sum(abs(following[node] - ranks[node]) for node in nodes) < _TOLERANCE * len(nodes):
            return following
        ranks = following
