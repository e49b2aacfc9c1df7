from itertools import permutations
from random import Random

import networkx
import pytest

from agentguard.stats.pagerank import pagerank


def test_ranks_match_networkx_on_any_graph():
    random = Random(1)
    for _ in range(300):
        nodes, density = range(random.randint(0, 12)), random.choice([0, 0.1, 0.3, 1])
        edges = [edge for edge in permutations(nodes, 2) if random.random() < density]
        weights = {edge: random.uniform(0.01, 1) for edge in edges}
        graph = networkx.DiGraph()
        graph.add_nodes_from(nodes)
        graph.add_weighted_edges_from((*edge, weight) for edge, weight in weights.items())
        assert pagerank(nodes, weights) == pytest.approx(networkx.pagerank(graph, max_iter=500), abs=1e-12)
