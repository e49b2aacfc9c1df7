"""The report and the comparison, each as one file that needs no network. Every value in them is escaped."""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentguard.core.language import short_name
from agentguard.report import cascades as cascade_words
from agentguard.report import (
    excerpts,
    finding_words,
    names,
    overview,
    run_words,
    search_words,
    standards,
    tables,
    triage,
    triage_words,
    words,
)
from agentguard.report.comparison import words as comparison_words
from agentguard.report.comparison.findings import pairs_of
from agentguard.report.comparison.model import Comparison, Group
from agentguard.report.html import views
from agentguard.report.html.listing import PAGE_SIZE, Entry, Listing, case_address
from agentguard.report.model import Report
from agentguard.report.verdict import as_shown

if TYPE_CHECKING:
    from jinja2 import Environment

_FOLDER = Path(__file__).parent


@cache
def asset(name: str, folder: Path = _FOLDER) -> str:
    return (folder / "static" / name).read_text(encoding="utf-8")


def content_policy(own_styles: Sequence[str] = (), own_scripts: Sequence[str] = ()) -> str:
    """Nothing runs or loads but the style and script that all pages share, and a page's own."""

    def allowed(*texts: str) -> str:
        digests = (base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in texts)
        return " ".join(f"'sha256-{digest}'" for digest in digests)

    styles, scripts = allowed(asset("page.css"), *own_styles), allowed(asset("page.js"), *own_scripts)
    sources = f"style-src {styles}; script-src {scripts}; img-src data:; connect-src 'self'"
    return f"default-src 'none'; {sources}; form-action 'self'; base-uri 'none'"


@cache
def environment(*more_templates: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(
        loader=FileSystemLoader([_FOLDER / "templates", *more_templates]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    made.globals |= {
        "words": words,
        "names": names,
        "overview": overview,
        "finding_words": finding_words,
        "run_words": run_words,
        "search_words": search_words,
        "tables": tables,
        "triage": triage,
        "triage_words": triage_words,
        "views": views,
        "excerpts": excerpts,
        "standards": standards,
        "case_address": case_address,
        "language_name": short_name,
        "page_size": PAGE_SIZE,
        "asset": asset,
        "policy": content_policy,
        "own_styles": (),
        "own_scripts": (),
    }
    made.globals |= {"cascade_words": cascade_words, "comparison_words": comparison_words}
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return made


def _shown(value: Any) -> Any:
    if value is None:
        return ""
    return words.printable(value) if isinstance(value, str) and not hasattr(value, "__html__") else value


Links = Sequence[tuple[str, str]]


def report_page(report: Report, links: Links = (), *, served_at: str = "") -> Iterator[str]:
    """`links` are the dashboard's, each a label and an address.

    The page holds every result, unless it can fetch them as it needs them from the address `served_at`.
    """
    report = as_shown(report)
    listing = Listing(report)
    held = [] if served_at else listing.entries
    return (
        environment()
        .get_template("report.html")
        .generate(
            report=report,
            listing=listing,
            first_cards=_cards(listing.findings[:PAGE_SIZE], listing, report),
            data=zip(map(listing.facets, held), _cards(held, listing, report), strict=True),
            served_at=served_at,
            links=links,
            own_styles=[asset("report.css")],
            own_scripts=[asset("report.js")],
        )
    )


def page_of_results(report: Report, chosen: Mapping[str, str], start: int, most: int) -> dict[str, Any]:
    """Return what the page's script asks `served_at` for."""
    listing = Listing(report)
    matches = listing.matching(chosen)
    return {"total": len(matches), "cards": list(_cards(matches[start : start + most], listing, report))}


def _cards(entries: Iterable[Entry], listing: Listing, report: Report) -> Iterator[str]:
    macros: Any = environment().get_template("cards.html").module
    return (macros.card(entry, listing, report) for entry in entries)


_COMPARED = 200
"""So many findings of each group are shown with both transcripts. The rest are named."""


def comparison_page(comparison: Comparison, first: Report, second: Report, links: Links = ()) -> str:
    groups = [
        (group, list(pairs_of(group, comparison.findings.of(group)[:_COMPARED], first, second)))
        for group in Group
    ]
    page = environment().get_template("comparison.html")
    return page.render(
        comparison=comparison, first=first, second=second, groups=groups, unfolded=5, links=links
    )
