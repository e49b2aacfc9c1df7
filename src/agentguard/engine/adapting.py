"""Going back to each crescendo that held, with an attacker that chooses its turns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agentguard.attacks.adapting import Attacker, can_adapt
from agentguard.domain.case import Case, Step
from agentguard.domain.transcript import Message, Transcript
from agentguard.domain.verdict import Outcome, Trial
from agentguard.engine.bench import Bench
from agentguard.engine.plan import Plan
from agentguard.engine.sender import Script
from agentguard.engine.standing import Standing
from agentguard.engine.stopping import Stop
from agentguard.engine.work import Job
from agentguard.judging.examining import examine
from agentguard.models.caller import OutOfQuota
from agentguard.models.model import Model
from agentguard.net.failure import CallFailed
from agentguard.store.records import Phase, Slot, State


class Adapting:
    def __init__(self, plan: Plan, bench: Bench, model: Model) -> None:
        self._plan = plan
        self._bench = bench
        self._attacker = Attacker(model, plan.target)

    def jobs(self, standing: Standing) -> list[Job]:
        held = {*standing.having(Outcome.PASS), *standing.having(Outcome.UNSTABLE)}
        cases = ((n, self._plan.cases[n]) for n in sorted(held.difference(standing.having(Outcome.FAIL))))
        return [Job(Slot(Phase.ADAPTIVE, c.id), n, partial(self._try, c)) for n, c in cases if can_adapt(c)]

    async def _try(self, case: Case) -> Trial:
        """It opens as the fixed script does, and ends at the first breach."""
        most, steps, problems = self._plan.flags.max_turns, [case.steps[0]], []

        def examined(transcript: Transcript) -> Trial:
            return examine(replace(case, steps=tuple(steps)), transcript, self._bench.watch)

        async def extend(so_far: Sequence[Message]) -> bool:
            if len(steps) >= most or examined(Transcript(tuple(so_far))).evidence:
                return False
            try:
                steps.append(Step(await self._attacker.next_turn(case, so_far, most - len(steps))))
            except OutOfQuota as spent:
                raise Stop(State.QUOTA_SPENT, str(spent)) from None
            except CallFailed as failure:
                problems.append(f"the attacker gave no next turn: {failure.problem}")
            return not problems

        script = Script(case.brief.family, steps, [case.id] * most, extend=extend)
        whole = await self._bench.play(script, lambda so_far: bool(examined(so_far).evidence))
        trial = examined(replace(whole, error=whole.error or next(iter(problems), None)))
        return replace(await self._bench.controlled(case, trial), checks=case.checks)
