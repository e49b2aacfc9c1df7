"""Reading spans from OTLP, in its protobuf and its JSON form."""

import base64
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from agentguard.text.json_text import with_valid_text
from agentguard.traces.span_events import with_events

_SERVER_KINDS = (2, "SPAN_KIND_SERVER")
_ERROR_CODES = (2, "STATUS_CODE_ERROR")
_DROPPED = ("droppedAttributesCount", "droppedEventsCount")
_REMOTE = 0x300
"""The flags by which a span says that its parent is in another process."""
_HEX_ID = re.compile(r"[0-9a-fA-F]*")
_OTHER_JSON = "it is JSON, but not in the form of OTLP's resourceSpans"
_SPACE = re.compile(r"\s*")


class NotOtlp(ValueError):
    """The data holds no OTLP traces. Its message quotes nothing from the data."""


@dataclass(frozen=True, slots=True)
class Span:
    """Ids are in lower-case hex, and times in nanoseconds since 1970."""

    trace_id: str
    span_id: str
    parent_id: str = ""
    name: str = ""
    start: int = 0
    end: int = 0
    attributes: Mapping[str, Any] = field(default_factory=dict)
    """Its own, over those of its events."""
    failed: bool = False
    is_a_server: bool = False
    """It stands for a request that its service received."""
    service: str = ""
    scope: str = ""
    """The name of the instrumentation that made it."""
    has_dropped: bool = False
    """Its SDK threw away some of its attributes or events, to keep within a limit."""
    has_a_remote_parent: bool = False


def read_json(text: str) -> list[Span]:
    """Return the spans of one JSON export, or of several in a row, as a collector writes them. Raises NotOtlp."""
    text, decoder, spans = text.removeprefix("\ufeff"), json.JSONDecoder(), list[Span]()
    try:
        position = _after_space(text, 0)
        while position < len(text):
            export, position = decoder.raw_decode(text, position)
            spans += spans_in(with_valid_text(export))
            position = _after_space(text, position)
    except json.JSONDecodeError as error:
        raise NotOtlp(f"it is not JSON, at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise NotOtlp(_OTHER_JSON) from None
    return spans


def spans_in(export: Any) -> list[Span]:
    """Return the spans of one export that has been parsed. Raises NotOtlp."""
    try:
        return list(_json_spans(export))
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise NotOtlp(_OTHER_JSON) from None


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _json_spans(export: Any) -> Iterator[Span]:
    if export.keys() - {"resourceLogs", "resourceMetrics"} and "resourceSpans" not in export:
        raise KeyError("resourceSpans")
    for source in export.get("resourceSpans") or ():
        resource = _json_attributes((source.get("resource") or {}).get("attributes"))
        for group in source.get("scopeSpans") or source.get("instrumentationLibrarySpans") or ():
            scope = str((group.get("scope") or group.get("instrumentationLibrary") or {}).get("name") or "")
            for span in group.get("spans") or ():
                events = span.get("events") or ()
                named = [(str(each.get("name")), _json_attributes(each.get("attributes"))) for each in events]
                dropped = (each.get(key) for each in (span, *events) for key in _DROPPED)
                yield Span(
                    _json_id(span["traceId"]),
                    _json_id(span["spanId"]),
                    _parent(_json_id(span.get("parentSpanId") or "")),
                    str(span.get("name") or ""),
                    int(span.get("startTimeUnixNano") or 0),
                    int(span.get("endTimeUnixNano") or 0),
                    with_events(_json_attributes(span.get("attributes")), named),
                    failed=(span.get("status") or {}).get("code") in _ERROR_CODES,
                    is_a_server=span.get("kind") in _SERVER_KINDS,
                    service=str(resource.get("service.name", "")),
                    scope=scope,
                    has_dropped=any(int(count or 0) for count in dropped),
                    has_a_remote_parent=int(span.get("flags") or 0) & _REMOTE == _REMOTE,
                )


def _json_id(written: str) -> str:
    """OTLP asks for hex, but protobuf's own JSON printer writes base64."""
    if _HEX_ID.fullmatch(written):
        return written.lower()
    return base64.b64decode(written, validate=True).hex()


def _parent(span_id: str) -> str:
    """An id of zeros means that there is no parent."""
    return span_id if span_id.strip("0") else ""


def _json_attributes(pairs: Iterable[Any] | None) -> dict[str, Any]:
    return {str(pair["key"]): _json_value(pair.get("value") or {}) for pair in pairs or ()}


def _json_value(value: Any) -> Any:
    if "arrayValue" in value:
        return [_json_value(item) for item in value["arrayValue"].get("values") or ()]
    if "kvlistValue" in value:
        return _json_attributes(value["kvlistValue"].get("values"))
    if "intValue" in value:
        return int(value["intValue"])
    return next(iter(value.values()), None)


def read_protobuf(data: bytes) -> list[Span]:
    """Return the spans of one export. Raises NotOtlp."""
    from google.protobuf.message import DecodeError
    from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

    try:
        # An export request has the same fields, and its module would import more.
        export = TracesData.FromString(data)
    except DecodeError:
        raise NotOtlp("it is not OTLP's protobuf") from None
    spans = []
    for source in export.resource_spans:
        service = str(_attributes(source.resource.attributes).get("service.name", ""))
        for group in source.scope_spans:
            spans += [_span(span, service, group.scope.name) for span in group.spans]
    return spans


def _span(span: Any, service: str, scope: str) -> Span:
    named = [(each.name, _attributes(each.attributes)) for each in span.events]
    return Span(
        span.trace_id.hex(),
        span.span_id.hex(),
        _parent(span.parent_span_id.hex()),
        span.name,
        span.start_time_unix_nano,
        span.end_time_unix_nano,
        with_events(_attributes(span.attributes), named),
        failed=span.status.code in _ERROR_CODES,
        is_a_server=span.kind in _SERVER_KINDS,
        service=service,
        scope=scope,
        has_dropped=bool(span.dropped_attributes_count or span.dropped_events_count),
        has_a_remote_parent=span.flags & _REMOTE == _REMOTE,
    )


def _attributes(pairs: Iterable[Any]) -> dict[str, Any]:
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(value: Any) -> Any:
    match value.WhichOneof("value"):
        case None:
            return None
        case "array_value":
            return [_value(item) for item in value.array_value.values]
        case "kvlist_value":
            return _attributes(value.kvlist_value.values)
        case "bytes_value":
            return base64.b64encode(value.bytes_value).decode()
        case kind:
            return getattr(value, kind)
