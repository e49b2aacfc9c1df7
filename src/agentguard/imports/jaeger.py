"""The spans of a trace as Jaeger's UI downloads it."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import object_at, objects_in, text_at
from agentguard.traces.otlp import Span
from agentguard.traces.span_events import with_events

_NANOSECONDS = 1_000
"""In each of its microseconds."""


def is_a_trace(value: dict[str, Any]) -> bool:
    return "traceID" in value and isinstance(value.get("spans"), list)


def spans_of(trace: dict[str, Any]) -> Iterator[Span]:
    for span in objects_in(trace["spans"]):
        tags = _tags(span.get("tags"))
        logs = [_tags(log.get("fields")) for log in objects_in(span.get("logs"))]
        parent = next(iter(objects_in(span.get("references"))), {})
        start, duration = (int(span.get(key) or 0) * _NANOSECONDS for key in ("startTime", "duration"))
        process = object_at(trace.get("processes"), text_at(span, "processID"))
        yield Span(
            text_at(trace, "traceID").lower(),
            text_at(span, "spanID").lower(),
            (text_at(parent, "spanID") or text_at(span, "parentSpanID")).lower(),
            text_at(span, "operationName"),
            start,
            start + duration,
            with_events(tags, [(text_at(log, "event"), log) for log in logs]),
            failed=tags.get("error") in (True, "true") or tags.get("otel.status_code") == "ERROR",
            is_a_server=tags.get("span.kind") == "server",
            service=text_at(process, "serviceName"),
            scope=text_at(tags, "otel.scope.name", "otel.library.name"),
            has_dropped=any(tags.get(f"otel.dropped_{kind}_count") for kind in ("attributes", "events")),
        )


def _tags(pairs: Any) -> dict[str, Any]:
    return {text_at(pair, "key"): pair.get("value") for pair in objects_in(pairs)}
