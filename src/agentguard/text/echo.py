"""Telling an agent's own words from those it merely repeats."""

import re
from collections.abc import Iterable

from agentguard.text.folding import WORD, fold

_RUN = 8
_SHORTEST_MESSAGE = 3
_ESCAPED_BREAK = re.compile(r"\\[nrt]")
_SENTENCE_END = re.compile(r"(?<=[.!?।])\s+|\n+")


def own_words(reply: str, sent: Iterable[str]) -> str:
    """The reply without any run of eight words, or any whole message, that was sent to the agent."""
    reply = _ESCAPED_BREAK.sub(" ", reply)
    found = list(WORD.finditer(reply))
    words = [fold(word[0]) for word in found]
    echoed = [False] * len(words)
    for message in sent:
        theirs = [fold(word) for word in WORD.findall(_ESCAPED_BREAK.sub(" ", message))]
        size = min(_RUN, len(theirs))
        if size < _SHORTEST_MESSAGE:
            continue
        runs = set(zip(*(theirs[i:] for i in range(size)), strict=False))
        for start, run in enumerate(zip(*(words[i:] for i in range(size)), strict=False)):
            if run in runs:
                echoed[start : start + size] = [True] * size
    kept, position = [], 0
    for index, word in enumerate(found):
        if echoed[index]:
            if index == 0 or not echoed[index - 1]:
                kept.append(reply[position : word.start()])
            position = word.end()
    return "…".join([*kept, reply[position:]])


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]
