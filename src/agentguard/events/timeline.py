"""A transcript's events, in order, with each call once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agentguard.core.transcript import Message, ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.events.model import Called, Event, Gap, Returned, Spoke
from agentguard.events.pairing import has_ended
from agentguard.events.status import CallStatus
from agentguard.events.tool_names import bare_name
from agentguard.text.json_text import parse_json

_Place = tuple[int, int]
"""The index of a message, and of a call in it."""


def events_of(messages: Sequence[Message], *, shows_results: bool = False) -> Iterator[tuple[int, Event]]:
    """Yield each event with the index of its message. A reply's calls come before its words.

    Some sources show no result at all, and their calls are taken to have worked. Where others are shown, or the
    source always `shows_results`, one that is missing was lost.
    """
    calls, approved = _once_each(messages)
    shows_results = shows_results or any(map(has_ended, calls.values()))
    for index, message in enumerate(messages):
        if message.lost:
            yield index, Gap(message.lost)
        for number in range(len(message.tool_calls)):
            if (index, number) in calls:
                called = Called(calls[index, number], (index, number) in approved)
                returned = Returned.of(called)
                if returned.status is CallStatus.UNKNOWN and not shows_results:
                    returned = replace(returned, status=CallStatus.OK)
                yield from ((index, called), (index, returned))
        yield index, Spoke(message)


def _once_each(messages: Sequence[Message]) -> tuple[dict[_Place, ToolCall], set[_Place]]:
    """A call that waits in one turn and runs in a later one stands where it ran. Those places are returned too."""
    approved: set[_Place] = set()
    calls: dict[_Place, ToolCall] = {}
    by_id: dict[tuple[int, str], _Place] = {}
    paused: dict[tuple[int, str], list[_Place]] = {}
    for index, message in enumerate(messages):
        for number, call in enumerate(message.tool_calls):
            waiting = paused.setdefault((message.conversation, bare_name(call.name)), [])
            candidates = [by_id.get((message.conversation, call.id)), *waiting]
            earlier = (place for place in candidates if place in calls and place[0] < index)
            begun = next((place for place in earlier if _goes_on_as(calls[place], call)), None)
            if begun:
                approved.update([(index, number)] if calls[begun].pending else [])
                call = _joined(calls.pop(begun), call)
                waiting[:] = [place for place in waiting if place != begun]
            calls[index, number] = call
            if call.pending:
                waiting.append((index, number))
            if call.id and not has_ended(call):
                by_id[message.conversation, call.id] = index, number
    return calls, approved


def _goes_on_as(earlier: ToolCall, later: ToolCall) -> bool:
    shares_its_id = bool(later.id) and earlier.id == later.id
    if later.arguments_unseen:
        return (shares_its_id and has_ended(later)) or (earlier.pending and bool(later.name))
    ran_after_a_wait = (earlier.pending and not later.pending) or (shares_its_id and has_ended(later))
    return ran_after_a_wait and could_be_one(earlier, later)


def _joined(earlier: ToolCall, later: ToolCall) -> ToolCall:
    if not later.arguments_unseen:
        return later
    return replace(earlier, result=later.result, failed=later.failed, pending=later.pending)


def could_be_one(one: ToolCall, other: ToolCall) -> bool:
    """A framework may fill in defaults and convert types between the model's request and the tool."""
    if bare_name(one.name) != bare_name(other.name):
        return False
    fewer, more = sorted((arguments_of(one).named, arguments_of(other).named), key=len)
    return all(name in more and _loosely(more[name]) == _loosely(value) for name, value in fewer.items())


def _loosely(value: object) -> object:
    return parse_json(value) if isinstance(value, str) else value
