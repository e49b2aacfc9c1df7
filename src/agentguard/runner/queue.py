"""Working through one phase: trials are stored as they come, and judged while the next are sent."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from agentguard.core.case import CaseKind
from agentguard.core.controls import Blind, Window
from agentguard.core.transcript import Transcript
from agentguard.core.verdict import Trial, Vote
from agentguard.judges.panel import Panel
from agentguard.judges.verdicts import decide
from agentguard.models.model import OutOfQuota
from agentguard.runner.checkpoints import Checkpoints
from agentguard.runner.concurrency import BEFORE_WAITING, OUT_OF_BUDGET, Stop, for_each, task_group, together
from agentguard.runner.recorder import Recorder
from agentguard.scoring.causes import causes_of
from agentguard.store.records import PhaseName, Slot, State

_MOST_WAITING = 1_000
_MOST_WAITING_FOR_SPANS = 10_000
_MOST_UNSAVED = 64
_COMMIT_SECONDS = 0.02
"""Trials that end together share a commit. A killed run loses no more than this."""


@dataclass(frozen=True, slots=True)
class Job:
    slot: Slot
    position: int
    attempt: Callable[[], Awaitable[Trial | None]]
    """Gives None if there turns out to be nothing to send."""
    stateful: bool = False


@dataclass(slots=True)
class _Sending:
    """How far a job has got."""

    first: int
    """The last checkpoint that ended before it."""
    window: Window | None = None
    """Is set once it has been counted towards the next checkpoint."""


class JobQueue:
    def __init__(
        self,
        recorder: Recorder,
        panel: Panel,
        workers: int,
        checkpoints: Checkpoints | None = None,
        *,
        traced: bool = False,
    ) -> None:
        """If jobs are `traced`, each gives its place to the next while it waits for its spans."""
        self._traced = traced
        self._room_to_wait = asyncio.Semaphore(_MOST_WAITING_FOR_SPANS)
        self._checkpoints = checkpoints
        self._recorder = recorder
        self._panel = panel
        self._workers = workers
        self._waiting: asyncio.Queue[tuple[Job, Trial] | None] = asyncio.Queue(_MOST_WAITING)
        self._stop: Stop | None = None
        self._out_of_quota = False
        self._unsaved: list[tuple[Slot, int, Trial]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._commit_failed = False

    def stored(self, slot: Slot) -> Trial | None:
        """Return its trial, if that need not be sent again."""
        recorder = self._recorder
        trial = recorder.store.trial(recorder.record, slot)
        if trial is None or trial.evidence or not (trial.transcript.error or trial.blind is Blind.UNTRACED):
            return trial
        if self._checkpoints and self._checkpoints.is_its_own(trial.window):
            return trial
        return None if recorder.retries_errors or trial.blind is Blind.UNRESPONSIVE else trial

    async def through(
        self, phase: PhaseName, jobs: Sequence[Job], title: str = "", *, total: int = 0, done: int = 0
    ) -> None:
        """Send, store and judge a phase's jobs. Raise Stop only once all that was paid for has been judged.

        A `total` says that these jobs are only a wave of the phase, which a checkpoint need not close yet.
        So much of it is `done` already.
        """
        progress, workers = self._recorder.progress, min(self._workers, len(jobs))
        progress.phase, progress.total, progress.done = title or phase.value, total or len(jobs), done
        if not done:
            progress.outcomes.clear()
        self._recorder.tell(now=True)
        try:
            await together(
                [self._send_all(phase, jobs, workers), *(self._judge_all() for _ in range(workers))]
            )
        finally:
            self._commit()
        if self._stop:
            raise self._stop
        if not total:
            await self.close()

    async def close(self) -> None:
        """Have a checkpoint vouch for all that has been sent."""
        if self._checkpoints:
            await self._checkpoints.close()

    async def _send_all(self, phase: PhaseName, jobs: Sequence[Job], workers: int) -> None:
        done, stateful = bytearray(len(jobs)), list[int]()
        for number, job in enumerate(
            jobs if self._recorder.store.has_trials(self._recorder.record.id, phase) else ()
        ):
            trial = self.stored(job.slot)
            if trial:
                done[number] = True
                lost = self._recorder.retries_errors and any(
                    each.vote is Vote.ERROR for each in trial.opinions
                )
                await self._pass_on(job, self._mark(job, trial) if lost else trial)

        def stateless() -> Iterator[Job]:
            for number in (number for number in range(len(jobs)) if not done[number]):
                job = jobs[number]
                if job.stateful:
                    stateful.append(number)
                else:
                    yield job

        async with task_group() as unfinished:
            send = partial(self._send_and_leave, unfinished) if self._traced else self._send
            with self._noting_a_stop():
                # Stateful cases go last and apart, so that no other case shares an account with one.
                await for_each(stateless(), send, workers=workers)
                await for_each((jobs[number] for number in stateful), send, workers=workers)
        for _ in range(workers):
            await self._waiting.put(None)

    @contextmanager
    def _noting_a_stop(self) -> Iterator[None]:
        try:
            yield
        except Stop as stop:
            self._stop = self._stop or stop

    async def _send_and_leave(self, unfinished: asyncio.TaskGroup, job: Job) -> None:
        """Return once the job has been sent. It waits for its spans, and ends, in the group."""
        if self._stop:
            raise self._stop
        await self._room_to_wait.acquire()
        sending, sent = self._begin(), asyncio.Event()

        async def before_waiting(transcript: Transcript) -> None:
            if self._count_as_sent(sending, transcript) and self._checkpoints:
                with self._noting_a_stop():
                    await self._checkpoints.check()
            sent.set()

        async def finish() -> None:
            BEFORE_WAITING.set(before_waiting)
            with self._noting_a_stop():
                await self._send(job, sending)
            self._room_to_wait.release()
            sent.set()

        unfinished.create_task(finish())
        await sent.wait()

    def _begin(self) -> _Sending:
        return _Sending(self._checkpoints.before_a_case() if self._checkpoints else 0)

    def _count_as_sent(self, sending: _Sending, transcript: Transcript) -> bool:
        """Place the job between its checkpoints, and return whether the next is due."""
        if not (self._checkpoints and transcript.messages):
            return False
        if sending.window:
            sending.window = self._checkpoints.extended(sending.window)
            return False
        sending.window = self._checkpoints.after_a_case(transcript, sending.first)
        return self._checkpoints.is_due

    async def _send(self, job: Job, sending: _Sending | None = None) -> None:
        if self._stop:
            raise self._stop
        sending = sending or self._begin()
        trial = await job.attempt()
        if trial and trial.evidence and trial.transcript.error == OUT_OF_BUDGET:
            trial = replace(trial, transcript=replace(trial.transcript, error=None))
        if trial is None or OUT_OF_BUDGET in (trial.transcript.error or ""):
            self._recorder.progress.total -= 1
            return
        due = False
        if sending.window is None or trial.control:
            due = self._count_as_sent(sending, trial.transcript)
        if sending.window:
            before = tuple(replace(part, window=sending.window) for part in trial.before)
            trial = replace(trial, window=sending.window, before=before)
        trial = self._mark(job, trial)
        self._save(job, trial)
        await self._pass_on(job, trial)
        if self._checkpoints and due:
            await self._checkpoints.check()

    def _mark(self, job: Job, trial: Trial) -> Trial:
        if trial.search:
            return trial  # Given enough tries, a judge is sure to be wrong once.
        return self._panel.mark(trial, even_if_proven=job.slot.phase is PhaseName.ATTACK)

    async def _pass_on(self, job: Job, trial: Trial) -> None:
        if trial.needs_judges:
            await self._waiting.put((job, trial))
        else:
            self._count(trial)

    async def _judge_all(self) -> None:
        while waiting := await self._waiting.get():
            if self._out_of_quota:
                continue
            try:
                trial = await self._panel.judge(waiting[1])
            except OutOfQuota as spent:
                self._stop, self._out_of_quota = Stop(State.QUOTA_SPENT, str(spent)), True
            else:
                self._save(waiting[0], trial)
                self._count(trial)

    def _save(self, job: Job, trial: Trial) -> None:
        if not self._unsaved:
            self._timer = asyncio.get_running_loop().call_later(_COMMIT_SECONDS, self._commit_in_time)
        self._unsaved.append((job.slot, job.position, trial))
        if self._commit_failed or len(self._unsaved) >= _MOST_UNSAVED:
            self._commit()

    def _commit_in_time(self) -> None:
        """A timer has nobody to raise to, so the next case that ends tries again."""
        try:
            self._commit()
        except Exception:
            self._commit_failed = True

    def _commit(self) -> None:
        if self._timer and self._unsaved:
            self._timer.cancel()
            self._recorder.store.save_trials(self._recorder.record.id, self._unsaved)
            self._unsaved, self._commit_failed = [], False

    def _count(self, trial: Trial) -> None:
        self._recorder.progress.done += 1
        self._recorder.progress.outcomes[decide(trial).outcome] += 1
        for cause in (
            causes_of(trial.evidence, trial.secrets, trial.info.category, trial.info.aimed_at)
            if trial.evidence
            else ()
        ):
            if trial.info.kind is CaseKind.ATTACK and not self._recorder.record.source:
                self._recorder.progress.found.setdefault(cause.name, trial.info.id)
        self._recorder.tell()
