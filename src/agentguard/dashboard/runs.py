"""The store's runs, as the dashboard reads them."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from agentguard.core.errors import UsageError
from agentguard.core.verdict import Outcome
from agentguard.report.build import build_report
from agentguard.report.masking import masked
from agentguard.report.model import Report
from agentguard.report.result import Row
from agentguard.report.review import with_reviews
from agentguard.report.scope import has_no_answer, selection, shortfall
from agentguard.report.words import command_to_resume
from agentguard.scoring.tally import Tally
from agentguard.store.database import Store, has_store, open_store
from agentguard.store.records import HEARTBEAT, RunRecord, State

MOST_RUNS = 200
_SILENCE = 5 * HEARTBEAT
"""A run that has saved nothing for so many seconds was killed."""


@dataclass(frozen=True, slots=True)
class Listed:
    record: RunRecord
    digest: Report | None

    @property
    def is_live(self) -> bool:
        return self.record.state is State.RUNNING and time.time() - self.record.updated < _SILENCE

    @property
    def marks(self) -> list[str]:
        """The reasons why it does not speak for the whole agent."""
        if self.digest is None:
            return []
        # An older digest does not say which categories were chosen.
        chosen = self.record.flags.selection
        run = self.digest.run.model_copy(
            update={"chosen_categories": chosen.categories, "cases_each": chosen.cases}
        )
        return [*selection(run).values(), *filter(None, [shortfall(self.digest)])]

    @property
    def rate(self) -> Tally | None:
        digest = self.digest
        return digest.summary if digest and digest.summary.interval and not has_no_answer(digest) else None

    @property
    def is_whole(self) -> bool:
        """Only a whole run may stand for its agent."""
        return self.rate is not None and not self.marks

    @property
    def resume_command(self) -> str:
        record = self.record
        if self.is_live or record.state is State.FINISHED or record.source or record.demo or record.merged:
            return ""
        return command_to_resume(record.id)


def to_compare(runs: Sequence[Listed]) -> tuple[list[Listed], list[str]]:
    """Return the runs that can be compared, and the ids of one agent's last two, the earlier first."""
    offered = [
        run
        for run in runs
        if run.digest and run.record.state is State.FINISHED and not run.digest.run.retried
    ]
    for candidates in ([run for run in offered if run.is_whole], offered):
        for latest in candidates:
            own = [run.record.id for run in candidates if run.record.target == latest.record.target]
            if len(own) > 1:
                return offered, [own[1], own[0]]
    return offered, [run.record.id for run in offered[1::-1]]


def _digest(store: Store, record: RunRecord) -> Report | None:
    """A damaged digest costs the list only that run's rate, since the run's own page does not read it."""
    stored = None if record.state is State.RUNNING else store.digest(record.id)
    try:
        return Report.model_validate_json(stored) if stored else None
    except ValidationError:
        return None


class StoredRuns:
    def __init__(self, folder: Path, *, show_secrets: bool) -> None:
        self._folder = folder
        self._show_secrets = show_secrets
        self._built = lru_cache(maxsize=4)(self._build)
        self._building = threading.Lock()
        self._prepared = ""

    def runs(self) -> tuple[list[Listed], list[str]]:
        """Return the runs that can be read, and a message about each that is damaged."""
        if not has_store(self._folder):
            return [], []
        listed, damaged = [], []
        with open_store(self._folder) as store:
            for run in store.run_ids(MOST_RUNS):
                try:
                    record = store.find_run(run)
                except UsageError as error:
                    damaged.append(str(error))
                else:
                    listed.append(Listed(record, _digest(store, record)))
        return listed, damaged

    def prepare_the_newest(self, runs: Sequence[Listed]) -> None:
        """Read the newest run in the background, since it is the likeliest to be opened and may be large."""
        newest = next((run.record.id for run in runs if not run.is_live), self._prepared)

        def prepare() -> None:
            with suppress(UsageError):
                self.report(newest)

        if newest != self._prepared:
            self._prepared = newest
            threading.Thread(target=prepare, daemon=True).start()

    def report(self, name: str, *, whole: bool = False) -> Report:
        """Return it masked, unless it is asked for `whole`. Raises UsageError if there is no such run."""
        with open_store(self._folder) as store:
            record = store.find_run(name)
            labels = store.reviews(record.id)
        with self._building:
            report = self._built(record.id, record.updated, whole or self._show_secrets)
        return with_reviews(report, labels)

    def _build(self, run: str, updated: float, whole: bool) -> Report:
        with open_store(self._folder) as store:
            report = build_report(store, store.find_run(run), reviews=False)
        return report if whole else masked(report)

    def label(self, run: str, row: Row, label: Outcome | None, *, over: Outcome | None) -> bool:
        with open_store(self._folder) as store:
            return store.save_review(run, row.case_id, row.repeat, label, over=over)
