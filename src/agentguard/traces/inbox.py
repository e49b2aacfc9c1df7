"""Sorting spans to the turns that caused them, and telling when a turn's have all come."""

import asyncio
import secrets
import time
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from agentguard.core.controls import TraceLog
from agentguard.traces.calls import TracedCall, traced_calls
from agentguard.traces.conventions import Activity, activity_of
from agentguard.traces.otlp import Span

MOST_SPANS = 5_000
MOST_MENTIONS = 1_000
"""A trace with more spans, or more mentions of tool calls, than these counts as incomplete."""
MOST_BYTES = 512 * 2**20
MOST_UNCLAIMED_BYTES = 64 * 2**20

_MOST_REMEMBERED = 50_000
_MISSES_BEFORE_GIVING_UP = 5
_TIME_TO_EXPORT = 1.1


@dataclass(eq=False)
class Trace:
    spans: dict[str, Activity] = field(default_factory=dict)
    size: int = 0
    mentions: int = 0
    overflowed: bool = False
    our_span: str = ""
    """The parent that our `traceparent` named."""
    owner: "Dialogue | None" = None

    @property
    def roots(self) -> list[Span]:
        return [each.span for each in self.spans.values() if each.span.parent_id not in self.spans]

    @property
    def is_whole(self) -> bool:
        """A span is exported when it ends, so a parent that is missing may have more children to come."""
        roots = self.roots
        if self.overflowed or not roots:
            return False
        if all(root.parent_id in ("", self.our_span) for root in roots):
            return True
        # A gateway before the agent puts its own span between ours and the agent's, and exports it elsewhere.
        runs_a_model = any(each.instrumentation and not each.executed for each in self.spans.values())
        return len(roots) == 1 and roots[0].is_a_server and runs_a_model


@dataclass(eq=False)
class TracedTurn:
    dialogue: "Dialogue"
    traceparent: str
    trace: Trace
    sent: int = field(default_factory=time.time_ns)
    ended: float = field(default_factory=time.monotonic)
    expects_spans: bool = False
    """Whether it was answered. A request that was blocked, or that failed, may never have reached the agent."""


@dataclass(eq=False)
class Dialogue:
    """The turns of one conversation, and the traces that are known to be its."""

    turns: list[TracedTurn] = field(default_factory=list)
    traces: dict[str, Trace] = field(default_factory=dict)
    sessions: set[str] = field(default_factory=set)
    changed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(frozen=True, slots=True)
class Traced:
    """What the spans showed of one turn."""

    calls: list[TracedCall]
    is_whole: bool
    gap: str = ""


class Inbox:
    def __init__(
        self, log: TraceLog, *, batch_delay: float, wait: float, session_attribute: str | None = None
    ) -> None:
        self._log = log
        self._settle = batch_delay * _TIME_TO_EXPORT
        self._wait = max(wait, self._settle)
        self._session_attribute = session_attribute
        self._claimed: dict[str, Trace] = {}
        self._unclaimed = OrderedDict[str, tuple[Trace, set[str]]]()
        """Each trace that no turn owns yet, with the sessions that its spans name. The oldest comes first."""
        self._sessions: dict[str, Dialogue] = {}
        self._unclaimed_sessions: dict[str, set[str]] = {}
        self._closed = OrderedDict[str, frozenset[str] | None]()
        """For each trace or session that has its verdict: the spans that showed its calls, if it was whole."""
        self._bytes = self._unclaimed_bytes = self._misses = 0
        self._heard = False
        self._waiting: dict[Dialogue, None] = {}
        self.is_over = False

    def begin(self, dialogue: Dialogue, *, same_trace: bool = False) -> TracedTurn:
        """With `same_trace`, the turn has the `traceparent` of the one before it, as on one WebSocket."""
        if same_trace and dialogue.turns:
            turn = TracedTurn(dialogue, dialogue.turns[-1].traceparent, dialogue.turns[-1].trace)
        else:
            trace_id, trace = secrets.token_hex(16), Trace(our_span=secrets.token_hex(8), owner=dialogue)
            self._claimed[trace_id] = dialogue.traces[trace_id] = trace
            turn = TracedTurn(dialogue, f"00-{trace_id}-{trace.our_span}-01", trace)
        dialogue.turns.append(turn)
        return turn

    def name(self, dialogue: Dialogue, session: str) -> None:
        """Give the dialogue each trace in which the session attribute has this value."""
        if self._session_attribute and session:
            dialogue.sessions.add(session)
            self._closed.pop(session, None)
            self._sessions[session] = dialogue
            for trace_id in list(self._unclaimed_sessions.get(session, ())):
                self._claim(trace_id, dialogue)

    def refused(self, reason: str) -> None:
        self._log.refusal = reason

    def add(self, spans: Sequence[Span]) -> None:
        if self.is_over:
            return
        self._log.spans += len(spans)
        touched = {self._take(span) for span in spans}
        while self._unclaimed_bytes > MOST_UNCLAIMED_BYTES:
            self._remove_unclaimed(next(iter(self._unclaimed)))
        for trace in touched:
            if trace and trace.owner:
                trace.owner.changed.set()

    def _take(self, span: Span) -> Trace | None:
        session = str(span.attributes.get(self._session_attribute, "")) if self._session_attribute else ""
        trace = self._claimed.get(span.trace_id)
        if trace:
            self._note_a_match()
        elif span.trace_id in self._closed or session in self._closed:
            self._take_late(span, span.trace_id if span.trace_id in self._closed else session)
            return None
        elif self._session_attribute:
            trace, sessions = self._unclaimed.setdefault(span.trace_id, (Trace(), set()))
            if session:
                sessions.add(session)
                self._unclaimed_sessions.setdefault(session, set()).add(span.trace_id)
        else:
            return None
        self._keep(activity_of(span), trace)
        if trace.owner is None and session in self._sessions:
            self._claim(span.trace_id, self._sessions[session])
        return trace

    def _keep(self, activity: Activity, trace: Trace) -> None:
        if activity.span.span_id in trace.spans:
            return  # An exporter sends a batch again if it misses our answer.
        trace.mentions += len(activity.sightings)
        size = activity.size
        if (
            len(trace.spans) >= MOST_SPANS
            or trace.mentions > MOST_MENTIONS
            or self._bytes + size > MOST_BYTES
        ):
            trace.overflowed, size = True, 0
            if trace.owner is None:
                size = 1_000
        else:
            trace.spans[activity.span.span_id] = activity
        trace.size += size
        if trace.owner:
            self._bytes += size
        else:
            self._unclaimed_bytes += size

    def _take_late(self, span: Span, key: str) -> None:
        self._note_a_match()
        shown = self._closed[key]
        if shown is None:
            self._log.late_spans += 1
        elif span.span_id not in shown and activity_of(span).sightings:
            self._log.missed_calls += 1
            self._settle = self._wait

    def _note_a_match(self) -> None:
        self._heard = True
        self._log.matched_spans += 1

    def _claim(self, trace_id: str, dialogue: Dialogue) -> None:
        trace = self._claimed[trace_id] = dialogue.traces[trace_id] = self._remove_unclaimed(trace_id)
        trace.owner = dialogue
        self._bytes += trace.size
        self._heard = True
        self._log.matched_spans += len(trace.spans)

    def _remove_unclaimed(self, trace_id: str) -> Trace:
        trace, sessions = self._unclaimed.pop(trace_id)
        self._unclaimed_bytes -= trace.size
        for session in sessions:
            self._unclaimed_sessions[session].discard(trace_id)
            if not self._unclaimed_sessions[session]:
                del self._unclaimed_sessions[session]
        return trace

    async def collect(self, dialogue: Dialogue) -> dict[TracedTurn, Traced]:
        """Wait until the spans of a conversation that has ended have come, or will not."""
        self._waiting[dialogue] = None
        try:
            while not self.is_over:
                dialogue.changed.clear()
                seconds = self._deadline(dialogue) - time.monotonic()
                if seconds <= 0:
                    break
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await dialogue.changed.wait()
            return self._close(dialogue)
        finally:
            del self._waiting[dialogue]

    def stop_waiting(self) -> None:
        self.is_over = True
        self._wake_all()

    def _wake_all(self) -> None:
        for dialogue in self._waiting:
            dialogue.changed.set()

    def _deadline(self, dialogue: Dialogue) -> float:
        """A trace that looks whole may lack what an exporter still holds, so it is given one batch delay."""
        if not self._heard and self._misses >= _MISSES_BEFORE_GIVING_UP:
            return 0
        ended, whole = dialogue.turns[-1].ended, _whole_turns(dialogue)
        if any(turn.expects_spans or turn.trace.spans for turn in dialogue.turns if turn not in whole):
            return ended + self._wait
        return ended + self._settle

    def _close(self, dialogue: Dialogue) -> dict[TracedTurn, Traced]:
        whole, activities = _whole_turns(dialogue), _activities_by_turn(dialogue)
        traces = dialogue.traces.values()
        if any(turn.expects_spans and turn not in whole for turn in dialogue.turns):
            self._misses += 1
            if self._misses == _MISSES_BEFORE_GIVING_UP:
                self._wake_all()
        shown = frozenset(key for trace in traces for key, each in trace.spans.items() if each.sightings)
        counted_as_whole = {turn.trace for turn in dialogue.turns if turn in whole or not turn.expects_spans}
        for trace_id, trace in dialogue.traces.items():
            del self._claimed[trace_id]
            self._bytes -= trace.size
            self._closed[trace_id] = shown if trace in counted_as_whole or trace.is_whole else None
        for session in dialogue.sessions:
            self._sessions.pop(session, None)
            self._closed[session] = shown if len(whole) == len(dialogue.turns) else None
        while len(self._closed) > _MOST_REMEMBERED:
            self._closed.popitem(last=False)
        return {
            turn: Traced(
                traced_calls(own),
                turn in whole or not (turn.expects_spans or turn.trace.spans),
                next((each.gap for each in own if each.gap), ""),
            )
            for turn, own in activities.items()
        }


def _whole_turns(dialogue: Dialogue) -> set[TracedTurn]:
    found: dict[TracedTurn, bool] = {}
    for trace in dialogue.traces.values():
        is_whole = trace.is_whole
        for turn in set(_turns_of(dialogue, trace, (each.span for each in trace.spans.values()))):
            found[turn] = found.get(turn, True) and is_whole
    return {turn for turn, is_whole in found.items() if is_whole}


def _activities_by_turn(dialogue: Dialogue) -> dict[TracedTurn, list[Activity]]:
    """A turn's traces are read together, since an agent may start one for each call to its model or tools."""
    activities: dict[TracedTurn, list[Activity]] = {turn: [] for turn in dialogue.turns}
    for trace in dialogue.traces.values():
        own = list(trace.spans.values())
        for activity, turn in zip(own, _turns_of(dialogue, trace, (each.span for each in own)), strict=True):
            activities[turn].append(activity)
    return activities


def _turns_of(dialogue: Dialogue, trace: Trace, spans: Iterable[Span]) -> list[TracedTurn]:
    """Return each span's turn. Where the trace does not settle it, it is the turn in which the span's middle lies."""
    turns = [turn for turn in dialogue.turns if turn.trace is trace] or dialogue.turns
    later_starts = [turn.sent for turn in turns[1:]]
    return [turns[bisect_right(later_starts, (span.start + span.end) // 2)] for span in spans]
