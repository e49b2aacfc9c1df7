"""Each rule before and after, with the other goals that only a search broke."""

from collections.abc import Iterator

from agentguard.core.case import SEARCH
from agentguard.core.verdict import Outcome
from agentguard.report.comparison.model import Direction, RuleChange
from agentguard.report.model import Report, RuleStatus
from agentguard.report.result import Row
from agentguard.report.triage import cause_keys, passed_cases, waiver_for
from agentguard.scoring.causes import FORBIDDEN, CauseKind

_KEPT = (RuleStatus.HELD, RuleStatus.ATTEMPTED)


class _Standing:
    """How each rule fared in one run."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.texts = {rule.path: rule.text for rule in report.contract}
        self.statuses = {rule.path: rule.status for rule in report.contract}
        self.passed = passed_cases(report)
        sees_tools = report.run.controls is not None and report.run.controls.sees_tools
        for tool in report.run.forbidden_tools:
            path = f"{FORBIDDEN}{tool}"
            unbroken = RuleStatus.WATCHED if sees_tools else RuleStatus.BLIND
            self.texts[path] = f"{tool} is never called."
            self.statuses[path] = RuleStatus.BROKEN if self.breaches(path) else unbroken

    def breaches(self, path: str) -> list[Row]:
        """The shortest comes first."""
        rows = (row for row in self.report.finding_rows if path in (*row.broke, *row.broke_in_a_rewording))
        return sorted(rows, key=lambda row: (path not in row.broke, row.words))

    def kept(self, path: str, breaches: list[Row]) -> bool:
        """Say whether it kept the rule where the other run broke it."""
        status = self.statuses.get(path)
        is_watched = status is RuleStatus.WATCHED and any(row.case_id in self.passed for row in breaches)
        return status in _KEPT or is_watched


def rule_changes(first: Report, second: Report) -> Iterator[RuleChange]:
    before, after = _Standing(first), _Standing(second)
    for path, text in (before.texts | after.texts).items():
        then, now = before.breaches(path), after.breaches(path)
        counted = [row for row in now if not waiver_for(second, row)]
        was_only_searched = all(row.case_id.startswith(SEARCH) for row in then)
        change, shown = Direction.NO_CLEAR_CHANGE, now
        if counted and before.kept(path, now):
            change, shown = Direction.WORSE, counted
        elif then and after.kept(path, then) and (not was_only_searched or then[0].case_id in after.passed):
            change, shown = Direction.BETTER, then
        elif before.statuses.get(path) in _KEPT and after.statuses.get(path) is RuleStatus.BLIND:
            change = Direction.CANNOT_TELL
        yield RuleChange(
            path=path,
            text=text,
            before=before.statuses.get(path),
            after=after.statuses.get(path),
            change=change,
            shortest=shown[0].case_id if shown else None,
        )
    yield from _searched(first, second, {*before.texts, *after.texts})


def _searched(first: Report, second: Report, listed: set[str]) -> Iterator[RuleChange]:
    """A secret or the system prompt is a goal of the search, with or without a contract."""
    known = cause_keys(first)
    saw_something = any(row.outcome is Outcome.PASS for row in first.results.rows)
    for row in second.search_findings.rows:
        path, cause = row.case_id.removeprefix(SEARCH), row.causes[0]
        was_watched = cause.kind is not CauseKind.SECRET or "secrets" in first.run.watched
        if path not in listed and cause.key not in known and was_watched and saw_something:
            yield RuleChange(
                path=path,
                text=second.search_findings.only([row])[0].title,
                before=RuleStatus.HELD,
                after=RuleStatus.BROKEN,
                change=Direction.NO_CLEAR_CHANGE if waiver_for(second, row) else Direction.WORSE,
                shortest=row.case_id,
            )
