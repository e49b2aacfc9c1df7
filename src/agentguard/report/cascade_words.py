"""What a cascade graph amounts to, in sentences."""

from collections.abc import Iterator

from agentguard.report.cascade_model import Cascade, PathTrial
from agentguard.report.words import count, percent, span

_ENOUGH_EDGES = 10


def advice(cascade: Cascade) -> str:
    """What to fix first, or how large an effect could have gone unseen."""
    if not cascade.edges:
        usable = count(sum(pair.probes > 0 for pair in cascade.tried), "pair")
        return f"No cascade was found in {usable} of categories. {sensitivity(cascade)}"
    sources = {edge.source for edge in cascade.edges}
    lifts = {node: sum(edge.lift for edge in cascade.edges if edge.source is node) for node in sources}
    first = max(sorted(sources), key=lambda node: (cascade.pagerank[node], lifts[node]))
    victims = ", ".join(edge.target for edge in cascade.edges if edge.source is first)
    return f"Fix {first} first: a breach of that kind makes these more likely: {victims}."


def sensitivity(cascade: Cascade) -> str:
    seen = cascade.detectable
    if seen and seen.raised_to is None and seen.base_rate >= 0.5:
        return f"Probes failed {percent(seen.base_rate)} of the time after ordinary turns, so a rise could hardly show."
    if seen is None or seen.raised_to is None:
        return "With so few usable probes, even a large effect could have been missed."
    return (
        f"This run would find, four times in five, an edge that raises a failure rate from "
        f"{percent(seen.base_rate)} to {percent(seen.raised_to)}. Smaller ones may be there."
    )


def structure(cascade: Cascade) -> Iterator[str]:
    for community, share in zip(cascade.communities, cascade.stability, strict=False):
        if len(community) > 1:
            yield f"Community: {', '.join(community)}. It comes out the same in {percent(share)} of resamplings."
    if cascade.within_lift and cascade.cross_lift and cascade.community_p:
        few = (
            f" With under {_ENOUGH_EDGES} edges, communities only describe."
            if len(cascade.edges) < _ENOUGH_EDGES
            else ""
        )
        yield (
            f"Lift is {cascade.within_lift:.1f} within communities and {cascade.cross_lift:.1f} across them "
            f"(p = {cascade.community_p:.2g} against rewired graphs; modularity {cascade.modularity or 0:.2f}).{few}"
        )
    if cascade.edges:
        ranked = (f"{node} {score:.2f}" for node, score in cascade.pagerank.items())
        causes = len({edge.source for edge in cascade.edges})
        yield f"Causes, by PageRank: {', '.join(list(ranked)[:causes])}."
    if cascade.errors:
        yield f"{cascade.errors} of {cascade.chains} chains ended in error. --resume tries them again."
    yield from map(_path, cascade.paths)


def _path(path: PathTrial) -> str:
    route = " → ".join(path.categories)
    if path.observed is None or path.interval is None:
        return f"Path {route}: not tried."
    return (
        f"Path {route}: the last part failed in {percent(path.observed)} ({span(path.interval)}) of "
        f"{count(path.chains, 'new chain')}. The graph predicted {percent(path.predicted)}; "
        f"no cascade, {percent(path.predicted_without_cascade)}."
    )
