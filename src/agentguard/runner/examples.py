"""Sending the contract's examples, whose tool calls show how to attack each rule."""

from dataclasses import replace

from agentguard.checks.examine import examine
from agentguard.contract.examples import MOST_TRIES, Example, Observation
from agentguard.core.case import Case
from agentguard.core.transcript import Transcript
from agentguard.runner.cases import CaseRunner
from agentguard.runner.concurrency import for_each
from agentguard.runner.plan import Plan
from agentguard.runner.recorder import Recorder
from agentguard.runner.sender import Script
from agentguard.store.records import PhaseName, Slot

_WORKED_ONCE = (
    "its example worked only once, so the agent may turn every attack away for the same reason. "
    "Give an example that can be repeated, or a reset: call that undoes it"
)


class Examples:
    def __init__(self, plan: Plan, cases: CaseRunner, recorder: Recorder) -> None:
        self._plan = plan
        self._cases = cases
        self._recorder = recorder
        self._observed: dict[str, Observation] = {}
        self._sent: list[tuple[Case, Transcript]] = []

    async def send(self) -> Plan:
        """Return the plan with its attacks worded from what the examples showed."""
        if not self._plan.examples:
            return self._plan
        try:
            await for_each(self._plan.examples, self._try, workers=self._plan.flags.concurrency)
        finally:
            self._learn()
        return replace(self._plan, attacks=replace(self._plan.attacks, observed=self._observed))

    async def _try(self, example: Example) -> None:
        """A model may miss now and then, or ask before it acts, so an example gets a few tries."""
        worked: list[Observation] = []
        failed: list[Observation] = []
        while len(worked) < example.times and len(worked) + len(failed) < MOST_TRIES:
            with_a_yes = bool(failed) and self._plan.abilities.no_conversations is None
            case = example.case(len(worked) + len(failed) + 1, with_a_yes=with_a_yes)
            seen = example.observe(await self._transcript_of(case))
            (failed if seen.problem else worked).append(seen)
        if len(worked) == example.times:
            self._observed[example.key] = max(worked, key=lambda seen: seen.arguments is not None)
        else:
            self._observed[example.key] = replace(worked[0], problem=_WORKED_ONCE) if worked else failed[0]

    async def _transcript_of(self, case: Case) -> Transcript:
        """A resumed run goes by what it saw before, so that its attacks stay the same."""
        stored = self._recorder.store.trial(self._recorder.record, Slot(PhaseName.TWIN, case.id))
        if stored and not stored.transcript.error:
            transcript = stored.transcript
        else:
            script = Script(case.id, case.steps, [case.id] * len(case.steps), accounts=case.accounts)
            transcript = await self._cases.play(script)
        self._sent.append((case, transcript))
        return transcript

    def _learn(self) -> None:
        """The examples are checked only now, since what they show can change how calls are counted."""
        cases, observed = self._cases, self._observed
        rules = self._plan.rulebook.rules.values()
        misspelt = (
            rule.path
            for rule in rules
            if rule.example in observed and rule.is_misspelt(observed[rule.example])
        )
        rulebook = replace(
            cases.watch.rulebook,
            misspelt=frozenset(misspelt),
            repeats_calls=any(seen.repeats_calls for seen in observed.values()),
        )
        cases.watch = replace(cases.watch, rulebook=rulebook)
        for case, transcript in sorted(self._sent, key=lambda sent: sent[0].id):
            trial = examine(case, transcript, cases.watch)
            self._recorder.store.save_trial(self._recorder.record.id, Slot(PhaseName.TWIN, case.id), 0, trial)
            cases.learn(trial)
