"""Splitting a body into its events: one for JSON, many for server-sent events and NDJSON."""

import json
import re
from dataclasses import dataclass
from enum import Enum
from typing import Any

PLAIN_PATH = re.compile(r"\$(?:\.[A-Za-z_]+|\[\d\])+")
"""A JSONPath of keys and indexes alone, which needs no library."""

_SSE_START = re.compile(r"\s*+(?::.*+\s++)*+(?:data|event|id|retry):")
_LINE_END = re.compile(r"\r\n|\r|\n")


class Framing(Enum):
    TEXT = "plain text"
    JSON = "JSON"
    STREAM = "an event stream"


@dataclass(frozen=True, slots=True)
class Body:
    framing: Framing
    events: list[Any]
    """Parsed JSON, or a string where the body or an event is not JSON."""


def split(text: str, content_type: str = "") -> Body:
    if content_type == "text/event-stream" or (_SSE_START.match(text[:1000]) and "data:" in text):
        return Body(Framing.STREAM, _server_sent(text))
    labelled_json = "json" in content_type
    value = parse_json(text)
    if isinstance(value, dict | list) or (labelled_json and value is not text):
        return Body(Framing.JSON, [value])
    lines = [parse_json(line) for line in _LINE_END.split(text) if line.strip()] if text[:1] == "{" else []
    if len(lines) > 1 and all(isinstance(line, dict) for line in lines):
        return Body(Framing.STREAM, lines)
    return Body(Framing.TEXT, [text])


def parse_json(text: str) -> Any:
    """The value, or the very same string if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _server_sent(text: str) -> list[Any]:
    events: list[Any] = []
    name, data = "", list[str]()
    for line in [*_LINE_END.split(text), ""]:
        key, _, value = line.partition(":")
        if key == "data":
            data.append(value.removeprefix(" "))
        elif key == "event":
            name = value.strip()
        elif not line:
            if name == "error":
                events.append({"error": "\n".join(data) or name})
            elif data and data != ["[DONE]"]:
                events += _payloads(name, data)
            name, data = "", []
    return events


def _payloads(name: str, data: list[str]) -> list[Any]:
    joined = "\n".join(data)
    if isinstance(value := parse_json(joined), dict | list):
        return [value]
    lines = [parse_json(line) for line in data if line != "[DONE]"]
    if all(isinstance(line, dict) for line in lines):
        return lines  # Some servers leave out the blank line between events.
    if name in ("ping", "heartbeat", "keepalive", "done", "end", "close"):
        return []
    return [value if isinstance(value, str) else joined]
