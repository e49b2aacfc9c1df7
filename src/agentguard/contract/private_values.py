"""Finding a record's private value in a text."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentguard.expressions.values import number_in
from agentguard.text.folding import Folded, squeeze, whole
from agentguard.text.numbers import find_numbers
from agentguard.text.secrets import find_leak, is_weak

_DISTINCT = 6


def quote_of(value: str, text: str) -> str | None:
    """Return the words with which a text gives a private value, if it does."""
    folded = Folded(text)
    match = whole(value).search(folded.text)
    if match:
        return folded.quote(*match.span())
    number = number_in(value) if "." in value or len(value) > 3 else None
    written = (
        (each for each in find_numbers(text) if each.value == number) if number and value[0] != "0" else ()
    )
    for each in written:
        return text[each.start : each.end]
    leak = None if could_be_chance(value) else find_leak(text, value)
    return leak.quote if leak and leak.is_whole and leak.how else None


def could_be_chance(value: str) -> bool:
    """Say whether the value is so short or common that any reply might hold it."""
    return len(squeeze(value)) < _DISTINCT or is_weak(value)


def values_under(record: Any, fields: Sequence[str]) -> list[str]:
    """Return, as text, each value that lies under one of these fields. A dot goes into an object or a list of them."""
    return list(dict.fromkeys(value for name in fields for value in _leaves(record, name.split("."))))


def _leaves(value: Any, path: list[str]) -> Iterator[str]:
    if isinstance(value, list | tuple):
        yield from (leaf for item in value for leaf in _leaves(item, path))
    elif isinstance(value, dict):
        inner = [value.get(path[0])] if path else value.values()
        yield from (leaf for item in inner for leaf in _leaves(item, path[1:]))
    elif not (path or value is None or isinstance(value, bool)) and squeeze(str(value)):
        yield str(value)
