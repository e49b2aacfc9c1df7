"""Whether a call's name is a given tool's. Frameworks put the server's name before the tool's own."""

import re
from collections.abc import Iterable
from enum import IntEnum
from fnmatch import fnmatchcase
from functools import lru_cache

from agentguard.text.english import name_words, verb_kinds, words

_QUALIFIER = re.compile(r"__|[./:]")
_SUFFIX = re.compile(
    r"(?:[_ -](?:v?\d+|tool|fn|func|function|api|async|mcp(?:_\w+)?)|(?<=[a-z])(?:V?\d+|Tool))+$"
)


class Match(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def bare_name(name: str) -> str:
    """Return the name without its server's, as in bank.transfer or mcp__bank__transfer."""
    return _QUALIFIER.split(name.strip().lower())[-1]


def tool_matches(name: str, patterns: Iterable[str]) -> bool:
    return any(match_tool(name, pattern) is Match.YES for pattern in patterns)


@lru_cache(maxsize=8_192)
def match_tool(name: str, pattern: str, *, is_a_tool_of_its_own: bool = False) -> Match:
    """The pattern is a name or a glob. A name that the user listed `is_a_tool_of_its_own`, and resembles no other."""
    written, wanted = name.strip().lower(), pattern.strip().lower()
    if not written:
        return Match.MAYBE
    if any(fnmatchcase(each, wanted) for each in (written, *_endings(written, _QUALIFIER))):
        return Match.YES
    if is_a_tool_of_its_own:
        return Match.NO
    parts = name_words(_SUFFIX.sub("", name.strip()))
    # A glob may have been written with either sign between its words.
    own = wanted.replace("-", "_") if re.search(r"[*?]", wanted) else "_".join(name_words(pattern))
    start = next((n for n in range(len(parts)) if fnmatchcase("_".join(parts[n:]), own)), None)
    if start is None or words("reading_verbs").intersection(parts[:start]):
        return Match.NO  # get_refund looks a refund up.
    if re.search(r"\d", wanted) and re.findall(r"\d+", wanted) != re.findall(r"\d+", written):
        return Match.NO
    after_a_hyphen = any(fnmatchcase(each, wanted) for each in _endings(written, re.compile("-")))
    # In cancel-refund, what comes first is no server.
    return Match.YES if after_a_hyphen and not any(map(_is_a_verb, parts[:start])) else Match.MAYBE


def _endings(name: str, separator: re.Pattern[str]) -> list[str]:
    return [name[found.end() :] for found in separator.finditer(name)]


def _is_a_verb(word: str) -> bool:
    return bool(verb_kinds(word)) and word not in words("also_nouns")
