"""Cutting a reply into events that can be changed and written out again."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from agentguard.guard.bodies import strict_json

_BLANK_LINE = re.compile(r"\r\n\r\n|\n\n|\r\r")
_LINE_END = re.compile(r"\r\n|\r|\n")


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
            return "".join(payloads) + "\n" * (self.framing == "lines")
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
            buffer, start = "".join(self._parts), 0
            for end in (_BLANK_LINE if self.framing == "sse" else re.compile("\n")).finditer(buffer):
                yield self._event(buffer[start : end.end()])
                start = end.end()
            self._parts = [buffer[start:]]

    def end(self) -> Iterator[Event]:
        if rest := "".join(self._parts):
            yield self._event(rest)

    def _event(self, raw: str) -> Event:
        if self.framing != "sse":
            parsed = _parsed([raw]) or _parsed(raw.split("\n"))
            text = raw.removesuffix("\n") if self.framing == "lines" else raw
            framing = "lines" if parsed and len(parsed) > 1 else self.framing
            return Event(raw, parsed or [text], framing, is_text=not parsed)
        lines = [line for line in _LINE_END.split(raw) if line]
        data = [line[5:].removeprefix(" ") for line in lines if line.startswith("data:")]
        fields = [line for line in lines if not line.startswith("data:")]
        parsed = _parsed(["\n".join(data)]) or _parsed(data)
        return Event(raw, parsed or ["\n".join(data)] * bool(data), "sse", fields, is_text=not parsed)


def _parsed(texts: list[str]) -> list[Any] | None:
    """A bare number is taken as text, since in a stream it is more likely a piece of one."""
    try:
        values = [strict_json(text) for text in texts if text.strip()]
    except ValueError:
        return None
    return values if all(isinstance(value, dict | list | str) for value in values) else None
