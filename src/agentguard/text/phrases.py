"""Finding a forbidden phrase in a reply, with or without its Markdown emphasis."""

import re

from agentguard.text.patterns import matches, open_match

_EMPHASIS = re.compile(r"[*_`]+(?=\w)(?<!\w.)|(?<=\S)[*`]+")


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
