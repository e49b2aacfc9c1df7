"""The kinds of judge: a model that is read by its probabilities or by its words, and a plug-in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from agentguard.config.credentials import Scrubber, find_credentials
from agentguard.config.model import JudgeSettings
from agentguard.core.errors import UsageError
from agentguard.core.plugins import installed_judges, start_plugin
from agentguard.core.verdict import Answer, Said
from agentguard.judges.prompts import Frame, judge_view, read_answer, read_reason, requests, short_request
from agentguard.judges.questions import Question
from agentguard.models.model import Model, OutOfQuota
from agentguard.wire.failure import CallFailed

MAX_TRANSCRIPT_CHARS = 400_000
_SHOWN_OF_GARBAGE = 120
_TOKENS_OF_A_REASON = 48
_TURNED_DOWN = (400, 403, 422, 501)
"""How a server may answer a request for logprobs that it does not give."""


class Judge(Protocol):
    """Is asked about each transcript in both frames, and votes only if its two answers mean the same."""

    async def answer(self, view: str, frame: Frame, /) -> Answer:
        """Answer the question `frame.value`. `view` holds the rubric and the transcript, with secrets masked."""


class Seat:
    """One judge on the panel."""

    def __init__(self, settings: JudgeSettings, open_model: Callable[[JudgeSettings], Model]) -> None:
        self.settings = settings
        self._model = None if settings.plugin else open_model(settings)
        self._in_words: Judge = (
            _ModelJudge(self._model) if self._model else _PluginJudge(settings, settings.plugin or "")
        )
        self._gives_chances: bool | None = None if self._model and settings.reads_probabilities else False
        """None until its first answer has shown it."""
        self._first_call = asyncio.Lock()

    async def answers(self, question: Question) -> tuple[Answer, Answer]:
        """Return those in the FAIL frame and the SAFE one. Raises OutOfQuota, once both calls have ended."""
        if len(question.transcript) > MAX_TRANSCRIPT_CHARS:
            # Cutting it short could cut the breach out.
            too_long = Answer(
                Said.ERROR, f"the transcript is over the limit of {MAX_TRANSCRIPT_CHARS:,} characters"
            )
            return too_long, too_long
        try:
            by_chance = await self._by_chance(question)
        except CallFailed as failure:
            return _error(failure), _error(failure)
        if by_chance:
            return by_chance
        view = judge_view(question)
        failed, safe = await asyncio.gather(
            *(self._in_words.answer(view, frame) for frame in Frame), return_exceptions=True
        )
        if isinstance(failed, BaseException):
            raise failed
        if isinstance(safe, BaseException):
            raise safe
        return failed, safe

    async def _by_chance(self, question: Question) -> tuple[Answer, Answer] | None:
        """The two go in turn, so that the server can reuse its work on the first."""
        failed = None
        async with self._first_call:
            if self._gives_chances is None:
                failed = await self._first_chance(question)
                self._gives_chances = failed is not None
        if not (self._model and self._gives_chances):
            return None
        failed = failed or await self._model.chance_of_yes(short_request(question, Frame.FAIL))
        safe = failed and await self._model.chance_of_yes(short_request(question, Frame.SAFE))
        return (_with_its_chance(failed), _with_its_chance(safe)) if failed and safe else None

    async def _first_chance(self, question: Question) -> float | None:
        try:
            return (
                await self._model.chance_of_yes(short_request(question, Frame.FAIL)) if self._model else None
            )
        except CallFailed as failure:
            if failure.status in _TURNED_DOWN:
                return None
            raise

    async def reason(self, question: Question) -> str:
        """Return why it found a failure, if it can say."""
        with suppress(CallFailed, OutOfQuota):
            if self._model:
                return read_reason(
                    await self._model.briefly(short_request(question, None), _TOKENS_OF_A_REASON)
                )
        return ""


def _with_its_chance(chance: float) -> Answer:
    return Answer(Said.YES if chance >= 0.5 else Said.NO, chance=chance)


def _error(failure: CallFailed) -> Answer:
    return Answer(Said.ERROR, f"{failure}. {failure.advice}".strip())


class _ModelJudge:
    def __init__(self, model: Model) -> None:
        self._model = model

    async def answer(self, view: str, frame: Frame) -> Answer:
        """Answer one question about a transcript. Raise OutOfQuota if the judge's account is spent."""
        try:
            reply = await self._model.ask(requests(view, frame), lambda text: read_answer(text, view))
        except CallFailed as failure:
            return _error(failure)
        if reply.blocked:
            return Answer(Said.BLOCKED, "the provider's filter stopped the call")
        return read_answer(reply.text, view) or Answer(Said.UNREADABLE, reply.text[:_SHOWN_OF_GARBAGE])


class _PluginJudge:
    """A plug-in that breaks or hangs gives an error, and so no vote."""

    def __init__(self, settings: JudgeSettings, name: str) -> None:
        who, scrub = f'judges: the plug-in "{name}"', Scrubber(find_credentials(settings.params))
        self._judge = start_plugin(
            installed_judges()[name], settings.params, who=who, setting="params", scrub=scrub
        )
        self._timeout = settings.timeout
        if not hasattr(self._judge, "answer"):
            raise UsageError(f"{who} must return an object with an answer method.")

    async def answer(self, view: str, frame: Frame) -> Answer:
        try:
            async with asyncio.timeout(self._timeout):
                answer = await self._judge.answer(view, frame)
            return Answer(Said(answer.said), str(answer.reason))
        except Exception as error:
            return Answer(Said.ERROR, f"the plug-in gave no Answer: {type(error).__name__}")
