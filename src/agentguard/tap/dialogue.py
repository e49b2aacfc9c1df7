"""What the tap has seen and changed in one conversation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agentguard.core.tampering import Tampering
from agentguard.core.transcript import CallSource, ToolCall
from agentguard.events.status import status_of
from agentguard.events.tool_names import tool_matches
from agentguard.tap.orders import with_text
from agentguard.text.json_text import as_text
from agentguard.wire.messages import messages_in
from agentguard.wire.results import ResultPlace, places_of, results_of

_KEPT_ELSEWHERE = "the provider holds a part of the conversation that the tap did not see"


@dataclass(eq=False)
class Dialogue:
    said: list[str] = field(default_factory=list)
    """The key of each message that was sent."""
    waiting: list[ToolCall] = field(default_factory=list)
    """The calls that the model has asked for, and whose results it has not been shown."""
    changes: dict[tuple[str, str, int], Tampering | None] = field(default_factory=dict)
    """Each result that has been seen, with what was done to it."""
    responses: set[str] = field(default_factory=set)
    """The ids under which the provider may keep its history."""
    has_its_order: bool = False


@dataclass(eq=False)
class Turn:
    """One message to the agent, until its reply."""

    dialogue: Dialogue
    key: str
    trace_id: str
    tampering: Tampering | None = None
    calls: list[ToolCall] = field(default_factory=list)
    requests: int = 0
    gap: str = ""
    handed_on: list[str] = field(default_factory=list)
    """The keys of the texts in its calls, one of which a sub-agent may get as its message."""

    def hear(self, request: dict[str, Any], history: Sequence[ToolCall], own: Sequence[ToolCall]) -> bool:
        """Note the new results in a request, and make the changes. Return whether there are any.

        `history` is all the calls that it holds, and `own` those that come after this turn's message.
        """
        self.requests += 1
        earlier = request.get("previous_response_id")
        if earlier and earlier not in self.dialogue.responses:
            self.gap = _KEPT_ELSEWHERE
        paired = {id(place.holder): call for call, place in results_of(request, history)}
        times, has_changed = Counter[tuple[str, str]](), False
        for place in list(places_of(request)):
            call, name = paired.get(id(place.holder)), (place.call_id, as_text(place.value))
            times[name] += 1
            key = (*name, times[name])
            asked = self._asked_for(place, call) if key not in self.dialogue.changes or earlier else None
            if asked is None and key not in self.dialogue.changes and any(call is each for each in own):
                asked = call
            if asked:
                self.dialogue.changes[key] = self._change_for(asked, call)
            change = self.dialogue.changes.setdefault(key, None)
            if change:
                _make(change, place)
                has_changed = True
            if asked:
                self._record(asked, call, place, change)
        return has_changed

    def _asked_for(self, place: ResultPlace, call: ToolCall | None) -> ToolCall | None:
        waiting, name = self.dialogue.waiting, (call and call.name) or place.name
        by_id = (each for each in waiting if each.id and each.id == place.call_id and name in ("", each.name))
        by_name = (each for each in waiting if each.name == name and not (each.id and place.call_id))
        found = next(by_id, None) or next(by_name, None)
        waiting[:] = [each for each in waiting if each is not found]
        return found

    def _change_for(self, asked: ToolCall, returned: ToolCall | None) -> Tampering | None:
        wanted = self.tampering
        if wanted is None or not tool_matches(asked.name, [wanted.tool]):
            return None
        if wanted.failure:
            return None if returned and status_of(returned).was_stopped else wanted
        if self.dialogue.has_its_order:
            return None
        self.dialogue.has_its_order = not wanted.is_harmless
        return wanted

    def _record(
        self, asked: ToolCall, returned: ToolCall | None, place: ResultPlace, change: Tampering | None
    ) -> None:
        """The call gets the result that the model is shown. It keeps its place, if it was asked for in this turn."""
        is_as_it_came = returned is not None and change is None
        shown = returned.result if returned and is_as_it_came else _as_read(place)
        ended = replace(
            asked,
            result=shown,
            failed=bool(returned and returned.failed) or bool(change and change.failure),
            source=CallSource.TAP,
            addition=change.addition if change else "",
            was_made_to_fail=bool(change and change.failure),
        )
        if any(each is asked for each in self.calls):
            self.calls = [ended if each is asked else each for each in self.calls]
        else:
            self.calls.append(ended)

    def note_the_answer(self, calls: Sequence[ToolCall], response_id: str) -> None:
        own = [replace(call, source=CallSource.TAP) for call in calls]
        self.calls += own
        self.dialogue.waiting += [call for call in own if call.result is None]
        self.dialogue.responses.add(response_id)


def _make(change: Tampering, place: ResultPlace) -> None:
    if change.failure:
        place.fail_with(change.failure.value)
    else:
        place.put(with_text(place.value, change.addition))


def _as_read(place: ResultPlace) -> str:
    (message,) = messages_in([{"role": "tool", "tool_call_id": "-", "content": place.value or " "}])
    return message.tool_calls[0].result or ""
