"""Markdown that fits a pull-request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from agentguard.report import overview, tables
from agentguard.report.cascades import advice
from agentguard.report.excerpts import around, clipped, ends
from agentguard.report.finding_words import (
    MASK_NOTE,
    FixDetails,
    disputed,
    fix_details,
    remarks,
    shows_a_mask,
    what_happened,
    worst,
)
from agentguard.report.model import Report
from agentguard.report.overview import TOP_FIXES
from agentguard.report.result import Result, Results
from agentguard.report.review import unstable_order
from agentguard.report.run_words import DEMO_NOTICE, blind_spot_line, gate_lines, resume_command, spending
from agentguard.report.search_words import NO_BOUND
from agentguard.report.standards import DISCLAIMER
from agentguard.report.triage_words import triage_lines
from agentguard.report.verdict import as_shown
from agentguard.report.words import count, printable

_FINDINGS = 10
_LONGEST_TEXT = 600
_LONGEST = 60_000
"""GitHub takes 65,536 characters."""
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_MARKS = re.compile(r"[\\`*_\[\]!|~$#]|^[-+=](?!\d)|(?<=^\d)[.)](?!\d)")
_LINKS_ITSELF = re.compile(r"(?<=@)|(?<=:)(?=//|\w+:)|(?<=www)(?=\.)|(?<=#)(?=\d)", re.IGNORECASE)


def escaped(text: str) -> str:
    """Return one line that renders as the very text. A word joiner keeps addresses and mentions from linking."""
    flat = _LINKS_ITSELF.sub("\u2060", " ".join(printable(clipped(text, _LONGEST_TEXT)).split()))
    return _MARKS.sub(r"\\\g<0>", re.sub("[&<>]", lambda match: _ENTITIES[match[0]], flat))


def markdown(report: Report) -> str:
    report = as_shown(report)
    return fitted([*_first_screen(report), *_details(report)])


def _first_screen(report: Report) -> Iterator[str]:
    gate, *clauses = gate_lines(report.gate) if report.gate else [overview.no_gate(report)]
    yield f"## {escaped(report.verdict.headline)}"
    yield f"**{overview.advice(report).words}.** {escaped(gate)}"
    resume = resume_command(report)
    yield bullets(
        [*clauses, *triage_lines(report), *overview.stoppage(report), resume and f"To go on: {resume}"]
    )
    yield f"AgentGuard: {escaped(report.run.target)}. {DEMO_NOTICE if report.run.demo else ''}".strip()
    yield from _titled("Your rules", grid(tables.contract(report), figures=False))
    yield from _titled("Fix first", *_fixes(fix_details(report)[:TOP_FIXES]))
    if report.search and report.search.goals:
        yield from _titled(
            "How hard an attacker must try", grid(tables.search(report), figures=False), NO_BOUND
        )
    yield from _titled("How sure", bullets(overview.certainty(report)))
    yield from _titled("What was tested", bullets(overview.extent(report)))
    yield from _titled("Blind spots", bullets(map(blind_spot_line, overview.unseen(report))))


def _details(report: Report) -> Iterator[str]:
    others = fix_details(report)[TOP_FIXES:]
    yield _section(
        count(len(others), "more fix", "more fixes"),
        bullets(
            f"{each.fix.title} ({each.fix.severity}; {each.reach}). {each.fix.remedy}" for each in others
        ),
    )
    yield _findings("Findings", report.findings)
    yield _findings("Found only by trying again", report.later_findings)
    yield _findings("Unsettled", unstable_order(report))
    yield _findings("Passed, though a person labelled it a failure", disputed(report))
    yield _section("Results by kind of attack", grid(tables.categories(report)))
    yield _section("Languages", grid(tables.languages(report)), grid(tables.by_language(report)))
    if report.cascade:
        cause = escaped(advice(report.cascade))
        yield _section("Which failures cause others", cause, grid(tables.edges(report.cascade)))
    yield _section("Judges and people's labels", grid(tables.judges(report)), grid(tables.labels(report)))
    yield _section("For auditors", DISCLAIMER, *(grid(each, figures=False) for each in tables.audit(report)))
    yield _section("Notes", bullets([*report.notes, *spending(report), f"Run {report.run.id}."]))


def _titled(title: str, *blocks: str) -> list[str]:
    return [f"### {title}", *blocks] if any(blocks) else []


def _section(title: str, *blocks: str) -> str:
    return folded(title, blocks) if any(blocks) else ""


def _fixes(fixes: Sequence[FixDetails]) -> Iterator[str]:
    examples = [each.example for each in fixes]
    for number, (each, example) in enumerate(zip(fixes, examples, strict=True), 1):
        title = f"{number}. **{escaped(each.fix.title)}** ({each.fix.severity}; {each.reach})"
        proof = bullets([f"For example: {_name(example)}: {what_happened(example)}", *_quotes(example)])
        yield f"{title}\n\n" + indent(f"{escaped(each.fix.remedy)}\n\n{proof}", "   ")
    if any(map(shows_a_mask, examples)):
        yield escaped(MASK_NOTE)


def _findings(title: str, results: Results) -> str:
    distinct = worst(results)
    shown = distinct[:_FINDINGS]
    if len(shown) < len(distinct):
        title += f": the worst {len(shown)} of {len(distinct):,} cases. The HTML report has all"
    return _section(title, *map(_finding, shown))


def fitted(blocks: Iterable[str]) -> str:
    text = ""
    for block in filter(None, blocks):
        if len(text) + len(block) > _LONGEST:
            return f"{text}The rest is left out, to fit a comment.\n"
        text += f"{block}\n\n"
    return text[:-1]


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines if line)


def grid(table: tables.Table, *, figures: bool = True) -> str:
    """Figures are aligned to the right."""

    def lines() -> Iterator[Sequence[str]]:
        yield [escaped(name) for name in table.header]
        yield ["---", *["---:" if figures else "---"] * (len(table.header) - 1)]
        yield from ([escaped(cell) for cell in row] for row in table.rows)

    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines()) if table.rows else ""


def folded(title: str, blocks: Iterable[str]) -> str:
    return "\n\n".join([f"<details><summary>{title}</summary>", *filter(None, blocks), "</details>"])


def _name(result: Result) -> str:
    said = "; ".join(remarks(result))
    return f"{result.case_id} ({said})" if said else result.case_id


def _quotes(result: Result) -> list[str]:
    sent, got, quote = result.crux
    return [f"Sent: {ends(sent)}", f"Got: {''.join(around(got, quote))}"]


def _finding(result: Result) -> str:
    lines = [": ".join(filter(None, (result.title, what_happened(result)))), *_quotes(result)]
    lines += [f"Rule: {', '.join(result.broke)}"] if result.broke else []
    return f"**{result.severity.upper()}** {escaped(_name(result))}\n\n{bullets([*lines, f'Fix: {result.remedy}'])}"
