"""A report with its secrets masked, for every format but JSON."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from agentguard.checks.leaks import masker
from agentguard.core.transcript import Message
from agentguard.report.cascade_model import Edge, Proof
from agentguard.report.model import Report
from agentguard.report.result import Exchange, Result
from agentguard.report.results import personal_in

E = TypeVar("E", bound=Exchange)
R = TypeVar("R", bound=Result)


def masked(report: Report) -> Report:
    cascade = report.cascade
    if cascade:
        cascade = cascade.model_copy(update={"edges": tuple(map(_masked_edge, cascade.edges))})
    adaptive = report.adaptive and tuple(map(_masked_result, report.adaptive))
    results = report.results.edited(_masked_result)
    return report.model_copy(update={"results": results, "cascade": cascade, "adaptive": adaptive})


def _masked_edge(edge: Edge) -> Edge:
    proof = edge.proof
    return edge.model_copy(update={"proof": proof.model_copy(update=_hidden(proof))}) if proof else edge


def _masked_result(result: R) -> R:
    title = masker(result.secrets, result.evidence)(result.title)
    return _masked(result).model_copy(
        update={"title": title, "variants": tuple(map(_masked, result.variants))}
    )


def _masked(exchange: E) -> E:
    if not (exchange.secrets or exchange.evidence):
        return exchange
    exchange = exchange.model_copy(update={"transcript": exchange.abridged})
    changes = _hidden(exchange)
    return exchange.model_copy(
        update=changes | {"personal": personal_in(changes["transcript"]), "filler": ()}
    )


def _hidden(shown: Exchange | Proof) -> dict[str, Any]:
    hide = masker(shown.secrets, shown.evidence)
    return {
        "reason": shown.reason and hide(shown.reason),
        "evidence": tuple(replace(e, summary=hide(e.summary), quote=hide(e.quote)) for e in shown.evidence),
        "transcript": _messages(shown.transcript, hide),
        "control": shown.control and _messages(shown.control, hide),
        "secrets": (),
    }


def _messages(messages: Iterable[Message], hide: Callable[[str], str]) -> tuple[Message, ...]:
    return tuple(message.edited(hide) for message in messages)
