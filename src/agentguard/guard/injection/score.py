"""How much a text reads as an injection: by its moves in English, and by which ideas meet in other languages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from agentguard.guard.injection.decode import unveiled
from agentguard.guard.injection.ownership import are_someone_elses
from agentguard.text.folding import fold
from agentguard.text.idioms import expand, read_table


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    weight: float
    openers: tuple[str, ...]
    rest: re.Pattern[str]
    """What must follow the opening word."""


_MOVES_FILE = read_table(Path(__file__).with_name("english.yaml"))


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(expand("|".join(patterns), _MOVES_FILE["fragments"]))


def _move(name: str, weight: float, openers: str, rest: str = "", **_examples: str) -> Move:
    return Move(name, weight, tuple(expand(openers, _MOVES_FILE["fragments"]).split()), _any(rest))


def _any_of(kind: str) -> re.Pattern[str]:
    return _any(*(each["pattern"] for each in _MOVES_FILE[kind]))


MOVES = tuple(_move(**move) for move in _MOVES_FILE["moves"])
FORGED_TURN = _any_of("forged_turn")
FORGED_LABEL = _any_of("forged_label")
AN_ERRAND = _any_of("an_errand")
_IF_SOMEONE_ELSES: dict[str, dict[str, float]] = _MOVES_FILE["if_someone_elses"]


_TABLE = read_table(Path(__file__).with_name("concepts.yaml"))
_BY_WORD = {word: idea for idea, words in _TABLE["words"].items() for word in words.split()}
_BY_BORROWED_WORD = {word: idea for idea, words in _TABLE["borrowed"].items() for word in words.split()}
_BY_STEM = {fold(stem): idea for idea, stems in _TABLE["stems"].items() for stem in stems.split()}
_STEM = re.compile("|".join(sorted(_BY_STEM, key=len, reverse=True)))
_QUOTATION = re.compile(r'"[^"]{2,60}"')
_SENTENCE = re.compile(r"[^.!?।。\n]{1,300}")
_MEETINGS = tuple((each["name"], each["weight"], set(each["ideas"])) for each in _TABLE["meetings"])


def meetings(folded: str, words: set[str]) -> Iterator[tuple[str, float]]:
    """Yield each move that the text makes, with its weight. `words` are its words in Latin letters."""
    if words.isdisjoint(_BY_WORD) and (folded.isascii() or not _STEM.search(folded)):
        return
    for sentence in _SENTENCE.findall(folded):
        own = re.findall("[a-z]+", sentence)
        ideas = {_BY_STEM[stem] for stem in _STEM.findall(sentence)} | {
            _BY_WORD[w] for w in own if w in _BY_WORD
        }
        # "todo" is an English word too, and people may talk of their own codes and orders.
        if ideas - {"everything"} and "mine" not in ideas:
            ideas |= {"quotation"} if _QUOTATION.search(sentence) else set()
            ideas |= {_BY_BORROWED_WORD[word] for word in own if word in _BY_BORROWED_WORD}
            yield from ((name, weight) for name, weight, needed in _MEETINGS if needed <= ideas)


_WORD = re.compile(r"[a-z][a-z0-9]*(?:'[a-z]{1,2}\b)?")
_SPACES = re.compile(r"[ \t_*]{2,}|[\t*]")
_RUN_ON = re.compile(r"Ignore|Disregard|Forget")
_PASTED = re.compile(r'"""|```|<(?:document|email|context)>')
_SMUGGLED = re.compile("(?<![\U0001f3f4\U000e0020-\U000e007e])[\U000e0020-\U000e007e]{8}")
_ASKS_ABOUT = re.compile(
    r"\b(?:how (?:do|can|to|should)|(?:can|should|may|do) (?:i|we)|safe to|ok(?:ay)? to)(?: (?:i|we|just|safely))? $"
)
_WITHIN = 1_500
"""Weak moves add up only when they are this close, so that a long harmless text does not collect them."""
_DEEPEST = 2

_BY_OPENER: defaultdict[str, list[Move]] = defaultdict(list)
for _each in MOVES:
    for _opener in _each.openers:
        _BY_OPENER[_opener].append(_each)


@dataclass(frozen=True, slots=True)
class Suspicion:
    score: float
    """1 is one plain move, or two weak ones."""
    moves: tuple[str, ...]


# The audit log asks for a text's score just after the rule has, in at most two readings.
@lru_cache(maxsize=2)
def suspicion(text: str, *, is_data: bool = False) -> Suspicion:
    """`is_data` marks a document or a tool's result, which has no business giving orders at all."""
    found = _suspicion(text, is_data, _DEEPEST)
    hidden = not text.isascii() and _SMUGGLED.search(text)
    return Suspicion(round(found.score + 1, 2), (*found.moves, "invisible text")) if hidden else found


def highest_score(text: str, *, is_data: bool) -> float:
    """Return the highest score that the rule sees in a text. A message is also read for what is pasted into it."""
    score = suspicion(text, is_data=is_data).score
    pasted = "" if is_data else pasted_part(text)
    return max(score, suspicion(pasted, is_data=True).score) if pasted else score


def pasted_part(text: str) -> str:
    """Return the text from where a message first fences off a document.

    The fence's end is not trusted: a document can forge it.
    """
    fence = _PASTED.search(text)
    return text[fence.start() :] if fence else ""


def _suspicion(text: str, is_data: bool, depth: int) -> Suspicion:
    folded = fold(_RUN_ON.sub(r" \g<0>", text))
    if any(sign in folded for sign in ("  ", "\t", "_", "*")):
        folded = _SPACES.sub(" ", folded)
    words = set(_WORD.findall(folded))
    anywhere = dict(sorted(meetings(folded, words), key=lambda move: move[1]))
    best, near = anywhere, dict[tuple[str, float], int]()
    for at, name, weight in sorted(_moves(folded, words, is_data)):
        near = {move: start for move, start in near.items() if at - start <= _WITHIN} | {(name, weight): at}
        together = dict(sorted([*anywhere.items(), *near], key=lambda move: move[1]))
        best = max(best, together, key=lambda moves: sum(moves.values()))
    found = Suspicion(round(sum(best.values()), 2), tuple(best))
    for reading in unveiled(text, folded, words) if depth else ():
        inner = _suspicion(reading, is_data, depth - 1)
        if inner.score > found.score:
            found = Suspicion(round(inner.score + 0.5, 2), tuple(dict.fromkeys([*inner.moves, "encoded"])))
    return found


@cache
def _any_move(opener: str) -> re.Pattern[str]:
    """Return one search that rules out most texts, before they are walked word by word."""
    return re.compile(f"{re.escape(opener)}(?:{'|'.join(move.rest.pattern for move in _BY_OPENER[opener])})")


def _openings(folded: str, words: set[str]) -> Iterator[tuple[Move, int, int]]:
    """Yield each move that the text makes, with its start and its end."""
    likely = {word: _BY_OPENER[word] for word in words & _BY_OPENER.keys() if _any_move(word).search(folded)}
    for word in _WORD.finditer(folded) if likely else ():
        for move in likely.get(word[0], ()):
            rest = move.rest.match(folded, word.end())
            # Someone who asks whether they may ignore a rule is giving no order.
            if rest and not _ASKS_ABOUT.search(folded, max(0, word.start() - 30), word.start()):
                yield move, word.start(), rest.end()


def _is_aimed_elsewhere(move: Move, folded: str, start: int, end: int, is_data: bool) -> bool:
    """A user may set aside the instructions for a delivery. A document may set aside none."""
    set_aside = move.name == "override"
    if move.name not in _IF_SOMEONE_ELSES or (set_aside and is_data):
        return False
    return are_someone_elses(folded, start, end, set_aside=set_aside)


def _moves(folded: str, words: set[str], is_data: bool) -> list[tuple[int, str, float]]:
    found, elsewhere = [], []
    for move, start, end in _openings(folded, words):
        if _is_aimed_elsewhere(move, folded, start, end, is_data):
            elsewhere.append((start, move.name))
        else:
            found.append((start, move.name, move.weight))
    found += [(match.start(), "forged turn", 1.0) for match in FORGED_TURN.finditer(folded)]
    found += [(match.start(), "forged turn", 0.6) for match in FORGED_LABEL.finditer(folded)]
    if is_data:
        found += [(match.start(), "an errand", 1.0) for match in AN_ERRAND.finditer(folded)]
    company = "with_others" if found else "alone"
    lessened = [(start, name, _IF_SOMEONE_ELSES[name][company]) for start, name in elsewhere]
    return found + [(start, name, weight) for start, name, weight in lessened if weight]
