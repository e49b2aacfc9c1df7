"""Langfuse's traces and observations, from its API, its UI or a batch export, as spans."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.text.json_text import as_text, first_at, object_at, objects_in, text_at
from agentguard.traces.otlp import Span
from agentguard.traces.speech import parsed
from agentguard.wire.messages import role_of

_LISTS = ("messages", "contents", "input")


def is_a_trace(value: dict[str, Any]) -> bool:
    has_its_fields = (
        "id" in value and "timestamp" in value and not value.keys().isdisjoint(("sessionId", "projectId"))
    )
    return isinstance(value.get("observations"), list) or (has_its_fields and "input" in value)


def is_an_observation(value: dict[str, Any]) -> bool:
    return bool(
        text_at(value, "traceId", "trace_id")
        and "type" in value
        and text_at(value, "startTime", "start_time")
    )


def spans_of(download: dict[str, Any]) -> Iterator[Span]:
    """Yield the trace's own span, if it has one, and one for each observation."""
    trace = object_at(download, "trace") or download
    observations = objects_in(download.get("observations") or trace.get("observations"))
    if "id" in trace:
        own = trace | {"traceId": trace["id"], "type": "SPAN", "startTime": trace.get("timestamp")}
        # A list of traces holds only the ids of their observations.
        is_alone = not observations and bool(download.get("observations", True))
        yield span_of(own | {"id": f"trace-{trace['id']}", "endTime": "9999-01-01"}, has_dropped=is_alone)
    yield from (span_of({"traceId": trace.get("id")} | each) for each in observations)


def span_of(observation: dict[str, Any], *, has_dropped: bool = False) -> Span:
    attributes = {
        "session.id": text_at(observation, "sessionId", "session_id"),
        "user.id": text_at(observation, "userId", "user_id"),
    }
    start = _time(text_at(observation, "startTime", "start_time"))
    return Span(
        text_at(observation, "traceId", "trace_id"),
        text_at(observation, "id"),
        text_at(observation, "parentObservationId", "parent_observation_id"),
        text_at(observation, "name"),
        start,
        max(start, _time(text_at(observation, "endTime", "end_time"))),
        attributes | _content(observation),
        failed=observation.get("level") == "ERROR",
        has_dropped=has_dropped,
    )


def _time(written: str) -> int:
    moment = datetime.fromisoformat(written or "1970-01-01")
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 10**6) * 1_000


def _content(observation: dict[str, Any]) -> dict[str, Any]:
    given, answered = parsed(observation.get("input")), parsed(observation.get("output"))
    match text_at(observation, "type").upper():
        case "TOOL":
            return {"openinference.span.kind": "TOOL", "input.value": given, "output.value": answered}
        case "GENERATION":
            return {
                "gen_ai.input.messages": _messages(given, "user"),
                "gen_ai.output.messages": _messages(answered, "assistant"),
            }
    lone = arguments_of(ToolCall("", as_text(given))).positional
    said = lone[0] if len(lone) == 1 else given
    return {"openinference.span.kind": "CHAIN", "input.value": said, "output.value": answered}


def _messages(value: Any, role: str) -> Any:
    """A generation holds whatever the application gave: messages, a whole request or response, or a text."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        return value  # It is JSON that was cut short.
    if isinstance(value, dict) and not role_of(value):
        choices = [object_at(choice, "message") for choice in objects_in(value.get("choices"))]
        value = choices or first_at(value, *_LISTS, "output") or value
    listed = value if isinstance(value, list) else [value]
    if any(map(role_of, listed)):
        return listed
    return [] if value is None else [{"role": role, "content": value}]
