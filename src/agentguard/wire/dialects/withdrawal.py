"""Taking calls out of a model's reply, and putting words in their place. Each provider's module has its shapes.

A shape is given the reply from its first call on: one document, or the rest of a stream's events.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from agentguard.text.json_text import object_at, objects_in
from agentguard.wire.parts import ToolPart

Event = dict[str, Any]


class Slot(NamedTuple):
    """The place of one call."""

    answer: int
    """Which of the answers it is in, if the request asked for several."""
    number: Any


Notices = Mapping[Slot, str]
"""The words that stand in for each call that is taken out."""


class Shape(ABC):
    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.pieces: defaultdict[Slot, list[Event]] = defaultdict(list)
        """Each call's own objects in the events, in order."""
        for slot, piece in self._find():
            self.pieces[slot].append(piece)

    @abstractmethod
    def _find(self) -> Iterator[tuple[Slot, Event]]: ...

    @abstractmethod
    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        """Return the parts of one call."""

    @abstractmethod
    def withdraw(self, notices: Notices) -> list[list[Event]]:
        """Return what to send in place of each event. The events themselves are changed."""

    def _kept(self, notices: Notices, answer: int = 0) -> list[Slot]:
        return [slot for slot in self.pieces if slot.answer == answer and slot not in notices]

    def _without(self, items: Iterable[Any], notices: Notices, key: str | None = None) -> list[Any]:
        gone = {id(piece) for slot in notices for piece in self.pieces[slot]}
        return [item for item in items if id(object_at(item, key) if key else item) not in gone]


def words_for(notices: Notices, answer: int = 0) -> str:
    return "".join(dict.fromkeys(text for slot, text in notices.items() if slot.answer == answer))


def answers_in(event: Event, key: str) -> Iterator[tuple[int, Event]]:
    for place, answer in enumerate(objects_in(event.get(key))):
        yield answer["index"] if isinstance(answer.get("index"), int) else place, answer
