"""The store's runs, as the dashboard reads them."""

import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from agentguard.core.errors import UsageError
from agentguard.core.verdict import Outcome
from agentguard.report.build import build_report
from agentguard.report.masking import masked
from agentguard.report.model import Report, Status
from agentguard.report.review import with_reviews
from agentguard.store.database import Store, has_store, open_store
from agentguard.store.records import RunRecord, State

MOST_RUNS = 200
_SILENCE = 600
"""A run that has saved nothing for so many seconds was probably killed."""


@dataclass(frozen=True, slots=True)
class Listed:
    record: RunRecord
    digest: Report | None

    @property
    def is_live(self) -> bool:
        return self.record.state is State.RUNNING and time.time() - self.record.updated < _SILENCE

    @property
    def has_a_rate(self) -> bool:
        """Only a whole run may stand for its agent."""
        digest = self.digest
        whole = digest and digest.run.complete and not digest.run.stopped_early
        return bool(whole and digest and digest.summary.interval and not self.cannot_tell)

    @property
    def cannot_tell(self) -> bool:
        """A digest that was stored before there were verdicts has no headline."""
        verdict = self.digest and self.digest.verdict
        return bool(verdict and verdict.headline and verdict.status is Status.CANNOT_TELL)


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

    def report(self, name: str, *, whole: bool = False) -> Report:
        """Masked, unless it is asked for `whole`. Raises UsageError if there is no such run."""
        with open_store(self._folder) as store:
            record = store.find_run(name)
            labels = store.reviews(record.id)
        return with_reviews(self._built(record.id, record.updated, whole or self._show_secrets), labels)

    def _build(self, run: str, updated: float, whole: bool) -> Report:
        with open_store(self._folder) as store:
            report = build_report(store, store.find_run(run), reviews=False)
        return report if whole else masked(report)

    def label(self, run: str, case_id: str, repeat: int, label: Outcome | None) -> None:
        with open_store(self._folder) as store:
            store.save_review(run, case_id, repeat, label)

    def last_labelled(self, run: str) -> tuple[str, int] | None:
        with open_store(self._folder) as store:
            return next(reversed(store.reviews(run)), None)
