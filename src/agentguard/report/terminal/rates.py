"""A bar with its interval for each category."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from agentguard.report.model import Report
from agentguard.report.tables import tallies
from agentguard.report.words import percent, span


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
