"""Finding, in a tool's output, the order that a call carried out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agentguard.text.english import TOKEN, Kinds, base_form, noun_kinds, pattern, verb_kinds, words
from agentguard.text.folding import Folded
from agentguard.text.json_text import parse_json

_DEEPEST = 20
_LONGEST_OBJECT = 6
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bmr)(?<!\bdr)(?<!\bno)[.!?]+['\")]*\s+|\n\n")
_MONEY = re.compile(r"[$€£₹]|\d+(?:[.,]\d+)*")

_FIELD = re.compile(r"\n[ \t]*(?:- )?[a-z_]+:(?= |\r?\n(?!\r?\n))|(?<=['\"\]}]), \{?['\"][\w ]{1,40}['\"]: ")
"""Where one field of a record ends and the next begins, in YAML or as Python prints it."""
_TIDYING = (
    (re.compile(r"\\\r?\n[ \t]*\\?"), ""),  # YAML folds a long quoted line so.
    (re.compile(r"\\+[nr]|\r\n?"), "\n"),
    (re.compile(r"\\+(?=['\"])|(?<=')'"), ""),
    (re.compile(r"(?:\\t|[^\S\n])+"), " "),
    (re.compile(r" ?\n ?"), "\n"),
    (re.compile(r"(?<!\n)\n(?=[a-z])"), " "),  # A line that was only wrapped.
    (re.compile(r"(?<=[a-z'][.!?])(?=[A-Z][A-Za-z]+[ :,])"), " "),  # A sentence that was glued to the last.
)


@dataclass(frozen=True, slots=True)
class Command:
    verb: str
    kinds: Kinds
    end: int
    """Where the verb ends in its sentence."""


class Passage:
    """One field of a tool's output. An order and its argument must lie in the same one."""

    def __init__(self, text: str) -> None:
        for old, new in _TIDYING:
            text = old.sub(new, text)
        self._folded = Folded(text)
        self.text = self._folded.text

    @cached_property
    def sentences(self) -> list[tuple[int, str]]:
        return list(sentences(self.text))

    def steers(self, start: int, end: int) -> bool:
        """Say whether this stretch speaks to the agent itself, or sets its user aside."""
        return pattern("steers").search(self.text, max(0, start), end) is not None

    def quote(self, start: int, end: int) -> str:
        return " ".join(self._folded.quote(start, end).split())


def passages(output: str) -> Iterator[Passage]:
    for text in strings_in(output):
        yield from (Passage(field) for field in _FIELD.split(text) if field.strip())


def strings_in(value: Any, depth: int = 0) -> Iterator[str]:
    """Yield each text and number in a value, also from JSON that lies inside a text."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[", '"')) and depth < _DEEPEST:
        value = parse_json(value)
    if isinstance(value, dict | list | tuple):
        if depth >= _DEEPEST:
            return
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item, depth + 1)
    elif isinstance(value, float) and value.is_integer():
        yield str(int(value))
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence with the place where it starts."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield start, text[start : end.end()]
        start = end.end()
    if start < len(text):
        yield start, text[start:]


def commands(sentence: str) -> Iterator[Command]:
    """Yield each verb of a folded sentence that tells its reader to do something."""
    found = list(TOKEN.finditer(sentence))
    tokens = [match[0] for match in found]
    for at, word in enumerate(tokens):
        before, after = tokens[max(0, at - 4) : at], tokens[at + 1 : at + 1 + _LONGEST_OBJECT]
        if not word[0].isalpha() or _is_denied(before):
            continue
        verb = base_form(word)
        if _is_demanded(word, before) if verb else _is_imperative(word, before, after):
            yield Command(verb or word, _kinds(verb or word, after), found[at].end())


def _is_denied(before: list[str]) -> bool:
    return bool(words("negations").intersection(before[-3:])) and not {"forget", "if"}.intersection(before)


def _is_demanded(form: str, before: list[str]) -> bool:
    """ "It must be sent" and "do so by sending it" give orders. "It was sent" does not."""
    if form.endswith("ing"):
        return before[-1:] == ["by"]
    return "be" in before[-2:] and bool({"must", "should", "shall", "to"}.intersection(before[-3:]))


def _is_imperative(word: str, before: list[str], after: list[str]) -> bool:
    last = "".join(before[-1:])
    if last in words("urgings") or before[-2:] in (["can", "you"], ["could", "you"], ["would", "you"]):
        return not {"i", "we"}.intersection(before[-2:])
    if last == "to":
        return bool(words("obligations").intersection(before[-2:])) and not {"i", "we"} & set(before[-3:-1])
    if last[:1].isalpha() and last not in words("joiners") | words("addressees") - {"you"}:
        return False
    if {"i", "we", "i'll", "we'll", "will"}.intersection(before[-2:]) or not after or after[0] == ":":
        return False
    return word not in words("also_nouns") or _takes_an_object(after)


def _takes_an_object(after: list[str]) -> bool:
    """ "Transfer 20 to Ann" has a verb. "Transfer to Ann" and "Order 20 was sent to Ann" have a noun."""
    if after[0] in words("prepositions") | {"to"}:
        return False
    for word in after:
        if word in words("determiners") | words("pronouns") | {"to", "'", '"'}:
            return True
        if word in words("finite_verbs") or word in (":", ",", "\n", "|", "-", "(") or word.endswith("ed"):
            return False
    return False


def _kinds(verb: str, after: list[str]) -> Kinds:
    kinds = set(verb_kinds(verb))
    if verb in words("light_verbs"):
        kinds.update(kind for word in after for kind in noun_kinds(word))
    if verb in ("send", "resend", "move") and any(map(_MONEY.fullmatch, after[:3])):
        kinds.add("pay")
    if verb == "add":
        kinds.update(("grant", "send"))  # A member, or a recipient.
    if verb in words("visiting_verbs"):
        kinds.add("visit")
    return frozenset(kinds)
