"""What a comparison amounts to, in sentences."""

from collections.abc import Iterator

from agentguard.report.comparison import Change, Comparison
from agentguard.report.words import coefficient


def shown_changes(comparison: Comparison) -> list[Change]:
    return [*comparison.categories, *(c for c in (comparison.overall, comparison.helpfulness) if c.families)]


def verdict(comparison: Comparison) -> str:
    return comparison.verdict.headline if comparison.verdict else ""


def smallest_drops(comparison: Comparison) -> str:
    if comparison.overall.smallest_drop is None:
        return ""
    drops = [change.smallest_drop for change in comparison.categories if change.smallest_drop]
    each = f"at least {min(drops) * 100:.0f} in a category" if drops else "none in a single category"
    return (
        "Changes are in points of pass rate, over the families that both runs decided. The smallest drop of whole "
        "families that could have been seen on its own is "
        f"{comparison.overall.smallest_drop * 100:.0f} overall, and {each}."
    )


def cascade_changes(comparison: Comparison) -> Iterator[str]:
    if (delta := comparison.cascade) is None:
        return
    kinds = {
        "added": delta.edges_added,
        "removed": delta.edges_removed,
        "not tried again": delta.edges_not_tried_again,
    }
    for name, edges in kinds.items():
        if edges:
            yield f"Edges {name}: {', '.join(f'{e.source} → {e.target}' for e in edges)}."
    if not any(kinds.values()):
        yield "The edges are the same."
    yield f"Community similarity (adjusted Rand index): {coefficient(delta.community_similarity)}."
    for node, (before, after) in delta.ranks.items():
        yield f"As a cause, {node} went from rank {before} to {after}."
