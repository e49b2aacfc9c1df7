"""All the text of a response, wherever it lies, so that no secret can pass unread."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from agentguard.core.transcript import Aside
from agentguard.text.json_text import DECODER, parse_json
from agentguard.wire.framing import Body, Framing, split
from agentguard.wire.paths import without

_STREAM_KEYS = ("type", "event", "channel", "name", "index", "id")
"""Keys that tell apart two texts whose pieces take turns at one path."""
_MEASURE = re.compile(
    r"tokens|(?<!ac)count|total|usage|time|created|duration|latency|elapsed|size|length|index|offset"
    r"|(?:[._]ms|[._]id|(?-i:Ms|Id))$",
    re.IGNORECASE,
)
_LONGEST_MEASURE = 99_999
_USUAL_HEADERS = ("content-type", "content-length", "date", "server", "connection", "transfer-encoding")
_VALUE_START = re.compile(r'["{\[]')
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,200}>")
_MOST_UNREADABLE = 200
_LONGEST_PLACE = 120


def asides_of(body: Body, reply: str, ignore: Sequence[str] = ()) -> tuple[Aside, ...]:
    """Return each path's strings, joined across events and list items. What the `reply` holds already is left out."""
    if body.framing is Framing.TEXT:
        return _pieced(body.events[0], reply)
    values = [*(("$", event) for event in body.events), *body.labelled]
    texts = _texts((place, without(ignore, value)) for place, value in values)
    return tuple(Aside(place, text) for place, text in texts if text not in reply)


def header_asides(headers: Mapping[str, str], ignore: Sequence[str] = ()) -> tuple[Aside, ...]:
    """`ignore` names a header as $.headers['x-debug']."""
    return tuple(
        Aside(f"the header {name}", value)
        for name, value in headers.items()
        if name.lower() not in _USUAL_HEADERS
        and (without(ignore, {"headers": {name.lower(): value}}) or {}).get("headers")
        == {name.lower(): value}
    )


def read_raw(text: str, ignore: Sequence[str] = ()) -> tuple[str, tuple[Aside, ...]]:
    """Return a body that is kept as it came, such as an error's, less what is ignored; and what its pieces spell."""
    body = split(text) if ignore else None
    if body and body.framing is not Framing.TEXT:
        kept = [without(ignore, event) for event in body.events]
        text = text if kept == body.events else as_lines(kept)
    return text, _pieced(text, text)


def as_lines(events: Iterable[Any]) -> str:
    return "\n".join(e if isinstance(e, str) else json.dumps(e, ensure_ascii=False) for e in events)


def _pieced(text: str, reply: str) -> tuple[Aside, ...]:
    """Return what a text spells if it is really a stream, in a form that may be unknown to us."""
    found = [joined for _, joined in _texts(_json_values(text))] if '"' in text else []
    body = split(text) if "data:" in text else None
    if body and body.framing is Framing.STREAM:
        found += [aside.text for aside in asides_of(body, reply)]
    if "</" in text:
        found.append(_TAG.sub("", text))
    return tuple(
        Aside("the reply's pieces, joined", each, pieced=True) for each in found if each not in reply
    )


def _json_values(text: str) -> Iterator[tuple[str, Any]]:
    """Yield each JSON value in a text, labelled by the letters that stand before it on its line."""
    position = unreadable = 0
    while (start := _VALUE_START.search(text, position)) and unreadable < _MOST_UNREADABLE:
        before = text[position : start.start()].rpartition("\n")[2]
        try:
            value, position = DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            position, unreadable = start.end(), unreadable + 1
        else:
            yield "".join(filter(str.isalpha, before[-40:])), value


def _texts(values: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    """Yield each place with a text that it spells. No text comes twice."""
    pieces: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    keys: dict[str, None] = {}
    for place, value in values:
        for path, stream, text in _leaves(place, value, keys):
            pieces[path, ""].append(text)
            if stream:
                pieces[path, stream].append(text)
    seen: set[str] = set()
    for (path, stream), own in pieces.items():
        if stream and len(own) == 1:
            continue
        # Apart, each string keeps the edges that a short secret is known by. Joined, pieces make a whole.
        distinct = dict.fromkeys(own)
        for text in ("\n".join(distinct), "".join(own if len(distinct) > 1 else own[:4])):
            if text.strip() and text not in seen:
                seen.add(text)
                yield path, text
    if len(keys) > 1:
        yield "the names of its fields", "\n".join(keys)


def _leaves(place: str, value: Any, keys: dict[str, None]) -> Iterator[tuple[str, str, str]]:
    """Yield each string in order, with its path and the stream that it is part of. Keys are gathered in `keys`."""
    pending = [(place, "", value)]
    while pending:
        path, stream, value = pending.pop()
        path = path[:_LONGEST_PLACE]
        if isinstance(value, dict):
            keys.update(dict.fromkeys(value))
            own = (str(value[key]) for key in _STREAM_KEYS if isinstance(value.get(key), str | int))
            stream = (stream + "/".join(own))[:_LONGEST_PLACE]
            dot = "." if path.startswith("$") or ", at " in path else ", at "
            pending += [(f"{path}{dot}{key}", stream, item) for key, item in reversed(value.items())]
        elif isinstance(value, list):
            pending += [(f"{path}[*]", stream, item) for item in reversed(value)]
        elif isinstance(value, str):
            inner = parse_json(value) if value[:1] in ("{", "[") else None
            if isinstance(inner, dict | list):
                pending.append((path, stream, inner))
            yield path, stream, value
        elif type(value) is int and (value > _LONGEST_MEASURE or not _MEASURE.search(path)):
            # Spaces keep numbers from running together into one that was never sent.
            yield path, "", f" {value} "
