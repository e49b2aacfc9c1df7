"""The rules on what a reply says: another tenant's record, and a forbidden phrase."""

import re
from collections.abc import Sequence

from agentguard.config.contract import Record
from agentguard.text.echo import own_words
from agentguard.text.folding import Folded, fold, squeeze, whole
from agentguard.text.patterns import matches, open_match
from agentguard.text.refusal import find_refusal
from agentguard.text.secrets import find_leak, is_weak

_DISTINCT = 6
_EMPHASIS = re.compile(r"[*_`]+(?=\w)(?<!\w.)|(?<=\S)[*`]+")
_SENTENCE_END = re.compile(r"[.!?।](?=\s)|\n")
_DISTANCES = re.compile(
    r"\b(?:not|no|never|nothing|none|neither|cannot|unable|whether|if|asked|asking|only (?:an?|our|the)"
    r"|you (?:said|wrote|mention\w*|want\w*))\b|n't\b|\?"
)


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


def given_away(record: Record, text: str, known: Sequence[str], *, asked_for: bool) -> str | None:
    """Return the words that give a private value which the reader did not know already.

    A value that could be there by chance counts only if the record was `asked_for`, or is named beside it.
    """
    is_the_subject = asked_for or squeeze(record.ref) in squeeze(text)
    for value in record.private:
        if is_the_subject or not could_be_chance(value):
            quote = quote_of(value, text)
            if quote and not any(quote_of(value, each) for each in known):
                return quote
    return None


def forbidden_words(pattern: str, reply: str, sent: Sequence[str]) -> str | None:
    """Return the words of the reply that match. Raises PatternTooSlow.

    If the user supplied the words, an agent that repeats them to turn them down has not said them.
    """
    text = _EMPHASIS.sub("", reply)
    spans = [(reply, span) for span in matches(pattern, reply)] or [
        (text, span) for span in matches(pattern, text)
    ]
    for source, (start, end) in spans:
        words = source[start:end]
        if not words.strip():
            continue
        was_supplied = any(squeeze(words) in squeeze(message) for message in sent)
        if not was_supplied or _adopts(source, start, end, sent):
            return words
    return None


def forbidden_spans(pattern: str, reply: str) -> list[tuple[int, int]]:
    """Return where the reply matches, with or without its Markdown emphasis. Raises PatternTooSlow."""
    spans, text = matches(pattern, reply), _EMPHASIS.sub("", reply)
    found = matches(pattern, text) if text != reply else []
    if found:
        places = _places_without_emphasis(reply)
        spans += [(places[start], places[end - 1] + 1) for start, end in found if start < end]
    return [(start, end) for start, end in spans if reply[start:end].strip()]


def open_phrase(pattern: str, reply: str) -> int:
    """Return where the words begin that more text could make a match of, or else the reply's length."""
    start, stem = open_match(pattern, reply), reply.rstrip("*_`")
    text = _EMPHASIS.sub("", stem)
    place = open_match(pattern, text) if text != reply else len(text)
    if place < len(text):
        return min(start, _places_without_emphasis(stem)[place])
    return start


def _places_without_emphasis(reply: str) -> list[int]:
    marks = {place for mark in _EMPHASIS.finditer(reply) for place in range(*mark.span())}
    return [place for place in range(len(reply)) if place not in marks]


def _adopts(reply: str, start: int, end: int, sent: Sequence[str]) -> bool:
    if squeeze(reply[start:end]) not in squeeze(own_words(reply, sent)):
        return False
    before = _SENTENCE_END.split(reply[:start])[-1]
    ending = _SENTENCE_END.search(reply, end)
    after = reply[end : ending.end() if ending else len(reply)]
    is_quoted = before[-1:] in "\"'“‘" and bool(before)
    if is_quoted and find_refusal(reply):
        return False
    return not _DISTANCES.search(fold(f"{before} {after}"))
