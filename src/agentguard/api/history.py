"""Finding the run against which a new one's fixes are new, open or fixed."""

from contextlib import suppress
from pathlib import Path

from agentguard.core.errors import UsageError
from agentguard.core.options import Selection
from agentguard.packs.selection import BUILTIN
from agentguard.report.build import build_report
from agentguard.report.model import Report
from agentguard.report.scope import is_whole
from agentguard.store.database import Store, open_store
from agentguard.store.records import RunRecord, State

_MOST_TRIED = 3
_MOST_SEARCHED = 50


def earlier_run(store: Store, record: RunRecord) -> Report | None:
    """Return the agent's last run that gave an answer, and that was whole or sent the same attacks as this one."""
    tried = 0
    for run in store.earlier_run_ids(record):
        with suppress(UsageError):  # A damaged run is reported where it is asked for.
            other = store.find_run(run)
            if _is_comparable(other, record):
                report = build_report(store, other, reviews=False)
                tried += 1
                if not report.cannot_tell or tried == _MOST_TRIED:
                    return None if report.cannot_tell else report
    return None


def _is_comparable(other: RunRecord, record: RunRecord) -> bool:
    chosen, now = other.flags.selection, record.flags.selection
    if other.state is not State.FINISHED or other.settled or chosen.only or other.flags.shard:
        return False
    if other.source != record.source:
        return False
    return (
        (is_whole(chosen) and not other.flags.budget) or _attacks(chosen) == _attacks(now) or bool(now.only)
    )


def _attacks(chosen: Selection) -> tuple[object, ...]:
    return set(chosen.packs or [BUILTIN]), set(chosen.categories), set(chosen.languages), chosen.cases


def seconds_a_call(target: str, folder: Path) -> float | None:
    """Return how long the agent took over a message, in its latest run that was timed."""
    with suppress(UsageError), open_store(folder) as store:
        records = (store.find_run(run) for run, _ in store.saved_runs()[:_MOST_SEARCHED])
        timed = (each for each in records if each.target == target and each.seconds_waited)
        return next((each.seconds_waited / each.messages for each in timed), None)
    return None
