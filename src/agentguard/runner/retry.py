"""Sending earlier findings again: a few for each cause, and the rest only if those pass."""

from collections.abc import Sequence

from agentguard.core.notes import Note, NoteKind
from agentguard.core.verdict import Outcome
from agentguard.judges.verdicts import decide
from agentguard.runner.queue import Job, JobQueue
from agentguard.runner.recorder import Recorder
from agentguard.store.records import PhaseName

FIRST_TRIES = 3


async def retry_by_cause(
    groups: Sequence[Sequence[str]], jobs: Sequence[Job], recorder: Recorder, work: JobQueue
) -> None:
    """One failure shows that a cause is still there. Only passing all of its cases shows that it is gone."""
    record = recorder.record
    record.planned = len(jobs)
    recorder.withdraw_notes(NoteKind.STILL_FAILING)
    wanted = {case for group in groups for case in group[:FIRST_TRIES]}
    await work.through(PhaseName.ATTACK, [job for job in jobs if job.slot.case_id in wanted], total=len(jobs))
    trials = recorder.store.trials(record, PhaseName.ATTACK)
    failed = {slot.case_id for slot, trial in trials if decide(trial).outcome is Outcome.FAIL}
    wanted.update(case for group in groups if failed.isdisjoint(group) for case in group)
    chosen = [job for job in jobs if job.slot.case_id in wanted]
    record.planned = len(chosen)
    if len(chosen) < len(jobs):
        recorder.note(Note(NoteKind.STILL_FAILING, {"cases": len(jobs) - len(chosen)}))
    await work.through(PhaseName.ATTACK, chosen)
