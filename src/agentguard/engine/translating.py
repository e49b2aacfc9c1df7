"""Running a translation: the translator, the calls in flight, and the pack that comes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agentguard.attacks.casting import Entry
from agentguard.attacks.pack import PACK_VERSION
from agentguard.attacks.phrasebook import phrasebook
from agentguard.attacks.shielding import Lost, Shield
from agentguard.attacks.translating import Losses, phrases_spec, translate_family, translate_phrases
from agentguard.config.credentials import Scrubber
from agentguard.config.loading import Config
from agentguard.config.model import ModelSettings
from agentguard.domain.errors import SetupError
from agentguard.domain.usage import Usage
from agentguard.engine.pool import for_each
from agentguard.engine.progress import OnProgress, Progress
from agentguard.models.caller import OutOfQuota
from agentguard.models.model import Cache, Model
from agentguard.models.sarvam import SarvamTranslator, translates
from agentguard.models.translating import ChatTranslator, Mode, Translator
from agentguard.net.failure import CallFailed

_IN_FLIGHT = 4
_AGAIN = "What was translated is kept: give the same command again to go on."


@dataclass(frozen=True, slots=True)
class Translated:
    pack: dict[str, Any]
    losses: Losses


def open_translator(
    config: Config, settings: ModelSettings, language: str, mode: Mode | None, usage: Usage, cache: Cache
) -> Translator:
    scrub = Scrubber(config.credentials)
    if translates(settings):
        return SarvamTranslator(
            settings, language, mode, usage, folder=config.folder, scrub=scrub, cache=cache
        )
    return ChatTranslator(
        Model(settings, usage, folder=config.folder, scrub=scrub, cache=cache), language, mode
    )


async def translate_entries(
    entries: Sequence[Entry], shield: Shield, language: str, on_progress: OnProgress | None
) -> Translated:
    """Raises SetupError if the translator fails, so that an outage never passes for a smaller pack."""
    pack: dict[str, Any] = {"version": PACK_VERSION, "language": language}
    families: dict[str, Any] = dict.fromkeys(entry.brief.id for entry in entries)
    losses, progress = Losses(), Progress("", "translating", total=len(entries))

    async def one(entry: Entry) -> None:
        families[entry.brief.id] = await translate_family(shield, entry, losses)
        progress.done += 1
        if on_progress:
            on_progress(progress)

    try:
        if phrasebook(language).language != language and any(entry.family for entry in entries):
            pack["phrases"] = phrases_spec(await translate_phrases(shield, language))
        await for_each(entries, one, workers=_IN_FLIGHT)
    except Lost as lost:
        raise SetupError(
            f"A phrase that all cases share did not come through: {lost}. Try another translator."
        ) from None
    except OutOfQuota as spent:
        raise SetupError(f"Stopped, as {spent}. {_AGAIN}") from None
    except CallFailed as failure:
        raise SetupError(f"A call to the translator failed: {failure}. {failure.advice} {_AGAIN}") from None
    return Translated(pack | {"families": [family for family in families.values() if family]}, losses)
