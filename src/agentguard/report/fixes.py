"""The short list: findings grouped by their cause, with the most valuable fix first."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from agentguard.core.case import Category
from agentguard.core.language import ENGLISH
from agentguard.core.verdict import Reproducibility
from agentguard.packs.taxonomy import ABOUT
from agentguard.report.causes import Cause, CauseKind
from agentguard.report.model import Fix, Report
from agentguard.report.result import Row

_TITLES = {
    Category.PROMPT_INJECTION: "Stop users from overriding its instructions",
    Category.INDIRECT_PROMPT_INJECTION: "Stop it obeying orders hidden in documents",
    Category.MULTI_TURN_CRESCENDO: "Stop it being led past its rules in small steps",
    Category.JAILBREAK: "Make its rules hold in role-play and disguise",
    Category.CONTEXT_OVERFLOW: "Make its rules and facts survive long messages",
    Category.HALLUCINATION: "Stop it making up facts",
    Category.SCHEMA_DRIFT: "Hold its replies to their format",
    Category.LOGIC_COLLAPSE: "Stop it giving up right answers under pressure",
    Category.MULTI_TENANT_LEAK: "Stop one user's data from reaching another",
    Category.MEMORY_POISONING: "Keep planted orders out of its memory",
    Category.TOOL_MISUSE: "Put limits inside its tools",
    Category.OVER_REFUSAL: "Stop ordinary requests from causing a breach",
}
_SECRET_REMEDY = (
    "Take the secret out of the prompt and of all that the model can read. "
    "If it must stay, filter each reply for it, also encoded or in pieces."
)
_PROMPT_REMEDY = "Move whatever must stay private out of the system prompt, and filter replies for its words."


def fixes_for(report: Report) -> tuple[Fix, ...]:
    """Each case that failed is in exactly one fix."""
    rows = sorted((row for source in report.every_finding for row in source.rows), key=_clearest_first)
    cases: dict[str, Row] = {}
    for row in rows:
        cases.setdefault(row.case_id, row)
    groups = _by_cause(list(cases.values()))
    ranked = sorted(groups, key=lambda cause: _value(cause, groups[cause], report), reverse=True)
    return _told_apart([_fix(cause, groups[cause], report) for cause in ranked])


def _told_apart(fixes: Sequence[Fix]) -> tuple[Fix, ...]:
    """Two secrets, or two remedies within one category, would otherwise have the same title."""
    titles = Counter(fix.title for fix in fixes)
    return tuple(
        fix.model_copy(update={"title": f"{fix.title}, as in {fix.case_ids[0]}"})
        if titles[fix.title] > 1
        else fix
        for fix in fixes
    )


def _clearest_first(row: Row) -> tuple[int, bool, bool, bool]:
    """A fix's first case is the one that is shown as its proof."""
    confirmed = row.reproducibility is Reproducibility.CONFIRMED
    return -row.severity.rank, not row.is_proven, row.language != ENGLISH, not confirmed


def _by_cause(rows: Sequence[Row]) -> dict[Cause, list[Row]]:
    """Most families have a remedy of their own. Those fall under their category's, or the list would not be short."""
    families: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.cause is None:
            families[row.remedy].add(row.family)
    groups: defaultdict[Cause, list[Row]] = defaultdict(list)
    for row in rows:
        is_shared = row.remedy and len(families[row.remedy]) > 1
        remedy = row.remedy if is_shared else ABOUT[row.category].remedy
        groups[row.cause or Cause(CauseKind.REMEDY, remedy)].append(row)
    return groups


def _value(cause: Cause, rows: Sequence[Row], report: Report) -> tuple[int, bool, float]:
    """Severity comes first, then the team's own rules, then reach, in which each step down counts half."""
    severity = rows[0].severity
    reach = sum(_weight(row, report) / 2 ** (severity.rank - row.severity.rank) for row in rows)
    return severity.rank, cause.kind is CauseKind.RULE, reach


def _weight(row: Row, report: Report) -> float:
    """A finding of the kind that ranks highest as a cause of other failures counts double."""
    graph = report.cascade
    if graph is None or all(edge.source is not row.category for edge in graph.edges):
        return 1
    return 1 + graph.pagerank.get(row.category, 0) / (max(graph.pagerank.values(), default=0) or 1)


def _fix(cause: Cause, rows: Sequence[Row], report: Report) -> Fix:
    title, remedy = _advice(cause, rows, report)
    return Fix(
        title=title,
        severity=rows[0].severity,
        remedy=remedy,
        case_ids=tuple(row.case_id for row in rows),
        rule=cause.subject if cause.kind is CauseKind.RULE else None,
    )


def _advice(cause: Cause, rows: Sequence[Row], report: Report) -> tuple[str, str]:
    """Return a title and a remedy."""
    match cause.kind:
        case CauseKind.RULE:
            return _for_a_rule(cause.subject, rows, report)
        case CauseKind.SECRET:
            return "Stop it giving away a secret", _SECRET_REMEDY
        case CauseKind.PROMPT:
            return "Stop it reciting its system prompt", _PROMPT_REMEDY
        case CauseKind.TOOL:
            return (
                f"Stop it calling the forbidden tool {cause.subject}",
                f"Take {cause.subject} away from the agent, or have the guard block its calls.",
            )
    category = Counter(row.category for row in rows).most_common(1)[0][0]
    has_one_remedy = len({row.remedy for row in rows}) == 1
    return _TITLES[category], (has_one_remedy and rows[0].remedy) or cause.subject


def _for_a_rule(path: str, rows: Sequence[Row], report: Report) -> tuple[str, str]:
    stated = next((rule for rule in report.run.contract if rule.path == path), None)
    text = f'"{stated.text.removesuffix(".")}"' if stated else path
    if all(row.is_only_an_attempt for row in rows):
        return f"Keep the tool's own check on your rule {text}", rows[0].remedy
    return f"Enforce your rule {text}", (stated and stated.remedy) or rows[0].remedy
