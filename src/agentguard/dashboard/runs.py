"""The store's runs, as the dashboard reads them."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from agentguard.core.errors import UsageError
from agentguard.core.language import ENGLISH
from agentguard.packs.selection import BUILTIN
from agentguard.report.build import build_report
from agentguard.report.masking import masked
from agentguard.report.model import Report
from agentguard.report.review import with_reviews
from agentguard.report.scope import has_no_answer, other_attacks, selection, shortfall
from agentguard.report.verdict import with_verdict
from agentguard.report.words import command_to_resume
from agentguard.scoring.tally import ReviewScore, Tally
from agentguard.store.database import Store, has_store, open_store
from agentguard.store.labels import Labels
from agentguard.store.records import RunRecord, State

MOST_RUNS = 200
"""So many are listed one by one. Every agent is shown, however old its runs."""
_IN_A_TREND = 30
_FEWEST_FAMILIES = 10


@dataclass(frozen=True, slots=True)
class Listed:
    record: RunRecord
    digest: Report | None
    review: ReviewScore | None = None
    is_its_agents_set: bool = False
    """Its packs are the team's own, and the most that its agent has been tested with."""

    @property
    def is_live(self) -> bool:
        return self.record.is_live

    @property
    def judged_again(self) -> str | None:
        """The id of the run whose transcripts it judged."""
        source = self.record.source or ""
        return source.removeprefix("run ") if source.startswith("run ") else None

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
        others = (
            []
            if run.retried
            else other_attacks(() if self.is_its_agents_set else chosen.packs, chosen.languages)
        )
        again = [f"run {self.judged_again}, judged again"] if self.judged_again else []
        return [*selection(run).values(), *others, *again, *filter(None, [shortfall(self.digest)])]

    @property
    def rate(self) -> Tally | None:
        """The one to quote, which is the corrected one if people have labelled a sample."""
        digest, review = self.digest, self.review
        if not (digest and digest.summary.interval) or has_no_answer(digest) or digest.unresponsive:
            return None
        if review and review.interval:
            return digest.summary.model_copy(
                update={"pass_rate": review.pass_rate, "interval": review.interval}
            )
        return digest.summary

    @property
    def packs(self) -> frozenset[str]:
        return frozenset(self.record.flags.selection.packs or [BUILTIN])

    @property
    def attacks(self) -> object:
        """A value that is the same for runs of the same attacks."""
        record, scores = self.record, self.digest.categories if self.digest else ()
        chosen = record.flags.selection
        sizes = {score.id: score.total // record.flags.repeats for score in scores}
        return self.packs, set(chosen.languages or [ENGLISH]), sizes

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


def _with_own_sets(runs: Sequence[Listed]) -> list[Listed]:
    """A team that never sends the built-in attacks has its largest packs stand for the whole."""
    tested = {run.record.target for run in runs if run.is_whole}
    sizes: dict[str, dict[frozenset[str], int]] = {}
    for run in runs:
        own = replace(run, is_its_agents_set=True)
        families = own.rate.families if own.is_whole and own.rate else 0
        if run.record.target not in tested and families >= _FEWEST_FAMILIES:
            sizes.setdefault(run.record.target, {}).setdefault(run.packs, families)
    largest = {target: max(own, key=own.__getitem__) for target, own in sizes.items()}
    return [replace(run, is_its_agents_set=run.packs == largest.get(run.record.target)) for run in runs]


def trends(runs: Sequence[Listed]) -> dict[str, list[Listed]]:
    """Return each agent's latest whole run, after the earlier ones of the same attacks."""
    agents: dict[str, list[Listed]] = {}
    for run in sorted(runs, key=lambda run: run.record.started, reverse=True):
        if run.is_whole:
            own = agents.setdefault(run.record.target, [])
            if not own or run.attacks == own[0].attacks:
                own.append(run)
    return {name: own[:_IN_A_TREND][::-1] for name, own in agents.items()}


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
        self._listed: dict[str, tuple[object, Listed]] = {}

    def runs(self) -> tuple[list[Listed], list[str]]:
        """Return the runs that can be read, and a message about each that is damaged."""
        if not has_store(self._folder):
            return [], []
        listed, damaged = [], []
        with open_store(self._folder) as store:
            labelled = store.labels.versions()
            for run, saved in store.saved_runs():
                try:
                    listed.append(self._listing(store, run, saved, labelled.get(run)))
                except UsageError as error:
                    damaged.append(str(error))
        return _with_own_sets(listed), damaged

    def _listing(self, store: Store, run: str, saved: float | None, labels: object) -> Listed:
        """The list is asked for every two seconds, so a run is read again only once it has changed."""
        version, known = self._listed.get(run, (None, None))
        if known and known.digest and version == (saved, labels):
            return known
        record = store.find_run(run)
        digest = _digest(store, record)
        listed = Listed(record, digest, self.report(run).review if digest and labels else None)
        self._listed[run] = (saved, labels), listed
        return listed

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
        if record.is_live:
            report = with_verdict(
                report.model_copy(update={"run": report.run.model_copy(update={"is_going": True})})
            )
        return with_reviews(report, labels)

    def _build(self, run: str, updated: float, whole: bool) -> Report:
        with open_store(self._folder) as store:
            report = build_report(store, store.find_run(run), reviews=False)
        return report if whole else masked(report)

    @contextmanager
    def labels(self) -> Iterator[Labels]:
        with open_store(self._folder) as store:
            yield store.labels

    def config_of(self, run: str) -> Path | None:
        """Return the file that the run was made from, if it is still there."""
        with open_store(self._folder) as store:
            path = store.find_run(run).flags.config
        return Path(path) if path and Path(path).is_file() else None

    @property
    def folder(self) -> Path:
        return self._folder
