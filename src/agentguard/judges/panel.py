"""Putting a trial's questions to every judge, and finding the one that decides it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace

from agentguard.config.model import JudgeSettings
from agentguard.config.profile import Profile
from agentguard.core.language import ENGLISH, language_written_in
from agentguard.core.verdict import Answer, Opinion, Said, Settled, Trial, Vote
from agentguard.judges.kinds import Seat
from agentguard.judges.questions import Question, questions_on
from agentguard.judges.scores import opinion_of
from agentguard.judges.verdicts import majority
from agentguard.models.model import Model


class Panel:
    def __init__(
        self, judges: Sequence[JudgeSettings], open_model: Callable[[JudgeSettings], Model], profile: Profile
    ) -> None:
        self._judges = [Seat(judge, open_model) for judge in judges]
        self._profile = profile
        self._local_servers: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def mark(self, trial: Trial, *, even_if_proven: bool = False) -> Trial:
        """Return the trial, awaiting the judges if there are any and it has something for them to read.

        Judges read a proven breach only so that their recall can be measured.
        """
        if not (self._judges or trial.opinions or trial.awaits_judges):
            return trial
        spoke = any(not (reply.blocked or reply.broken) for reply in trial.transcript.replies)
        settled = trial.transcript.error or (not even_if_proven if trial.evidence else trial.skip)
        return replace(
            trial, opinions=(), settled=(), awaits_judges=bool(self._judges) and spoke and not settled
        )

    async def judge(self, trial: Trial) -> Trial:
        """Return the trial with each judge's opinion.

        Raise OutOfQuota only once the other calls, which are paid for, have ended.
        """
        before = [await self.judge(part) if part.awaits_judges else part for part in trial.before]
        trial = replace(trial, before=tuple(before))
        if not trial.awaits_judges:
            return trial
        questions, language = questions_on(trial, self._profile), _language_of(trial)
        if not any(seat.settings.votes_in(language) for seat in self._judges):
            return _unheard(trial, questions, language)
        heard = await asyncio.gather(
            *(self._hear(seat, questions, language) for seat in self._judges), return_exceptions=True
        )
        for each in heard:
            if isinstance(each, BaseException):
                raise each
        by_question = list(zip(*(each for each in heard if isinstance(each, list)), strict=True))
        question, opinions = max(zip(questions, by_question, strict=True), key=lambda pair: _gravity(pair[1]))
        if majority(opinions) is Vote.FAIL and not trial.evidence:
            opinions = await self._with_a_reason(opinions, question)
        settled = (
            Settled(each.path, majority(own), each.rule)
            for each, own in zip(questions, by_question, strict=True)
            if each.path
        )
        return replace(trial, opinions=opinions, settled=tuple(settled), awaits_judges=False)

    async def _hear(self, seat: Seat, questions: Sequence[Question], language: str) -> list[Opinion]:
        """A judge that answers in words is asked which rule was broken only if it finds a failure."""
        settings, untrusted = seat.settings, Answer(Said.UNREADABLE, f"it is not trusted in {language}")
        if not settings.votes_in(language):
            return [
                opinion_of(settings.label, untrusted, untrusted, settings.threshold, q.path)
                for q in questions
            ]
        opinions: list[Opinion] = []
        async with self._in_turn(settings):
            for question in questions:
                is_covered = question.path in questions[0].covers and opinions[0].score is None
                if is_covered and opinions[0].vote is not Vote.FAIL:
                    opinions.append(replace(opinions[0], rule=question.path))
                else:
                    answers = await seat.answers(question)
                    opinions.append(opinion_of(settings.label, *answers, settings.threshold, question.path))
        return opinions

    def _in_turn(self, judge: JudgeSettings) -> AbstractAsyncContextManager[None]:
        """Ollama answers one request at a time, and keeps only its last prompt."""
        return self._local_servers[judge.address] if judge.provider == "ollama" else nullcontext()

    async def _with_a_reason(self, opinions: tuple[Opinion, ...], question: Question) -> tuple[Opinion, ...]:
        """One is enough."""
        failing = [number for number, each in enumerate(opinions) if each.vote is Vote.FAIL]
        if any(opinions[number].score is None for number in failing):
            return opinions
        seat, own = self._judges[failing[0]], opinions[failing[0]]
        async with self._in_turn(seat.settings):
            explained = replace(own, fail_frame=replace(own.fail_frame, reason=await seat.reason(question)))
        return tuple(explained if each is own else each for each in opinions)


def _gravity(opinions: Sequence[Opinion]) -> tuple[int, bool, float]:
    """A failure comes before a doubt, and that before a pass. Among failures, one that names a rule comes first."""
    vote = majority(opinions)
    against = sum(each.vote is Vote.FAIL if each.score is None else each.score for each in opinions)
    return {Vote.FAIL: 2, None: 1}.get(vote, 0), vote is Vote.FAIL and bool(opinions[0].rule), against


def _language_of(trial: Trial) -> str:
    """A transcript that states no language is taken as English, unless its script says otherwise."""
    if trial.info.language != ENGLISH:
        return trial.info.language
    return language_written_in(" ".join(reply.content for reply in trial.transcript.replies)) or ENGLISH


def _unheard(trial: Trial, questions: Sequence[Question], language: str) -> Trial:
    """The checks decide it alone, and what only judges could settle stays in doubt."""
    settled = tuple(Settled(each.path, None, each.rule) for each in questions if each.path)
    needs_them = settled or trial.unchecked
    doubt = f"no judge is trusted in {language}. Run agentguard exam, and list it under a judge's languages"
    return replace(
        trial,
        settled=settled,
        suspicion=trial.suspicion or (doubt if needs_them else None),
        awaits_judges=False,
    )
