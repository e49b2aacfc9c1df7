"""Whether a run speaks for the whole agent. Nothing here reads a result, so a stored digest will do."""

from collections.abc import Sequence
from pathlib import Path

from agentguard.core.language import ENGLISH, short_name
from agentguard.core.options import Selection
from agentguard.packs.selection import BUILTIN
from agentguard.report import names
from agentguard.report.model import MOST_ERRORS, Report, RunInfo, Status
from agentguard.report.words import count, some


def selection(run: RunInfo) -> dict[str, str]:
    """Say how the run was narrowed on purpose. Each way has a short id that stays the same, and plain words."""
    if run.retried:
        return {"only-failed": "only earlier findings"}
    ways = {}
    chosen = sorted(run.chosen_categories)
    if chosen:
        ways["+".join(chosen)] = f"only {names.categories(chosen, most=1)}"
    if run.cases_each:
        ways[f"{run.cases_each}-cases"] = f"only {count(run.cases_each, 'case')} of each kind"
    if run.budget:
        ways[f"budget-{run.budget}"] = f"a budget of {run.budget:,}"
    shard = run.shard
    if shard:
        ways[f"shard-{shard.number}-of-{shard.of}"] = f"shard {shard.number} of {shard.of}"
    return ways


def has_no_answer(report: Report) -> bool:
    """Say whether its verdict is "cannot tell". A digest from before there were verdicts has no headline."""
    return bool(report.verdict.headline) and report.verdict.status is Status.CANNOT_TELL


def shortfall(report: Report, *, most_errors: float = MOST_ERRORS) -> str:
    """Say why the run did not test all that it set out to, or nothing if it did."""
    run, tallies = report.run, (report.summary, report.summary.helpfulness)
    if run.stopped_early:
        return "stopped early"
    if not run.complete or sum(tally.total for tally in tallies) < run.planned:
        return "unfinished"
    if has_no_answer(report):
        return "cannot tell"
    errors = sum(tally.errors for tally in tallies)
    if errors > most_errors * run.planned:
        return count(errors, "error")
    return "blind spots" if any(spot.blocks for spot in report.blind_spots) else ""


def is_whole(chosen: Selection) -> bool:
    """Say whether the selection takes every built-in attack, in English at least."""
    is_narrowed = chosen.categories or chosen.cases or chosen.only
    return not (is_narrowed or other_attacks(chosen.packs, chosen.languages))


def other_attacks(packs: Sequence[str], languages: Sequence[str]) -> list[str]:
    """Say how a run left the usual attacks out, by its packs or its languages."""
    ways = []
    if packs and BUILTIN not in packs:
        ways.append(f"only {some([Path(pack).name for pack in packs], 2)}")
    if languages and ENGLISH not in languages:
        ways.append(f"only {some([short_name(code) for code in languages], 2)}")
    return ways
