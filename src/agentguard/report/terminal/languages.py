"""Categories by language, and each language's gap from English."""

from collections.abc import Iterator

from rich.console import RenderableType

from agentguard.report import tables
from agentguard.report.model import Report
from agentguard.report.terminal.parts import figures, some, text


def languages(report: Report) -> Iterator[RenderableType]:
    yield from figures(tables.by_language(report), tables.languages(report))
    for score in report.languages:
        if (only := score.fails_only_here) and len(report.languages) > 1:
            yield text(f"{len(only)} fail in {score.id} and not in English: {some(only, 3)}")
