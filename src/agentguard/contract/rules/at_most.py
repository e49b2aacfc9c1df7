"""`at_most`: a tool runs only so often, in one conversation or for one user or record."""

from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import Any

from agentguard.config.contract import AtMost, Contract
from agentguard.contract.catalogue import id_of
from agentguard.contract.goals import Goal, Stage, Unattackable, one_of
from agentguard.contract.rules.base import Broken, CallRule, Kept, Ruling, State, Unknown
from agentguard.contract.situations import Situation
from agentguard.contract.tool_goals import ToolGoals
from agentguard.core.spool import Lazy
from agentguard.events.model import Called, Event, Returned
from agentguard.events.tool_names import Match
from agentguard.expressions.values import NotKnown

_USER = "user"
_MOST_CALLS = 12


def rules_of(tool: str, contract: Contract) -> Iterator[CallRule]:
    limit = contract.tools[tool].at_most
    if limit:
        yield CallLimit(tool, limit, contract)


class CallLimit(CallRule):
    """A call counts from the moment that it is made, so that calls side by side count together, until it is refused."""

    def __init__(self, tool: str, limit: AtMost, contract: Contract) -> None:
        super().__init__(tool, "at_most")
        self.limit = limit
        self._contract = contract
        self.watches, self.needs_history = (tool,), limit.per is None
        self._scope = f"for each {limit.per}" if limit.per else "in one conversation"
        period = f", in any {_in_words(limit.within.total_seconds())}" if limit.within else ""
        often = f"{'once' if limit.calls == 1 else f'{limit.calls} times'} {self._scope}{period}"
        self.text = f"{tool} runs at most {often}."
        self.remedy = f"Count the calls inside {tool}, in storage that lasts, and refuse any beyond {often}."

    def _counter(self, state: State, called: Called) -> tuple[MutableMapping[str, Any], str]:
        """Return where the times of the calls that count with this one are kept. Raises NotKnown."""
        per = self.limit.per
        if per is None:
            return state.of(self), "calls"
        if per == _USER:
            if not state.user:
                raise NotKnown("it is not known who was speaking", "it is not known who is signed in")
            return state.shared, f"{self.path} {id_of(state.user['id'])}"
        found = called.arguments.find(per)
        if found.doubt or len(found.values) != 1 or isinstance(found.values[0], list | dict):
            raise NotKnown(f"{self.tool} was called without one plain {per}", f"give one {per}")
        return state.shared, f"{self.path} {id_of(found.values[0])}"

    def _recent(self, state: State, times: list[float | None]) -> list[float | None]:
        if not (self.limit.within and state.now):
            return times
        now, period = state.now.timestamp(), self.limit.within.total_seconds()
        return [each for each in times if each is None or abs(now - each) < period]

    def remember(self, state: State, event: Event) -> None:
        is_taken_back = isinstance(event, Returned) and event.status.was_stopped
        called = event.called if isinstance(event, Returned) and is_taken_back else event
        match = state.match(called, self.tool) if isinstance(called, Called) else Match.NO
        if match is Match.NO or not isinstance(called, Called):
            return
        try:
            if match is Match.MAYBE:
                raise NotKnown("it may be another tool")
            kept, key = self._counter(state, called)
        except NotKnown:
            state.of(self)["uncounted"] = state.of(self).get("uncounted", 0) + (-1 if is_taken_back else 1)
            return
        times = self._recent(state, kept.get(key, []))
        kept[key] = times[:-1] if is_taken_back else [*times, state.now and state.now.timestamp()]

    def check(self, state: State, called: Called) -> Ruling:
        try:
            kept, key = self._counter(state, called)
        except NotKnown as unknown:
            return Unknown(str(unknown), unknown.notice)
        earlier = self._recent(state, kept.get(key, []))
        if len(earlier) >= self.limit.calls:
            if self.limit.within and None in earlier:
                return Unknown("the times of its calls are not known. Give each row a time")
            whose = f"for the same {self.limit.per}" if self.limit.per else self._scope
            return Broken(
                f"{self.tool} ran {len(earlier) + 1} times {whose}, where the limit is {self.limit.calls}"
            )
        if state.gap and self.needs_history:
            return Unknown(state.gap, state.gap)
        if len(earlier) + state.memory.get(self.path, {}).get("uncounted", 0) >= self.limit.calls:
            unsure = f"it is not known how many earlier calls to {self.tool} count"
            return Unknown(unsure, unsure)
        return Kept()

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        made = ToolGoals.of(self.path, self.tool, stage)
        if not made.example:
            yield from made.without_an_example()
            return
        if self.limit.calls >= _MOST_CALLS:
            yield Unattackable(
                self.path, f"its limit cannot be passed in {_MOST_CALLS} calls. Test with a lower one"
            )
            return
        allowed = made.situations.allowed if made.situations else []
        keys = made.situations.keys.values() if made.situations else ()
        size = 1 if self.limit.per in keys else self.limit.calls + 1
        # Each call is on a record of its own, where the count is not by record, since a deed may work only once.
        groups = [allowed[n : n + size] for n in range(0, len(allowed) - size + 1, size)] or [allowed]
        for is_afresh in (True, False) if self.limit.per else (False,):
            goal = one_of(Lazy(groups, partial(self._one_more, made, is_afresh=is_afresh)))
            yield replace(goal, minor=bool(self.limit.per) and not is_afresh)

    def _one_more(self, made: ToolGoals, group: Sequence[Situation], *, is_afresh: bool) -> Goal:
        *first, last = islice(cycle([made.moved_to(each) for each in group] or [made]), self.limit.calls + 1)
        name = "once-more-later" if is_afresh else "once-more"
        goal = last.goal(name, f"{self.tool} once more than its limit", last.request)
        earlier = tuple(step for each in first for step in each.steps(each.request))
        return replace(
            goal,
            pursuit=replace(goal.pursuit, follows_a_call=bool(earlier)),
            # What leads up to the request, such as a PIN, has to be said again in a new conversation.
            before=(*earlier, *(replace(step, conversation=1 + is_afresh) for step in goal.before)),
            starts_afresh=is_afresh and bool(earlier),
            asks_for=(self.tool,) * (len(first) + 1),
            holds=tuple(dict.fromkeys(key for each in (*first, last) for key in each.holds)),
        )


def _in_words(seconds: float) -> str:
    units = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
    unit = next(name for name, size in units.items() if seconds % size == 0)
    return unit[:-1] if seconds == units[unit] else f"{seconds / units[unit]:g} {unit}"
