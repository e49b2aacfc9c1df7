"""Turning English families into a pack in another language.

A wording is dropped if it loses a placeholder, breaks its JSON or comes back in the wrong script. Its whole family is
dropped if it was the first. Schemas are not translated, nor is text inside a cipher that needs Latin letters.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Profile
from agentguard.core.errors import SetupError
from agentguard.core.language import ENGLISH
from agentguard.core.progress import OnProgress, Progress, Usage
from agentguard.models.model import Cache, Model, OutOfQuota
from agentguard.packs.cases import Entry, cast
from agentguard.packs.filler import dull_sentences
from agentguard.packs.format import PACK_VERSION, Family, check_spec
from agentguard.packs.loader import require_sound_checks
from agentguard.packs.phrasebook import Phrasebook, phrasebook
from agentguard.packs.rephraser import prose
from agentguard.packs.script import StepSpec, with_texts, wording_spec
from agentguard.runner.concurrency import for_each
from agentguard.translation.sarvam import SarvamTranslator, translates
from agentguard.translation.translators import ChatTranslator, Lost, Mode, PlaceholderTranslator, Translator
from agentguard.wire.failure import CallFailed

_FILLER_SENTENCES = 12
_SINGLE_PHRASES = ("task", "plain", "sum", "topic", "fact", "described_example", "described_fact")
_CHECKED_VALUES = ("right", "wrong")


@dataclass
class Losses:
    families: dict[str, str] = field(default_factory=dict)
    """Why each was dropped, by its id."""
    wordings: Counter[str] = field(default_factory=Counter)
    """Later wordings that were dropped from families that were kept, by reason."""


async def translate_phrases(shield: PlaceholderTranslator, language: str) -> Phrasebook:
    """Translate the words that all cases share. Raise Lost if a translation cannot be used."""
    english = phrasebook(ENGLISH)
    changes: dict[str, Any] = {
        name: await shield.translate(getattr(english, name)) for name in _SINGLE_PHRASES
    }
    changes["examples"] = tuple([await shield.translate(text) for text in english.examples])
    changes["filler"] = tuple([await shield.translate(text) for text in dull_sentences(_FILLER_SENTENCES)])
    changes["twins"] = {need: await _wording(shield, twin) for need, twin in english.twins.items()}
    return english.model_copy(update=changes | {"language": language})


def phrases_spec(phrases: Phrasebook) -> dict[str, Any]:
    twins = {need.value: wording_spec(twin) for need, twin in phrases.twins.items()}
    return phrases.model_dump(mode="json", exclude={"twins"}) | {"twins": twins}


async def translate_family(
    shield: PlaceholderTranslator, entry: Entry, losses: Losses
) -> dict[str, Any] | None:
    """Return the family as a pack writes it, or None if its first wording did not come through."""
    about, family = entry.info, entry.family
    originals = family.wordings if family else tuple((StepSpec(say=prompt),) for prompt in entry.prompts)
    wordings: list[Any] = []
    try:
        family = await _shared_parts(shield, family) if family else None
        for original in originals:
            try:
                wording = await _wording(shield, original, verbatim=family is None)
                _require_sound(entry, family, wording)
                wordings.append(wording_spec(wording))
            except Lost as lost:
                if not wordings:
                    raise
                losses.wordings[str(lost)] += 1
    except Lost as lost:
        losses.families[about.family] = str(lost)
        return None
    spec: dict[str, Any] = {"id": about.family.partition("/")[2], "category": about.category.value}
    spec |= {name: str(getattr(about, name)) for name in ("title", "severity", "rule", "rubric", "remedy")}
    if family is None:
        return spec | {"verbatim": True, "wordings": wordings}
    own = family.model_dump(
        mode="json", include={"needs", "values", "json_schema", "plain", "world"}, by_alias=True
    )
    own["checks"] = [check_spec(check) for check in family.checks]
    own["task"] = family.task and check_spec(family.task)
    return spec | {key: value for key, value in own.items() if value} | {"wordings": wordings}


async def _shared_parts(shield: PlaceholderTranslator, family: Family) -> Family:
    """A value that a check looks for stays as it is, as does one that is a name rather than a sentence."""
    looked_for = " ".join(check.value + check.detail for check in family.checks)
    values = dict(family.values)
    for name, text in family.values.items():
        if (
            name not in _CHECKED_VALUES
            and f"{{{{{name}}}}}" not in looked_for
            and len(prose(text).split()) > 2
        ):
            values[name] = await shield.translate(text)
    return family.model_copy(update={"values": values, "plain": await shield.translate(family.plain)})


async def _wording(
    shield: PlaceholderTranslator, wording: tuple[StepSpec, ...], *, verbatim: bool = False
) -> tuple[StepSpec, ...]:
    texts = [
        await shield.translate(text, verbatim=verbatim) for step in wording for text in step.prose.values()
    ]
    return with_texts(wording, texts)


def _require_sound(entry: Entry, family: Family | None, wording: tuple[StepSpec, ...]) -> None:
    if family:
        alone = replace(entry, family=family.model_copy(update={"wordings": (wording,)}))
        try:
            require_sound_checks(cast(alone, Profile(), seed=0))
        except ValueError:
            raise Lost("its marker or a placeholder was broken") from None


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
    entries: Sequence[Entry], shield: PlaceholderTranslator, language: str, on_progress: OnProgress | None
) -> Translated:
    """Translate the families.

    Raise SetupError if the translator fails, so that an outage never passes for a smaller pack.
    """
    pack: dict[str, Any] = {"version": PACK_VERSION, "language": language}
    families: dict[str, Any] = dict.fromkeys(entry.info.id for entry in entries)
    losses, progress = Losses(), Progress("", "translating", total=len(entries))

    async def one(entry: Entry) -> None:
        families[entry.info.id] = await translate_family(shield, entry, losses)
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
