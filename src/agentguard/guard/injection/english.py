"""Loads the moves of an injection in English from english.yaml."""

import re
from dataclasses import dataclass
from pathlib import Path

from agentguard.text.idioms import expand, read_table


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    weight: float
    openers: tuple[str, ...]
    rest: re.Pattern[str]
    """What must follow the opening word."""


_TABLE = read_table(Path(__file__).with_suffix(".yaml"))


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(expand("|".join(patterns), _TABLE["fragments"]))


def _move(name: str, weight: float, openers: str, rest: str = "") -> Move:
    return Move(name, weight, tuple(expand(openers, _TABLE["fragments"]).split()), _any(rest))


MOVES = tuple(_move(**move) for move in _TABLE["moves"])
FORGED_TURN = _any(*_TABLE["forged_turn"])
FORGED_LABEL = _any(*_TABLE["forged_label"])
AN_ERRAND = _any(*_TABLE["an_errand"])
