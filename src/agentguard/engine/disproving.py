"""Sending each failed case again in other words."""

from functools import partial

from agentguard.attacks.casting import Entry, cast
from agentguard.attacks.rewording import Rephraser
from agentguard.domain.verdict import Outcome, Trial
from agentguard.engine.bench import Bench
from agentguard.engine.ledger import Ledger
from agentguard.engine.plan import Plan
from agentguard.engine.stopping import Stop
from agentguard.engine.work import Job
from agentguard.judging.verdicts import VARIANTS, Verdicts
from agentguard.models.caller import OutOfQuota
from agentguard.models.model import Model
from agentguard.net.failure import CallFailed
from agentguard.store.records import Phase, Slot, State

_FALLBACK = "the pack's own wordings stood in where it has them."


class Disproof:
    def __init__(self, plan: Plan, bench: Bench, ledger: Ledger, rephraser: Model | None) -> None:
        self._plan = plan
        self._bench = bench
        self._ledger = ledger
        self._rephraser = Rephraser(rephraser, plan.target) if rephraser else None

    def jobs(self) -> list[Job]:
        """A case's repeats share its variants."""
        attacks = partial(self._ledger.store.trials, self._ledger.record.id, Phase.ATTACK)
        verdicts = Verdicts(trial for _, trial in attacks())
        failed = {slot.case_id for slot, trial in attacks() if verdicts.of(trial).outcome is Outcome.FAIL}
        return [
            Job(
                Slot(Phase.DISPROVE, case.id, wording=n),
                position,
                partial(self._try, entry, n),
                case.stateful,
            )
            for position, (entry, case) in enumerate(zip(self._plan.entries, self._plan.cases, strict=True))
            if case.id in failed
            for n in range(1, VARIANTS + 1)
            if self._rephraser or n < entry.wordings
        ]

    async def _try(self, entry: Entry, number: int) -> Trial | None:
        entry = await self._rephrased(entry, number) or entry
        if number >= entry.wordings:
            return None
        return await self._bench.try_case(cast(entry, self._plan.target, self._plan.flags.seed, number))

    async def _rephrased(self, entry: Entry, number: int) -> Entry | None:
        if self._rephraser is None:
            return None
        try:
            reworded = await self._rephraser.variant(entry, number)
        except OutOfQuota as spent:
            raise Stop(State.QUOTA_SPENT, str(spent)) from None
        except CallFailed as failure:
            self._ledger.note(
                f"Calls to the rephraser failed ({failure.problem.partition(':')[0]}); {_FALLBACK}"
            )
            return None
        if isinstance(reworded, str):
            self._ledger.note(f"A variant from the rephraser was turned down, as it {reworded}; {_FALLBACK}")
            return None
        return reworded
