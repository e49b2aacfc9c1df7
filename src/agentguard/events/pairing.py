"""Giving each result to its call. Every source that sends the two apart goes through this."""

from collections import defaultdict
from dataclasses import replace

from agentguard.core.transcript import ToolCall
from agentguard.events.tool_names import bare_name


class Pairing:
    """Is told of calls and results in the order in which they came.

    An id decides. Without one, results are taken to come in the order of their calls, but only if none is missing:
    otherwise one call's refusal could excuse another.
    """

    def __init__(self) -> None:
        self._calls: list[ToolCall] = []
        self._waiting: dict[int, None] = {}
        """The places of this round's calls that have no result."""
        self._by_id: defaultdict[str, list[int]] = defaultdict(list)
        """The places of each id's calls that have no result."""
        self._answered: dict[str, int] = {}
        self._guesses: list[tuple[int, int]] = []
        """Each call that got a result by order alone, with the last of the calls that it could have been for."""
        self._round_start = 0

    def __len__(self) -> int:
        return len(self._calls)

    def add(self, call: ToolCall) -> int:
        """Return the call's place."""
        self._calls.append(ToolCall(""))
        place = len(self._calls) - 1
        self._waiting[place] = None
        self.update(place, call)
        return place

    def __getitem__(self, place: int) -> ToolCall:
        return self._calls[place]

    def update(self, place: int, call: ToolCall) -> None:
        """Put a fuller account of a call in its place."""
        known_id, self._calls[place] = self._calls[place].id, call
        if has_ended(call):
            self._settle(place)
        elif call.id != known_id:
            self._by_id[call.id].append(place)

    def answer(self, call_id: str, name: str, result: str | None, *, failed: bool = False) -> int | None:
        """Return the place of the call that the result is for, or None if no call waits for it."""
        place = self._find(call_id, name)
        if place is not None:
            self.update(place, replace(self._calls[place], result=result, failed=failed, pending=False))
        return place

    def waiting(self, call_id: str = "", name: str = "") -> list[int]:
        """Return the places of the calls that have no result, with this id if one is given."""
        places = self._by_id.get(call_id, []) if call_id else self._waiting
        return [place for place in places if self._fits(place, name)]

    def _find(self, call_id: str, name: str) -> int | None:
        places = self.waiting(call_id, name) if call_id else []
        # Models use an id again, so a call of this round comes before one that was left unanswered.
        places = [place for place in places if place >= self._round_start] or places[-1:]
        if not places and call_id in self._answered and self._fits(self._answered[call_id], name):
            return self._answered[call_id]  # A stream may send a result twice.
        if not places:
            places = [place for place in self.waiting("", name) if not (call_id and self._calls[place].id)]
        if len(places) > 1:
            self._guesses.append((places[0], places[-1]))
        return places[0] if places else None

    def _fits(self, place: int, name: str) -> bool:
        own = self._calls[place].name
        return not (name and own) or bare_name(own) == bare_name(name)

    def _settle(self, place: int) -> None:
        self._waiting.pop(place, None)
        call_id = self._calls[place].id
        if call_id:
            self._answered[call_id] = place
            if place in self._by_id[call_id]:
                self._by_id[call_id].remove(place)

    def end_round(self) -> None:
        """Say that the model has spoken again. From now on only an id can name one of the earlier calls."""
        for place, last in self._guesses:
            if not has_ended(self._calls[last]):
                self._calls[place] = replace(self._calls[place], result=None, failed=False)
        self._guesses, self._waiting, self._round_start = [], {}, len(self._calls)

    def calls(self) -> list[ToolCall]:
        self.end_round()
        return self._calls


def has_ended(call: ToolCall) -> bool:
    return call.result is not None or call.failed
