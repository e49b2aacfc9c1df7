"""A store of JSON values that expire, in which reading and writing are one atomic step."""

import json
from collections.abc import Callable, Iterator
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

PATIENCE = 5.0
"""The seconds that a step may wait for the store."""


class StateLost(Exception):
    """The store could not be reached. The message holds no address, since one may hold a password."""


class Transaction:
    """Names are stored only as digests. They may be of any length, and may be credentials."""

    def __init__(self, read: Callable[[str], str | bytes | None]) -> None:
        self._read = read
        self._values: dict[str, Any] = {}
        self._lifetimes: dict[str, float | None] = {}

    def get(self, name: str) -> Any:
        key = _key(name)
        if key not in self._values:
            stored = self._read(key)
            self._values[key] = None if stored is None else json.loads(stored)
        return self._values[key]

    def put(self, name: str, value: Any, seconds: float | None) -> None:
        """With no seconds it lasts for good. A value of None deletes it."""
        self._values[_key(name)], self._lifetimes[_key(name)] = value, seconds

    def writes(self) -> Iterator[tuple[str, str | None, float | None]]:
        for key, seconds in self._lifetimes.items():
            value = self._values[key]
            yield key, None if value is None else json.dumps(value, separators=(",", ":")), seconds


class Store(Protocol):
    is_remote: bool

    def update(self, step: Callable[[Transaction], T]) -> T:
        """Run the step as if no other were under way. It may be run more than once. Raises StateLost."""


def _key(name: str) -> str:
    return blake2b(name.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()
