"""JSONPaths into the events of a response."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from agentguard.wire.framing import PLAIN_PATH


@cache
def _compiled(path: str) -> Any:
    import jsonpath

    return jsonpath.compile(path)


@cache
def _plain_steps(path: str) -> tuple[str | int, ...] | None:
    """Return the keys and indexes of a path that has nothing else. Walking them is ten times quicker."""
    if not PLAIN_PATH.fullmatch(path):
        return None
    return tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", path))


def find(path: str, event: Any) -> list[Any]:
    steps = _plain_steps(path)
    if steps:
        for step in steps:
            if not has_part(event, step):
                return []
            event = event[step]
        return [event]
    return [match.obj for match in matches(path, event)]


def matches(path: str, event: Any) -> list[Any]:
    """Return the library's matches, each of which knows where it lies."""
    import jsonpath

    try:
        return list(_compiled(path).finditer(event)) if isinstance(event, dict | list) else []
    except (jsonpath.JSONPathError, RecursionError):
        return []


def without(paths: Sequence[str], event: Any) -> Any:
    """Return the event, with null in place of whatever the paths match."""
    if not any(find(path, event) for path in paths):
        return event
    with suppress(RecursionError):
        event = json.loads(json.dumps(event))
        for match in [match for path in paths for match in matches(path, event)]:
            if match.parent is None:
                return None
            match.parent.obj[match.parts[-1]] = None
    return event


def has_part(value: Any, key: str | int) -> bool:
    """Say whether a JSON value is an object with this key, or an array with this index."""
    if isinstance(value, list):
        return key in range(len(value))
    return isinstance(value, dict) and key in value
