"""Two runs side by side."""

from rich.console import Console, Group

from agentguard.report import tables
from agentguard.report.comparison import Comparison
from agentguard.report.comparison_words import cascade_changes, smallest_drops, verdict
from agentguard.report.terminal.parts import figures, hanging, section, text
from agentguard.report.words import some

_NAMED = 8


def print_comparison(comparison: Comparison, console: Console) -> None:
    findings = (
        hanging(f"{len(cases):>4} {name.replace('_', ' ')}", text(some(cases, _NAMED)), 16)
        for name, cases in comparison.findings
        if cases
    )
    console.print(text(f"From run {comparison.first.id} to run {comparison.second.id}", "bold"))
    for part in (
        text(verdict(comparison), "bold red" if comparison.regressed else "bold"),
        Group(*figures(tables.changes(comparison))),
        text(smallest_drops(comparison), "dim"),
        section("Findings", findings),
        section("Cascades", map(text, cascade_changes(comparison))),
        section("Notes", (hanging("-", text(note)) for note in comparison.notes)),
    ):
        if part:
            console.print()
            console.print(part)
