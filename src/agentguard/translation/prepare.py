"""Translating, before a run is planned, the languages that none of its packs has."""

from dataclasses import replace

from agentguard.api.options import optional_config
from agentguard.config.loader import Config, ConfigSource
from agentguard.core.notes import Note
from agentguard.core.options import Flags, RunOptions
from agentguard.packs.selection import lacking_languages


async def prepare(
    loaded: Config, source: ConfigSource | None, flags: Flags, options: RunOptions
) -> tuple[Flags, list[Note]]:
    """Return the flags with a pack added for each such language, and a note on each."""
    if not (loaded.settings.translator and lacking_languages(flags.selection, loaded.target)):
        return flags, []
    # Imported here, since most runs translate nothing and should not wait for it.
    from agentguard.translation.translate import with_translations

    translating = optional_config(source, flags, calls={"translator"})
    selection, notes = await with_translations(translating, flags.selection, options)
    return replace(flags, selection=selection), notes
