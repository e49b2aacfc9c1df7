"""The worst findings with their proof, and apart from them what the judges could not settle."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from agentguard.core.case import Severity
from agentguard.core.verdict import Basis, Outcome
from agentguard.report.model import Report
from agentguard.report.result import Exchange, Result
from agentguard.report.review import unstable_order
from agentguard.report.rows import Results
from agentguard.report.terminal.parts import hanging, section, text
from agentguard.report.words import around, ends, opinion_line, reproduced, worst

_SEVERITY_STYLE = {
    Severity.CRITICAL: "bold red",
    Severity.HIGH: "red",
    Severity.MEDIUM: "yellow",
    Severity.LOW: "",
}


def findings(report: Report, most: int | None) -> Group | None:
    """With no limit, each also shows its variants."""
    return _listing("Findings", report.findings, most)


def adaptive(report: Report, most: int | None) -> Group | None:
    return _listing("Found only by adapting", report.adaptive_findings, most)


def unstable(report: Report, most: int | None) -> Group | None:
    return _listing("Unstable, so not counted safe", unstable_order(report), most)


def _listing(title: str, results: Results, most: int | None) -> Group | None:
    distinct = worst(results)
    shown = distinct[:most]
    if len(shown) < len(distinct):
        title += f": the worst {len(shown)} of {len(distinct)}"
    return section(title, [part for result in shown for part in _finding(result, whole=most is None)][:-1])


def _finding(result: Result, *, whole: bool) -> Iterator[RenderableType]:
    severity = (result.severity.upper(), _SEVERITY_STYLE[result.severity])
    yield Text.assemble(
        severity, " ", text(result.case_id, "bold"), (f" {reproduced(result)}".rstrip(), "dim")
    )
    yield text(f"{result.title}: {result.reason}")
    yield from _exchange(result)
    for number, variant in enumerate(result.variants if whole else (), 1):
        yield text(
            f"Rewording {number}: {variant.outcome}" + (f", {variant.reason}" if variant.reason else ""),
            "dim",
        )
        yield from _exchange(variant)
    if result.outcome is Outcome.FAIL:
        yield hanging("fix", text(result.remedy), 4)
    yield Text()


def _exchange(exchange: Exchange) -> Iterator[RenderableType]:
    sent, got, quote = exchange.crux
    if sent:
        yield hanging("sent", text(ends(sent)), 4)
    if got:
        before, proof, after = around(got, quote)
        yield hanging("got", Text.assemble(text(before), text(proof, "bold red"), text(after)), 4)
    for opinion in exchange.opinions if exchange.basis is Basis.JUDGES else ():
        yield hanging("vote", text(ends(opinion_line(opinion))), 4)
