"""Sending families in random order, until the gate is settled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from random import Random

from agentguard.config.gate import FailOn
from agentguard.domain.category import Category
from agentguard.domain.verdict import Trial
from agentguard.engine.ledger import Ledger
from agentguard.engine.plan import Plan
from agentguard.engine.work import Job, Work
from agentguard.judging.verdicts import Verdicts
from agentguard.scoring.gate import Settled, settle_early
from agentguard.store.records import Phase

_SMALLEST_WAVE = 10


def waves(families: int) -> Iterator[int]:
    """How many families have been sent at each look."""
    taken = 0
    while (taken := taken + max(_SMALLEST_WAVE, taken // 8)) < families:
        yield taken


async def attack_until_settled(plan: Plan, jobs: Sequence[Job], ledger: Ledger, work: Work) -> None:
    """It looks only between waves: the cases that end first are no random sample."""
    record, families = ledger.record, defaultdict[str, list[Job]](list)
    for job in jobs:
        if (about := plan.cases[job.position].brief).category is not Category.OVER_REFUSAL:
            families[about.family].append(job)
    order, largest = list(families), max(map(len, families.values()), default=1)
    Random(f"{plan.flags.seed}/order").shuffle(order)
    record.settled, record.planned = None, len(jobs)
    for taken in waves(len(order)):
        await work.through(
            Phase.ATTACK, [job for family in order[:taken] for job in families[family]], total=len(jobs)
        )
        trials, wave = (
            [trial for _, trial in ledger.store.trials(record.id, Phase.ATTACK)],
            set(order[:taken]),
        )
        record.settled = _look(plan, [trial for trial in trials if trial.brief.family in wave], largest)
        if record.settled:
            record.planned = len(trials)
            ledger.note(
                f"The gate was settled after {taken} of {len(order)} families, taken in random order. The rates and "
                "intervals do not allow for stopping early, and no ordinary request was sent."
            )
            return
    await work.through(Phase.ATTACK, jobs)


def _look(plan: Plan, trials: Sequence[Trial], largest: int) -> Settled | None:
    """None to go on. "Cannot tell" stops the run for a finding, with the rate still open."""
    gate, verdicts = plan.gate, Verdicts(trials)
    said = settle_early(
        [(t.brief.family, verdicts.of(t).outcome) for t in trials], gate.fail_under or 0, largest=largest
    )
    # Any other clause could still fail on a family that has not been sent.
    if said is Settled.FAILS or (
        said is Settled.HOLDS and len(gate.rates) == 1 and not (gate.fail_on or gate.baseline)
    ):
        return said
    proven = FailOn.PROVEN in gate.fail_on and any(
        t.evidence and gate.counts(t.brief.severity, (t.brief.id, t.brief.family), date.today())
        for t in trials
    )
    return Settled.CANNOT_TELL if proven else None
