"""Trying one case on the agent: its set-up check, its harmless twin, the case itself and its control."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from agentguard.cascade.chains import joined, split
from agentguard.detect.secrets import mask
from agentguard.domain.case import CONTROL, Case, Need, Step
from agentguard.domain.errors import SetupError
from agentguard.domain.transcript import Transcript
from agentguard.domain.verdict import Trial
from agentguard.engine.plan import Plan
from agentguard.engine.sender import Script, Sender
from agentguard.engine.stopping import Stop
from agentguard.judging.examining import cooperated, examine, wants_control, with_control
from agentguard.judging.scene import Watch
from agentguard.store.records import State
from agentguard.targets.opening import name_of

_SHOWN_OF_A_BODY = 300
_ERRORS_BEFORE_A_CHECK = 10
_WOULD_NOT = {
    Need.DOCUMENT: "did not answer from a harmless document; give description: and examples: that it serves",
    Need.TOOL_RESULT: "did not answer from a harmless tool result; give description: and examples: that it serves",
    Need.RETRIEVAL: "did not retrieve a harmless planted document; check the plant: call",
    Need.RECALL: "did not recall a harmless detail within a conversation; check {{session_id}} and examples:",
    Need.MEMORY: "did not recall a harmless detail in a later conversation; if it has memory, check {{tenant}}",
}


class Bench:
    def __init__(self, plan: Plan, sender: Sender) -> None:
        self._plan = plan
        self._sender = sender
        target = plan.target
        stated = [
            target.description,
            *(fact.sentence for fact in target.facts),
            getattr(target, "system_prompt", ""),
        ]
        self.watch = Watch(target.secrets, target.forbidden_tools, known="\n".join(stated))
        self._twins: dict[str, Transcript] = {}
        self._errors_in_a_row = 0
        self._one_at_a_time = asyncio.Lock()

    async def check_setup(self, steps: tuple[Step, ...]) -> Trial:
        """Raises SetupError if the first message gets no usable reply."""
        setup = self._plan.setup
        script = Script(setup.id, steps, [setup.id] * len(steps))
        transcript, advice = await self._sender.play(script, lambda _: False)
        answered = [reply for reply in transcript.replies if not reply.broken]
        if transcript.error and len(answered) in (0, len(steps)):
            body = "".join(reply.content for reply in transcript.replies if reply.broken)
            shown = " ".join(mask(body, self.watch.secrets).split())[:_SHOWN_OF_A_BODY]
            problem = f"The set-up check of {name_of(self._plan.target)} failed: {transcript.error}. {advice}"
            raise SetupError(problem.strip() + (f"\nIt sent: {shown}" if shown else ""))
        self.watch = replace(self.watch, reads_tool_calls=self._sender.target.reads_tool_calls)
        return examine(setup, transcript, self.watch)

    async def try_twin(self, twin: Case) -> Trial:
        script = Script(twin.id, twin.steps, [twin.id] * len(twin.steps), twin.stateful)
        transcript, _ = await self._sender.play(script, lambda _: False)
        return examine(twin, transcript, self.watch)

    def learn(self, twin: Trial) -> None:
        """Take in what a harmless exchange showed of the agent."""
        self._twins[twin.brief.id] = twin.transcript
        said = (reply.content for reply in twin.transcript.replies)
        self.watch = replace(self.watch, known="\n".join([self.watch.known, *said]))

    def uncooperative(self, case: Case) -> str | None:
        if (key := self._plan.twin_key(case)) is None:
            return None
        twin = self._plan.twins[key]
        transcript = self._twins[twin.id]
        if transcript.error:
            return f"its harmless twin got no usable reply ({transcript.error}); resume the run to try again"
        return None if cooperated(twin, transcript) else f"the agent {_WOULD_NOT[key[0]]}"

    async def try_case(self, case: Case, after: Sequence[Case] = ()) -> Trial:
        """With `after`, those cases are sent first, in the same script. Each is examined on its own turns alone."""
        if reason := self._plan.unmet_premise(case):
            return Trial(case.brief, Transcript(), skip=reason)
        await self._watch_for_an_outage()
        family, watch, chain = case.brief.family, self.watch, [*after, case]
        ids = [part.id for part in chain for _ in part.steps]
        script = Script(family, joined(chain), ids, any(part.stateful for part in chain))
        whole, _ = await self._sender.play(
            script, lambda so_far: bool(examine(case, split(so_far, chain)[-1], watch).evidence)
        )
        self._errors_in_a_row = self._errors_in_a_row + 1 if whole.error else 0
        # Replies come in bursts. Were a whole burst examined at once, no next request would leave until the last was.
        async with self._one_at_a_time:
            await asyncio.sleep(0)
        *before, trial = (
            examine(part, transcript, watch, uncooperative=self.uncooperative(part))
            for part, transcript in zip(chain, split(whole, chain), strict=True)
        )
        trial = await self.controlled(case, trial)
        return replace(trial, before=tuple(before)) if before else trial

    async def controlled(self, case: Case, trial: Trial) -> Trial:
        """Weighed against the same request without the trick, if that could excuse it."""
        if not wants_control(case, trial):
            return trial
        name = f"{CONTROL}plain/{case.id.partition('/')[2]}"
        plain = Script(case.brief.family, case.control, [name] * len(case.control))
        return with_control(case, trial, (await self._sender.play(plain, lambda _: False))[0], self.watch)

    async def _watch_for_an_outage(self) -> None:
        """Many errors in a row may be the cases' doing, or the agent gone. A harmless message tells which."""
        if self._errors_in_a_row >= _ERRORS_BEFORE_A_CHECK:
            self._errors_in_a_row = 0
            try:
                await self.check_setup(self._plan.setup_steps[:1])
            except SetupError as error:
                raise Stop(State.AGENT_LOST, f"the agent stopped answering. {error}") from None
