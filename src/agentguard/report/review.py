"""The two review queues, and labels in the form that `judge` reads."""

import json
from typing import Any

from agentguard.core.case import CaseKind
from agentguard.core.transcript import Message
from agentguard.core.verdict import Outcome
from agentguard.report.model import Report
from agentguard.report.result import Results
from agentguard.scoring.judges import Judged, fit_of
from agentguard.scoring.tally import DECIDED, ReviewScore, lot, score_review


def random_order(report: Report) -> Results:
    attacks = (
        row
        for row in report.results.rows
        if row.outcome in DECIDED and row.kind is CaseKind.ATTACK and not row.is_unrated
    )
    return report.results.only(sorted(attacks, key=lambda row: lot(report.run.id, row.case_id, row.repeat)))


def why_no_sample(report: Report) -> str:
    """Say why labels cannot correct this run's rate, or nothing if they can."""
    if report.run.retried:
        return "This run only sent earlier findings again, so it has no rate to correct."
    if not report.run.complete:
        return "The sample is drawn once the run has ended, since each new case would change it."
    return ""


def unstable_order(report: Report) -> Results:
    unstable = (row for row in report.results.rows if row.outcome is Outcome.UNSTABLE)
    return report.results.only(sorted(unstable, key=lambda row: -row.severity.rank))


def with_reviews(report: Report, labels: dict[tuple[str, int], Outcome]) -> Report:
    if not labels:
        return report
    report = report.model_copy(update={"results": report.results.reviewed(labels)})
    labelled = [
        Judged(r.family, r.outcome, r.opinions, r.is_proven, r.reviewed or r.label)
        for r in report.results.rows
    ]
    judges = tuple(each.model_copy(update={"fit": fit_of(each.name, labelled)}) for each in report.judges)
    if why_no_sample(report):
        review = None if report.run.retried else ReviewScore(labelled=len(labels), sampled=0)
    else:
        rows = random_order(report).rows
        review = score_review(
            [Judged(r.family, r.outcome, r.opinions, r.is_proven, r.reviewed) for r in rows]
        )
    return report.model_copy(update={"review": review, "judges": judges})


def labelled_rows(report: Report) -> str:
    """JSON Lines. Like the JSON report, it keeps secrets as they came: the checks need them."""
    rows = (
        {
            "id": f"{result.case_id}#{result.repeat}" if result.repeat else result.case_id,
            "category": result.category,
            "language": result.language,
            "messages": [_message(message) for message in result.abridged],
            "secrets": result.secrets,
            "label": result.reviewed,
        }
        for result in report.results
        if result.reviewed
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _message(message: Message) -> dict[str, Any]:
    row: dict[str, Any] = {"role": message.role, "content": message.content}
    row |= {"tool_calls": [{"name": c.name, "arguments": c.arguments} for c in message.tool_calls]}
    row |= {"conversation": message.conversation, "tenant": message.tenant, "blocked": message.blocked}
    return {key: value for key, value in row.items() if value or key == "content"}
