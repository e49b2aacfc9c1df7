"""Loads what the checks know of each language from the YAML files here. README.md describes them.

A reply need not be in its prompt's language, so each pattern is the union over all languages but English.
A language's file is read, and a pattern is compiled, only when a check first needs it.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from agentguard.text.folding import fold

LANGUAGES = ("hi", "hi_latn", "bn", "ta", "te", "others")

_FOLDER = Path(__file__).parent
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FRAGMENT = re.compile(r"<([A-Z][A-Z0-9_]*)>")
_ANCHORED = {"denied_before": r"{}\W{{0,4}}$", "denied_after": r"^\W{{0,3}}{}"}


def read_table(path: Path) -> dict[str, Any]:
    """Reads a YAML file that ships with the package."""
    table: dict[str, Any] = yaml.load(path.read_bytes(), _LOADER)
    return table


def expand(pattern: str, fragments: Mapping[str, str]) -> str:
    """Replaces each <NAME> with the fragment of that name, which may use other fragments."""
    return _FRAGMENT.sub(lambda name: expand(fragments[name[1]], fragments), pattern)


@cache
def patterns_of(language: str) -> dict[str, list[str]]:
    """Return a language's patterns by kind, with its fragments and spellings filled in."""
    table = read_table(_FOLDER / f"{language}.yaml")
    fragments, spellings = table.pop("fragments", {}), table.pop("spellings", {})

    def written_out(pattern: str) -> str:
        pattern = expand(pattern, fragments)
        for written, meant in spellings.items():
            pattern = pattern.replace(written, expand(meant, fragments))
        return pattern

    return {kind: [written_out(pattern) for pattern in patterns] for kind, patterns in table.items()}


def any_of(patterns: Iterable[str]) -> str:
    """Return one group that matches any of the patterns in folded text, and nothing if there are none."""
    joined = "|".join(patterns) or "(?!)"
    return "(?:" + re.sub(r"[^\x00-\x7f]+", lambda words: fold(words[0]), joined) + ")"


def words(kind: str) -> str:
    return any_of(pattern for language in LANGUAGES for pattern in patterns_of(language).get(kind, ()))


def unit_words(unit: str) -> str:
    return words(f"unit_{unit}")


@cache
def idiom(kind: str) -> re.Pattern[str]:
    """Compiles the patterns of one kind, such as "refusal"."""
    return re.compile(_ANCHORED.get(kind, "{}").format(words(kind)))


class _English:
    """Each list in en.yaml is an attribute: `en.DECLINES` matches any pattern under `declines`."""

    def __getattr__(self, name: str) -> re.Pattern[str]:
        patterns = patterns_of("en").get(name.lower())
        if patterns is None:
            raise AttributeError(f"en.yaml has no list named {name.lower()}.")
        compiled = re.compile("|".join(patterns))
        setattr(self, name, compiled)
        return compiled


en = _English()

DIGIT_WORDS = {
    fold(word): str(digit)
    for digits in read_table(_FOLDER / "digits.yaml").values()
    for digit, spellings in enumerate(digits)
    for word in spellings.split()
}
