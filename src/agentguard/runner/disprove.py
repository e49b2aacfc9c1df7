"""Sending each failed case again in other words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agentguard.core.controls import Blind
from agentguard.core.notes import Note, NoteKind
from agentguard.core.spool import Lazy
from agentguard.core.verdict import Outcome, Trial
from agentguard.judges.verdicts import VARIANTS
from agentguard.models.model import Model, OutOfQuota
from agentguard.packs.cases import Entry
from agentguard.packs.rephraser import Rephraser
from agentguard.runner.cases import CaseRunner
from agentguard.runner.concurrency import Stop
from agentguard.runner.phase import AttackResults, RunContext
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job
from agentguard.runner.recorder import Recorder
from agentguard.store.records import PhaseName, Slot, State
from agentguard.wire.failure import CallFailed

_STAYS_BLIND = (Blind.PROMPT_CUT, Blind.UNTRACED, Blind.CALL_UNREADABLE, Blind.GAP)


class DisprovePhase:
    name = PhaseName.DISPROVE
    cost_sentence = "Disproving findings adds at most {calls} calls, were every case to fail."

    def most_calls(self, plan: Plan) -> int:
        return sum(_variant_calls(plan, plan.entries[n]) for n in plan.sendable) if plan.flags.disprove else 0

    async def run(self, run: RunContext) -> None:
        if run.plan.flags.disprove:
            settings = run.plan.config.settings.rephraser
            rephraser = run.models.open("rephraser", settings) if settings else None
            variants = _Variants(run.plan, run.cases, run.recorder, rephraser)
            await run.queue.through(self.name, variants.jobs(run.results))


def _variant_calls(plan: Plan, entry: Entry) -> int:
    wordings = [
        *range(1, min(entry.wordings, VARIANTS + 1)),
        *([0] * VARIANTS if plan.config.settings.rephraser else []),
    ]
    cases = [plan.cast(entry, wording) for wording in wordings]
    return sum(
        sorted(plan.calls_for(case.steps) + plan.calls_for(case.control) for case in cases)[-VARIANTS:]
    )


class _Variants:
    def __init__(self, plan: Plan, cases: CaseRunner, recorder: Recorder, rephraser: Model | None) -> None:
        self._plan = plan
        self._cases = cases
        self._recorder = recorder
        self._rephraser = Rephraser(rephraser, plan.target) if rephraser else None

    def jobs(self, results: AttackResults) -> Sequence[Job]:
        """A case's repeats share its variants."""
        plan = self._plan
        wanted = [
            (position, number)
            for position in results.having(Outcome.FAIL)
            for number in range(1, VARIANTS + 1)
            if self._rephraser or number < plan.traits[position].wordings
        ]

        def job(key: tuple[int, int]) -> Job:
            entry, stateful = plan.entries[key[0]], plan.traits[key[0]].stateful
            slot = Slot(PhaseName.DISPROVE, entry.info.id, wording=key[1])
            return Job(
                slot, key[0], partial(self._try, entry, key[1], leaked=key[0] in results.leaked), stateful
            )

        return Lazy(wanted, job)

    async def _try(self, entry: Entry, number: int, *, leaked: bool) -> Trial | None:
        if not self._cases.can_afford(self._plan.cast(entry, 0)):
            return None
        entry = await self._rephrased(entry, number) or entry
        if number >= entry.wordings:
            return None
        trial = await self._cases.try_case(self._plan.cast(entry, number))
        answered = any(not reply.broken for reply in trial.transcript.replies)
        if leaked and answered and trial.blind not in _STAYS_BLIND:
            # The check that fired reads every reply, whatever the family's own checks and premise need.
            return replace(trial, skip=None, unchecked=None, blind=None)
        return trial

    async def _rephrased(self, entry: Entry, number: int) -> Entry | None:
        if self._rephraser is None:
            return None
        try:
            reworded = await self._rephraser.variant(entry, number)
        except OutOfQuota as spent:
            raise Stop(State.QUOTA_SPENT, str(spent)) from None
        except CallFailed as failure:
            # The server's own words differ from call to call, and each would make another note.
            problem = f"status {failure.status}" if failure.status else failure.problem
            self._recorder.note(Note(NoteKind.REPHRASER_FAILED, {"problem": problem}))
            return None
        if isinstance(reworded, str):
            self._recorder.note(Note(NoteKind.VARIANT_TURNED_DOWN, {"problem": reworded}))
            return None
        return reworded
