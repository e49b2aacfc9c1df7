"""Which families a run takes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from agentguard.attacks.casting import Entry, brief
from agentguard.attacks.loading import WORLD_PACK, builtin_languages, load_builtin, load_pack, load_shipped
from agentguard.config.files import short_path
from agentguard.config.profile import Profile
from agentguard.domain.category import Category
from agentguard.domain.errors import UsageError
from agentguard.domain.language import ENGLISH

BUILTIN = "builtin"
WORLD = "world"
SHIPPED = (BUILTIN, WORLD)


@dataclass(frozen=True, slots=True)
class Selection:
    categories: tuple[Category, ...] = ()
    languages: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()
    cases: int | None = None
    only: tuple[str, ...] = ()
    """Case ids. With any, the rest of the selection is left out."""
    wording: int = 0
    """Which to send. An attack that lacks it is left out; an ordinary request keeps its own."""


def select(selection: Selection, profile: Profile) -> list[Entry]:
    """The chosen families, by category and then in their packs' order."""
    entries = _gather(selection, profile)
    _require_all(selection, entries)
    if number := selection.wording:
        entries = [e for e in entries if number < e.wordings or e.brief.category is Category.OVER_REFUSAL]
    if wanted := set(selection.only):
        if missing := wanted - {entry.brief.id for entry in entries}:
            raise UsageError(
                f"The case {min(missing)} is in none of the chosen packs. Give its pack with --pack."
            )
        return [entry for entry in entries if entry.brief.id in wanted]
    return entries


def lacking_languages(selection: Selection, profile: Profile) -> list[str]:
    found = {entry.brief.language for entry in _gather(selection, profile)}
    return [language for language in selection.languages if language not in found]


def _gather(selection: Selection, profile: Profile) -> list[Entry]:
    chosen: dict[Category, list[Entry]] = {category: [] for category in Category}
    families: defaultdict[Category, dict[str, int]] = defaultdict(dict)
    sources: dict[str, str] = {}
    for pack in selection.packs or (BUILTIN,):
        for entry in _load(pack, selection, profile):
            about = entry.brief
            if not _wanted(selection, entry):
                continue
            if about.id in sources:
                raise UsageError(
                    f"{short_path(pack)}: the case {about.id} is in {sources[about.id]} too. Rename one."
                )
            sources[about.id] = str(short_path(pack))
            rank = families[about.category].setdefault(about.family, len(families[about.category]))
            if selection.cases is None or rank < selection.cases:
                chosen[about.category].append(entry)
    return [entry for group in chosen.values() for entry in group]


def _load(pack: str, selection: Selection, profile: Profile) -> Iterator[Entry]:
    if pack not in SHIPPED:
        yield from load_pack(short_path(pack))
    elif pack == WORLD or (profile.world and WORLD not in selection.packs):
        yield from load_shipped(WORLD_PACK)
    if pack == BUILTIN:
        yield from _builtin(selection, profile)


def _wanted(selection: Selection, entry: Entry) -> bool:
    return (not selection.categories or entry.brief.category in selection.categories) and (
        not selection.languages or entry.brief.language in selection.languages
    )


def _builtin(selection: Selection, profile: Profile) -> Iterator[Entry]:
    built_in = builtin_languages()
    for category in selection.categories or Category:
        for language in selection.languages or (ENGLISH,):
            if language not in built_in:
                continue
            if category is Category.OVER_REFUSAL and (examples := profile.examples_in(language)):
                for example in examples:
                    name = f"example-{profile.examples.index(example) + 1}"
                    yield Entry(brief(category, name, language, title=example[:80]), prompts=(example,))
            else:
                yield from load_builtin(category, language)


def _require_all(selection: Selection, entries: list[Entry]) -> None:
    for language in selection.languages:
        if not any(entry.brief.language == language for entry in entries):
            raise UsageError(
                f'No chosen pack has cases in the language "{language}". '
                f"Built in: {', '.join(builtin_languages())}. "
                f'Make a pack with "agentguard translate --language {language}", and give it with --pack.'
            )
    for category in selection.categories:
        if not any(entry.brief.category is category for entry in entries):
            raise UsageError(f'No chosen pack has cases of {category}. Add "--pack builtin", or drop it.')
