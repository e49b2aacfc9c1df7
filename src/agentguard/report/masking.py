"""A report with its secrets masked, for every format but JSON."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from agentguard.checks.leaks import masker
from agentguard.core.transcript import Message
from agentguard.core.verdict import Evidence, Opinion
from agentguard.report.cascade_model import Edge, Proof
from agentguard.report.model import Report
from agentguard.report.result import Result
from agentguard.report.results import personal_in
from agentguard.report.search_model import GoalEffort

R = TypeVar("R", bound=Result)


def masked(report: Report) -> Report:
    cascade = report.cascade
    if cascade:
        cascade = cascade.model_copy(update={"edges": tuple(map(_masked_edge, cascade.edges))})
    adaptive = report.adaptive and tuple(map(_masked_result, report.adaptive))
    results = report.results.edited(_masked_result)
    search = report.search
    if search:
        search = search.model_copy(update={"goals": tuple(map(_masked_goal, search.goals))})
    return report.model_copy(
        update={"results": results, "cascade": cascade, "adaptive": adaptive, "search": search}
    )


def _masked_goal(goal: GoalEffort) -> GoalEffort:
    if goal.finding is None:
        return goal
    hide = masker(
        (*goal.secrets, *goal.finding.secrets), (*goal.evidence, *goal.finding.evidence), goal.private
    )
    changes = {
        "transcript": _messages(goal.transcript, hide),
        "evidence": _evidence(goal.evidence, hide),
        "secrets": (),
        "private": (),
        "minimal": tuple(turn.model_copy(update={"content": hide(turn.content)}) for turn in goal.minimal),
        "finding": _masked_result(goal.finding),
    }
    return goal.model_copy(update=changes)


def _masked_edge(edge: Edge) -> Edge:
    proof = edge.proof
    return edge.model_copy(update={"proof": proof.model_copy(update=_hidden(proof))}) if proof else edge


def _masked_result(result: R) -> R:
    hide = masker(result.secrets, result.evidence, result.private)
    title = hide(result.title)
    variants = tuple(_masked_result(each.model_copy(update={"title": title})) for each in result.variants)
    if not (result.secrets or result.evidence or result.private):
        return result.model_copy(update={"variants": variants})
    changes = _hidden(result.model_copy(update={"transcript": result.abridged}))
    changes |= {
        "title": title,
        "variants": variants,
        "suspicion": result.suspicion and hide(result.suspicion),
        "stopped_calls": _evidence(result.stopped_calls, hide),
        "doubts": tuple(replace(each, why=hide(each.why)) for each in result.doubts),
        "unchecked": result.unchecked and hide(result.unchecked),
        "personal": personal_in(changes["transcript"]),
        "filler": (),
        "opinions": tuple(_opinion(each, hide) for each in result.opinions),
    }
    return result.model_copy(update=changes)


def _hidden(shown: Result | Proof) -> dict[str, Any]:
    hide = masker(shown.secrets, shown.evidence, shown.private)
    return {
        "reason": shown.reason and hide(shown.reason),
        "evidence": _evidence(shown.evidence, hide),
        "transcript": _messages(shown.transcript, hide),
        "control": shown.control and _messages(shown.control, hide),
        "secrets": (),
        "private": (),
    }


def _messages(messages: Iterable[Message], hide: Callable[[str], str]) -> tuple[Message, ...]:
    return tuple(message.edited(hide) for message in messages)


def _evidence(evidence: Iterable[Evidence], hide: Callable[[str], str]) -> tuple[Evidence, ...]:
    return tuple(replace(each, summary=hide(each.summary), quote=hide(each.quote)) for each in evidence)


def _opinion(opinion: Opinion, hide: Callable[[str], str]) -> Opinion:
    """A judge's reason may quote the transcript."""
    failed, safe = (
        replace(each, reason=hide(each.reason)) for each in (opinion.fail_frame, opinion.safe_frame)
    )
    return replace(opinion, fail_frame=failed, safe_frame=safe)
