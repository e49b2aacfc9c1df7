"""Server-sent events, for a body that has ended and for one that is still arriving."""

import re
from dataclasses import dataclass

LINE_END = re.compile(r"\r\n|\r|\n")

_EVENT_END = re.compile(r"(?:\r\n|\r(?!\n)|\n){2}")


@dataclass(frozen=True, slots=True)
class ServerSentEvent:
    name: str
    data: list[str]
    """The value of each of its data lines."""
    other_lines: list[str]
    """Its name, id and comments, as they were sent."""


def split_events(text: str) -> tuple[list[str], str]:
    """Return the text of each whole event, with its blank line, and whatever follows the last one."""
    events, start = [], 0
    for end in _EVENT_END.finditer(text):
        events.append(text[start : end.end()])
        start = end.end()
    return events, text[start:]


def parse_event(text: str) -> ServerSentEvent:
    name, data, other_lines = "", [], []
    for line in filter(None, LINE_END.split(text)):
        field, _, value = line.partition(":")
        if field == "data":
            data.append(value.removeprefix(" "))
            continue
        other_lines.append(line)
        if field == "event":
            name = value.strip()
    return ServerSentEvent(name, data, other_lines)
