"""Sending families in random order, until the gate is settled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from agentguard.config.gate import FailOn, GateSettings
from agentguard.core.case import CaseKind
from agentguard.core.notes import Note, NoteKind
from agentguard.core.verdict import Outcome, Trial
from agentguard.judges.verdicts import Verdicts
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job, JobQueue
from agentguard.runner.recorder import Recorder
from agentguard.scoring.causes import causes_of
from agentguard.scoring.gate import Settled, settle_early
from agentguard.scoring.tally import DECIDED
from agentguard.scoring.triage import open_causes
from agentguard.store.records import PhaseName

_SMALLEST_WAVE = 10


def waves(families: int) -> Iterator[int]:
    """Yield how many families have been sent at each look."""
    taken = _SMALLEST_WAVE
    while taken < families:
        yield taken
        taken += max(_SMALLEST_WAVE, taken // 8)


async def attack_until_settled(plan: Plan, jobs: Sequence[Job], recorder: Recorder, work: JobQueue) -> None:
    """It looks only between waves: the cases that end first are no random sample."""
    record, families = recorder.record, defaultdict[str, list[Job]](list)
    for job in jobs:
        about = plan.cases[job.position].info
        if about.kind is CaseKind.ATTACK:
            families[about.family].append(job)
    order, largest = list(families), max(map(len, families.values()), default=1)
    Random(f"{plan.flags.seed}/order").shuffle(order)
    record.settled, record.planned = None, len(jobs)
    recorder.withdraw_notes(NoteKind.STOPPED_EARLY)
    for taken in waves(len(order)):
        await work.through(
            PhaseName.ATTACK, [job for family in order[:taken] for job in families[family]], total=len(jobs)
        )
        wave = set(order[:taken])
        if _look(plan, recorder, wave, largest):
            await work.close()  # A checkpoint that fails takes the passes before it away.
            record.settled = _look(plan, recorder, wave, largest)
        if record.settled:
            record.planned = sum(1 for _ in recorder.store.trials(record, PhaseName.ATTACK))
            recorder.note(Note(NoteKind.STOPPED_EARLY, {"sent": taken, "families": len(order)}))
            return
    await work.through(PhaseName.ATTACK, jobs)


def _look(plan: Plan, recorder: Recorder, wave: set[str], largest: int) -> Settled | None:
    """Return None to go on. "Cannot tell" stops the run for a finding, with the rate still open."""
    stored = recorder.store.trials(recorder.record, PhaseName.ATTACK)
    trials = [trial for _, trial in stored if trial.info.family in wave]
    gate, verdicts = plan.gate, Verdicts(trials)
    outcomes = [(t.info.family, verdicts.of(t).outcome) for t in trials if not t.could_not_pass]
    said = None if gate.fail_under is None else settle_early(outcomes, gate.fail_under, largest=largest)
    # Any other clause could still fail on a family that has not been sent.
    alone = len(gate.rates) == 1 and not (gate.reads_cases or gate.baseline or gate.require)
    # A tool call may yet be seen, and the share of blind attacks may yet fall.
    unseen = plan.target.forbidden_tools and not recorder.controls.sees_tools
    groups = (trials, [trial for trial in trials if not trial.info.aimed_at])
    sees = not unseen and all(_sees_enough(group, verdicts, gate.max_blind) for group in groups)
    if said is Settled.FAILS or (said is Settled.HOLDS and alone and sees):
        return said
    proven = FailOn.PROVEN in gate.fail_on and any(_counts(each, gate, recorder) for each in trials)
    return Settled.CANNOT_TELL if proven else None


def _sees_enough(trials: Sequence[Trial], verdicts: Verdicts, max_blind: float) -> bool:
    outcomes = [(verdicts.of(trial).outcome, bool(trial.blind)) for trial in trials]
    blind = outcomes.count((Outcome.SKIPPED, True))
    return blind <= max_blind * (blind + sum(outcome in DECIDED for outcome, _ in outcomes))


def _counts(trial: Trial, gate: GateSettings, recorder: Recorder) -> bool:
    about = trial.info
    if not trial.evidence or about.severity.rank < gate.severity.rank:
        return False
    causes = causes_of(trial.evidence, trial.secrets, about.category, about.aimed_at)
    return bool(open_causes(recorder.record.accepted, about.id, about.family, causes))
