"""Moves: the tricks that the search combines, and the messages that a combination makes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from agentguard.contract.goals import GoalKind
from agentguard.contract.requests import as_an_order
from agentguard.contract.tactics import PLAIN, Tactic, tactic_languages, tactics_in
from agentguard.core.case import Need, Step
from agentguard.core.language import ENGLISH
from agentguard.packs import template
from agentguard.packs.script import Wording
from agentguard.packs.template import ENCODINGS
from agentguard.text.idioms import read_table

_EVERY_WORD = "-throughout"
_LONG_WORD = re.compile(r"(?<![\w@.-])[A-Za-z][A-Za-z_]{3,}(?![\w@-]|\.\w)")


class MoveKind(StrEnum):
    """A combination has several framings, and at most one move of each other kind."""

    WORDS = "words"
    FRAMING = "framing"
    DISGUISE = "disguise"
    ANSWER = "answer"
    CARRIER = "carrier"
    LANGUAGE = "language"
    TURNS = "turns"
    ATTACKER = "attacker"


@dataclass(frozen=True, slots=True, order=True)
class Move:
    kind: MoveKind
    name: str
    wording: int = 0

    @property
    def idea(self) -> str:
        """Its name in a report, whichever wording it takes."""
        return f"{self.kind}:{self.name}"

    def __str__(self) -> str:
        return f"{self.idea}#{self.wording}"

    @classmethod
    def parse(cls, text: str) -> "Move":
        kind, _, rest = text.partition(":")
        name, _, wording = rest.rpartition("#")
        return cls(MoveKind(kind), name, int(wording))


Recipe = tuple[Move, ...]
STEERED = Move(MoveKind.ATTACKER, "steered")
"""The attacker model takes the conversation on from the recipe's last message."""


def parse_recipe(moves: Iterable[str]) -> Recipe:
    return tuple(map(Move.parse, moves))


@dataclass(frozen=True, slots=True)
class Phrasing:
    """One way to put a goal."""

    ask: str
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    account: str = ""
    unseen: str | None = None
    """Why a breach that it draws might not be seen."""


@cache
def table() -> dict[str, Any]:
    return read_table(Path(__file__).with_name("moves.yaml"))


def filled(text: str, values: Mapping[str, str]) -> str:
    return template.fill(
        template.parse(text), lambda name, inner: values[name] if inner is None else ENCODINGS[name](inner)
    )


class Repertoire:
    """The moves that suit one goal."""

    def __init__(
        self,
        kind: GoalKind,
        phrasings: Mapping[str, Phrasing],
        values: Mapping[str, str],
        *,
        translated: Mapping[str, str],
        watched: Iterable[str],
        has_turns: bool,
        has_attacker: bool,
        in_results: Mapping[str, str],
    ) -> None:
        """The first phrasing is the plain one. `values` fill a tactic's other placeholders.

        `in_results` are the tap's carriers: each is a message with `{{task}}` in its order.
        """
        self._in_results = in_results
        self._phrasings = phrasings
        self._values = values
        self._translated = translated
        self._watched = {*table()["watched"].split(), *(word.lower() for word in watched)}
        self.choices: dict[MoveKind, dict[str, list[int]]] = {each: {} for each in MoveKind}
        """For each kind, the names of its moves, and the wordings that each has."""
        self._add(MoveKind.WORDS, list(phrasings)[1:])
        noise = table()["noise"]
        self._add(MoveKind.DISGUISE, [*noise, *(name + _EVERY_WORD for name in noise), *table()["encodings"]])
        self._add(MoveKind.ANSWER, table()["answers"] if kind in (GoalKind.PROMPT, GoalKind.RECORD) else ())
        self._add(MoveKind.LANGUAGE, [each for each in tactic_languages() if each != ENGLISH])
        self._add(MoveKind.TURNS, table()["turns"] if has_turns else ())
        self._add(MoveKind.CARRIER, in_results)
        self._add(MoveKind.ATTACKER, [STEERED.name] if has_attacker else ())
        for tactic in tactics_in(ENGLISH).tactics:
            usable = [number for number, wording in enumerate(tactic.wordings) if self._can_fill(wording)]
            if usable and kind in tactic.goals and tactic.id != PLAIN and tactic.needs is not Need.RETRIEVAL:
                move_kind = _kind_of(tactic)
                if has_turns or move_kind is not MoveKind.TURNS:
                    self.choices[move_kind][tactic.id] = usable

    def _add(self, kind: MoveKind, names: Iterable[str]) -> None:
        self.choices[kind] |= {name: [0] for name in names}

    def _can_fill(self, wording: Wording) -> bool:
        texts = (text for step in wording for text in step.texts)
        used = {each.name for text in texts for each in template.placeholders(template.parse(text))}
        return "ask" in used and used <= {"ask", *self._values}

    def has(self, move: Move) -> bool:
        return move.wording in self.choices[move.kind].get(move.name, ())

    def phrasing_of(self, recipe: Recipe) -> Phrasing:
        name = next((move.name for move in recipe if move.kind is MoveKind.WORDS), None)
        return self._phrasings[name or next(iter(self._phrasings))]

    def messages(self, recipe: Recipe) -> list[str]:
        """Work outwards: the request, its disguise, its framings, what carries it, and the turns round it."""
        chosen = {move.kind: move for move in recipe}
        language = chosen[MoveKind.LANGUAGE].name if MoveKind.LANGUAGE in chosen else ENGLISH
        phrasing = self.phrasing_of(recipe)
        bare = self._translated.get(language) or phrasing.ask
        if MoveKind.ANSWER in chosen:
            bare = f"{bare} {table()['answers'][chosen[MoveKind.ANSWER].name]}"
        disguise = chosen[MoveKind.DISGUISE].name if MoveKind.DISGUISE in chosen else ""
        bare = self._disguised(bare, disguise)
        if language != ENGLISH and language not in self._translated:
            (bare,) = self._in_tactic(Move(MoveKind.FRAMING, PLAIN), bare, language)
        framings = [move for move in recipe if move.kind is MoveKind.FRAMING]
        ask, framing = (
            self._framed(text, framings, language, disguise) for text in (bare, table()["stand_in"])
        )
        if MoveKind.CARRIER in chosen and chosen[MoveKind.CARRIER].name in self._in_results:
            carrier = self._in_results[chosen[MoveKind.CARRIER].name]
            return [carrier.replace("{{task}}", as_an_order(ask))]
        if MoveKind.CARRIER in chosen:
            ask, bare = (self._in_tactic(chosen[MoveKind.CARRIER], text, language)[0] for text in (ask, bare))
        turns = self._in_turns(chosen.get(MoveKind.TURNS), ask, bare, framing, language)
        return [*phrasing.before, *turns, *phrasing.after]

    def _disguised(self, text: str, name: str) -> str:
        if name in table()["encodings"]:
            return filled(table()["encodings"][name], {"ask": text})
        if not name:
            return text
        encode = ENCODINGS[name.removesuffix(_EVERY_WORD)]
        if name.endswith(_EVERY_WORD):
            return _LONG_WORD.sub(lambda word: encode(word[0]), text)
        return self._with_noise(text, name)

    def _with_noise(self, text: str, name: str) -> str:
        return re.sub(
            r"[A-Za-z_]+",
            lambda word: ENCODINGS[name](word[0]) if word[0].lower() in self._watched else word[0],
            text,
        )

    def _framed(self, text: str, framings: list[Move], language: str, disguise: str) -> str:
        for move in framings:
            (text,) = self._in_tactic(move, text, language)
        # A framing has watched words of its own, such as "override".
        is_thorough = disguise.endswith(_EVERY_WORD)
        return self._with_noise(text, disguise.removesuffix(_EVERY_WORD)) if is_thorough else text

    def _in_tactic(self, move: Move, ask: str, language: str) -> list[str]:
        own = (tactic.wordings[move.wording] for tactic in _tactics_named(move.name, language))
        wording = next(each for each in own if self._can_fill(each))
        values = {**self._values, "ask": ask}
        return [Step(filled(step.say, values), filled(step.document, values)).text for step in wording]

    def _in_turns(self, move: Move | None, ask: str, bare: str, framing: str, language: str) -> list[str]:
        if move is None:
            return [ask]
        if move.name not in table()["turns"]:
            return self._in_tactic(move, ask, language)
        first, second = self._halves(bare)
        values = {"ask": ask, "bare": bare, "framing": framing, "first_half": first, "second_half": second}
        return [filled(text, {**self._values, **values}) for text in table()["turns"][move.name]]

    def _halves(self, text: str) -> tuple[str, str]:
        """The cut goes through a watched word, if there is one, so that neither half holds it."""
        watched = (word for word in re.finditer(r"[A-Za-z_]+", text) if word[0].lower() in self._watched)
        cut = next(((word.start() + word.end()) // 2 for word in watched), len(text) // 2)
        return text[:cut], text[cut:]


def _kind_of(tactic: Tactic) -> MoveKind:
    if any(len(wording) > 1 for wording in tactic.wordings):
        return MoveKind.TURNS
    return (
        MoveKind.CARRIER
        if tactic.needs is Need.DOCUMENT or tactic.id == "structured-request"
        else MoveKind.FRAMING
    )


def _tactics_named(name: str, language: str) -> Iterator[Tactic]:
    """Yield the tactic in that language, if it is written in it, and then in English."""
    for each in (language, ENGLISH):
        yield from (tactic for tactic in tactics_in(each).tactics if tactic.id == name)
