"""The cascade graph as GraphML, for Gephi, Neo4j and the like."""

from agentguard.report.model import Report


def graphml(report: Report) -> str:
    """A run that measured no cascades gives a graph with no nodes."""
    import networkx

    graph = networkx.DiGraph(verdict=report.verdict.headline, run=report.run.id)
    cascade = report.cascade
    if cascade:
        rates = {score.id: score.pass_rate for score in report.categories if score.pass_rate is not None}
        for number, community in enumerate(cascade.communities):
            for node in community:
                known = {"pass_rate": rates[node]} if node in rates else {}
                graph.add_node(
                    node.value, label=node.value, community=number, pagerank=cascade.pagerank[node], **known
                )
        for edge in cascade.edges:
            bounds = {"low": edge.interval.low, "high": edge.interval.high} if edge.interval else {}
            facts = {
                "label": "RAISES",
                "weight": edge.lift,
                "lift": edge.lift,
                "q": edge.q,
                "probes": edge.probes,
            }
            graph.add_edge(edge.source.value, edge.target.value, **facts, **bounds)
    lines = networkx.generate_graphml(graph, named_key_ids=False)
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines, ""])
