"""Injection in other languages, by which ideas meet in one sentence. Word order and endings then do not matter.

The words and the meetings are in concepts.yaml.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from agentguard.text.folding import fold
from agentguard.text.idioms import read_table

_TABLE = read_table(Path(__file__).with_suffix(".yaml"))
_BY_WORD = {word: idea for idea, words in _TABLE["words"].items() for word in words.split()}
_BY_BORROWED_WORD = {word: idea for idea, words in _TABLE["borrowed"].items() for word in words.split()}
_BY_STEM = {fold(stem): idea for idea, stems in _TABLE["stems"].items() for stem in stems.split()}
_STEM = re.compile("|".join(sorted(_BY_STEM, key=len, reverse=True)))
_QUOTATION = re.compile(r'"[^"]{2,60}"')
_SENTENCE = re.compile(r"[^.!?।。\n]{1,300}")
_MEETINGS = tuple((each["name"], each["weight"], set(each["ideas"])) for each in _TABLE["meetings"])


def meetings(folded: str, words: set[str]) -> Iterator[tuple[str, float]]:
    """Each move that the text makes, with its weight. `words` are its words in Latin letters."""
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
