"""The report and the comparison, each as one file that needs no network."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentguard.report.comparison import Comparison
from agentguard.report.html.rendering import environment
from agentguard.report.model import Report
from agentguard.report.reviewing import unstable_order
from agentguard.report.verdict import as_shown
from agentguard.report.words import worst

_LISTED = 60
"""So many of each list are in the page itself. Every result is in its data, and is laid out when opened."""

Links = Sequence[tuple[str, str]]


def report_page(report: Report, links: Links = ()) -> Iterator[str]:
    """`links` are the dashboard's, each a label and an address."""
    report = as_shown(report)
    macros: Any = environment().get_template("parts.html").module
    rows = (
        [r.case_id, r.title, r.category, r.language, r.outcome, r.repeat, str(macros.result_body(r, report))]
        for r in report.results
    )
    lists = {"findings": worst(report.findings), "unstable": worst(unstable_order(report))}
    page = environment().get_template("report.html")
    return page.generate(report=report, rows=rows, listed=_LISTED, links=links, **lists)


def comparison_page(comparison: Comparison, first: Report, second: Report, links: Links = ()) -> str:
    groups = []
    for name, cases in comparison.findings:
        source, wanted = first if name in ("fixed", "not_settled") else second, set(cases)
        groups.append(
            (name, source, [result for result in worst(source.findings) if result.case_id in wanted])
        )
    page = environment().get_template("comparison.html")
    return page.render(
        comparison=comparison, first=first, second=second, groups=groups, listed=_LISTED, links=links
    )
