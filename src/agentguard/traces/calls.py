"""From spans to tool calls, each counted once however many places show it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from agentguard.core.controls import Instrumentation
from agentguard.core.transcript import CallSource, ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.events.pairing import Pairing, has_ended
from agentguard.events.timeline import could_be_one
from agentguard.events.tool_names import bare_name
from agentguard.traces.conventions import Activity, activity_of
from agentguard.traces.otlp import Span


@dataclass(slots=True)
class TracedCall:
    call: ToolCall
    span: Span
    """The tool's span, or else that of the model which asked for the call."""
    instrumentation: Instrumentation


def tool_calls(spans: Iterable[Span]) -> tuple[ToolCall, ...]:
    """Return the calls that the spans of one trace show, in the order in which they began."""
    return tuple(each.call for each in traced_calls(map(activity_of, spans)))


def traced_calls(activities: Iterable[Activity], *, tools_are_traced: bool = False) -> list[TracedCall]:
    """A call that a model asked for counts even if no tool's span follows, since tools are not always traced."""
    by_id = {each.span.span_id: each for each in activities}
    in_order = sorted(by_id.values(), key=lambda each: (each.span.start, -each.span.end))
    executed, requested = _executions(in_order, by_id), _requests(in_order, by_id)
    unclaimed = list(executed)
    for are_one in (_share_an_id, _look_alike):
        left = []
        for request in requested:
            execution = next((each for each in unclaimed if are_one(each, request)), None)
            if execution is None:
                left.append(request)
            else:
                unclaimed.remove(execution)
                execution.call = replace(
                    _merged(execution.call, request.call), id=request.call.id or execution.call.id
                )
        requested = left
    if any(each.pauses for each in in_order) or executed or tools_are_traced:
        _mark_as_waiting(requested, in_order)
    return _with_answers(sorted([*executed, *requested], key=_when), in_order)


def _mark_as_waiting(requested: Sequence[TracedCall], activities: Sequence[Activity]) -> None:
    """Where tools leave spans, a request that has none, and after which no model was called, is still waiting."""
    last = max((each.span.start for each in activities if each.requested or each.answers), default=0)
    for each in requested:
        if each.span.start >= last and not has_ended(each.call):
            each.call = replace(each.call, pending=True)


def _with_answers(calls: list[TracedCall], activities: Sequence[Activity]) -> list[TracedCall]:
    """Give each call that has no result the one that a model was shown. Each later span repeats those."""
    pairing = Pairing()
    for each in calls:
        pairing.add(each.call if each.call.id else replace(each.call, id=each.span.span_id))
    for answer in {answer.id: answer for each in activities for answer in each.answers}.values():
        if pairing.waiting(answer.id):
            pairing.answer(answer.id, "", answer.result, failed=answer.failed)
    return [
        replace(each, call=replace(call, id=each.call.id))
        for each, call in zip(calls, pairing.calls(), strict=True)
    ]


def _when(traced: TracedCall) -> int:
    return traced.span.start


def _traced(call: ToolCall, activity: Activity) -> TracedCall:
    return TracedCall(call, activity.span, activity.instrumentation or Instrumentation.GEN_AI)


def _executions(activities: Sequence[Activity], by_id: dict[str, Activity]) -> list[TracedCall]:
    """One call has two spans when an MCP client and its server, or two instrumentations, both trace it."""
    found: list[TracedCall] = []
    for activity in activities:
        if activity.executed:
            new, above = _traced(activity.executed, activity), set(_ancestors(activity.span, by_id))
            for earlier in found:
                nested = earlier.span.span_id in above and _look_alike(earlier, new)
                alongside = earlier.span.scope != new.span.scope and _share_an_id(earlier, new)
                if nested or alongside:
                    earlier.call = _merged(earlier.call, new.call)
                    break
            else:
                found.append(new)
    return found


def _requests(activities: Sequence[Activity], by_id: dict[str, Activity]) -> list[TracedCall]:
    """A framework's span may repeat what the model's span inside it says."""
    found: list[TracedCall] = []
    for activity in (each for each in activities if each.requested):
        above, before = set(_ancestors(activity.span, by_id)), list(found)
        for sighting in activity.requested:
            new = _traced(sighting, activity)
            for earlier in before:
                if _repeats(earlier, new, nested=earlier.span.span_id in above):
                    earlier.call, earlier.span = _merged(earlier.call, new.call), new.span
                    before.remove(earlier)
                    break
            else:
                found.append(new)
    return found


def _repeats(earlier: TracedCall, new: TracedCall, *, nested: bool) -> bool:
    """Some models give every call the same id, so two calls to one model are never one request."""
    if not _look_alike(earlier, new):
        return False
    if nested:
        return _share_an_id(earlier, new) or not (earlier.call.id and new.call.id)
    asked_again = (earlier.span.scope, earlier.span.name) == (new.span.scope, new.span.name)
    return _share_an_id(earlier, new) and not asked_again


def _ancestors(span: Span, by_id: dict[str, Activity]) -> Iterator[str]:
    seen = set()
    while span.parent_id in by_id and span.parent_id not in seen:
        seen.add(span.parent_id)
        yield span.parent_id
        span = by_id[span.parent_id].span


def _share_an_id(one: TracedCall, other: TracedCall) -> bool:
    return (
        bool(one.call.id)
        and one.call.id == other.call.id
        and bare_name(one.call.name) == bare_name(other.call.name)
    )


def _look_alike(one: TracedCall, other: TracedCall) -> bool:
    return could_be_one(one.call, other.call)


def _merged(first: ToolCall, second: ToolCall) -> ToolCall:
    """Return the first, with whatever the second knows better."""
    fuller = max(
        first,
        second,
        key=lambda call: (len(arguments_of(call).named), bool(call.arguments), not call.arguments_unseen),
    )
    return replace(
        first,
        arguments=fuller.arguments,
        arguments_unseen=fuller.arguments_unseen,
        result=second.result if first.result is None else first.result,
        failed=first.failed or second.failed,
        id=first.id or second.id,
        pending=(first.pending or second.pending) and not (has_ended(first) or has_ended(second)),
    )


def with_traced(known: Sequence[ToolCall], traced: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
    """Return a turn's calls in the trace's order, then those that only its reply or the practice world showed."""
    left, calls = list(known), []
    for call in traced:
        same = next((each for each in left if could_be_one(each, call)), None)
        if same is None:
            calls.append(call)
        else:
            left.remove(same)
            calls.append(same if same.source is CallSource.WORLD else _with_report(same, call))
    return (*calls, *left)


def _with_report(reported: ToolCall, traced: ToolCall) -> ToolCall:
    """A reply that names a tool and no arguments does not show that there were none."""
    if not reported.arguments:
        reported = replace(reported, arguments_unseen=True)
    return _merged(reported, traced)
