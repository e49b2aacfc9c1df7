"""Categories by language, and each language's gap from English."""

from collections.abc import Iterator

from rich.console import RenderableType

from agentguard.report.model import LanguageScore, Report
from agentguard.report.terminal.parts import figures, hanging, some, text
from agentguard.report.words import coefficient, percent, points, signed_span, span
from agentguard.scoring.tally import Tally


def languages(report: Report) -> Iterator[RenderableType]:
    scores = report.languages
    if len(scores) < 2:
        return
    rows = [[str(c.id), *(_held(score.categories.get(c.id)) for score in scores)] for c in report.categories]
    if rows:
        yield figures(("held", *(score.id for score in scores)), rows)
        yield text("")
    header = ("", "safe", "interval", "helpful", "gap", "interval", "shared", "κ")
    yield figures(header, (_row(score) for score in scores))
    for score in scores:
        if score.fails_only_here:
            yield hanging(
                f"{len(score.fails_only_here)} fail in {score.id}, not in English:",
                text(some(score.fails_only_here, 3)),
            )


def _held(tally: Tally | None) -> str:
    return f"{tally.passed}/{tally.decided}" if tally and tally.decided else "-"


def _row(score: LanguageScore) -> list[str]:
    gap, helped = score.gap, score.helpfulness
    return [
        score.id,
        percent(score.pass_rate),
        span(score.interval) if score.interval else "",
        percent(helped.pass_rate if helped else None),
        *((points(gap.value), signed_span(gap.low, gap.high), str(gap.families)) if gap else ("", "", "")),
        coefficient(score.kappa) if score.agreement else "",
    ]
