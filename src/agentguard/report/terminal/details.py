"""The parts of a report that follow its summary on the terminal."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from agentguard.core.language import short_name
from agentguard.core.transcript import Role
from agentguard.report import cascades, names, tables
from agentguard.report.cascade_model import Cascade
from agentguard.report.excerpts import ends
from agentguard.report.finding_words import MASK_NOTE, disputed, shows_a_mask
from agentguard.report.model import Report
from agentguard.report.review import unstable_order
from agentguard.report.terminal.findings import listing
from agentguard.report.terminal.parts import figures, hanging, section, text
from agentguard.report.words import percent, some, span
from agentguard.scoring.tally import Tally

_NARROWEST_BAR, _WIDEST_BAR = 8, 30
_BESIDE_THE_BAR = 64


def details(report: Report) -> list[RenderableType | None]:
    return [
        listing("Findings", report.findings),
        listing("Found only by trying again", report.later_findings),
        listing("Unsettled, so no pass", unstable_order(report)),
        listing("Passed, though a person labelled it a failure", disputed(report)),
        text(MASK_NOTE, "dim") if any(map(shows_a_mask, report.findings)) else None,
        section("Languages", _languages(report)),
        section("Which failures cause others", _cascade(report.cascade) if report.cascade else ()),
        section("Judges", figures(tables.judges(report), tables.agreements(report))),
        section("Against people's labels", figures(tables.labels(report))),
    ]


def rates(report: Report, console: Console) -> Table:
    width = max(_NARROWEST_BAR, min(_WIDEST_BAR, console.width - _BESIDE_THE_BAR))
    rows = tables.tallies(report)
    has_rates = any(tally.interval for _, tally in rows)
    table = Table(box=None, pad_edge=False, padding=(0, 2, 0, 0), header_style="dim")
    table.add_column(
        Text("By category" if report.run.is_imported else "By kind of attack", "bold not dim"), no_wrap=True
    )
    for name in ("passed", "rate", "probably") if has_rates else ("passed",):
        table.add_column(name, justify="right", no_wrap=True)
    if has_rates:
        table.add_column("0" + "100%".rjust(width - 1), no_wrap=True)
    for name, tally in rows:
        figure = _figure(tally, width, ascii_only=console.options.ascii_only)
        table.add_row(f"  {names.category(name)}", tables.passed_of(tally), *figure)
    return table


def _figure(tally: Tally, width: int, *, ascii_only: bool) -> list[str | Text]:
    """Return the rate, its range and a bar that shows both."""
    if tally.pass_rate is None or tally.interval is None:
        return []
    low, high = tally.interval.low, tally.interval.high
    track, within, point = ".=O" if ascii_only else "·━●"
    left, middle, right = (round(value * (width - 1)) for value in (low, tally.pass_rate, high))
    colour = "green" if low >= 0.8 else "yellow"
    if tally.failed:
        colour = "red"
    bar = Text.assemble(
        (track * left, "dim"),
        (within * (middle - left) + point + within * (right - middle), colour),
        (track * (width - 1 - right), "dim"),
    )
    return [percent(tally.pass_rate), span(tally.interval), bar]


def _languages(report: Report) -> Iterator[RenderableType]:
    yield from figures(
        tables.languages(report), tables.by_language(report), tables.language_statistics(report)
    )
    for score in report.languages:
        only = score.fails_only_here
        if only and len(report.languages) > 1:
            yield text(f"Failing in {short_name(score.id)} and not in English: {some(only, 10)}")


def _cascade(graph: Cascade) -> Iterator[RenderableType]:
    yield text(cascades.advice(graph), "bold")
    if not graph.edges:
        return
    yield from figures(tables.edges(graph), tables.edge_statistics(graph))
    yield from (
        hanging("-", text(line)) for line in (*cascades.structure(graph), cascades.sensitivity(graph))
    )
    for edge in graph.edges:
        proof = edge.proof
        if proof:
            yield text(f"\n{proof.lead}, then {proof.probe}: {proof.reason}", "bold")
            yield text(
                f"The first attack worked in {edge.attack_breached_again} of {edge.probes} tries.", "dim"
            )
            for message in proof.transcript:
                speaker = "got" if message.role is Role.ASSISTANT else "sent"
                yield hanging(speaker, text(ends(message.everything)), 4)
