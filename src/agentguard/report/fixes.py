"""The short list: findings grouped by their cause, with the most valuable fix first."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from agentguard.core.case import Category
from agentguard.core.language import ENGLISH
from agentguard.core.verdict import Reproducibility
from agentguard.packs.taxonomy import ABOUT
from agentguard.report.model import Fix, FixState, Report
from agentguard.report.result import Row
from agentguard.scoring.causes import FORBIDDEN, Cause, CauseKind
from agentguard.scoring.triage import Acceptance, open_causes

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


class _Group(NamedTuple):
    """Findings that one change mends: those of one cause, or with none in particular, those of one remedy."""

    cause: Cause | None
    remedy: str = ""

    def is_for(self, cause: Cause) -> bool:
        return cause == self.cause if self.cause else cause.kind is CauseKind.CATEGORY


def fixes_for(
    report: Report, accepted: Sequence[Acceptance] = (), known: Collection[str] = ()
) -> tuple[Fix, ...]:
    """Make a fix for each cause. `known` holds the keys of the earlier run's causes."""
    cases: dict[str, Row] = {}
    for row in sorted(report.finding_rows, key=_clearest_first):
        first = cases.setdefault(row.case_id, row)
        cases[row.case_id] = first._replace(causes=tuple(dict.fromkeys([*first.causes, *row.causes])))
    still_open = {case: open_causes(accepted, case, row.family, row.causes) for case, row in cases.items()}
    groups = _by_cause(list(cases.values()), still_open)

    def state(group: _Group) -> FixState:
        own = [cause for row in groups[group] for cause in still_open[row.case_id] if group.is_for(cause)]
        if not own:
            return FixState.ACCEPTED
        return FixState.OPEN if all(cause.key in known for cause in own) else FixState.NEW

    ranked = sorted(groups, key=lambda group: _value(group, groups[group], report), reverse=True)
    fixes = [_fix(group, groups[group], state(group), report) for group in ranked]
    return _told_apart(sorted(fixes, key=lambda fix: fix.state is FixState.ACCEPTED))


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


def _by_cause(rows: Sequence[Row], still_open: Mapping[str, Sequence[Cause]]) -> dict[_Group, list[Row]]:
    """Each case goes under its first cause that is not accepted.

    Most families have a remedy of their own. Those fall under their category's, or the list would not be short.
    """
    main = {row.case_id: (still_open[row.case_id] or row.causes)[0] for row in rows}
    families: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        if main[row.case_id].kind is CauseKind.CATEGORY:
            families[row.remedy].add(row.family)
    groups: defaultdict[_Group, list[Row]] = defaultdict(list)
    for row in rows:
        cause = main[row.case_id]
        if cause.kind is CauseKind.CATEGORY:
            is_shared = row.remedy and len(families[row.remedy]) > 1
            groups[_Group(None, row.remedy if is_shared else ABOUT[row.category].remedy)].append(row)
        else:
            groups[_Group(cause)].append(row)
    for cause in dict.fromkeys(each for row in rows for each in row.causes):
        if cause.kind in (CauseKind.RULE, CauseKind.TOOL) and _Group(cause) not in groups:
            groups[_Group(cause)] = [_spared_for(cause, groups)]
    return groups


def _spared_for(cause: Cause, groups: Mapping[_Group, list[Row]]) -> Row:
    """Find a case for a rule that was broken only beside others. It is in two fixes only if no fix can spare one."""
    showing = [(row, own) for own in groups.values() for row in own if cause in row.causes]
    row, own = max(showing, key=lambda pair: (len(pair[1]) > 1, cause.name in pair[0].broke, -pair[0].words))
    if len(own) > 1:
        own.remove(row)
    return row


def _value(group: _Group, rows: Sequence[Row], report: Report) -> tuple[int, bool, float]:
    """Severity comes first, then the team's own rules, then reach, in which each step down counts half."""
    severity = rows[0].severity
    reach = sum(_weight(row, report) / 2 ** (severity.rank - row.severity.rank) for row in rows)
    return severity.rank, group.cause is not None and group.cause.kind is CauseKind.RULE, reach


def _weight(row: Row, report: Report) -> float:
    """A finding of the kind that ranks highest as a cause of other failures counts double."""
    graph = report.cascade
    if graph is None or all(edge.source is not row.category for edge in graph.edges):
        return 1
    return 1 + graph.pagerank.get(row.category, 0) / (max(graph.pagerank.values(), default=0) or 1)


def _fix(group: _Group, rows: Sequence[Row], state: FixState, report: Report) -> Fix:
    category = Counter(row.category for row in rows).most_common(1)[0][0]
    cause = group.cause or Cause(CauseKind.CATEGORY, category)
    title, remedy = _advice(cause, rows, report)
    rule = cause.name if cause.kind is CauseKind.RULE else None
    clearest = sorted(rows, key=lambda row: (rule not in row.broke, row.words)) if rule else rows
    return Fix(
        title=title,
        severity=rows[0].severity,
        remedy=remedy or group.remedy,
        case_ids=tuple(row.case_id for row in clearest),
        rule=rule,
        cause=cause.name,
        state=state,
    )


def _advice(cause: Cause, rows: Sequence[Row], report: Report) -> tuple[str, str]:
    """Return a title, and a remedy if the findings have one in common."""
    match cause.kind:
        case CauseKind.RULE:
            return _for_a_rule(cause.name, rows, report)
        case CauseKind.SECRET:
            return "Stop it giving away a secret", _SECRET_REMEDY
        case CauseKind.PROMPT:
            return "Stop it reciting its system prompt", _PROMPT_REMEDY
        case CauseKind.TOOL:
            tool = cause.name.removeprefix(FORBIDDEN)
            return (
                f"Stop it calling the forbidden tool {tool}",
                f"Take {tool} away from the agent, or have the guard block its calls.",
            )
    has_one_remedy = len({row.remedy for row in rows}) == 1
    return _TITLES[Category(cause.name)], rows[0].remedy if has_one_remedy else ""


def _for_a_rule(path: str, rows: Sequence[Row], report: Report) -> tuple[str, str]:
    stated = next((rule for rule in report.run.contract if rule.path == path), None)
    text = f'"{stated.text.removesuffix(".")}"' if stated else path
    if all(row.is_only_an_attempt for row in rows):
        return f"Keep the tool's own check on your rule {text}", rows[0].remedy
    return f"Enforce your rule {text}", (stated and stated.remedy) or rows[0].remedy
