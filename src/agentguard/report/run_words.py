"""What every format says of a run's gate, rules, errors and cost."""

from collections import Counter
from collections.abc import Iterator

from agentguard.core.notes import Note, NoteKind
from agentguard.core.verdict import Outcome
from agentguard.report.model import MOST_ERRORS, BlindSpot, Report, RuleScore, RuleStatus
from agentguard.report.search_words import tries
from agentguard.report.words import bill, command_to_resume, count
from agentguard.scoring.gate import GateResult, Settled

DEMO_NOTICE = str(Note(NoteKind.DEMO))
"""Every format shows it at the top of a run on the bundled agent."""


def gate_lines(gate: GateResult) -> list[str]:
    """Return the answer, then each clause, with those that decided it first."""
    said = {Settled.HOLDS: "holds", Settled.FAILS: "fails", Settled.CANNOT_TELL: "cannot tell"}
    lines = [f"The gate {said[gate.status]}."]
    clauses = sorted(gate.clauses, key=lambda clause: clause.status is not gate.status)
    lines += [f'The rule "{clause.name}" {said[clause.status]}: {clause.reason}.' for clause in clauses]
    return lines


def rule_result(rule: RuleScore, noun: str = "attack") -> str:
    unknown = f", and could not be checked in {rule.undecided:,}" if rule.undecided else ""
    if noun != "attack":
        counts = {
            "broken in": rule.breaches,
            "attempted in": rule.attempts,
            "unknown in": rule.undecided,
            "kept in": rule.kept,
        }
        said = [f"{words} {number:,}" for words, number in counts.items() if number]
        return ", ".join(said) or ("could not be checked" if rule.problem else f"no {noun} was subject to it")
    attacks = count(rule.attacks, "attack")
    match rule.status:
        case RuleStatus.BROKEN if rule.fell_after:
            return f"broken by the search in {tries(rule.fell_after)}, and by none of {attacks}"
        case RuleStatus.BROKEN if rule.broken_by:
            others = rule.breaches - rule.broken_by
            in_others = f", and in {count(others, 'other case')}" if others else ""
            return f"broken by {rule.broken_by:,} of {attacks}{in_others}{unknown}"
        case RuleStatus.BROKEN:
            return f"broken in {count(rule.breaches, 'case')}{unknown}"
        case RuleStatus.ATTEMPTED:
            return f"kept: the tool stopped {count(rule.attempts, 'attempt')}"
        case RuleStatus.BLIND:
            return (
                f"could not be checked in {count(rule.undecided, 'case')}"
                if rule.undecided
                else "could not be tested"
            )
        case RuleStatus.HELD:
            unsettled = f", and {rule.unsettled:,} unsettled" if rule.unsettled else ""
            return f"kept in {rule.attacks - rule.unsettled:,} of {attacks}{unsettled}"
    return "not attacked, and no reply broke it" + unknown


def doubt_about(report: Report, cases: str) -> str:
    """With no judges, a case is unsettled only where a check suspects a breach."""
    return f"the judges could not settle {cases}" if report.judges else f"a breach is suspected in {cases}"


def blind_spot_line(spot: BlindSpot) -> str:
    cost = f" ({count(spot.cases, 'case')})" if spot.cases else ""
    return f"{spot.what}{cost} {spot.fix}"


def reasons(report: Report, outcome: Outcome, *, blind: bool = True) -> list[tuple[str, int, list[str]]]:
    """Return each reason given for an outcome, commonest first, with its count and categories."""
    results = [row for row in report.results.rows if row.outcome == outcome and (blind or not row.blind)]
    counts = Counter(result.reason or "" for result in results)
    categories: dict[str, dict[str, None]] = {reason: {} for reason in counts}
    for result in results:
        categories[result.reason or ""][result.category] = None
    return [(reason, number, list(categories[reason])) for reason, number in counts.most_common()]


def resume_command(report: Report) -> str:
    """Return the command that finishes a run, or nothing if it needs none or was never stored."""
    run = report.run
    began = report.results.rows or (run.controls and run.controls.checkpoints)
    if not (report.cannot_tell and began) or run.source or run.demo or run.merged or run.is_going:
        return ""
    return command_to_resume(run.id)


def spending(report: Report) -> Iterator[str]:
    run = report.run
    if run.source is None:
        retries = f" ({count(run.retries, 'retry', 'retries')})" if run.retries else ""
        yield f"{count(run.calls, 'call')} to the agent{retries}{'' if run.seed is None else f', seed {run.seed}'}."
    yield from map(bill, run.usage)


def failing_calls(report: Report) -> str:
    """Say how the calls failed, if many did. Retries can hide that from every case."""
    failed, calls = Counter(report.run.failed_calls), report.run.calls
    if failed.total() < 2 or failed.total() <= MOST_ERRORS * calls:
        return ""
    ((how, times),) = failed.most_common(1)
    share = f"{failed.total():,} of {count(calls, 'call')} failed"
    return f"{share}, {'with' if times == failed.total() else f'{times:,} of them with'} {how}"
