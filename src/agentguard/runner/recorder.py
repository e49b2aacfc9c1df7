"""Keeping a run's record up to date, with the bill of each model that works for it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Profile
from agentguard.core.controls import Controls
from agentguard.core.notes import Note, NoteKind
from agentguard.core.progress import OnProgress, Progress, Usage
from agentguard.judges.panel import Panel
from agentguard.models.model import Model, OutOfQuota
from agentguard.runner.concurrency import Stop
from agentguard.store.database import Store
from agentguard.store.records import HEARTBEAT, RunRecord, State


class Recorder:
    def __init__(self, record: RunRecord, store: Store, on_progress: OnProgress | None) -> None:
        self.record = record
        self.store = store
        self.progress = Progress(record.id)
        # An interrupted run must end as an unbroken one would have, so only these take their errors up again.
        self.retries_errors = record.state in (State.FINISHED, State.AGENT_LOST)
        self.began = False
        """Whether there is a run to report."""
        self.before_saving: Callable[[], None] = lambda: None
        self._on_progress = on_progress
        self._earlier = (record.calls, record.retries)
        self._saved_at = 0.0

    @property
    def controls(self) -> Controls:
        if self.record.controls is None:
            self.record.controls = Controls()
        return self.record.controls

    @contextmanager
    def running(self) -> Iterator[None]:
        """Begin or go on with the run, and record how the work inside ends."""
        self._save(State.RUNNING)
        self.began = True
        try:
            with self._beating():
                yield
        except Stop as stop:
            self._save(stop.state, str(stop))
        except OutOfQuota as spent:
            self._save(State.QUOTA_SPENT, str(spent))
        except (asyncio.CancelledError, KeyboardInterrupt):
            self._save(State.INTERRUPTED, "it was interrupted")
            raise
        else:
            self._save(State.FINISHED)

    @contextmanager
    def _beating(self) -> Iterator[None]:
        """Save the record now and then, so that a run that waits for a slow agent is not taken for killed."""

        async def beat() -> None:
            while True:
                await asyncio.sleep(HEARTBEAT)
                self.tell()

        task = asyncio.create_task(beat())
        try:
            yield
        finally:
            task.cancel()

    def usage(self, role: str, name: str) -> Usage:
        """Return the bill of one model, carried over if the run is resumed."""
        known = [each for each in self.record.usage if (each.role, each.name) == (role, name)]
        if not known:
            known = [Usage(role, name)]
            self.record.usage += known
        return known[0]

    def count_a_failure(self, kind: str) -> None:
        self.record.failed_calls[kind] = self.record.failed_calls.get(kind, 0) + 1

    def note(self, *notes: Note) -> None:
        self.record.notes = list(dict.fromkeys([*self.record.notes, *notes]))

    def withdraw_notes(self, *kinds: NoteKind) -> None:
        """Take back what an earlier start of this run noted, and may no longer hold."""
        notes = self.record.notes
        self.record.notes = [note for note in notes if isinstance(note, str) or note.kind not in kinds]

    def tell(self, *, now: bool = False) -> None:
        if self._on_progress:
            self._on_progress(self.progress)
        if self.began and (now or time.monotonic() - self._saved_at > 1):
            self._save(State.RUNNING)

    def _save(self, state: State, because: str | None = None) -> None:
        self.before_saving()
        record = self.record
        record.state, record.stopped_because = state, because
        record.calls = self._earlier[0] + self.progress.calls
        record.retries = self._earlier[1] + self.progress.retries
        record.updated, record.progress = (
            time.time(),
            (self.progress.phase, self.progress.done, self.progress.total),
        )
        self.store.save_run(record)
        self._saved_at = time.monotonic()


class ModelPool:
    def __init__(self, config: Config, profile: Profile, recorder: Recorder) -> None:
        self._config = config
        self._recorder = recorder
        self._opened: list[Model] = []
        self.panel = Panel(
            config.settings.judges, lambda judge: self.open("judge", judge, judge.label), profile
        )

    def open(self, role: str, settings: ModelSettings, name: str | None = None) -> Model:
        config, recorder = self._config, self._recorder
        usage = recorder.usage(role, name or settings.model)
        model = Model(
            settings, usage, folder=config.folder, scrub=Scrubber(config.credentials), cache=recorder.store
        )
        self._opened.append(model)
        return model

    async def close(self) -> None:
        for model in self._opened:
            await model.close()
