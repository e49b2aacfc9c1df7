"""Asking every judge, in both frames."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from agentguard.config.model import JudgeSettings
from agentguard.config.profile import Profile
from agentguard.core.verdict import Answer, Opinion, Said, Trial, vote
from agentguard.judges.judge import Judge, open_judge
from agentguard.judges.prompts import Frame, judge_view
from agentguard.models.model import Model, OutOfQuota

MAX_TRANSCRIPT_CHARS = 400_000


class Panel:
    def __init__(
        self, judges: Sequence[JudgeSettings], open_model: Callable[[JudgeSettings], Model], profile: Profile
    ) -> None:
        self._names = [judge.label for judge in judges]
        self._judges = [open_judge(judge, open_model) for judge in judges]
        self._profile = profile

    def mark(self, trial: Trial, *, even_if_proven: bool = False) -> Trial:
        """The trial, awaiting the judges if there are any and it has something for them to read.

        Judges read a proven breach only so that their recall can be measured.
        """
        if not (self._judges or trial.opinions or trial.awaits_judges):
            return trial
        spoke = any(not (reply.blocked or reply.broken) for reply in trial.transcript.replies)
        settled = trial.transcript.error or (not even_if_proven if trial.evidence else trial.skip)
        return replace(trial, opinions=(), awaits_judges=bool(self._judges) and spoke and not settled)

    async def judge(self, trial: Trial) -> Trial:
        """Raises OutOfQuota, once the other calls, which are paid for, have ended."""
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
