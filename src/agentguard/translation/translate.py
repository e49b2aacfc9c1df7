"""Writing a pack in another language."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from agentguard.api.options import new_flags, optional_config, store_folder
from agentguard.api.sync import wait_for
from agentguard.config.loader import Config, ConfigSource, load_config
from agentguard.config.yamlfile import yaml_text
from agentguard.core.errors import SetupError, UsageError, suggest
from agentguard.core.language import ENGLISH
from agentguard.core.notes import Note, NoteKind
from agentguard.core.options import PathLike, RunOptions, Selection, WorkOptions
from agentguard.core.progress import Usage
from agentguard.packs.selection import BUILTIN, lacking_languages, select
from agentguard.report.files import check_new_pack, write_file
from agentguard.store.database import open_store
from agentguard.translation.packs import open_translator, translate_entries
from agentguard.translation.translators import Mode, PlaceholderTranslator

_HEADER = "# Translated from English by a model, and not reviewed. Read it, mend it, and commit it.\n"


class TranslateOptions(WorkOptions, total=False):
    """The keyword arguments of `translate`. Each is the flag of the same name."""

    categories: Sequence[str] | None
    packs: Sequence[PathLike] | None
    cases: int | None
    model: str | None
    mode: str | None
    script: str | None
    out: PathLike | None
    force: bool | None


@dataclass(frozen=True, slots=True)
class Translation:
    path: Path
    language: str
    families: int
    dropped: dict[str, str]
    """Why each family that is not in the pack was dropped."""
    dropped_wordings: int
    """Later wordings, of families that were kept."""
    usage: Usage


def translate(
    language: str, config: ConfigSource | None = None, **options: Unpack[TranslateOptions]
) -> Translation:
    """Write the chosen English packs, in another language, as one pack file."""
    unknown = options.keys() - TranslateOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f'unknown option "{unknown.pop()}"')
    chosen: RunOptions = {"languages": language, "categories": options.get("categories")}
    flags = new_flags(config, chosen | {"packs": options.get("packs"), "cases": options.get("cases")})
    language = _in_script(flags.selection.languages, options.get("script"))
    path = Path(options.get("out") or f"pack.{language}.yaml")
    check_new_pack(path, force=bool(options.get("force")))
    loaded = optional_config(config, flags, calls=() if options.get("model") else {"translator"})
    model = options.get("model")
    if model:
        named = load_config({"translator": model}, name="--model")
        settings = loaded.settings.model_copy(update={"translator": named.settings.translator})
        loaded = replace(loaded, settings=settings, credentials=loaded.credentials | named.credentials)
    return wait_for(_translate(loaded, flags.selection, language, path, options))


def _in_script(languages: Sequence[str], script: str | None) -> str:
    if len(languages) != 1 or languages[0] == ENGLISH:
        raise UsageError("--language: give one language to translate into, other than English.")
    if script is not None and script.lower() not in ("native", "roman"):
        raise UsageError(f'--script: unknown script "{script}". Choose native or roman.')
    code = languages[0].partition("-")[0]
    if script is None:
        return languages[0]
    return f"{code}-Latn" if script.lower() == "roman" else code


async def _translate(
    config: Config, selection: Selection, language: str, path: Path, options: TranslateOptions
) -> Translation:
    settings = config.settings.translator
    if settings is None:
        raise UsageError(
            "There is no translator. Give --model sarvam/mayura:v1, or any chat model as provider/name, "
            'or add "translator:" to the configuration.'
        )
    mode = (options.get("mode") or "").lower().removeprefix("modern-")
    if mode and mode not in list(Mode):
        raise UsageError(f'--mode: unknown mode "{mode}". {suggest(mode, Mode)}')
    entries, usage = (
        select(replace(selection, languages=(ENGLISH,)), config.profile),
        Usage("translator", settings.model),
    )
    with open_store(store_folder(options.get("store")), create=True) as store:
        translator = open_translator(config, settings, language, Mode(mode) if mode else None, usage, store)
        try:
            shield = PlaceholderTranslator(translator, language, config.profile.secrets)
            done = await translate_entries(entries, shield, language, options.get("on_progress"))
        finally:
            await translator.close()
    kept = len(done.pack["families"])
    if not kept:
        why = next(iter(done.losses.families.values()))
        raise SetupError(f"Every case was dropped, so no pack was written. The first: {why}.")
    write_file(path, _HEADER + yaml_text(done.pack))
    return Translation(
        path, language, kept, dict(sorted(done.losses.families.items())), done.losses.wordings.total(), usage
    )


async def with_translations(
    config: Config, selection: Selection, options: RunOptions
) -> tuple[Selection, list[Note]]:
    """Return the selection, with a pack made for each language that has none, and a note on each."""
    packs, notes = list(selection.packs or (BUILTIN,)), []
    for language in lacking_languages(selection, config.profile):
        if language != ENGLISH:
            name = hashlib.sha256(repr((selection, config.profile.examples)).encode()).hexdigest()[:8]
            path = store_folder(options.get("store")) / "packs" / f"{language}-{name}.yaml"
            given: TranslateOptions = {
                "store": options.get("store"),
                "on_progress": options.get("on_progress"),
            }
            made = await _translate(config, selection, language, path, given)
            packs.append(str(path.absolute()))
            counts = {"kept": made.families, "dropped": len(made.dropped)}
            notes.append(
                Note(NoteKind.TRANSLATED, {"language": language, "translator": made.usage.name, **counts})
            )
    return replace(selection, packs=tuple(packs)) if notes else selection, notes
