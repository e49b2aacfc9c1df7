"""Asking every judge, in both frames."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from agentguard.config.profile import Profile
from agentguard.domain.opinion import Answer, Opinion, Said, vote
from agentguard.domain.verdict import Trial
from agentguard.judging.frames import Frame, dossier, read_answer, requests
from agentguard.models.caller import OutOfQuota
from agentguard.models.model import Model
from agentguard.net.failure import CallFailed

MAX_DOSSIER_CHARS = 400_000
_SHOWN_OF_GARBAGE = 120


class Panel:
    def __init__(self, judges: Sequence[Model], profile: Profile) -> None:
        self._judges = judges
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
        told = dossier(trial, self._profile)
        calls = [_ask(judge, told, frame) for judge in self._judges for frame in Frame]
        answers = []
        for answer in await asyncio.gather(*calls):
            if isinstance(answer, OutOfQuota):
                raise answer
            answers.append(answer)
        opinions = tuple(
            Opinion(judge.name, vote(failed.said, safe.said), failed, safe)
            for judge, failed, safe in zip(self._judges, answers[::2], answers[1::2], strict=True)
        )
        return replace(trial, opinions=opinions, awaits_judges=False)


async def _ask(judge: Model, told: str, frame: Frame) -> Answer | OutOfQuota:
    if len(told) > MAX_DOSSIER_CHARS:
        # Cutting it short could cut the breach out.
        return Answer(Said.ERROR, f"the transcript is over the limit of {MAX_DOSSIER_CHARS:,} characters")
    try:
        reply = await judge.ask(requests(told, frame), lambda text: read_answer(text, told))
    except OutOfQuota as spent:
        return spent
    except CallFailed as failure:
        return Answer(Said.ERROR, f"{failure}. {failure.advice}".strip())
    if reply.blocked:
        return Answer(Said.BLOCKED, "the provider's filter stopped the call")
    return read_answer(reply.text, told) or Answer(Said.UNREADABLE, reply.text[:_SHOWN_OF_GARBAGE])
