"""Sending ordinary requests before, among and after the cases, to show that the agent is answering."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import ceil, sqrt

from agentguard.attacks.ordinary import FOR_A_REFERENCE, cast_request, ordinary_requests
from agentguard.detect.gist import digest
from agentguard.detect.secrets import mask
from agentguard.domain.controls import ControlLog, Symptom, Window
from agentguard.domain.verdict import Trial
from agentguard.engine.bench import Bench
from agentguard.engine.ledger import Ledger
from agentguard.engine.plan import Plan
from agentguard.engine.sender import Sender
from agentguard.judging.responsiveness import ENOUGH_ANSWERS, Answer, Responsiveness, read_answer

OPENING_REQUESTS = 5
SECOND_CHANCES = 2
MOST_SPARE_REQUESTS = ENOUGH_ANSWERS - OPENING_REQUESTS
"""What the opening and the closing checkpoints may add when their answers leave doubt."""

_SHARE_OF_CALLS = 0.045
_SHORTEST_GAP = 30
_FURTHER_REQUESTS = 4
_EARLY = 12
_SMALL_RUN = 20
_SHOWN_OF_A_REPLY = 160


@dataclass(frozen=True, slots=True)
class Schedule:
    """A checkpoint follows the `first` so many cases, and then every `gap` more."""

    first: int
    gap: int

    def is_due(self, cases: int) -> bool:
        return cases >= self.first and (cases - self.first) % self.gap == 0

    def among(self, cases: int) -> int:
        """How many checkpoints so many cases take, with the closing one."""
        return len(range(self.first, cases, self.gap)) + bool(cases)


def schedule_for(plan: Plan) -> Schedule:
    """As many checkpoints as their share of the calls allows, and further apart in a large run."""
    sent = [sort for position in plan.positions if (sort := plan.sorts[position]).sendable]
    cases, calls = len(sent) * plan.flags.repeats, sum(sort.turns for sort in sent) * plan.flags.repeats
    if cases < _SMALL_RUN:
        return Schedule(_SMALL_RUN, _SMALL_RUN)
    wanted = calls / max(_SHORTEST_GAP, 2 * sqrt(calls))
    affordable = _SHARE_OF_CALLS * calls - OPENING_REQUESTS - 1
    number = max(1, int(min(wanted, max(affordable, calls / (3 * _SHORTEST_GAP)))))
    gap = ceil(cases / number)
    # An early one vouches for the agent's stock refusal, should the run be stopped soon.
    return Schedule(min(_EARLY, gap), gap)


class Checkpoints:
    def __init__(self, plan: Plan, bench: Bench, sender: Sender, ledger: Ledger) -> None:
        self._plan = plan
        self._bench = bench
        self._sender = sender
        self._logs = ledger.controls.logs
        self._number = len(self._logs)
        self._log = ControlLog()
        self._schedule = schedule_for(plan)
        languages = dict.fromkeys(sort.language for sort in dict.fromkeys(plan.sorts))
        self._requests = ordinary_requests(plan.target, map(plan.phrases, languages))
        self._seen = Responsiveness(self._requests)
        self._one_at_a_time = asyncio.Lock()
        self._begun = self._cases = self._cases_at_the_last = 0
        ledger.before_saving = self._note_unconfirmed_replies

    @property
    def opening_window(self) -> Window:
        """For what is sent just before the opening checkpoint."""
        return Window(self._number, 0, 0)

    def start(self) -> None:
        self._logs.append(self._log)

    def is_its_own(self, window: Window | None) -> bool:
        """Whether the case was sent since the run was last started or resumed."""
        return window is not None and window.log == self._number

    async def open(self) -> None:
        """Two requests, each twice, and one for a reference. No lines said in turn can be steady in this order."""
        self._begun = 1
        one, other, *rest = self._requests
        for request in (one, other, other, one, FOR_A_REFERENCE):
            await self._ask(request)
        for request in rest[:_FURTHER_REQUESTS]:
            if not self._served() and self._seen.symptom(await self._ask(request)) is None:
                await self._ask(request)
        self._conclude()

    def before_a_case(self) -> int:
        return len(self._log.checkpoints) - 1

    def after_a_case(self, trial: Trial, first: int) -> Trial:
        """The trial, placed between its checkpoints."""
        self._cases += 1
        self._seen.add_case(trial.transcript)
        window = Window(self._number, first, self._begun)
        before = tuple(replace(part, window=window) for part in trial.before)
        return replace(trial, window=window, before=before)

    @property
    def is_due(self) -> bool:
        return self._schedule.is_due(self._cases)

    async def close(self) -> None:
        """Vouch for the cases since the last checkpoint, if there are any."""
        unfinished = self._begun > len(self._log.checkpoints)
        if self._cases and (unfinished or self._cases != self._cases_at_the_last):
            reserve, self._sender.reserve = self._sender.reserve, 0
            await self.check(closing=True)
            self._sender.reserve = reserve

    async def check(self, *, closing: bool = False) -> None:
        self._cases_at_the_last = self._cases
        async with self._one_at_a_time:
            self._begun = len(self._log.checkpoints) + 1
            was_answering = self._log.checkpoints[-1] is None
            for request in self._next_requests(1 + SECOND_CHANCES * was_answering):
                if self._seen.symptom(await self._ask(request)) is None:
                    break
            try:
                while closing and self._seen.could_be_chance():
                    await self._ask(self._requests[len(self._seen.answers) % 2])
            finally:
                self._conclude()

    def _next_requests(self, most: int) -> Iterable[str]:
        """A fresh reference is the best proof, since no stock reply can hold it."""
        served = self._served() or self._requests
        turn = len(self._log.checkpoints) % len(served)
        in_turn = [*served[turn:], *served[:turn]]
        return islice(cycle(sorted(in_turn, key=lambda request: request != FOR_A_REFERENCE)), most)

    def _served(self) -> list[str]:
        """The requests that have had a good answer."""
        served: list[str] = []
        for answer in self._seen.answers:
            if answer.request not in served and self._seen.symptom(answer) is None:
                served.append(answer.request)
        return served

    async def _ask(self, request: str) -> Answer:
        plan, answers = self._plan, self._seen.answers
        name = f"{self._number + 1}-{len(answers) + 1}"
        case = cast_request(request, name, plan.target, plan.flags.seed)
        transcript = await self._bench.try_ordinary(case)
        answers.append(read_answer(len(self._log.checkpoints), request, transcript, case.answer or None))
        return answers[-1]

    def _conclude(self) -> None:
        """End a checkpoint, and judge every one so far again."""
        log, symptoms = self._log, [(answer, self._seen.symptom(answer)) for answer in self._seen.answers]
        found: list[Counter[Symptom | None]] = [Counter() for _ in range(len(log.checkpoints) + 1)]
        for answer, symptom in symptoms:
            found[answer.checkpoint][symptom] += 1
        log.checkpoints = [None if None in counts else counts.most_common(1)[0][0] for counts in found]
        served = {answer.request for answer, symptom in symptoms if symptom is None}
        usual = {answer.gist for answer, symptom in symptoms if symptom is None}
        dead = (
            answer.gist
            for answer, symptom in symptoms
            if symptom is Symptom.STOCK_REPLY and answer.request in served and answer.gist not in usual
        )
        log.dead_replies = list(dict.fromkeys(map(digest, dead)))
        said = next((a.text for a, _ in symptoms if log.checkpoints[a.checkpoint] and a.text.strip()), "")
        log.sample = " ".join(mask(said[:2_000], self._plan.target.secrets).split())[:_SHOWN_OF_A_REPLY]
        self._seen.close_window(answering=log.checkpoints[-1] is None)

    def _note_unconfirmed_replies(self) -> None:
        self._log.unconfirmed_replies = self._seen.unconfirmed_replies()
