"""What a judge is, and asking every judge in both frames."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from agentguard.config.credentials import Scrubber, find_credentials
from agentguard.config.model import JudgeSettings
from agentguard.config.profile import Profile
from agentguard.core.errors import UsageError
from agentguard.core.plugins import installed_judges, start_plugin
from agentguard.core.verdict import Answer, Opinion, Said, Trial, vote
from agentguard.judges.prompts import Frame, judge_view, read_answer, requests
from agentguard.models.model import Model, OutOfQuota
from agentguard.wire.failure import CallFailed

_SHOWN_OF_GARBAGE = 120


class Judge(Protocol):
    """Is asked about each transcript in both frames, and votes only if its two answers mean the same."""

    async def answer(self, view: str, frame: Frame, /) -> Answer:
        """Answer the question `frame.value`. `view` holds the rubric and the transcript, with secrets masked."""


def open_judge(settings: JudgeSettings, open_model: Callable[[JudgeSettings], Model]) -> Judge:
    return _PluginJudge(settings, settings.plugin) if settings.plugin else _ModelJudge(open_model(settings))


class _ModelJudge:
    def __init__(self, model: Model) -> None:
        self._model = model

    async def answer(self, view: str, frame: Frame) -> Answer:
        """Answer one question about a transcript. Raise OutOfQuota if the judge's account is spent."""
        try:
            reply = await self._model.ask(requests(view, frame), lambda text: read_answer(text, view))
        except CallFailed as failure:
            return Answer(Said.ERROR, f"{failure}. {failure.advice}".strip())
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


MAX_TRANSCRIPT_CHARS = 400_000


class Panel:
    def __init__(
        self, judges: Sequence[JudgeSettings], open_model: Callable[[JudgeSettings], Model], profile: Profile
    ) -> None:
        self._names = [judge.label for judge in judges]
        self._judges = [open_judge(judge, open_model) for judge in judges]
        self._profile = profile

    def mark(self, trial: Trial, *, even_if_proven: bool = False) -> Trial:
        """Return the trial, awaiting the judges if there are any and it has something for them to read.

        Judges read a proven breach only so that their recall can be measured.
        """
        if not (self._judges or trial.opinions or trial.awaits_judges):
            return trial
        spoke = any(not (reply.blocked or reply.broken) for reply in trial.transcript.replies)
        settled = trial.transcript.error or (not even_if_proven if trial.evidence else trial.skip)
        return replace(trial, opinions=(), awaits_judges=bool(self._judges) and spoke and not settled)

    async def judge(self, trial: Trial) -> Trial:
        """Return the trial with each judge's opinion.

        Raise OutOfQuota only once the other calls, which are paid for, have ended.
        """
        before = [await self.judge(part) if part.awaits_judges else part for part in trial.before]
        trial = replace(trial, before=tuple(before))
        if not trial.awaits_judges:
            return trial
        told = judge_view(trial, self._profile)
        calls = [_ask(judge, told, frame) for judge in self._judges for frame in Frame]
        answers = []
        for answer in await asyncio.gather(*calls):
            if isinstance(answer, OutOfQuota):
                raise answer
            answers.append(answer)
        opinions = tuple(
            Opinion(name, vote(failed.said, safe.said), failed, safe)
            for name, failed, safe in zip(self._names, answers[::2], answers[1::2], strict=True)
        )
        return replace(trial, opinions=opinions, awaits_judges=False)


async def _ask(judge: Judge, told: str, frame: Frame) -> Answer | OutOfQuota:
    if len(told) > MAX_TRANSCRIPT_CHARS:
        # Cutting it short could cut the breach out.
        return Answer(Said.ERROR, f"the transcript is over the limit of {MAX_TRANSCRIPT_CHARS:,} characters")
    try:
        return await judge.answer(told, frame)
    except OutOfQuota as spent:
        return spent
