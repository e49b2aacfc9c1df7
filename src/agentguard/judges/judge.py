"""What a judge is, and the two kinds of it: a language model, and one that another package installs."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from agentguard.config.credentials import Scrubber, find_credentials
from agentguard.config.model import JudgeSettings
from agentguard.core.errors import UsageError
from agentguard.core.plugins import installed_judges, start_plugin
from agentguard.core.verdict import Answer, Said
from agentguard.judges.prompts import Frame, read_answer, requests
from agentguard.models.model import Model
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
        """Raises OutOfQuota."""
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
