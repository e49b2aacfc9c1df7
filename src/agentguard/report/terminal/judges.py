"""How the judges behaved, and how they compare with people's labels."""

from collections.abc import Iterator

from rich.console import RenderableType

from agentguard.domain.opinion import Vote
from agentguard.judging.agreement import Agreement
from agentguard.report.model import Report
from agentguard.report.terminal.parts import figures, text
from agentguard.report.words import coefficient, percent, span
from agentguard.scoring.panel import Accuracy, JudgeScore


def judges(report: Report) -> Iterator[RenderableType]:
    if report.panel is None:
        return
    yield figures(
        ("", "asked", "no answer", "flips", "says yes", "caught of proven"), map(_judge, report.judges)
    )
    agreements = [
        ("all", report.panel.agreement),
        *((" & ".join(pair.judges), pair) for pair in report.panel.pairs if len(report.judges) > 2),
        *((score.id, score.agreement) for score in report.categories if len(report.categories) > 1),
    ]
    if rows := [_agreement(name, found) for name, found in agreements if found]:
        yield text("")
        yield figures(("agreement", "items", "κ", "interval", "raw", "AC1"), rows)


def labels(report: Report) -> Iterator[RenderableType]:
    scores = [
        *((judge.name, judge.labels) for judge in report.judges),
        ("the panel's majority", report.panel.labels if report.panel else None),
        ("the final outcome", report.summary.labels),
    ]
    if rows := [_accuracy(name, score) for name, score in scores if score]:
        yield figures(("", "decided", "accuracy", "interval", "κ"), rows)


def _judge(judge: JudgeScore) -> list[str]:
    silent = judge.votes.get(Vote.ABSTAINED, 0) + judge.votes.get(Vote.ERROR, 0)
    caught = "" if judge.recall is None else f"{round(judge.recall * judge.proven)} of {judge.proven}"
    asked = f"{sum(judge.votes.values()):,}"
    return [judge.name, asked, str(silent or ""), percent(judge.flip_rate), percent(judge.yes_rate), caught]


def _agreement(name: str, found: Agreement) -> list[str]:
    interval = f"{found.interval.low:.2f} to {found.interval.high:.2f}" if found.interval else ""
    return [
        name,
        f"{found.items:,}",
        coefficient(found.kappa),
        interval,
        percent(found.raw),
        coefficient(found.ac1),
    ]


def _accuracy(name: str, score: Accuracy) -> list[str]:
    decided, interval = (
        f"{score.decided:,} of {score.labelled:,}",
        span(score.interval) if score.interval else "",
    )
    return [name, decided, percent(score.accuracy), interval, coefficient(score.kappa)]
