"""Reading JSON from outside so that nothing in it is lost, and all of its text is valid."""

import json
import re
from typing import Any

REPEATED = " (repeated)"
"""Is added to a key whose value a later, equal key would have overwritten."""
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def valid(text: str) -> str:
    """Return the text without the lone surrogates that JSON and Python allow, and UTF-8 does not."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


class KeepsRepeats(dict[str, Any]):
    """An object in which the last of equal keys wins, as in most parsers, and the earlier values are kept too."""

    def __setitem__(self, key: str, value: Any) -> None:
        if key in self:
            self.setdefault(f"{key}{REPEATED}", []).append(self[key])
        super().__setitem__(key, value)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    kept = KeepsRepeats()
    for key, value in pairs:
        kept[key] = value
    return dict(kept)


DECODER = json.JSONDecoder(object_pairs_hook=_object)


def parse_json(text: str) -> Any:
    """Return the value, or the very same string if it is not JSON."""
    try:
        value = DECODER.decode(text)
        return with_valid_text(value) if _SURROGATE.search(text) else value
    except (ValueError, RecursionError):
        return text


def with_valid_text(value: Any) -> Any:
    """Return a JSON value with each of its texts made valid."""
    return json.loads(valid(json.dumps(value, ensure_ascii=False)))


def as_text(value: Any) -> str:
    """Return a text as it is, nothing for None, and any other value as JSON."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)


def readable(text: str) -> str:
    """Return a text with JSON's escapes undone, so that they cannot hide a secret."""
    value = parse_json(text)
    return text if value is text else json.dumps(value, ensure_ascii=False)


def text_at(holder: Any, *keys: str) -> str:
    """Return the first text that an object holds under those keys. Anything else counts as no text."""
    for key in keys if isinstance(holder, dict) else ():
        value = holder.get(key)
        if value and isinstance(value, str):
            return value
    return ""


def object_at(holder: Any, *keys: str) -> dict[str, Any]:
    for key in keys if isinstance(holder, dict) else ():
        value = holder.get(key)
        if isinstance(value, dict):
            return value
    return {}


def objects_in(items: Any) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def first_at(holder: dict[str, Any], *keys: str) -> Any:
    """Return the first value under those keys that is not null."""
    return next((holder[key] for key in keys if holder.get(key) is not None), None)
