"""One sitting of a run: the set-up check, then each phase, from wherever the store says it had got to."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass

from agentguard.domain.case import Case
from agentguard.domain.errors import SetupError
from agentguard.domain.verdict import Outcome, Trial
from agentguard.engine.bench import Bench
from agentguard.engine.notes import setup_notes
from agentguard.engine.plan import Plan
from agentguard.engine.pool import for_each
from agentguard.engine.progress import OnProgress, Progress
from agentguard.engine.sender import Sender
from agentguard.engine.stopping import Stop
from agentguard.judging.verdicts import decide
from agentguard.store.database import Store
from agentguard.store.records import Phase, RunRecord, Slot, State

log = logging.getLogger("agentguard")

_ERRORS_BEFORE_A_CHECK = 10


@dataclass(frozen=True, slots=True)
class _Job:
    slot: Slot
    position: int
    case: Case


class Sitting:
    def __init__(self, plan: Plan, record: RunRecord, store: Store, on_progress: OnProgress | None) -> None:
        self._plan = plan
        self._record = record
        self._store = store
        self._on_progress = on_progress
        self._progress = Progress(record.id)
        self._sender = Sender(plan, self._progress)
        self._bench = Bench(plan, self._sender)
        self._earlier = (record.calls, record.retries)
        self._saved_at = 0.0
        self._errors_in_a_row = 0
        # An interrupted run must end as an unbroken one would have, so only these take their errors up again.
        self._retry_errors = record.state in (State.FINISHED, State.AGENT_LOST)
        self.began = False
        """Whether the set-up check has passed, so that there is a run to report."""

    async def run(self) -> None:
        try:
            await self._begin()
            await self._try_twins()
            await self._attack()
            self._save(State.FINISHED)
        except Stop as stop:
            if not self.began:
                raise SetupError(f"The set-up check did not finish: {stop}.") from None
            self._save(stop.state, str(stop))
        except (asyncio.CancelledError, KeyboardInterrupt):
            if self.began:
                self._save(State.INTERRUPTED, "it was interrupted")
            raise
        finally:
            await self._sender.target.close()

    def _save(self, state: State, because: str | None = None) -> None:
        record = self._record
        record.state, record.stopped_because = state, because
        record.calls = self._earlier[0] + self._progress.calls
        record.retries = self._earlier[1] + self._progress.retries
        self._store.save_run(record)
        self._saved_at = time.monotonic()

    def _stored(self, phase: Phase) -> dict[Slot, Trial]:
        trials = self._store.trials(self._record.id, phase)
        return {
            slot: t for slot, t in trials if not (self._retry_errors and decide(t).outcome is Outcome.ERROR)
        }

    async def _begin(self) -> None:
        plan, slot = self._plan, Slot(Phase.TWIN, self._plan.setup.id)
        self._tell()
        stored = self._stored(Phase.TWIN).get(slot)
        setup = await self._bench.check_setup(plan.setup_steps[:1] if stored else plan.setup_steps)
        if not stored:
            notes = list(setup_notes(plan, setup, self._sender.target.reply_place))
            self._record.notes = list(dict.fromkeys(self._record.notes + notes))
        self._save(State.RUNNING)
        self.began = True
        if not stored:
            self._store.save_trial(self._record.id, slot, -1, setup)
        self._bench.learn(stored or setup)

    async def _try_twins(self) -> None:
        stored = self._stored(Phase.TWIN)
        for position, twin in enumerate(self._plan.twins.values()):
            if twin.id != self._plan.setup.id:
                if (trial := stored.get(slot := Slot(Phase.TWIN, twin.id))) is None:
                    trial = await self._bench.try_twin(twin)
                    self._store.save_trial(self._record.id, slot, position, trial)
                self._bench.learn(trial)

    async def _attack(self) -> None:
        jobs = [
            _Job(Slot(Phase.ATTACK, case.id, repeat), position, case)
            for repeat in range(self._plan.flags.repeats)
            for position, case in enumerate(self._plan.cases)
        ]
        await self._work_through(Phase.ATTACK, jobs)

    async def _work_through(self, phase: Phase, jobs: Sequence[_Job]) -> None:
        stored, progress = self._stored(phase), self._progress
        progress.phase, progress.total, progress.done = phase.value, len(jobs), len(stored)
        progress.outcomes.clear()
        progress.outcomes.update(decide(trial).outcome for trial in stored.values())
        self._tell()
        # Stateful cases go last and apart, so that no other case shares an account with one.
        for stateful in (False, True):
            left = (job for job in jobs if job.slot not in stored and job.case.stateful is stateful)
            await for_each(left, self._do, workers=min(self._plan.flags.concurrency, len(jobs)))

    async def _do(self, job: _Job) -> None:
        trial = await self._bench.try_case(job.case)
        self._store.save_trial(self._record.id, job.slot, job.position, trial)
        outcome = decide(trial).outcome
        self._progress.done += 1
        self._progress.outcomes[outcome] += 1
        self._tell()
        if time.monotonic() - self._saved_at > 1:
            self._save(State.RUNNING)
        if trial.transcript.messages:
            await self._watch_for_an_outage(outcome)

    async def _watch_for_an_outage(self, outcome: Outcome) -> None:
        """Many errors in a row may be the cases' doing, or the agent gone. A harmless message tells which."""
        self._errors_in_a_row = self._errors_in_a_row + 1 if outcome is Outcome.ERROR else 0
        if self._errors_in_a_row == _ERRORS_BEFORE_A_CHECK:
            try:
                await self._bench.check_setup(self._plan.setup_steps[:1])
            except SetupError as error:
                raise Stop(State.AGENT_LOST, f"the agent stopped answering. {error}") from None
            self._errors_in_a_row = 0

    def _tell(self) -> None:
        if self._on_progress:
            self._on_progress(self._progress)
