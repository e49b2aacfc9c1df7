"""Cutting a reply into frames as it arrives, so that any can be changed and the rest go on byte for byte.

The framing is told from the content, since servers send streams under every content type.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import regex

from agentguard.guard.bodies import json_at, strict_json
from agentguard.wire.framing import coded_event
from agentguard.wire.sse import parse_event, split_events


class Format(Enum):
    TEXT = auto()
    SSE = auto()
    JSON = auto()
    """One value, or several: on lines of their own or not."""
    ARRAY = auto()
    """One array of objects, each of which is a frame."""
    CODED = auto()
    """The Vercel AI SDK's data stream."""


_OPENINGS = {
    Format.SSE: regex.compile(r"\s*+(?:(?::|event:|id:|retry:)[^\r\n]*+\s++)*+data:"),
    Format.ARRAY: regex.compile(r'\s*+\[\s*+\{\s*+"'),
    Format.JSON: regex.compile(r'[\s\x1e]*+(?:\{\s*+["}]|\[\s*+["\[\]]|\[\s*+-?\d{1,30}\s*+[,\]])'),
    Format.CODED: regex.compile(r'\s*+[0-9a-k]:["{\[]'),
}
_LONGEST_OPENING = 10_000
_GLUE = re.compile(r"[\s\x1e]+")
_ARRAY_GLUE = re.compile(r"[\s,]+|\]")
_VALUE_START = re.compile(r'(?:([0-9a-k]):)?(?=["{\[])')
_BOM = "\ufeff"
_RETRIES = 16
"""A value that is still arriving is parsed again only until that has cost this many times the reply's length."""


@dataclass(slots=True)
class Frame:
    raw: str
    values: list[Any] = field(default_factory=list)
    """Its JSON values or its text, in a list so that any can be replaced. Punctuation between frames has none."""
    is_text: bool = False
    name: str = ""
    """A server-sent event's name, or a line's code with its colon."""
    fields: list[dict[str, str]] | None = None
    """A server-sent event's lines other than its data, each by what stands before its value."""
    is_changed: bool = False
    """Its values no longer say what `raw` does."""

    @property
    def events(self) -> list[Any]:
        """Return its values as the reader in `wire` takes them."""
        if self.name and self.fields is None:
            return [coded_event(self.name[0], self.values[0])]
        return self.values

    def replaced_by(self, events: list[dict[str, Any]]) -> str:
        """Return the text of events that take its place. Each is named for its type, if this one was."""
        written = []
        for event in events:
            fields = self.fields
            if fields and self.name and isinstance(event.get("type"), str):
                others = (line for line in fields if not any(start.startswith("event") for start in line))
                fields = [{"event: ": event["type"]}, *others]
            written.append(Frame("", [event], fields=fields).rewritten())
        return "".join(written)

    def rewritten(self) -> str:
        payloads = self.values if self.is_text else [json.dumps(value) for value in self.values]
        if self.fields is None:
            return self.name + "".join(payloads)
        others = [start + value for line in self.fields for start, value in line.items()]
        data = [f"data: {line}" for payload in payloads for line in payload.split("\n")]
        return "\n".join([*others, *data, "\n"])


class Splitter:
    def __init__(self, content_type: str) -> None:
        self.format = Format.SSE if "event-stream" in content_type else None
        """None until enough has come to tell."""
        self._is_marked_as_json = "json" in content_type
        self._parts: list[str] = []
        self._waiting = 0
        self._credit = 0
        self._is_in_the_array = False

    def feed(self, text: str, *, final: bool = False) -> list[Frame]:
        """Return the frames that are now whole. Raises Unchecked."""
        frames = []
        if text.startswith(_BOM) and not (self._credit or self._waiting):
            frames, text = [Frame(_BOM)], text[1:]
        self._parts.append(text)
        self._waiting += len(text)
        self._credit += _RETRIES * len(text)
        if not final and (not text or self._credit < self._waiting):
            return frames
        rest = "".join(self._parts)
        self.format = self.format or self._format_of(rest, final=final)
        found = list(self._frames(rest, final=final))
        rest = rest[sum(len(frame.raw) for frame in found) :]
        self._parts, self._waiting = [rest], len(rest)
        self._credit -= len(rest)
        return frames + found

    def _format_of(self, text: str, *, final: bool) -> Format | None:
        opening = text[:_LONGEST_OPENING]
        may_grow = not final and len(text) < _LONGEST_OPENING
        for candidate, pattern in _OPENINGS.items():
            match = pattern.match(opening, partial=may_grow)
            if match:
                return None if match.partial else candidate
        return Format.JSON if self._is_marked_as_json else Format.TEXT

    def _frames(self, text: str, *, final: bool) -> Iterator[Frame]:
        if self.format is Format.SSE:
            whole, rest = split_events(text)
            yield from map(_server_sent, [*whole, rest] if final and rest else whole)
        elif self.format is Format.TEXT:
            yield from [Frame(text, [text], is_text=True)] if text else ()
        elif self.format:
            start = 0
            while start < len(text):
                frame = self._frame_at(text, start, final=final)
                if not frame:
                    break
                start += len(frame.raw)
                yield frame

    def _frame_at(self, text: str, start: int, *, final: bool) -> Frame | None:
        """Return the punctuation, the value or the line of other text that starts there, once it is whole."""
        glue = (_ARRAY_GLUE if self._is_in_the_array else _GLUE).match(text, start)
        if glue:
            self._is_in_the_array &= glue[0] != "]"
            return Frame(glue[0])
        if self.format is Format.ARRAY and not self._is_in_the_array and text[start] == "[":
            self._is_in_the_array = True
            return Frame("[")
        broken_at = start
        opening = _VALUE_START.match(text, start)
        if opening or self._is_in_the_array:
            try:
                value, end = json_at(text, opening.end() if opening else start)
            except ValueError as error:
                broken_at = getattr(error, "pos", start)
            else:
                may_grow = not (opening or final or text[end:].strip(".eE+-"))
                return (
                    None if may_grow else Frame(text[start:end], [value], name=opening[0] if opening else "")
                )
        # A value that is only unfinished breaks on its last line.
        end = text.find("\n", broken_at)
        if end < 0 and not final:
            return None
        line = text[start : end + 1] if end >= 0 else text[start:]
        return Frame(line, [line], is_text=True)

    def ending(self, problem: str, sent: bytes | bytearray) -> str | None:
        """Return the error event that follows what was `sent`, or None if the format has no such event."""
        error = json.dumps({"type": "error", "error": {"message": problem, "type": "agentguard"}})
        new_line = "" if sent.endswith(b"\n") else "\n"
        comma = "" if sent.rstrip().endswith((b"[", b",")) else ","
        endings: dict[Format | None, str] = {
            Format.SSE: f"event: error\ndata: {error}\n\n",
            Format.JSON: f"{new_line}{error}\n",
            Format.ARRAY: f"{comma}{error}]",
            Format.CODED: f"{new_line}3:{json.dumps(problem)}\n",
        }
        return endings.get(self.format)


def _server_sent(raw: str) -> Frame:
    event = parse_event(raw)
    data = "\n".join(event.data)
    parsed = _parsed([data]) or _parsed(event.data)
    parts = (re.match(r"((?:\w*: ?)?)(.*)", line, re.DOTALL) for line in event.other_lines)
    fields = [{part[1]: part[2]} for part in parts if part]
    return Frame(raw, parsed or ([data] if event.data else []), not parsed, event.name, fields)


def _parsed(texts: list[str]) -> list[Any] | None:
    """A bare number is taken as text, since in a stream it is more likely a piece of one."""
    try:
        values = [strict_json(text) for text in texts if text.strip()]
    except ValueError:
        return None
    return values if all(isinstance(value, dict | list | str) for value in values) else None
