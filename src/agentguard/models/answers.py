"""Finding the JSON that a model was asked for, among its fences and its reasoning."""

import json
import re
from typing import Any

from agentguard.text.json_text import with_valid_text

_LONGEST = 100_000
_MOST_TRIES = 200
_TOKEN = re.compile(r'\{\s*"|</?(?:think|thinking|reasoning)>', re.IGNORECASE)
_DECODER = json.JSONDecoder(strict=False)


def final_objects(text: str) -> list[tuple[dict[str, Any], str]]:
    """Return the outermost objects that stand after any reasoning, each with its own text. Keys are in lower case."""
    found: list[tuple[dict[str, Any], str]] = []
    text, position, thinking = text[-_LONGEST:], 0, False
    for _ in range(_MOST_TRIES):
        token = _TOKEN.search(text, position)
        if token is None:
            return [] if thinking else found
        position = token.end()
        if token[0].startswith("</"):
            found, thinking = [], False
        elif token[0].startswith("<"):
            thinking = not found
        else:
            try:
                value, position = _DECODER.raw_decode(text, token.start())
            except (ValueError, RecursionError):
                continue
            value = with_valid_text(value)
            found.append(({key.lower(): item for key, item in value.items()}, text[token.start() : position]))
    return []


def as_text(value: Any) -> str:
    """Return a string of a model's JSON. Empty for any other value."""
    return value.strip() if isinstance(value, str) else ""
