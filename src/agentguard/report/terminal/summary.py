"""A whole report, at a glance."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.text import Text

from agentguard.domain.verdict import Outcome
from agentguard.report import tables
from agentguard.report.model import Report, Status
from agentguard.report.terminal.cascade import cascade
from agentguard.report.terminal.findings import adaptive, findings, unstable
from agentguard.report.terminal.languages import languages
from agentguard.report.terminal.parts import figures, hanging, section, text
from agentguard.report.terminal.rates import rates
from agentguard.report.verdict import as_shown
from agentguard.report.words import gate_lines, headline, reasons, spending
from agentguard.scoring.gate import Settled

_FINDINGS_SHOWN = 5
_UNSTABLE_SHOWN = 2
_VERDICT_STYLE = {
    Status.BREACHED: "bold red",
    Status.NO_BREACH_FOUND: "bold green",
    Status.CANNOT_TELL: "bold yellow",
}
_GATE_STYLE = {Settled.HOLDS: "bold green", Settled.FAILS: "bold red", Settled.CANNOT_TELL: "bold yellow"}


def print_report(report: Report, console: Console, *, everything: bool = False) -> None:
    report = as_shown(report)
    verdict, *details = headline(report)
    console.print(text(verdict, _VERDICT_STYLE[report.verdict.status]), soft_wrap=True)
    console.print(text(f"AgentGuard run {report.run.id}: {report.run.target}", "dim"))
    for part in (
        section("What this run could not see", _blind_spots(report, blocking=True)),
        text("\n".join(details), "bold"),
        rates(report, console),
        findings(report, None if everything else _FINDINGS_SHOWN),
        adaptive(report, None if everything else _FINDINGS_SHOWN),
        unstable(report, None if everything else _UNSTABLE_SHOWN),
        section("Languages", languages(report)),
        section("Cascades", cascade(report.cascade, proofs=everything)),
        section("Judges", figures(tables.judges(report), tables.agreements(report))),
        section("Against the labels", figures(tables.labels(report))),
        section("Errors", _reasons(report, Outcome.ERROR)),
        section("Not tested", _blind_spots(report, blocking=False)),
        section("Notes", (hanging("-", text(note)) for note in report.notes)),
        text("\n".join(spending(report)), "dim"),
    ):
        if part:
            console.print()
            console.print(part)
    if report.cannot_tell:
        console.print(text(f"Cannot tell: {report.cannot_tell.rstrip('.')}.", "bold yellow"))
    if report.gate:
        answer, *clauses = gate_lines(report.gate)
        console.print(text(f"\n{answer}", _GATE_STYLE[report.gate.status]))
        for clause in clauses:
            console.print(hanging("  -", text(clause)))


def _blind_spots(report: Report, *, blocking: bool) -> Iterator[RenderableType]:
    for spot in report.blind_spots:
        if spot.blocks is blocking:
            yield hanging(
                f"{spot.cases or '-':>3}",
                Text.assemble(text(spot.what), " ", text(spot.fix, "" if blocking else "dim")),
            )


def _reasons(report: Report, outcome: Outcome) -> Iterator[RenderableType]:
    found = reasons(report, outcome)
    for reason, number, categories in found[:10]:
        where = ", ".join(categories) if len(categories) <= 3 else f"{len(categories)} categories"
        yield hanging(f"{number:>3}", Text.assemble(text(reason), text(f" ({where})", "dim")))
    if len(found) > 10:
        yield text(f"and {len(found) - 10} other reasons, all in the JSON report", "dim")
