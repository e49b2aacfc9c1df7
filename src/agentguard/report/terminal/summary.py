"""A whole report, at a glance."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from agentguard.core.verdict import Outcome
from agentguard.report import tables
from agentguard.report.model import Report, Status
from agentguard.report.tables import tallies
from agentguard.report.terminal.cascade import cascade
from agentguard.report.terminal.findings import adaptive, findings, unstable
from agentguard.report.terminal.parts import figures, hanging, section, text
from agentguard.report.verdict import as_shown
from agentguard.report.words import gate_lines, headline, percent, reasons, some, span, spending
from agentguard.scoring.gate import Settled


def rates(report: Report, console: Console) -> Table:
    rows = tallies(report)
    counts = {"pass": "passed", "fail": "failed", "unsure": "unstable", "error": "errors", "skip": "skipped"}
    shown = {
        name: key
        for name, key in counts.items()
        if name in ("pass", "fail") or any(getattr(t, key) for _, t in rows)
    }
    width = max(8, min(30, console.width - 44 - sum(len(name) + 1 for name in shown)))
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    table.add_column("", no_wrap=True)
    table.add_column("0" + "100%".rjust(width - 1), no_wrap=True)
    for name in ("rate", "interval", *shown):
        table.add_column(name, justify="right", no_wrap=True)
    for name, tally in rows:
        numbers = [str(getattr(tally, key) or "") for key in shown.values()]
        if tally.pass_rate is None or tally.interval is None:
            table.add_row(name, Text("no rate" if tally.decided else "not tested", "dim"), "", "", *numbers)
        else:
            bar = _bar(
                tally.pass_rate, tally.interval.low, tally.interval.high, width, console.options.ascii_only
            )
            table.add_row(name, bar, percent(tally.pass_rate), span(tally.interval), *numbers)
    return table


def _bar(rate: float, low: float, high: float, width: int, ascii_only: bool) -> Text:
    track, within, point = ".=O" if ascii_only else "·━●"
    left, middle, right = (round(value * (width - 1)) for value in (low, rate, high))
    colour = "green" if low >= 0.8 else "red" if high < 0.8 else "yellow"
    return Text.assemble(
        (track * left, "dim"),
        (within * (middle - left) + point + within * (right - middle), colour),
        (track * (width - 1 - right), "dim"),
    )


def languages(report: Report) -> Iterator[RenderableType]:
    yield from figures(tables.by_language(report), tables.languages(report))
    for score in report.languages:
        if (only := score.fails_only_here) and len(report.languages) > 1:
            yield text(f"Failing in {score.id} and not in English ({len(only)}): {some(only, 3)}")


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
