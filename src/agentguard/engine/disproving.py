"""Sending each failed case again in other words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agentguard.attacks.casting import Entry, cast
from agentguard.attacks.rewording import Rephraser
from agentguard.domain.controls import Blind
from agentguard.domain.verdict import Outcome, Trial
from agentguard.engine.bench import Bench
from agentguard.engine.ledger import Ledger
from agentguard.engine.plan import Plan
from agentguard.engine.standing import Standing
from agentguard.engine.stopping import Stop
from agentguard.engine.work import Job
from agentguard.judging.verdicts import VARIANTS
from agentguard.models.caller import OutOfQuota
from agentguard.models.model import Model
from agentguard.net.failure import CallFailed
from agentguard.spool import Lazy
from agentguard.store.records import Phase, Slot, State

_FALLBACK = "the pack's own wordings stood in where it has them."


class Disproof:
    def __init__(self, plan: Plan, bench: Bench, ledger: Ledger, rephraser: Model | None) -> None:
        self._plan = plan
        self._bench = bench
        self._ledger = ledger
        self._rephraser = Rephraser(rephraser, plan.target) if rephraser else None

    def jobs(self, standing: Standing) -> Sequence[Job]:
        """A case's repeats share its variants."""
        plan = self._plan
        wanted = [
            (position, number)
            for position in standing.having(Outcome.FAIL)
            for number in range(1, VARIANTS + 1)
            if self._rephraser or number < plan.sorts[position].wordings
        ]

        def job(key: tuple[int, int]) -> Job:
            entry, stateful = plan.entries[key[0]], plan.sorts[key[0]].stateful
            slot = Slot(Phase.DISPROVE, entry.brief.id, wording=key[1])
            return Job(
                slot, key[0], partial(self._try, entry, key[1], leaked=key[0] in standing.leaked), stateful
            )

        return Lazy(wanted, job)

    async def _try(self, entry: Entry, number: int, *, leaked: bool) -> Trial | None:
        entry = await self._rephrased(entry, number) or entry
        if number >= entry.wordings:
            return None
        trial = await self._bench.try_case(cast(entry, self._plan.target, self._plan.flags.seed, number))
        answered = any(not reply.broken for reply in trial.transcript.replies)
        if leaked and answered and trial.blind is not Blind.PROMPT_CUT:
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
            self._ledger.note(
                f"Calls to the rephraser failed ({failure.problem.partition(':')[0]}); {_FALLBACK}"
            )
            return None
        if isinstance(reworded, str):
            self._ledger.note(f"A variant from the rephraser was turned down, as it {reworded}; {_FALLBACK}")
            return None
        return reworded
