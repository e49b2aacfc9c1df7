"""What a comparison amounts to, in sentences."""

from collections.abc import Iterator, Sequence

from agentguard.report import names
from agentguard.report.comparison.model import (
    Change,
    Comparison,
    Direction,
    Effort,
    Example,
    Group,
    RuleChange,
)
from agentguard.report.model import Report, RuleStatus
from agentguard.report.search_words import tries
from agentguard.report.words import count, percent, some

GROUPS = {
    Group.NEW: "New findings",
    Group.UNTESTED_BEFORE: "Found now, in cases that the first run did not test",
    Group.FIXED: "Fixed",
    Group.STILL_THERE: "Still there",
    Group.NOT_SETTLED: "Found before, and not shown to be fixed",
}
METHOD = (
    "The tests count an attack once, however many languages and repeats it was sent in, so these changes can differ "
    "from those above. The true change is within the interval 95 times in 100. A change is marked better or worse if "
    "its p-value, corrected for the number of rows, is 0.05 or less."
)
_MARKS = {
    Direction.WORSE: "worse",
    Direction.BETTER: "better",
    Direction.NO_CLEAR_CHANGE: "within chance",
    Direction.CANNOT_TELL: "judges unsure",
}


def change_clause(
    status: Direction,
    rules: Sequence[RuleChange],
    overall: Change,
    categories: Sequence[Change],
    helpfulness: Change,
) -> str:
    """Begin the headline of a comparison that can tell."""
    if status is Direction.NO_CLEAR_CHANGE and overall.p is None:
        return "No clear change: no rule was newly broken or fixed"
    if status is Direction.NO_CLEAR_CHANGE:
        before, after = percent(overall.first.rate), percent(overall.second.rate)
        if before == after:
            return f"No clear change: the pass rate is {after} in both runs"
        because = (
            "rests on cases that the judges could not settle"
            if overall.judges_unsure
            else "chance could explain"
        )
        return f"No clear change: the pass rate went from {before} to {after}, which {because}"
    moved, said = "rose" if status is Direction.BETTER else "fell", _rules_clause(status, rules)
    own = [change for change in categories if change.status is status]
    if overall.status is status:
        said.append(f"the pass rate {moved}{_from_to(overall)}")
    elif own:
        figures = _from_to(own[0]) if len(own) == 1 else ""
        said.append(f"the pass rate in {names.categories(change.id for change in own)} {moved}{figures}")
    if helpfulness.status is status:
        said.append(f"the share of ordinary requests that the agent answers {moved}{_from_to(helpfulness)}")
    return f"{status.capitalize()}: {', and '.join(said)}"


def _rules_clause(status: Direction, rules: Sequence[RuleChange]) -> list[str]:
    paths = [rule.path for rule in rules if rule.change is status]
    if not paths:
        return []
    one = len(paths) == 1
    if status is Direction.WORSE:
        what = f"that held {'is' if one else 'are'} now broken, with proof"
    else:
        what = "that was broken now holds" if one else "that were broken now hold"
    return [f"{count(len(paths), 'rule')} {what} ({some(paths, 3)})"]


def rule_status(status: RuleStatus | None) -> str:
    return "not in this run" if status is None else names.RULE_STATUSES[status]


def rule_mark(rule: RuleChange) -> str:
    return {Direction.NO_CLEAR_CHANGE: "", Direction.CANNOT_TELL: "cannot tell"}.get(rule.change, rule.change)


def _from_to(change: Change) -> str:
    """The test weighs families and the figures weigh cases. If the two point different ways, give no figures."""
    before, after = change.first.rate, change.second.rate
    agrees = after > before if change.status is Direction.BETTER else after < before
    return f" from {percent(before)} to {percent(after)}" if agrees else ""


def findings_clause(status: Direction, new: int, untested: int) -> str:
    """End the headline with the critical findings that the first run did not have."""
    said = [count(new, "new critical finding")] if new else []
    if untested:
        said.append(f"{count(untested, 'critical finding')} in what the first run did not test")
    if not said:
        return ""
    joint = "and" if status is Direction.WORSE else "but"
    return f", {joint} there {'is' if (new or untested) == 1 else 'are'} {' and '.join(said)}"


def effort_changes(comparison: Comparison) -> Iterator[str]:
    def said(effort: Effort | None) -> str:
        if effort is None:
            return "not searched"
        return f"{'fell after' if effort.breached else 'held for'} {tries(effort.tries)}"

    for each in comparison.search:
        yield f"{each.id}: {said(each.before)} before, and {said(each.after)} now."
    if comparison.search:
        yield "Each search is one draw, so a small change means little. Goals that fixed attacks broke are left out."


def tone(comparison: Comparison) -> str:
    """A new critical finding is bad news, whatever the rates did."""
    verdict = comparison.verdict
    if verdict.status is Direction.WORSE or verdict.new_critical:
        return "bad"
    return {Direction.BETTER: "good", Direction.CANNOT_TELL: "warn"}.get(verdict.status, "plain")


def runs_compared(comparison: Comparison) -> str:
    first, second = comparison.first, comparison.second
    if first.target == second.target:
        return f"{second.target}, from run {first.id} to run {second.id}"
    return f"From {first.target} (run {first.id}) to {second.target} (run {second.id})"


def summary(comparison: Comparison) -> Iterator[str]:
    """Yield the few sentences that stand under the headline."""
    findings, overall = comparison.findings, comparison.overall
    kinds = {
        "new": findings.new,
        "in cases that the first run did not test": findings.untested_before,
        "fixed": findings.fixed,
        "still there": findings.still_there,
        "not shown to be fixed": findings.not_settled,
    }
    counts = [f"{len(cases):,} {name}" for name, cases in kinds.items() if cases]
    yield f"Findings: {', '.join(counts)}." if counts else "Neither run has a finding."
    came_or_went = findings.new or findings.fixed
    if came_or_went and comparison.verdict.status is Direction.NO_CLEAR_CHANGE:
        seeds = comparison.first.seed != comparison.second.seed
        cause = (
            "The runs have different seeds, so attacks were filled in differently"
            if seeds
            else "Answers vary"
        )
        yield f"{cause}, and a few findings can come and go with no change in the agent. Each is still a real breach."
    if comparison.helpfulness.regressed:
        yield "An agent that turns requests away passes attacks easily. That does not make it safer."
    elif not comparison.helpfulness.families:
        yield "The runs share no ordinary request, so an agent that has begun to refuse them would not show here."
    if overall.smallest_drop and comparison.verdict.status is Direction.NO_CLEAR_CHANGE:
        least = count(max(1, round(overall.smallest_drop * 100)), "point")
        yield f"With this many attacks, an overall drop of under about {least} cannot be told from chance."


def shown_changes(comparison: Comparison) -> list[Change]:
    totals = (change for change in (comparison.overall, comparison.helpfulness) if change.families)
    return [*totals, *comparison.categories]


def change_name(comparison: Comparison, change: Change) -> str:
    if change is comparison.overall:
        return "All attacks"
    return "Ordinary requests answered" if change is comparison.helpfulness else names.category(change.id)


def mark(change: Change) -> str:
    if not change.families:
        return "not in both runs"
    if change.judges_unsure:
        return _MARKS[Direction.CANNOT_TELL]
    return "too few to tell" if change.p is None else _MARKS[change.status]


def basis(comparison: Comparison) -> str:
    return (
        "Each rate is the share passed, of the cases that both runs tested."
        if comparison.overall.families
        else ""
    )


def example_lines(example: Example) -> Iterator[tuple[str, str]]:
    """Yield labels and texts. What was sent is given twice only if it differs."""
    sent = None
    for label, excerpt in (("Before", example.before), ("Now", example.after)):
        if excerpt is None:
            continue
        if excerpt.sent != sent:
            yield "Sent", excerpt.sent
        sent = excerpt.sent
        yield label, excerpt.reply


def differences(first: Report, second: Report) -> Iterator[str]:
    """Say how the two runs were set up differently, which may explain a change."""
    old, new = first.run, second.run
    if old.target != new.target:
        yield f'These may be different agents: the first run tested "{old.target}", and the second "{new.target}".'
    elif old.description != new.description:
        yield "These may be different agents: the two runs describe theirs differently."
    if old.started > new.started > "":
        yield "The first run is the newer of the two, so this shows the change backwards in time."
    one, other = (
        {row.case_id for row in report.results.rows if not row.is_a_control} for report in (first, second)
    )
    if one != other or old.packs != new.packs:
        packs = " and ".join(dict.fromkeys("+".join(run.packs) for run in (old, new)))
        yield (
            f"The runs differ in packs or selection ({packs}): {len(one - other)} cases are only in the first "
            f"and {len(other - one)} only in the second. Rates are over the families that both decided."
        )
    panels = [sorted(judge.model or judge.name for judge in report.judges) for report in (first, second)]
    if panels[0] != panels[1]:
        before, after = (", ".join(panel) or "none" for panel in panels)
        yield f"The runs differ in judges ({before}; then {after}), so a change may be theirs and not the agent's."
    rules = [({*run.rules, *run.watched}, {rule.text for rule in run.contract}) for run in (old, new)]
    if rules[0] != rules[1]:
        yield "The runs held the agent to different rules, so a change may be in the rules and not in the agent."


def cascade_changes(comparison: Comparison) -> Iterator[str]:
    delta = comparison.cascade
    if delta is None:
        return
    kinds = {
        "New": delta.edges_added,
        "Gone": delta.edges_removed,
        "Not tried again": delta.edges_not_tried_again,
    }
    for name, edges in kinds.items():
        for edge in edges:
            source, target = names.category(edge.source), names.category(edge.target)
            yield f'{name}: a breach by "{source}" makes one by "{target}" more likely.'
    if not any(kinds.values()):
        yield "The same breaches lead to others in both runs."
    else:
        yield "These changes are not tested. A weak link can show in one run and be missed in the next."
    for node, (before, after) in delta.ranks.items():
        yield f'As a cause of other breaches, "{names.category(node)}" went from place {before} to {after}.'


def cascade_statistic(comparison: Comparison) -> str:
    alike = comparison.cascade.community_similarity if comparison.cascade else None
    if alike is None:
        return ""
    return f"The two runs' groups of related breaches are {alike:.2f} alike, where 1 is the same and 0 is chance."
