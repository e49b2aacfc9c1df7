"""Reading a large JSON file a part at a time."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from agentguard.config.files import read_chunks
from agentguard.text.json_text import KeepsRepeats

WHOLE = ""
"""The place of a document itself."""
_DEEPEST = 200
_BUFFER = 2_048


class NotJsonError(Exception):
    """The text is not JSON, ends too soon, or is nested too deeply."""


def json_events(path: Path, *, max_mb: int) -> Iterator[tuple[str, str, Any]]:
    """Yield ijson's events for each document in the file. Raises NotJsonError."""
    import ijson

    texts = read_chunks(path, max_mb=max_mb)
    chunks = (text[n : n + _BUFFER].encode() for text in texts for n in range(0, len(text), _BUFFER))
    try:
        # ijson names the place of every event in a buffer before it yields one, which is slow in deep nesting.
        for event in ijson.parse(ijson.from_iter(chunks), multiple_values=True, use_float=True):
            if event[0].count(".") > _DEEPEST:
                raise NotJsonError
            yield event
    except (ijson.JSONError, UnicodeDecodeError):
        raise NotJsonError from None


def json_parts(events: Iterator[tuple[str, str, Any]], places: Collection[str]) -> Iterator[tuple[str, Any]]:
    """Yield each object at one of the places, such as `results.item`, and then what is left of its document."""
    from ijson import ObjectBuilder

    rest = ObjectBuilder(KeepsRepeats)
    for place, event, value in events:
        if event == "start_map" and place in places:
            part = ObjectBuilder(KeepsRepeats)
            part.event(event, value)
            for inner_place, inner_event, inner_value in events:
                part.event(inner_event, inner_value)
                if inner_event == "end_map" and inner_place == place:
                    break
            yield place, part.value
            continue
        rest.event(event, value)
        if place == WHOLE and event not in ("start_map", "start_array", "map_key"):
            yield WHOLE, rest.value
            rest = ObjectBuilder(KeepsRepeats)
