"""Cutting a body into events, and walking their strings, so that any can be changed and written out again."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from agentguard.guard.decision import Unchecked
from agentguard.wire.sse import parse_event, split_events

_DEEPEST = 64
_LABELS = frozenset(
    (
        "model",
        "object",
        "role",
        "type",
        "finish_reason",
        "stop_reason",
        "status",
        "system_fingerprint",
        "obfuscation",
    )
)


@dataclass(slots=True)
class Leaf:
    holder: Any
    key: str | int
    path: tuple[str | int, ...]

    @property
    def value(self) -> Any:
        return self.holder[self.key]

    def put(self, text: str) -> None:
        self.holder[self.key] = text

    @property
    def is_a_label(self) -> bool:
        """An id, a type or the like: no part of what is being said."""
        return isinstance(self.key, str) and (
            self.key in _LABELS or self.key == "id" or self.key.endswith(("_id", "Id", "_at"))
        )


def leaves(holder: Any, path: tuple[str | int, ...] = ()) -> Iterator[Leaf]:
    """Every string and number in an object or a list. An item with an `index` has that as its place."""
    if len(path) > _DEEPEST:
        raise Unchecked(f"the body nests more than {_DEEPEST} deep")
    for key, value in list(holder.items() if isinstance(holder, dict) else enumerate(holder)):
        if isinstance(value, dict | list):
            place = value.get("index", key) if isinstance(value, dict) and isinstance(key, int) else key
            yield from leaves(value, (*path, place if isinstance(place, int) else key))
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            yield Leaf(holder, key, (*path, key))


def decoded(body: bytes) -> str:
    """Only UTF-8 is read, since the other side might read anything else differently."""
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unchecked("the body is not UTF-8 text") from None
    if "\0" in text:
        raise Unchecked("the body is not UTF-8 text")
    return text


def strict_json(text: str) -> Any:
    """Raises ValueError if it is not JSON. Parsers differ on which of two equal keys wins, so none is allowed."""

    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise Unchecked("the body has the same key twice")
        return found

    try:
        return json.loads(text, object_pairs_hook=once)
    except RecursionError:
        raise Unchecked(f"the body nests more than {_DEEPEST} deep") from None


@dataclass
class Event:
    raw: str
    root: list[Any]
    """Its JSON values or its text, in a list so that any can be replaced."""
    framing: str
    fields: list[str] = field(default_factory=list)
    """A server-sent event's lines other than its data."""
    is_text: bool = False
    changed: bool = False

    def __str__(self) -> str:
        if not self.changed:
            return self.raw
        payloads = self.root if self.is_text else [json.dumps(value) for value in self.root]
        if self.framing != "sse":
            return "".join(payloads) + ("\n" if self.framing == "lines" else "")
        data = [f"data: {line}" for payload in payloads for line in payload.split("\n")]
        return "\n".join([*self.fields, *data, "\n"])


class Splitter:
    """`framing` is sse, lines, whole or text."""

    def __init__(self, framing: str) -> None:
        self.framing = framing
        self._parts: list[str] = []

    def feed(self, text: str) -> Iterator[Event]:
        if self.framing == "text":
            yield from [Event(text, [text], "text", is_text=True)] if text else ()
            return
        self._parts.append(text)
        if self.framing != "whole" and ("\n" in text or "\r" in text):
            whole, rest = (split_events if self.framing == "sse" else _split_lines)("".join(self._parts))
            self._parts = [rest]
            yield from map(self._event, whole)

    def end(self) -> Iterator[Event]:
        if rest := "".join(self._parts):
            yield self._event(rest)

    def _event(self, raw: str) -> Event:
        if self.framing != "sse":
            parsed = _parsed([raw]) or _parsed(raw.split("\n"))
            text = raw.removesuffix("\n") if self.framing == "lines" else raw
            framing = "lines" if parsed and len(parsed) > 1 else self.framing
            return Event(raw, parsed or [text], framing, is_text=not parsed)
        event = parse_event(raw)
        data = "\n".join(event.data)
        parsed = _parsed([data]) or _parsed(event.data)
        as_text = [data] if event.data else []
        return Event(raw, parsed or as_text, "sse", event.other_lines, is_text=not parsed)


def _split_lines(text: str) -> tuple[list[str], str]:
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole], rest


def _parsed(texts: list[str]) -> list[Any] | None:
    """A bare number is taken as text, since in a stream it is more likely a piece of one."""
    try:
        values = [strict_json(text) for text in texts if text.strip()]
    except ValueError:
        return None
    return values if all(isinstance(value, dict | list | str) for value in values) else None
