"""Two runs side by side."""

from collections.abc import Iterator

from rich.console import Console, Group, RenderableType

from agentguard.report import tables
from agentguard.report.comparison import model
from agentguard.report.comparison import words as said
from agentguard.report.excerpts import ends
from agentguard.report.terminal.parts import figures, hanging, section, text
from agentguard.report.words import some

_EXAMPLES = 2
_NAMED = 3
_STYLES = {"bad": "bold red", "good": "bold green", "warn": "bold yellow", "plain": "bold"}


def print_comparison(comparison: model.Comparison, console: Console) -> None:
    console.print(text(comparison.verdict.headline, _STYLES[said.tone(comparison)]))
    console.print(text(said.runs_compared(comparison), "dim"))
    sentences = [(note, "yellow") for note in comparison.notes]
    sentences += [(line, "") for line in said.summary(comparison)]
    for part in (
        Group(*(hanging("-", text(line, style)) for line, style in sentences)),
        Group(*figures(tables.rule_changes(comparison))) if comparison.rules else None,
        Group(*figures(tables.changes(comparison)), text(said.basis(comparison), "dim")),
        *(section(said.GROUPS[group], _findings(comparison, group)) for group in model.Group),
        section("How hard an attacker must try", map(text, said.effort_changes(comparison))),
        section("Breaches that lead to others", map(text, said.cascade_changes(comparison))),
        text("For every transcript, and the statistics, add --out changes.html.", "dim"),
    ):
        if part:
            console.print()
            console.print(part)


def _findings(comparison: model.Comparison, group: model.Group) -> Iterator[RenderableType]:
    examples = [example for example in comparison.examples if example.group is group][:_EXAMPLES]
    for example in examples:
        yield text(f"{example.severity.upper()} {example.case_id}: {ends(example.title)}")
        yield from (hanging(f"  {label}", text(words), 8) for label, words in said.example_lines(example))
    rest = comparison.findings.of(group)[len(examples) :]
    if rest:
        yield text(f"{'Also ' if examples else ''}{some(rest, _NAMED)}", "dim")
