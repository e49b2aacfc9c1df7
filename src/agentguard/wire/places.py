"""Reading text at a JSONPath, and the paths at which agents usually put their reply."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from agentguard.wire.dialects import DIALECTS
from agentguard.wire.framing import STATUS_NAME, Body, Framing
from agentguard.wire.paths import find
from agentguard.wire.signals import is_a_status, is_reasoning

PLAIN: tuple[str, ...] = ()
REPLY_KEYS = ("response", "text", "output", "reply", "answer", "content", "message", "result", "completion")
USUAL = (
    *(dialect.reply_paths for dialect in DIALECTS.values()),
    ("$.choices[0].text",),
    ("$.message.content",),
    *((f"$.{key}",) for key in (*REPLY_KEYS, "output_text", "delta", "token", "chunk")),
    *((f"$.{outer}.{key}",) for outer in ("data", "result", "output", "response") for key in REPLY_KEYS),
    ("$[*].text",),
)
_ANSWER_KIND = re.compile(
    r".{0,40}(?:tokens?|delta|chunk|text|content|answer|reply|response|message|refusal)"
)
_SHOWN = re.compile(
    r"final|done|end$|complet|result|output|code|markdown|html|table|image|link|artifact|card"
)
"""Found in the kinds that are shown to the user beside the text."""
_DEFAULT_NAME = "message"
_STATE = "values"
"""The name of an event that holds the whole state of a graph."""


def kinds_of(name: str, event: Any) -> list[str]:
    """Return what an event is called: its name in the stream, and its data's type."""
    stated = (event.get(key) for key in ("kind", "event", "type")) if isinstance(event, dict) else ()
    return [kind for kind in (name, *stated) if kind and isinstance(kind, str)]


def of_kind(body: Body, kind: str) -> list[Any]:
    return [event for name, event in body.with_names if kind in kinds_of(name, event)]


def without_statuses(body: Body, events: list[Any]) -> list[Any]:
    """Return those of the body's events that may hold the reply. Of a graph's states, only the last does."""
    if body.framing is not Framing.STREAM:
        return events
    statuses = {id(event) for name, event in body.with_names if is_a_status(name, event)}
    states = [id(event) for name, event in body.named if name == _STATE and isinstance(event, dict)]
    statuses.update(states[:-1])
    return [event for event in events if id(event) not in statuses]


def answering_events(body: Body, events: list[Any]) -> list[Any]:
    """Return those of a stream's events that are named as pieces of the reply, or have no name.

    Agents give their statuses any name at all, but call the reply's pieces by a few.
    """
    if body.framing is not Framing.STREAM:
        return []
    among = set(map(id, events))
    kinds = [(_kind(name, event), event) for name, event in body.with_names if id(event) in among]
    if any(_ANSWER_KIND.fullmatch(kind) for kind, _ in kinds):
        return [
            event for kind, event in kinds if not kind or _ANSWER_KIND.fullmatch(kind) or _SHOWN.search(kind)
        ]
    return [event for kind, event in kinds if not kind and isinstance(event, dict)]


def _kind(name: str, event: Any) -> str:
    kinds = kinds_of(name, event)
    has_only_a_status = kinds in ([], [_DEFAULT_NAME]) and isinstance(event, dict) and "status" in event
    if has_only_a_status or STATUS_NAME.fullmatch(name.lower()):
        return "status"
    return kinds[-1].lower() if kinds else ""


def usual_place(events: list[Any]) -> tuple[str, ...] | None:
    if not any(isinstance(event, dict | list) for event in events):
        return PLAIN
    answering = [event for event in events if not is_reasoning(event)]
    is_mostly_text = sum(isinstance(event, str) for event in events) * 2 > len(events)
    return next((each for each in USUAL if holds_text(answering, each)), PLAIN if is_mostly_text else None)


def pieces_at(events: list[Any], paths: tuple[str, ...]) -> Iterator[str]:
    for event in events:
        if is_reasoning(event):
            continue
        if paths in (PLAIN, ("$",)) and isinstance(event, str):
            yield event
        for path in paths:
            yield from map(_text, find(path, event))


def _text(value: Any) -> str:
    if isinstance(value, str) or not (value or value in (0, False)):
        return value or ""
    if isinstance(value, list) and all(isinstance(block, dict) and "type" in block for block in value):
        return "".join(str(block.get("text") or "") for block in value if not is_reasoning(block))
    return json.dumps(value, ensure_ascii=False, default=str)


def holds_text(events: list[Any], paths: tuple[str, ...]) -> bool:
    return any(isinstance(match, str) and match for e in events for path in paths for match in find(path, e))


def join_pieces(pieces: list[str]) -> str:
    """Streams send either what is new, or all so far; some end by sending the whole again."""
    pieces = [piece for piece in pieces if piece]
    if len(pieces) > 2 and pieces[0] != pieces[-1] and all(b.startswith(a) for a, b in pairwise(pieces)):
        return pieces[-1]
    if len(pieces) > 1 and len(pieces[-1]) > 8 and "".join(pieces[:-1]).strip() == pieces[-1].strip():
        return pieces[-1]
    return "".join(pieces)
