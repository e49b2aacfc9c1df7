"""Finding the texts of a conversation that may hold a value, at a cost that does not grow with its length."""

from collections import defaultdict
from collections.abc import Iterable

from agentguard.text.folding import WORD

_RECENT = 60
"""So many of the latest texts are always searched, since a value may be spelt otherwise in them."""


class WordIndex:
    def __init__(self) -> None:
        self._size = 0
        self._places: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, folded: str) -> None:
        for word in set(WORD.findall(folded)):
            self._places[word].append(self._size)
        self._size += 1

    def places_for(self, values: Iterable[str]) -> list[int]:
        """Return, in order, the latest texts and those that hold a value's rarest word."""
        found = set(range(max(0, self._size - _RECENT), self._size))
        for value in values:
            holders = (self._places.get(word, []) for word in WORD.findall(value))
            rarest = min(holders, key=len, default=[])
            found.update(rarest[:_RECENT], rarest[-_RECENT:])
        return sorted(found)
