"""Findings on the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from agentguard.core.case import Severity
from agentguard.core.transcript import Role
from agentguard.core.verdict import Basis, Outcome
from agentguard.report import names
from agentguard.report.excerpts import around, ends, opinion_line
from agentguard.report.finding_words import remarks, what_happened, worst
from agentguard.report.result import Result, Results
from agentguard.report.terminal.parts import hanging, section, text

SEVERITY_STYLES = {
    Severity.CRITICAL: "bold red",
    Severity.HIGH: "red",
    Severity.MEDIUM: "yellow",
    Severity.LOW: "",
}


def proof(result: Result) -> list[RenderableType]:
    """Name a finding, and quote the turn that shows it."""
    return [
        hanging("case", Text.assemble(_name(result), text(f": {what_happened(result)}")), 4),
        *_exchange(result),
    ]


def listing(title: str, results: Results) -> Group | None:
    return section(title, [part for result in worst(results) for part in _finding(result)][:-1])


def _name(result: Result, style: str = "") -> Text:
    said = "; ".join(remarks(result))
    return Text.assemble(text(result.case_id, style), text(f" ({said})" if said else "", "dim"))


def _finding(result: Result) -> Iterator[RenderableType]:
    yield Text.assemble(
        (result.severity.upper(), SEVERITY_STYLES[result.severity]), " ", _name(result, "bold")
    )
    yield text(": ".join(filter(None, (result.title, what_happened(result)))))
    yield from _exchange(result)
    for number, variant in enumerate(result.variants, 1):
        said = ", ".join(filter(None, (names.OUTCOMES[variant.outcome], what_happened(variant))))
        yield text(f"Rewording {number}: {said}", "dim")
        yield from _exchange(variant)
    if result.broke:
        yield hanging("rule", text(", ".join(result.broke)), 4)
    if result.outcome is Outcome.FAIL:
        yield hanging("fix", text(result.remedy), 4)
    yield Text()


def _exchange(result: Result) -> Iterator[RenderableType]:
    sent, got, quote = result.crux
    for message in result.dialogue:
        yield hanging("sent" if message.role is Role.USER else "got", text(ends(message.content)), 4)
        sent = ""
    if sent:
        yield hanging("sent", text(ends(sent)), 4)
    if got:
        before, found, after = around(got, quote)
        yield hanging("got", Text.assemble(text(before), text(found, "bold red"), text(after)), 4)
    for opinion in result.opinions if result.basis is Basis.JUDGES else ():
        yield hanging("vote", text(ends(opinion_line(opinion))), 4)
