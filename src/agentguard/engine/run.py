"""One sitting of a run: the set-up check, then each phase, from wherever the store says it had got to."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from agentguard.domain.controls import Assumption, ControlLog
from agentguard.domain.errors import SetupError
from agentguard.domain.verdict import Trial
from agentguard.engine.adapting import Adapting
from agentguard.engine.bench import Bench
from agentguard.engine.cascading import Cascading
from agentguard.engine.checkpoints import Checkpoints
from agentguard.engine.cost import calls_for
from agentguard.engine.disproving import Disproof
from agentguard.engine.early import attack_until_settled
from agentguard.engine.ledger import Ledger
from agentguard.engine.notes import setup_notes
from agentguard.engine.plan import Plan
from agentguard.engine.sender import Sender
from agentguard.engine.staff import Staff
from agentguard.engine.standing import Standing
from agentguard.engine.stopping import Stop
from agentguard.engine.work import Job, Work
from agentguard.spool import Lazy
from agentguard.store.records import Phase, Slot, State
from agentguard.targets.target import Wrap


class Sitting:
    def __init__(self, plan: Plan, ledger: Ledger, wrap: Wrap | None) -> None:
        self._plan = plan
        self._ledger = ledger
        self._had_no_controls = ledger.record.controls is None
        self._sender = Sender(plan, ledger, wrap)
        self._bench = Bench(plan, self._sender, ledger)
        assumed = Assumption.RESPONSIVE in plan.target.assume
        self._checkpoints = None if assumed else Checkpoints(plan, self._bench, self._sender, ledger)
        self._staff = Staff(plan.config, plan.target, ledger)
        self._work = Work(ledger, self._staff.panel, plan.flags.concurrency, self._checkpoints)
        rephraser = plan.config.settings.rephraser if plan.flags.disprove else None
        self._disproof = Disproof(
            plan, self._bench, ledger, self._staff.hire("rephraser", rephraser) if rephraser else None
        )

    async def run(self) -> None:
        """Raises SetupError if the agent cannot be reached or read."""
        try:
            async with self._sender.worlds.serving():
                setup = await self._check_setup()
                if self._checkpoints:
                    self._checkpoints.start()
                else:
                    self._ledger.controls.logs.append(ControlLog())
                with self._ledger.sitting():
                    await self._try_twins(setup)
                    await self._phases_between_checkpoints()
        finally:
            await self._sender.target.close()
            await self._staff.close()

    async def _phases_between_checkpoints(self) -> None:
        if self._checkpoints:
            await self._checkpoints.open()
            self._sender.reserve = calls_for(self._plan, self._plan.setup_steps[:1])
        try:
            await self._phases()
        except Stop as stop:
            if stop.state is not State.AGENT_LOST and not self._sender.out_of_quota:
                with suppress(Stop):
                    await self._work.close()
            raise

    async def _phases(self) -> None:
        plan, flags = self._plan, self._plan.flags
        if flags.stop_early:
            await attack_until_settled(plan, self._attacks(), self._ledger, self._work)
        else:
            await self._work.through(Phase.ATTACK, self._attacks())
        standing = Standing(len(plan.entries), self._ledger)
        if flags.disprove:
            await self._work.through(Phase.DISPROVE, self._disproof.jobs(standing))
        if flags.adaptive:
            attacker = self._staff.hire("attacker", plan.config.attacker)
            adapting = Adapting(plan, self._bench, attacker)
            await self._work.through(Phase.ADAPTIVE, adapting.jobs(standing))
        if flags.cascade or not (flags.selection.only or flags.shard or self._ledger.record.settled):
            await Cascading(plan, self._bench, self._ledger, self._staff.panel, standing).run(self._work)

    async def _check_setup(self) -> Trial:
        plan = self._plan
        self._ledger.tell()
        stored = self._work.stored(Slot(Phase.TWIN, plan.setup.id))
        try:
            setup = await self._bench.check_setup(plan.setup_steps[:1] if stored else plan.setup_steps)
        except Stop as stop:
            raise SetupError(f"The set-up check did not finish: {stop}.") from None
        if not stored:
            self._ledger.note(*setup_notes(plan, setup, self._sender.target.reply_place))
        return stored or setup

    async def _try_twins(self, setup: Trial) -> None:
        twins = {twin.id: twin for twin in (self._plan.setup, *self._plan.twins.values())}
        for position, twin in enumerate(twins.values()):
            slot = Slot(Phase.TWIN, twin.id)
            trial = (self._work.stored(slot) if position else setup) or await self._bench.try_twin(twin)
            if self._checkpoints and self._work.stored(slot) is None:
                trial = replace(trial, window=self._checkpoints.opening_window)
            self._ledger.store.save_trial(self._ledger.record.id, slot, position, trial)
            self._bench.learn(trial)
        if self._had_no_controls:
            for _, earlier in self._ledger.store.trials(self._ledger.record, Phase.ATTACK):
                self._bench.look_for_tool_calls(earlier.transcript)

    def _attacks(self) -> Sequence[Job]:
        positions = self._plan.positions

        def job(number: int) -> Job:
            repeat, place = divmod(number, len(positions))
            case = self._plan.cases[positions[place]]
            slot = Slot(Phase.ATTACK, case.id, repeat)
            return Job(slot, positions[place], partial(self._bench.try_case, case), case.stateful)

        return Lazy(range(len(positions) * self._plan.flags.repeats), job)
