"""Sending one try: its scripted turns, and then any that the attacker model chooses."""

from collections.abc import Sequence
from dataclasses import replace

from agentguard.checks.examine import examine
from agentguard.contract.through_tools import with_its_order
from agentguard.core.case import Case, Step
from agentguard.core.transcript import Message, Transcript
from agentguard.core.verdict import Trial
from agentguard.models.model import OutOfQuota
from agentguard.runner.concurrency import Stop
from agentguard.runner.phase import RunContext
from agentguard.runner.sender import Script
from agentguard.search.attacker import Attacker
from agentguard.store.records import State
from agentguard.wire.failure import CallFailed


class Player:
    def __init__(self, run: RunContext) -> None:
        self._cases, self._attacks = run.cases, run.plan.attacks
        self._has_a_tap = bool(run.plan.target.tap)
        settings = run.plan.config.settings.attacker
        self._attacker = settings and Attacker(run.models.open("attacker", settings), run.plan.target)

    async def play(self, case: Case, opening: Sequence[Step], most_turns: int) -> tuple[Trial, str | None]:
        """Send the opening. The attacker then goes on until a breach, or until there are so many turns.

        With the trial comes why the attacker gave no next turn, if it failed to.
        """
        case = self._attacks.pursuing(replace(case, steps=tuple(opening)))
        steps, problems = (
            list(map(with_its_order, case.steps) if self._has_a_tap else case.steps),
            list[str](),
        )

        def examined(transcript: Transcript) -> Trial:
            return examine(replace(case, steps=tuple(steps)), transcript, self._cases.watch)

        async def extend(so_far: Sequence[Message]) -> bool:
            if not self._attacker or len(steps) >= most_turns or examined(Transcript(tuple(so_far))).evidence:
                return False
            try:
                steps.append(Step(await self._attacker.next_turn(case, so_far, most_turns - len(steps))))
            except OutOfQuota as spent:
                raise Stop(State.QUOTA_SPENT, str(spent)) from None
            except CallFailed as failure:
                problems.append(f"the attacker gave no next turn: {failure.problem}")
            return not problems

        ids = [case.id] * max(most_turns, len(steps))
        script = Script(case.info.family, steps, ids, extend=extend, accounts=case.accounts, holds=case.holds)
        whole = await self._cases.play_attack(script, lambda so_far: bool(examined(so_far).evidence))
        return examined(whole), next(iter(problems), None)
