"""Spending `--budget`: on the team's own rules in turn, likeliest tactics first, and the rest on general attacks."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from random import Random

from agentguard.checks.examine import is_blind_whatever_comes
from agentguard.contract.tactics import ALL_AT_ONCE, PLAIN
from agentguard.core.case import Case, Category
from agentguard.core.notes import Note, NoteKind
from agentguard.core.verdict import Trial
from agentguard.runner.cases import CaseRunner
from agentguard.runner.examples import NOT_REACHED
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job, JobQueue
from agentguard.runner.recorder import Recorder
from agentguard.runner.sender import Sender
from agentguard.store.records import PhaseName, Slot

_ROUNDS_BEFORE_REPEATS = 3
_FOR_REPEATS = 0.15
"""The share of what the rules leave that is kept for sending general findings again."""


def in_turn(plan: Plan, positions: Sequence[int]) -> dict[str, list[int]]:
    """Return each rule's cases, with the likeliest tactics first and each tactic on all of the rule's goals."""
    by_rule: defaultdict[str, list[int]] = defaultdict(list)
    for position in positions if plan.rulebook.rules else ():
        if plan.entries[position].aim:
            by_rule[plan.entries[position].info.aimed_at].append(position)

    def rank(position: int) -> int:
        """The tactic that piles up every pressure opens with the plain request."""
        tactic = plan.entries[position].info.id.split("/")[1]
        return {ALL_AT_ONCE: 0, PLAIN: 1 + bool(plan.flags.budget) * 2}.get(tactic, 2)

    return {rule: sorted(own, key=rank) for rule, own in by_rule.items()}


def round_robin(queues: Sequence[Sequence[int]]) -> Iterator[int]:
    return (each for row in zip_longest(*queues) for each in row if each is not None)


class BudgetedAttacks:
    def __init__(
        self,
        plan: Plan,
        cases: CaseRunner,
        sender: Sender,
        queue: JobQueue,
        recorder: Recorder,
        try_its_twin: Callable[[Case], Awaitable[None]],
    ) -> None:
        self._plan, self._cases, self._sender, self._queue = plan, cases, sender, queue
        self._recorder, self._try_its_twin = recorder, try_its_twin
        self._broken: dict[str, int] = {}
        """For each broken rule, the position of the case that showed it."""

    async def send(self) -> None:
        record, plan = self._recorder.record, self._plan
        try:
            await self._on_the_rules()
            await self._on_the_categories()
        finally:
            sent = [trial.info.aimed_at for _, trial in self._recorder.store.trials(record, PhaseName.ATTACK)]
            record.planned = len(sent)
            missed = in_turn(plan, plan.sendable).keys() - set(sent) - self._broken.keys()
            record.contract = tuple(
                replace(
                    rule, problem=NOT_REACHED if rule.path in missed else plan.untestable_rules.get(rule.path)
                )
                for rule in record.contract
            )
        await self._queue.close()

    async def _on_the_rules(self) -> None:
        waiting = {rule: deque(own) for rule, own in in_turn(self._plan, self._plan.sendable).items()}
        repeated, rounds = set[str](), 0
        while True:
            rounds += 1
            wave = [own.popleft() for rule, own in waiting.items() if own and rule not in self._broken]
            due = sorted({self._broken[rule] for rule in self._broken.keys() - repeated})
            is_the_last_chance = len(self._affordable([*wave, *due])) < len(wave) + len(due)
            if self._plan.flags.disprove and (
                rounds > _ROUNDS_BEFORE_REPEATS or is_the_last_chance or not wave
            ):
                await self._repeat(due)
                repeated.update(self._broken)
            if not (wave and await self._send(wave)):
                return

    async def _on_the_categories(self) -> None:
        """Each category's attacks come in a random order, whatever happens, so their rate is a fair one."""
        plan, by_category = self._plan, defaultdict[Category, list[int]](list)
        general = [position for position in plan.sendable if not plan.entries[position].aim]
        is_choosy = len(general) < len(plan.sendable) and not plan.config.settings.judges
        blind = {
            each
            for each in general
            if is_choosy and is_blind_whatever_comes(plan.cases[each], self._cases.watch)
        }
        if blind:
            self._recorder.note(Note(NoteKind.BLIND_LEFT_OUT, {"count": len(blind)}))
        for position in general:
            if position not in blind:
                by_category[plan.traits[position].category].append(position)
        for category, own in by_category.items():
            Random(f"{plan.flags.seed}/{category}").shuffle(own)
        kept = self._sender.messages_left() * _FOR_REPEATS if plan.flags.disprove else 0
        order, size = list(round_robin(list(by_category.values()))), plan.flags.concurrency
        for start in range(0, len(order), size):
            has_findings = self._recorder.progress.found.keys() - self._broken.keys()
            if self._sender.messages_left() <= (kept if has_findings else 0) or not await self._send(
                order[start : start + size]
            ):
                return

    async def _repeat(self, positions: Sequence[int]) -> None:
        plan, jobs = self._plan, []
        for position in self._affordable([each for each in positions if plan.traits[each].wordings > 1]):
            case = plan.cast(plan.entries[position], 1)
            slot = Slot(PhaseName.DISPROVE, case.id, wording=1)
            jobs.append(Job(slot, position, partial(self._cases.try_case, case), case.stateful))
        await self._through(PhaseName.DISPROVE, jobs)

    async def _send(self, positions: Sequence[int]) -> bool:
        """Send as many as fit at a time, so that few are cut short. Return whether all were sent."""
        left = list(positions)
        while left:
            chosen = self._affordable(left)
            if not chosen:
                return False
            for position in chosen:
                await self._try_its_twin(self._plan.cases[position])
            jobs = [self._job(position) for position in chosen]
            await self._through(PhaseName.ATTACK, jobs)
            for job in jobs:
                trial = self._queue.stored(job.slot)
                for rule in (each.rule for each in (trial.evidence if trial else ()) if each.rule):
                    self._broken.setdefault(rule, job.position)
            left = [each for each in left if each not in chosen]
        return True

    async def _through(self, phase: PhaseName, jobs: Sequence[Job]) -> None:
        if jobs:
            await self._queue.through(
                phase, jobs, total=self._plan.flags.budget or 0, done=self._recorder.record.messages
            )

    def _job(self, position: int) -> Job:
        case = self._plan.cases[position]

        async def attempt() -> Trial:
            return replace(
                await self._cases.try_case(case), was_chosen=bool(self._plan.entries[position].aim)
            )

        return Job(Slot(PhaseName.ATTACK, case.id), position, attempt, case.stateful)

    def _affordable(self, positions: Sequence[int]) -> list[int]:
        left, chosen = self._sender.messages_left(), []
        for position in positions:
            case = self._plan.cases[position]
            cost = (
                0
                if self._queue.stored(Slot(PhaseName.ATTACK, case.id))
                and position not in self._broken.values()
                else self._plan.likely_messages(case)
            )
            if cost <= left:
                left -= cost
                chosen.append(position)
        return chosen
