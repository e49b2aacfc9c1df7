"""Walking the strings of a JSON body."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from agentguard.guard.decision import Unchecked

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
