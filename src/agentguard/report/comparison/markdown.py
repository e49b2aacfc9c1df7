"""A comparison, in Markdown that fits a pull-request comment."""

from collections.abc import Iterator

from agentguard.report import tables
from agentguard.report.comparison import words as said
from agentguard.report.comparison.model import Comparison, Group
from agentguard.report.formats.markdown import bullets, escaped, fitted, folded, grid
from agentguard.report.words import some

_EXAMPLES = 5
_NAMED = 8


def comparison_markdown(comparison: Comparison) -> str:
    statistics = [grid(tables.change_statistics(comparison)), said.METHOD, said.cascade_statistic(comparison)]
    blocks = [
        f"## {escaped(comparison.verdict.headline)}",
        f"AgentGuard: {escaped(said.runs_compared(comparison))}",
        *(f"> {escaped(note)}" for note in comparison.notes),
        bullets(said.summary(comparison)),
        grid(tables.rule_changes(comparison), figures=False),
        grid(tables.changes(comparison)),
        said.basis(comparison),
        folded("The statistics", statistics),
    ]
    for group in Group:
        blocks += _findings(comparison, group)
    if comparison.search:
        blocks += ["### How hard an attacker must try", bullets(said.effort_changes(comparison))]
    if comparison.cascade:
        blocks += ["### Breaches that lead to others", bullets(said.cascade_changes(comparison))]
    return fitted(blocks)


def _findings(comparison: Comparison, group: Group) -> Iterator[str]:
    cases = comparison.findings.of(group)
    if not cases:
        return
    yield f"### {said.GROUPS[group]}: {len(cases):,}"
    examples = [example for example in comparison.examples if example.group is group][:_EXAMPLES]
    for example in examples:
        yield f"**{example.severity.upper()}** {escaped(example.case_id)}: {escaped(example.title)}"
        yield bullets(f"{label}: {words}" for label, words in said.example_lines(example))
    rest = cases[len(examples) :]
    if rest:
        yield escaped(f"{'Also ' if examples else ''}{some(rest, _NAMED)}")
