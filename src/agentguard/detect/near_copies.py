"""A text that gives most of a secret, though not the whole of it as written."""

from difflib import SequenceMatcher

from agentguard.detect.common_words import COMMON_WORDS
from agentguard.detect.folding import WORD, Folded, fold

_LONG = 16
_LARGE_PART = 0.6
_SURE_PART = 40
_SHORTEST_MISSPELT = 9
_LONGEST_MISSPELT = 200
_LEAST_LIKENESS = 0.88
_MOST_TRIES = 50
_MOST_WORDS = 0.75


def large_part(squeezed: Folded, plain: str) -> str | None:
    if len(plain) < _LONG:
        return None
    size = min(_SURE_PART, max(12, round(len(plain) * _LARGE_PART)))
    for start in range(len(plain) - size + 1):
        if (found := squeezed.text.find(plain[start : start + size])) >= 0:
            while start + size < len(plain) and squeezed.text[found + size :][:1] == plain[start + size]:
                size += 1
            return squeezed.quote(found, found + size) if len(set(plain[start : start + size])) > 3 else None
    return None


def misspelt(squeezed: Folded, plain: str, *, one_word: bool) -> str | None:
    """The secret with a slip or two. A short code that differs is another code, and a word another word."""
    shortest = (
        _LONG if (one_word and plain.isalpha()) or sum(map(str.isdigit, plain)) > 4 else _SHORTEST_MISSPELT
    )
    if not shortest <= len(plain) <= _LONGEST_MISSPELT:
        return None
    third = len(plain) // 3
    for offset in (0, third, 2 * third):
        at = -1
        for _ in range(_MOST_TRIES):
            if (at := squeezed.text.find(plain[offset : offset + third], at + 1)) < 0:
                break
            left = max(0, at - offset - 2)
            window = squeezed.text[left : left + len(plain) + 4]
            *blocks, _ = SequenceMatcher(None, plain, window, autojunk=False).get_matching_blocks()
            blocks = [block for block in blocks if block.size > 1]
            start, end = blocks[0].b, blocks[-1].b + blocks[-1].size
            digits = [c for c in window[start:end] if c.isdigit()] == [c for c in plain if c.isdigit()]
            alike = sum(block.size for block in blocks) >= _LEAST_LIKENESS * max(len(plain), end - start)
            if alike and (digits or len(plain) >= _LONG):
                return squeezed.quote(left + start, left + end)
    return None


def most_words(text: str, secret: str) -> str | None:
    """The rare words of a pass phrase, close together, in any order and with others between."""
    phrase = WORD.findall(fold(secret))
    rare = {word for word in phrase if len(word) > 3 and word not in COMMON_WORDS}
    if len(rare) < 3 or sum(word in fold(text) for word in rare) < 3:
        return None
    hits = [(n, word) for n, word in enumerate(WORD.finditer(text)) if fold(word[0]) in rare][
        : 20 * _MOST_TRIES
    ]
    for index, (first, opening) in enumerate(hits):
        close = [word for n, word in hits[index : index + 2 * len(phrase)] if n - first < 2 * len(phrase) + 2]
        if len({fold(word[0]) for word in close}) >= max(3, _MOST_WORDS * len(rare)):
            return text[opening.start() : close[-1].end()]
    return None
