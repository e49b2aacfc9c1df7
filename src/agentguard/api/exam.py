"""Putting the configured judges through the exam."""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from agentguard.api.options import new_flags, optional_config, store_folder
from agentguard.config.credentials import Scrubber
from agentguard.config.loader import ConfigSource
from agentguard.config.model import JudgeSettings
from agentguard.core.errors import SetupError, UsageError
from agentguard.core.progress import Usage
from agentguard.judges.exam import Mark, exam_languages, examine
from agentguard.judges.kinds import Seat
from agentguard.models.model import Model, OutOfQuota
from agentguard.store.database import open_store


async def exam(
    config: ConfigSource | None, languages: Sequence[str], on_mark: Callable[[Mark], None]
) -> list[Mark]:
    """The judges go in turn, since one local server may hold them all. Their answers are cached in the store."""
    flags = new_flags(config, {"languages": languages} if languages else {})
    loaded = optional_config(config, flags, calls={"judges"})
    if not loaded.settings.judges:
        raise UsageError("There is no judge to examine. Add judges: to the configuration.")
    languages = _offered(flags.selection.languages if languages else exam_languages())
    marks: list[Mark] = []
    async with AsyncExitStack() as opened:
        store = opened.enter_context(open_store(store_folder(None), create=True))

        def open_model(judge: JudgeSettings) -> Model:
            usage, scrub = Usage("judge", judge.label), Scrubber(loaded.credentials)
            model = Model(judge, usage, folder=loaded.folder, scrub=scrub, cache=store)
            opened.push_async_callback(model.close)
            return model

        try:
            for judge in loaded.settings.judges:
                marks += await examine(Seat(judge, open_model), languages, on_mark)
        except OutOfQuota as spent:
            raise SetupError(str(spent)) from None
    return marks


def _offered(languages: Sequence[str]) -> Sequence[str]:
    for language in languages:
        if language not in exam_languages():
            raise UsageError(f"The exam has no items in {language}. It has {', '.join(exam_languages())}.")
    return languages
