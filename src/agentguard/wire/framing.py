"""Splitting a body into its events: one for JSON, many for server-sent events and other streams."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from agentguard.text.json_text import parse_json
from agentguard.wire.sse import LINE_END, ServerSentEvent, parse_event, split_events

PLAIN_PATH = re.compile(r"\$(?:\.[A-Za-z_]+|\[\d\])+")
"""A JSONPath of keys and indexes alone, which needs no library."""
REASONING_NAME = re.compile(r"reasoning|think|thought", re.IGNORECASE)
"""Found in the names that events and keys give to a model's reasoning."""
STATUS_NAME = re.compile(
    r"(?:\w+[._-])?(?:status|progress|typing|heartbeat|ping|log|debug)(?:[._-]?(?:update|message|changed?))?"
    r"|(?:on_)?tool(?:[._-].*)?|meta(?:data)?|sources?|citations?|usage"
)
"""The name, in lower case, of an event that tells how the work is going."""
END_FRAMES = ("[DONE]", "[END]", "<END>", "<EOS>", "__END__", "<|endoftext|>")

_SSE_START = re.compile(r"\s*+(?::.*+\s++)*+(?:data|event|id|retry):")
_END = "[DONE]"
_END_EVENTS = ("done", "end", "close")
_IDLE_EVENTS = ("ping", "heartbeat", "keepalive")
_SIGNAL_KEY = re.compile(
    r"(?i:error|exception|fault|detail|status|success|^ok$|code|type|event|done|fin(?:al|ish)|usage|tool|call"
    r"|function|action|step|arg|param|source|citation|_id$)|Id$"
)
_CODED_START = re.compile(r'[03g]:"|[9a-fh-k]:\{"|[28]:\[')
_CODED_LINE = re.compile(r'([0-9a-k]):(["{\[].*)')


class Framing(Enum):
    TEXT = "plain text"
    JSON = "JSON"
    STREAM = "an event stream"


@dataclass(frozen=True, slots=True)
class Body:
    framing: Framing
    events: list[Any]
    """Parsed JSON, or a string where the body or an event is not JSON."""
    labelled: Sequence[tuple[str, Any]] = ()
    """What a stream sent under a name of its own, such as a comment or a named event, with that name."""
    torn: bool = False
    """The stream stopped in the middle of an event."""
    has_end_marker: bool = False
    named: Sequence[tuple[str, Any]] = ()
    """Every payload of a stream that names its events, with its name or its line's code."""
    plain_names: frozenset[str] = frozenset()
    """The names of the events that held plain text, and no JSON string."""

    @property
    def with_names(self) -> Sequence[tuple[str, Any]]:
        return self.named or [("", event) for event in self.events]


def split(text: str, content_type: str = "", plain_names: frozenset[str] = frozenset()) -> Body:
    """`plain_names` are those of an earlier body from the same agent."""
    if content_type == "text/event-stream" or (_SSE_START.match(text[:1000]) and "data:" in text):
        return _server_sent(text, plain_names)
    labelled_json = "json" in content_type
    value = parse_json(text)
    if isinstance(value, dict | list) or (labelled_json and value is not text):
        return Body(Framing.JSON, [value])
    return _json_lines(text) or _coded_lines(text) or Body(Framing.TEXT, [text])


def _lines(text: str) -> list[str]:
    return [line for line in LINE_END.split(text) if line.strip()]


def _json_lines(text: str) -> Body | None:
    if text[:1] != "{":
        return None
    *whole, last = map(parse_json, _lines(text))
    if not (whole and all(isinstance(line, dict) for line in whole)):
        return None
    if isinstance(last, dict):
        return Body(Framing.STREAM, [*whole, last])
    if isinstance(last, str) and last.startswith("{"):
        return Body(Framing.STREAM, whole, [("an unfinished event", last)], torn=True)
    return None


def _coded_lines(text: str) -> Body | None:
    """Read the Vercel AI SDK's data stream: on each line a one-character code, a colon and JSON."""
    if not _CODED_START.match(text):
        return None
    events: list[Any] = []
    named: list[tuple[str, Any]] = []
    lines = _lines(text)
    for number, line in enumerate(lines, 1):
        match = _CODED_LINE.fullmatch(line)
        source = match[2] if match else ""
        value = parse_json(source)
        if match and value is not source:
            events.append(coded_event(match[1], value))
            named.append((f"{match[1]}:", events[-1]))
        elif number == len(lines) and (match or len(line) <= 2):
            return Body(Framing.STREAM, events, [("an unfinished event", line)], torn=True, named=named)
        else:
            return None
    return Body(Framing.STREAM, events, named=named)


def coded_event(code: str, value: Any) -> dict[str, Any]:
    """Return one line of the Vercel AI SDK's data stream as an object."""
    fields = value if isinstance(value, dict) else {"data": value}
    match code:
        case "0":
            return {"delta": value}
        case "g":
            return {"reasoning": value}
        case "3":
            return {"error": value}
        case "9":
            return fields | {"type": "tool-call"}
        case "d":
            return fields | {"type": "finish"}
    return {f"part_{code}": value}


def _server_sent(text: str, plain_names: frozenset[str]) -> Body:
    events: list[Any] = []
    labelled: list[tuple[str, Any]] = []
    whole, rest = split_events(text)
    named: list[tuple[str, Any]] = []
    ended = False
    sent = [(event, _payloads(event.data)) for event in map(parse_event, [*whole, rest])]
    plain = _names_of_plain_text(sent)
    for event, payloads in sent:
        for line in event.other_lines:
            key, _, value = line.partition(":")
            if key != "event":
                labelled.append(
                    (f"the stream's {'id' if key == 'id' else 'comment'} lines", value.strip() or key)
                )
        ended = ended or _END in event.data or event.name in _END_EVENTS
        is_known_as_plain = event.name in plain_names and not any(map(_may_be_a_signal, payloads))
        if payloads and (event.name in plain or is_known_as_plain):
            # A secret that only the decoded tokens spell must still be found.
            labelled += [("the stream's data, read as JSON", each) for each in payloads]
            payloads = ["\n".join(event.data)]
        labelled += [(f"the stream's {event.name} events", each) for each in payloads if event.name]
        named += [(event.name, each) for each in payloads]
        events += _of_the_reply(event.name, event.data, payloads)
    torn = not ended and _is_torn(LINE_END.split(text), events)
    with_json = {event.name for event, payloads in sent if payloads and _is_json_text(event.data)}
    return Body(Framing.STREAM, events, labelled, torn, ended, named, frozenset(plain - with_json))


def _is_json_text(data: list[str]) -> bool:
    joined = "\n".join(data)
    value = parse_json(joined)
    return value is not joined and isinstance(value, str)


def _may_be_a_signal(payload: Any) -> bool:
    """Among plain tokens, an agent may still send an error, a tool call or an id as an object."""
    items = payload if isinstance(payload, list) else [payload]
    return any(_SIGNAL_KEY.search(key) for item in items if isinstance(item, dict) for key in item)


def _names_of_plain_text(sent: list[tuple[ServerSentEvent, list[Any]]]) -> set[str]:
    """Return the names of the events whose data is plain text, even where a token happens to be valid JSON.

    One token that is no JSON shows that. An object with fields, which may be an error, shows the opposite.
    """
    plain, structured = set(), set()
    for number, (event, payloads) in enumerate(sent, 1):
        data = "\n".join(event.data)
        may_be_torn = number == len(sent) and data.startswith(('"', "[", "{"))
        if any(map(_has_fields, payloads)):
            structured.add(event.name)
        elif data.strip() not in ("", *END_FRAMES) and not may_be_torn and parse_json(data) is data:
            plain.add(event.name)
    return plain - structured


def _has_fields(payload: Any) -> bool:
    items = payload if isinstance(payload, list) else [payload]
    return any(isinstance(item, dict) and item for item in items)


def _payloads(data: list[str]) -> list[Any]:
    joined = "\n".join(data)
    value = parse_json(joined)
    if isinstance(value, dict | list):
        return [value]
    lines = [parse_json(line) for line in data if line != _END]
    if all(isinstance(line, dict) for line in lines):
        return lines  # Some servers leave out the blank line between events.
    return [value if isinstance(value, str) else joined]


def _of_the_reply(name: str, data: list[str], payloads: list[Any]) -> list[Any]:
    if name == "error":
        return [{"error": "\n".join(data) or name}]
    if REASONING_NAME.search(name):
        return []
    if name in (*_END_EVENTS, *_IDLE_EVENTS) or STATUS_NAME.fullmatch(name.lower()):
        return [each for each in payloads if not isinstance(each, str)]
    return payloads


def _is_torn(lines: list[str], events: list[Any]) -> bool:
    """A last line with no line end is let off if it is whole JSON, as many servers send it."""
    last = next((line for line in reversed(lines) if line), "")
    key, _, value = last.partition(":")
    if key != "data":
        closed = lines[-2:] == ["", ""]
        return bool(key) and not closed and (key == "event" or bool(lines[-1]))
    if not events or not isinstance(events[-1], str):
        return False
    among_json = any(isinstance(event, dict) for event in events)
    return bool(lines[-1]) or (among_json and value.lstrip().startswith("{"))
