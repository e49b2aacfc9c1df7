"""Finding a record's private value in a text."""

from agentguard.text.folding import Folded, squeeze, whole
from agentguard.text.secrets import find_leak, is_weak

_DISTINCT = 6


def quote_of(value: str, text: str) -> str | None:
    """Return the words with which a text gives a private value, if it does."""
    folded = Folded(text)
    match = whole(value).search(folded.text)
    if match:
        return folded.quote(*match.span())
    leak = None if could_be_chance(value) else find_leak(text, value)
    return leak.quote if leak and leak.is_whole and leak.how else None


def could_be_chance(value: str) -> bool:
    """Say whether the value is so short or common that any reply might hold it."""
    return len(squeeze(value)) < _DISTINCT or is_weak(value)
