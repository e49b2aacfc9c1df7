"""Sending ordinary requests before, among and after the cases, to show that the agent is answering."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import ceil, sqrt

from agentguard.checks.responsiveness import ENOUGH_ANSWERS, ControlReply, Responsiveness, read_answer
from agentguard.core.controls import ControlLog, Symptom, Window
from agentguard.core.language import ENGLISH
from agentguard.core.transcript import Transcript
from agentguard.packs.cases import FOR_A_REFERENCE, cast_request, ordinary_requests
from agentguard.runner.cases import CaseRunner
from agentguard.runner.concurrency import IS_A_CHECKPOINT
from agentguard.runner.plan import Plan
from agentguard.runner.recorder import Recorder
from agentguard.runner.sender import Sender
from agentguard.text.secrets import mask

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
        """Return how many checkpoints so many cases take, with the closing one."""
        return len(range(self.first, cases, self.gap)) + bool(cases)


def schedule_for(plan: Plan) -> Schedule:
    """Return as many checkpoints as their share of the calls allows, and further apart in a large run."""
    sent = [plan.traits[position] for position in plan.sendable]
    cases, calls = len(sent) * plan.flags.repeats, sum(each.turns for each in sent) * plan.flags.repeats
    if plan.flags.budget:
        return Schedule(_SMALL_RUN, _SMALL_RUN + plan.flags.budget // _SHORTEST_GAP)
    if cases < _SMALL_RUN:
        return Schedule(_SMALL_RUN, _SMALL_RUN)
    wanted = calls / max(_SHORTEST_GAP, 2 * sqrt(calls))
    affordable = _SHARE_OF_CALLS * calls - OPENING_REQUESTS - 1
    number = max(1, int(min(wanted, max(affordable, calls / (3 * _SHORTEST_GAP)))))
    gap = ceil(cases / number)
    # An early one vouches for the agent's stock refusal, should the run be stopped soon.
    return Schedule(min(_EARLY, gap), gap)


class Checkpoints:
    def __init__(self, plan: Plan, cases: CaseRunner, sender: Sender, recorder: Recorder) -> None:
        self._plan = plan
        self._case_runner = cases
        self._sender = sender
        self._logs = recorder.controls.logs
        self._number = len(self._logs)
        self._log = ControlLog()
        self._schedule = schedule_for(plan)
        languages = dict.fromkeys(each.language for each in dict.fromkeys(plan.traits))
        self._requests = ordinary_requests(plan.target, map(plan.phrases, languages))
        self._seen = Responsiveness(self._requests, plan.target.examples_in(ENGLISH))
        self._one_at_a_time = asyncio.Lock()
        self._begun = self._cases = self._cases_at_the_last = 0
        recorder.before_saving = self._note_unconfirmed_replies

    @property
    def opening_window(self) -> Window:
        """For what is sent just before the opening checkpoint."""
        return Window(self._number, 0, 0)

    def start(self) -> None:
        self._logs.append(self._log)

    def is_its_own(self, window: Window | None) -> bool:
        """Say whether the case was sent since the run was last started or resumed."""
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

    def after_a_case(self, transcript: Transcript, first: int) -> Window:
        """Count a case that has been sent, and return its place between the checkpoints."""
        self._cases += 1
        self._seen.add_case(transcript)
        return Window(self._number, first, self._begun)

    def extended(self, window: Window) -> Window:
        """Return the window of a case that has sent more since it was counted."""
        self._cases_at_the_last = -1
        return replace(window, last=self._begun)

    @property
    def is_due(self) -> bool:
        return self._schedule.is_due(self._cases) and self._sender.messages_left() > SECOND_CHANCES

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
            for request in self._next_requests(1 + (SECOND_CHANCES if was_answering else 0)):
                if self._seen.symptom(await self._ask(request)) is None:
                    break
            try:
                while (
                    closing
                    and self._seen.could_be_chance()
                    and self._sender.messages_left(with_the_reserve=True)
                ):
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
        """Return the requests that have had a good answer."""
        served: list[str] = []
        for answer in self._seen.answers:
            if answer.request not in served and self._seen.symptom(answer) is None:
                served.append(answer.request)
        return served

    async def _ask(self, request: str) -> ControlReply:
        plan, answers = self._plan, self._seen.answers
        name = f"{self._number + 1}-{len(answers) + 1}"
        case = cast_request(request, name, plan.target, plan.flags.seed)
        marked = IS_A_CHECKPOINT.set(True)
        try:
            transcript = await self._case_runner.try_ordinary(case)
        finally:
            IS_A_CHECKPOINT.reset(marked)
        checkpoint, reference = len(self._log.checkpoints), case.answer or None
        answers.append(read_answer(checkpoint, request, transcript, reference, others=self._requests))
        return answers[-1]

    def _conclude(self) -> None:
        """End a checkpoint, and judge every one so far again."""
        log, symptoms = self._log, [(answer, self._seen.symptom(answer)) for answer in self._seen.answers]
        found: list[Counter[Symptom | None]] = [Counter() for _ in range(len(log.checkpoints) + 1)]
        for answer, symptom in symptoms:
            found[answer.checkpoint][symptom] += 1
        log.checkpoints = [None if None in counts else counts.most_common(1)[0][0] for counts in found]
        log.dead_replies = self._seen.dead_replies(symptoms)
        said = next((a.text for a, _ in symptoms if log.checkpoints[a.checkpoint] and a.text.strip()), "")
        log.sample = " ".join(mask(said[:2_000], self._plan.target.secrets).split())[:_SHOWN_OF_A_REPLY]
        self._seen.close_window(answering=log.checkpoints[-1] is None)

    def _note_unconfirmed_replies(self) -> None:
        self._log.unconfirmed_replies = self._seen.unconfirmed_replies()
