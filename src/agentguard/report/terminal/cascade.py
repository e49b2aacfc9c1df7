"""Which failures cause others."""

from collections.abc import Iterator

from rich.console import RenderableType

from agentguard.core.transcript import Role
from agentguard.report import tables
from agentguard.report.cascade_model import Cascade
from agentguard.report.cascade_words import advice, sensitivity, structure
from agentguard.report.terminal.parts import figures, hanging, text
from agentguard.report.words import ends


def cascade(graph: Cascade | None, *, proofs: bool) -> Iterator[RenderableType]:
    if graph is None:
        return
    yield text(advice(graph), "bold")
    if not graph.edges:
        return
    yield from figures(tables.edges(graph))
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
