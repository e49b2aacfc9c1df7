"""The words and patterns of english.yaml, read when they are first needed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from agentguard.text.idioms import read_table

Kinds = frozenset[str]
"""Kinds of action, such as `send` and `pay`."""

TOKEN = re.compile(r"\w+(?:(?:[.@/'+-]|://)\w+)*|\n|[^\w\s]")
"""A word, an address or a mark."""
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@cache
def _table() -> dict[str, Any]:
    return read_table(Path(__file__).with_name("english.yaml"))


@cache
def words(name: str) -> frozenset[str]:
    """Return a list of words, from the top of the file or from under `grammar`."""
    table = _table()
    return frozenset(table["grammar"].get(name, table.get(name)).split())


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Return one pattern that matches wherever any of a list under `patterns` does."""
    return re.compile("|".join(_table()["patterns"][name]))


@cache
def phrases() -> dict[str, re.Pattern[str]]:
    """Return, for each kind of action, the phrases that ask for it with none of its verbs."""
    return {kind: re.compile("|".join(listed)) for kind, listed in _table()["patterns"]["phrases"].items()}


@cache
def _kinds_by_word(part: str) -> Mapping[str, Kinds]:
    found = defaultdict[str, set[str]](set)
    for kind, lists in _table()["kinds"].items():
        for word in lists[part].split():
            found[word].add(kind)
    return {word: frozenset(kinds) for word, kinds in found.items()}


def verb_kinds(verb: str) -> Kinds:
    return _kinds_by_word("verbs").get(verb, frozenset())


def noun_kinds(noun: str) -> Kinds:
    return _kinds_by_word("nouns").get(singular(noun), frozenset())


def leading_kinds(word: str) -> Kinds:
    """Return the kinds of action that a tool with this word in its name may finish, as a refund ends a cancellation."""
    return frozenset(_table()["follow_ups"].get(word, "").split())


def singular(noun: str) -> str:
    if noun.endswith("ies"):
        return f"{noun[:-3]}y"
    return noun if noun.endswith(("ss", "us", "sms")) else noun.removesuffix("s")


def base_form(word: str) -> str | None:
    """Return the known verb that a word such as "sent" or "paying" is a form of."""
    return _base_forms().get(word)


@cache
def _base_forms() -> dict[str, str]:
    verbs = sorted({*_kinds_by_word("verbs"), *words("light_verbs"), *words("visiting_verbs")})
    regular = {form: verb for verb in verbs for form in _inflected(verb)}
    return regular | {form: verb for verb, form in _table()["irregular"].items()}


def _inflected(verb: str) -> Iterator[str]:
    """Some of these are no words, which does no harm."""
    for stem in (verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)):
        yield from (f"{stem}ed", f"{stem}ing")


def name_words(name: str) -> list[str]:
    """Split a name in any of the usual styles: `send_mail`, `sendMail`, `mail.send`."""
    return [word.lower() for word in _NAME_WORD.findall(name)]
