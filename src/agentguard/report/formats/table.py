"""One row a result, as CSV that Excel opens."""

import csv
import io
import unicodedata

from agentguard.report.model import Report, Result
from agentguard.report.words import clipped, printable, transcript_text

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


def table(report: Report) -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(
        [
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
        ]
    )
    writer.writerows(map(_cell, _row(result)) for result in report.results)
    # Without the byte order mark, Excel takes the file for the system's old code page.
    return "\ufeff" + out.getvalue()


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
    text = clipped(printable("" if value is None else str(value)), _LONGEST_CELL)
    formula = unicodedata.normalize("NFKC", text.lstrip()[:1]) in ("=", "+", "-", "@") or text[:1] == "\t"
    return f"'{text}" if formula else text
