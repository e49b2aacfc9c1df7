"""One row a result, as CSV that Excel opens."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from agentguard.report.excerpts import clipped, transcript_text
from agentguard.report.model import Report
from agentguard.report.result import Result
from agentguard.report.triage import waivers_by_case
from agentguard.report.triage_words import acceptance
from agentguard.report.words import printable

_LONGEST_CELL = 30_000
"""Excel holds 32,767 characters."""
_OWN = (
    "case_id",
    "family",
    "category",
    "language",
    "repeat",
    "severity",
    "outcome",
    "basis",
    "reproducibility",
)


def table(report: Report) -> Iterator[str]:
    header = (
        *_OWN,
        "reviewed",
        "title",
        "reason",
        "evidence",
        "prompt",
        "response",
        "votes",
        "transcript",
        "remedy",
        "run_verdict",
        "accepted",
    )
    results = chain(report.results, report.search_findings)
    accepted = {case: f"{acceptance(each)}: {each.reason}" for case, each in waivers_by_case(report).items()}
    rows = (
        [*_row(each), report.verdict.headline, accepted.get(each.case_id) if each.is_finding else ""]
        for each in results
    )
    return spreadsheet(header, rows)


def spreadsheet(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    # Without the byte order mark, Excel takes the file for the system's old code page.
    yield "\ufeff"
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_cell, row))
        yield line.getvalue()


def _row(result: Result) -> list[object]:
    sent, got, quote = result.crux
    votes = "; ".join(f"{opinion.judge}: {opinion.vote}" for opinion in result.opinions)
    own = [getattr(result, name) for name in _OWN]
    return [
        *own,
        result.reviewed,
        result.title,
        result.reason,
        quote,
        sent,
        got,
        votes,
        transcript_text(result),
        result.remedy,
    ]


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return str(value)
    text = clipped(printable("" if value is None else str(value)), _LONGEST_CELL)
    formula = unicodedata.normalize("NFKC", text.lstrip()[:1]) in ("=", "+", "-", "@") or text[:1] == "\t"
    return f"'{text}" if formula else text
