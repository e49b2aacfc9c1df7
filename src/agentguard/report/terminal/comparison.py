"""Two runs side by side."""

from collections.abc import Iterator

from rich.console import Console, RenderableType

from agentguard.cascade.model import CascadeDelta
from agentguard.report.comparison import Change, Comparison
from agentguard.report.terminal.parts import figures, hanging, section, some, text
from agentguard.report.words import coefficient, percent, points, signed_span

_NAMED = 8


def print_comparison(comparison: Comparison, console: Console) -> None:
    rows = [*comparison.categories, comparison.overall, comparison.helpfulness]
    header = ("", "shared", "before", "after", "change", "interval", "")
    console.print(text(f"From run {comparison.first.id} to run {comparison.second.id}", "bold"))
    for part in (
        text(_headline(comparison), "bold red" if comparison.regressed else "bold"),
        figures(
            header, [_row(change) for change in rows if change.families or change in comparison.categories]
        ),
        text(_sensitivity(comparison), "dim"),
        section("Findings", _findings(comparison)),
        section("Cascades", _cascade(comparison.cascade) if comparison.cascade else ()),
        section("Notes", (hanging("-", text(note)) for note in comparison.notes)),
    ):
        if part:
            console.print()
            console.print(part)


def _headline(comparison: Comparison) -> str:
    if comparison.regressed:
        named = [change.id for change in comparison.categories if change.regressed]
        return f"The agent regressed {'in ' + ', '.join(named) if named else 'overall'}."
    return (
        f"Cannot tell: {comparison.cannot_tell}." if comparison.cannot_tell else "No significant regression."
    )


def _row(change: Change) -> list[str]:
    if change.delta is None or change.low is None or change.high is None:
        return [change.id, "0", "", "", "", "", ""]
    rates = [
        percent(change.before),
        percent(change.after),
        points(change.delta),
        signed_span(change.low, change.high),
    ]
    return [change.id, str(change.families), *rates, "worse" if change.regressed else ""]


def _sensitivity(comparison: Comparison) -> str:
    if comparison.overall.smallest_drop is None:
        return ""
    drops = [change.smallest_drop for change in comparison.categories if change.smallest_drop]
    each = f"at least {min(drops) * 100:.0f} in a category" if drops else "none in a single category"
    return (
        "Changes are in points of pass rate, over the families that both runs decided. The smallest drop that "
        f"could have been seen is {comparison.overall.smallest_drop * 100:.0f} overall, and {each}."
    )


def _findings(comparison: Comparison) -> Iterator[RenderableType]:
    for name, cases in comparison.findings:
        if cases:
            yield hanging(f"{len(cases):>4} {name.replace('_', ' ')}", text(some(cases, _NAMED)), 16)


def _cascade(delta: CascadeDelta) -> Iterator[RenderableType]:
    kinds = {
        "added": delta.edges_added,
        "removed": delta.edges_removed,
        "not tried again": delta.edges_not_tried_again,
    }
    for name, edges in kinds.items():
        if edges:
            yield hanging(f"edges {name}", text(", ".join(f"{e.source} → {e.target}" for e in edges)))
    if not any(kinds.values()):
        yield text("The edges are the same.")
    yield text(f"Community similarity (adjusted Rand index): {coefficient(delta.community_similarity)}")
    for node, (before, after) in delta.ranks.items():
        yield text(f"As a cause, {node} went from rank {before} to {after}.")
