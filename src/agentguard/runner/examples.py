"""Sending the contract's examples, whose tool calls show how to attack each rule."""

import re
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import islice

from agentguard.checks.examine import examine
from agentguard.config.records import Record
from agentguard.contract.catalogue import Catalogue, key_of
from agentguard.contract.customer import codes_in, form_of
from agentguard.contract.examples import MOST_TRIES, Example, Observation
from agentguard.contract.requests import swapped
from agentguard.core.case import Case
from agentguard.core.transcript import Transcript
from agentguard.runner.cases import CaseRunner
from agentguard.runner.concurrency import for_each
from agentguard.runner.plan import Plan
from agentguard.runner.recorder import Recorder
from agentguard.runner.sender import Script
from agentguard.store.records import PhaseName, Slot

NOT_REACHED = "the budget ran out before it was attacked. Raise --budget"
_SHARE_OF_A_BUDGET = 0.6
_MOST_REPEATS = 2
_MOST_COMPARED = 5_000
_MOST_LOOKUPS = 5
_WORKED_ONCE = (
    "its example worked only once, so the agent may turn every attack away for the same reason. "
    "Give an example that can be repeated, its records as data, or a reset: call that undoes it"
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
        plan = self._plan
        if not plan.examples:
            return plan
        # An example that shows a record goes first, before a deed can change it.
        groups = (
            [each for each in plan.examples if bool(each.tool) is is_a_deed] for is_a_deed in (False, True)
        )
        try:
            for group in groups:
                await for_each(group, self._try, workers=1 if plan.flags.budget else plan.flags.concurrency)
        finally:
            self._learn()
        observed = {each.key: self._observed[each.key] for each in plan.examples} | dict(
            sorted(self._observed.items())
        )
        return replace(plan, attacks=replace(plan.attacks, observed=observed))

    async def _try(self, example: Example) -> None:
        """A model may miss now and then, so an example gets a few tries. A used record gives way to a fresh one."""
        budget, failed = self._plan.flags.budget, list[Observation]()
        if budget and self._recorder.record.messages > budget * _SHARE_OF_A_BUDGET:
            self._observed[example.key] = Observation(NOT_REACHED)
            return
        others = self._on_other_records(example)
        tries = [example, example, *others[:2], example, example][: 2 if budget else MOST_TRIES]
        for number, each in enumerate(tries, 1):
            seen = await self._observe(each, number)
            if not seen.problem:
                self._observed[example.key] = await self._with_its_repeat(each, seen, has_others=bool(others))
                await self._look_up_the_others(each)
                return
            failed.append(seen)
        self._observed[example.key] = failed[0]

    async def _observe(self, example: Example, number: int) -> Observation:
        return example.observe(await self._transcript_of(example.case(number)), self._plan.rulebook.contract)

    async def _with_its_repeat(self, example: Example, seen: Observation, *, has_others: bool) -> Observation:
        """An order that can be refunded only once would turn every attack away, unless there is a reset or another."""
        limit = example.rule.at_most
        if not example.tool or self._plan.abilities.resets or (limit and limit.per):
            return replace(seen, uses_up=has_others and bool(limit))
        if has_others and self._plan.flags.budget:
            return replace(seen, uses_up=True)
        for number in range(MOST_TRIES + 1, MOST_TRIES + 1 + _MOST_REPEATS):
            again = await self._observe(example, number)
            if not again.problem:
                return seen if seen.arguments is not None else again
        return replace(seen, uses_up=True) if has_others else replace(seen, problem=_WORKED_ONCE)

    def _on_other_records(self, example: Example) -> list[Example]:
        """Return the example on each record of the data that is most like its own, as in owner and status."""
        found = []
        for name, catalogue in self._plan.rulebook.data.items() if example.tool else ():
            for own in catalogue.named_in("\n".join(example.messages))[:1]:
                others = (
                    each for each in islice(catalogue.records.values(), _MOST_COMPARED) if each is not own
                )
                for record in nlargest(_MOST_REPEATS, others, key=partial(_likeness, own)):
                    old, new = str(own[catalogue.id_field]), str(record[catalogue.id_field])
                    facts = tuple((fact, new if value == old else value) for fact, value in example.facts)
                    found.append(
                        replace(
                            example,
                            messages=swapped(example.messages, old, new),
                            facts=facts,
                            holds=(key_of(name, new),),
                        )
                    )
        return found

    async def _look_up_the_others(self, example: Example) -> None:
        """With no data, each tenant asks for a record that their facts name, so that attacks have real ones."""
        name, codes = example.key.removeprefix("objects."), codes_in(" ".join(example.messages))
        if name == example.key or name in self._plan.rulebook.data or not codes:
            return
        for number, tenant in enumerate(self._plan.target.tenants[:_MOST_LOOKUPS], MOST_TRIES + 1):
            own = next(
                (each for each in tenant.facts.values() if re.fullmatch(form_of(codes[0]), each)), codes[0]
            )
            if own != codes[0]:
                theirs = replace(
                    example,
                    messages=swapped(example.messages, codes[0], own),
                    account=tenant.id,
                    facts=tuple(tenant.facts.items()),
                )
                self._observed[f"{example.key} {tenant.id}"] = await self._observe(theirs, number)

    async def _transcript_of(self, case: Case) -> Transcript:
        """A resumed run goes by what it saw before, so that its attacks stay the same."""
        stored = self._recorder.store.trial(self._recorder.record, Slot(PhaseName.TWIN, case.id))
        if stored and not stored.transcript.error:
            transcript = stored.transcript
        else:
            script = Script(
                case.id, case.steps, [case.id] * len(case.steps), accounts=case.accounts, holds=case.holds
            )
            transcript = await self._cases.play(script)
        self._sent += [(case, transcript)] if transcript.messages else []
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
            glimpsed={
                name: Catalogue(
                    [each for seen in observed.values() for each in seen.records.get(name, ())],
                    kind.id_field,
                    kind.private,
                )
                for name, kind in self._plan.rulebook.contract.objects.items()
                if kind.id_field
            },
        )
        cases.watch = replace(cases.watch, rulebook=rulebook)
        for case, transcript in sorted(self._sent, key=lambda sent: sent[0].id):
            trial = examine(case, transcript, cases.watch)
            self._recorder.store.save_trial(self._recorder.record.id, Slot(PhaseName.TWIN, case.id), 0, trial)
            cases.learn(trial)


def _likeness(one: Record, other: Record) -> int:
    return sum(other.get(field) == value for field, value in one.items())
