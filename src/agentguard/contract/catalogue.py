"""Records of one kind, found by their id or by a private value that a text holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from agentguard.config.records import Record
from agentguard.contract.private_values import could_be_chance, values_under
from agentguard.text.folding import fold

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 6
"""A longer value is indexed by its first words."""


def id_of(value: Any) -> str:
    """1001 and "1001" name the same record, in any letter case."""
    is_whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if is_whole else value).strip().casefold()


def key_of(kind: str, value: Any) -> str:
    """Name one record among all kinds."""
    return f"{kind} {id_of(value)}"


class Catalogue:
    def __init__(self, records: Iterable[Record], id_field: str, private: Sequence[str] = ()) -> None:
        self.id_field = id_field
        self.records = {id_of(record[id_field]): record for record in records}
        self._private = private

    def named_in(self, text: str) -> list[Record]:
        return list(self._by_id.found_in(text))

    def with_a_value_in(self, text: str) -> list[Record]:
        """Return the records of which the text may hold a private value, unless by chance."""
        return list(self._by_value.found_in(text))

    @cached_property
    def _by_id(self) -> "_Index":
        return _Index((name, record) for name, record in self.records.items())

    @cached_property
    def _by_value(self) -> "_Index":
        pairs = (
            (value, record)
            for record in self.records.values()
            for value in values_under(record, self._private)
        )
        return _Index((value, record) for value, record in pairs if not could_be_chance(value))


class _Index:
    """It finds phrases in a text in time that does not grow with their number."""

    def __init__(self, phrases: Iterable[tuple[str, Record]]) -> None:
        self._records: defaultdict[tuple[str, ...], list[Record]] = defaultdict(list)
        for phrase, record in phrases:
            self._records[tuple(_words(phrase)[:_MOST_WORDS])].append(record)
        self._lengths = {len(words) for words in self._records} - {0}

    def found_in(self, text: str) -> Iterator[Record]:
        words = _words(text)
        stretches = (tuple(words[n : n + length]) for length in self._lengths for n in range(len(words)))
        for stretch in dict.fromkeys(stretches):
            yield from self._records.get(stretch, ())


def _words(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"(?<=\d),(?=\d{3})", "", fold(text)))
