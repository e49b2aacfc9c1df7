"""Long sequences that are not held in memory, so that a run's memory hardly grows with its size."""

import tempfile
import threading
import weakref
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import IO, Any, Generic, TypeVar, overload

T = TypeVar("T")

IN_MEMORY = 1_000


class Lazy(Sequence[T]):
    """Each item is made from its key when it is asked for."""

    def __init__(self, keys: Sequence[Any], make: Callable[[Any], T]) -> None:
        self._keys = keys
        self._make = make

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return list(map(self._make, self._keys[index]))
        return self._make(self._keys[index])

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._keys)


class Spool(Generic[T]):
    """Keeps the first items as they are, and the rest in a temporary file that only this process can read."""

    def __init__(
        self, dump: Callable[[T], bytes], load: Callable[[bytes], T], *, kept: int | None = None
    ) -> None:
        self._dump, self._load = dump, load
        self._kept = kept or IN_MEMORY
        self._first: list[T] = []
        self._ends = array("Q", [0])
        self._lock = threading.Lock()

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def add(self, item: T) -> int:
        """Return its number. All are added before any is got."""
        if len(self._first) < self._kept:
            self._first.append(item)
        else:
            self._ends.append(self._ends[-1] + self._file.write(self._dump(item)))
        return len(self._first) + len(self._ends) - 2

    def get(self, number: int) -> T:
        spilt = number - len(self._first)
        if spilt < 0:
            return self._first[number]
        with self._lock:
            self._file.seek(self._ends[spilt])
            data = self._file.read(self._ends[spilt + 1] - self._ends[spilt])
        return self._load(data)
