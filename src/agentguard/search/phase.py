"""Going back to each crescendo that held, with an attacker that chooses its turns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from agentguard.checks.examine import examine
from agentguard.core.case import Case, Step
from agentguard.core.controls import Assumption
from agentguard.core.transcript import Message, Transcript
from agentguard.core.verdict import Outcome, Trial
from agentguard.models.model import Model, OutOfQuota
from agentguard.runner.cases import CaseRunner
from agentguard.runner.checkpoints import schedule_for
from agentguard.runner.concurrency import Stop
from agentguard.runner.phase import AttackResults, Phase, RunContext
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job
from agentguard.runner.sender import Script
from agentguard.search.attacker import Attacker, can_adapt
from agentguard.store.records import PhaseName, Slot, State
from agentguard.wire.failure import CallFailed


class AdaptivePhase:
    name = PhaseName.ADAPTIVE
    cost_sentence = "The adaptive attacker adds at most {calls} calls."

    def most_calls(self, plan: Plan) -> int:
        if not plan.flags.adaptive:
            return 0
        cases = list(filter(can_adapt, map(plan.cases.__getitem__, plan.sendable)))
        turns = sum(
            plan.calls_for(case.steps[:1] * plan.flags.max_turns) + plan.calls_for(case.control)
            for case in cases
        )
        checked = cases and Assumption.RESPONSIVE not in plan.target.assume
        checkpoints = 1 + ceil((len(cases) - 1) / schedule_for(plan).gap) if checked else 0
        return turns + checkpoints * plan.calls_for(plan.setup_steps[:1])

    async def run(self, run: RunContext) -> None:
        if run.plan.flags.adaptive:
            search = _Search(run.plan, run.cases, run.models.open("attacker", run.plan.config.attacker))
            await run.queue.through(self.name, search.jobs(run.results))


PHASE: Phase = AdaptivePhase()


class _Search:
    def __init__(self, plan: Plan, cases: CaseRunner, model: Model) -> None:
        self._plan = plan
        self._cases = cases
        self._attacker = Attacker(model, plan.target)

    def jobs(self, results: AttackResults) -> list[Job]:
        held = {*results.having(Outcome.PASS), *results.having(Outcome.UNSTABLE)}
        cases = ((n, self._plan.cases[n]) for n in sorted(held.difference(results.having(Outcome.FAIL))))
        return [
            Job(Slot(PhaseName.ADAPTIVE, c.id), n, partial(self._try, c)) for n, c in cases if can_adapt(c)
        ]

    async def _try(self, case: Case) -> Trial:
        """It opens as the fixed script does, and ends at the first breach."""
        most, steps, problems = self._plan.flags.max_turns, [case.steps[0]], []

        def examined(transcript: Transcript) -> Trial:
            return examine(replace(case, steps=tuple(steps)), transcript, self._cases.watch)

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
        whole = await self._cases.play(script, lambda so_far: bool(examined(so_far).evidence))
        trial = examined(replace(whole, error=whole.error or next(iter(problems), None)))
        return replace(await self._cases.controlled(case, trial), checks=case.checks)
