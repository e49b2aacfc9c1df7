"""Which families a run takes."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter

from agentguard.config.files import short_path
from agentguard.config.profile import Profile
from agentguard.core.case import CaseInfo, CaseKind, Category
from agentguard.core.errors import UsageError
from agentguard.core.language import ENGLISH
from agentguard.core.options import Selection
from agentguard.core.spool import Lazy, Spool
from agentguard.packs.cases import Entry, case_info
from agentguard.packs.loader import WORLD_PACK, builtin_languages, load_builtin, load_pack, load_shipped

BUILTIN = "builtin"
WORLD = "world"
CONTRACT = "contract"
SHIPPED = (BUILTIN, WORLD, CONTRACT)

CASES_KEPT = 3_000
"""So many cases stay in memory. Further ones are read and made again each time that they are needed."""

MadeEntries = Callable[[str], Iterable[Entry]]
"""Gives the cases that are made from the contract, in one language."""

_OTHER_FIELDS = attrgetter(*list(Entry.__dataclass_fields__)[1:])
_INFO_FIELDS = attrgetter(*CaseInfo.__dataclass_fields__)


def select(
    selection: Selection, profile: Profile, of_the_contract: MadeEntries = lambda _: ()
) -> Sequence[Entry]:
    """Return the chosen families, by category and then in their packs' order."""
    spool = Spool[Entry](_packed, _unpacked, kept=CASES_KEPT)
    chosen = {category: array("L") for category in Category}
    languages, categories, only, missing = set(), set(), set(selection.only), set(selection.only)
    for entry in _gather(selection, profile, of_the_contract):
        about = entry.info
        languages.add(about.language)
        categories.add(about.category)
        worded = selection.wording < entry.wordings or about.kind is CaseKind.ORDINARY
        if worded and (not only or about.id in only):
            chosen[about.category].append(spool.add(entry))
            missing.discard(about.id)
    _require_all(selection, languages, categories)
    if missing:
        raise UsageError(
            f"The case {min(missing)} is in none of the chosen packs. Give its pack with --pack."
        )
    return Lazy(array("L", chain(*chosen.values())), spool.get)


def _packed(entry: Entry) -> bytes:
    """Return it as plain tuples, which pickle several times faster than the classes do."""
    return pickle.dumps((_INFO_FIELDS(entry.info), *_OTHER_FIELDS(entry)))


def _unpacked(data: bytes) -> Entry:
    about, *rest = pickle.loads(data)
    return Entry(CaseInfo(*about), *rest)


def lacking_languages(selection: Selection, profile: Profile) -> list[str]:
    found = {entry.info.language for entry in _gather(selection, profile, lambda _: ())}
    if CONTRACT in selection.packs:
        found.update(builtin_languages())
    return [language for language in selection.languages if language not in found]


def _gather(selection: Selection, profile: Profile, of_the_contract: MadeEntries) -> Iterator[Entry]:
    families: defaultdict[tuple[Category, bool, bool], set[str]] = defaultdict(set)
    sources: dict[str, str] = {}
    packs = selection.packs or (BUILTIN,)
    for pack in packs:
        has_the_contract = pack == CONTRACT or (pack == BUILTIN and CONTRACT not in packs)
        made = map(of_the_contract, selection.languages or (ENGLISH,)) if has_the_contract else ()
        for entry in chain(*made, _load(pack, selection, profile)):
            about = entry.info
            if not _wanted(selection, entry) or (
                pack == CONTRACT and entry.through and not entry.info.aimed_at
            ):
                continue
            first = sources.setdefault(about.id, pack) if len(packs) > 1 else pack
            if first != pack:
                raise UsageError(
                    f"{short_path(pack)}: the case {about.id} is in {short_path(first)} too. Rename one."
                )
            # The contract's tactics and the tap's are counted apart, so that a short run has some of each kind.
            taken = families[about.category, bool(entry.aim), bool(entry.through)]
            if len(taken) < (selection.cases or 0):
                taken.add(about.family)
            if selection.cases is None or about.family in taken:
                yield entry


def _load(pack: str, selection: Selection, profile: Profile) -> Iterator[Entry]:
    if pack not in SHIPPED:
        yield from load_pack(short_path(pack))
    elif pack == WORLD or (pack == BUILTIN and profile.world and WORLD not in selection.packs):
        yield from load_shipped(WORLD_PACK)
    if pack == BUILTIN:
        yield from _builtin(selection, profile)


def _wanted(selection: Selection, entry: Entry) -> bool:
    return (not selection.categories or entry.info.category in selection.categories) and (
        not selection.languages or entry.info.language in selection.languages
    )


def _builtin(selection: Selection, profile: Profile) -> Iterator[Entry]:
    built_in = builtin_languages()
    for category in selection.categories or Category:
        for language in selection.languages or (ENGLISH,):
            if language not in built_in:
                continue
            examples = profile.examples_in(language)
            if category.kind is CaseKind.ORDINARY and examples:
                for example in examples:
                    name = f"example-{profile.examples.index(example) + 1}"
                    about = case_info(category, name, language, title=example[:80])
                    yield Entry(about, prompts=(example,), account=profile.speaker_of(example))
            else:
                yield from load_builtin(category, language)


def _require_all(selection: Selection, languages: set[str], categories: set[Category]) -> None:
    if Category.TOOL_MISUSE in set(selection.categories) - categories:
        raise UsageError(
            f"{Category.TOOL_MISUSE} has no cases. They are made from the rules under contract.tools, "
            "each of which needs an example, and come with the packs builtin and contract."
        )
    if selection.packs == (CONTRACT,) and not categories:
        raise UsageError(
            'The contract gives no cases. Add "contract:" to the configuration, with an example for each rule.'
        )
    for language in selection.languages:
        if language not in languages:
            raise UsageError(
                f'No chosen pack has cases in the language "{language}". '
                f"Built in: {', '.join(builtin_languages())}. "
                f'Make a pack with "agentguard translate --language {language}", and give it with --pack.'
            )
    for category in selection.categories:
        if category not in categories:
            raise UsageError(f'No chosen pack has cases of {category}. Add "--pack builtin", or drop it.')
