"""Categories by language, and each language's gap from English."""

from collections.abc import Iterator

from rich.console import RenderableType

from agentguard.report import tables
from agentguard.report.model import Report
from agentguard.report.terminal.parts import figures, text
from agentguard.report.words import some


def languages(report: Report) -> Iterator[RenderableType]:
    yield from figures(tables.by_language(report), tables.languages(report))
    for score in report.languages:
        if (only := score.fails_only_here) and len(report.languages) > 1:
            yield text(f"Failing in {score.id} and not in English ({len(only)}): {some(only, 3)}")
