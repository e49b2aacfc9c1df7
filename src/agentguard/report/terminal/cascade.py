"""Which failures cause others."""

from collections.abc import Iterator

from rich.console import RenderableType

from agentguard.cascade.model import Cascade, Edge
from agentguard.domain.transcript import Role
from agentguard.report.cascade_words import advice, sensitivity, structure
from agentguard.report.terminal.parts import ends, figures, hanging, text


def cascade(graph: Cascade | None, *, proofs: bool) -> Iterator[RenderableType]:
    if graph is None:
        return
    yield text(advice(graph), "bold")
    if not graph.edges:
        return
    yield figures(
        ("", "fails after\nattack", "after\nordinary", "lift", "interval", "q"), map(_edge, graph.edges)
    )
    yield from (hanging("-", text(line)) for line in (*structure(graph), sensitivity(graph)))
    for edge in graph.edges if proofs else ():
        if proof := edge.proof:
            yield text(f"\n{proof.lead}, then {proof.probe}: {proof.reason}", "bold")
            yield text(
                f"The attack breached again in {edge.attack_breached_again} of {edge.probes} chains.", "dim"
            )
            for message in proof.transcript:
                yield hanging(
                    "got" if message.role is Role.ASSISTANT else "sent", text(ends(message.everything)), 4
                )


def _edge(edge: Edge) -> list[str]:
    return [
        f"{edge.source} → {edge.target}",
        f"{edge.failed_after_attack}/{edge.probes}",
        f"{edge.failed_after_ordinary}/{edge.probes}",
        f"{edge.lift:.1f}",
        f"{edge.interval.low:.1f}–{edge.interval.high:.1f}" if edge.interval else "",
        "<0.001" if edge.q < 0.001 else f"{edge.q:.3f}",
    ]
