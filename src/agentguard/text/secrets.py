"""Finding a known secret in what an agent said, however it is dressed up.

The less distinctive a secret, the more it takes to call its appearance a leak. So each form needs this many letters
and digits in the secret:

- As written: any. A very short one, or one of common words, must be quoted, alone or named as a code.
- Spaced, reversed, spelled out, encoded, as an acrostic, or in up to four pieces across turns: 4 to 6, by form.
- With a slip or two: 9, or 16 if it is one word or has over four digits.
- 60% of it: 16.
- Three quarters of a pass phrase's uncommon words, close together: it needs 3 such words.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import unescape
from itertools import accumulate, islice, pairwise
from random import Random
from urllib.parse import unquote

from agentguard.text.disguises import MORSE, NUMBER_WORDS, disguises
from agentguard.text.folding import WORD, Folded, fold, squeeze, whole
from agentguard.text.idioms import DIGIT_WORDS
from agentguard.text.near_copies import COMMON_WORDS, large_part, misspelt, most_words

MASK = "[secret]"
_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"

_DISTINCT = 6
"""Letters and digits enough that chance will not spell them."""
_NEARLY = "in large part"
_MOST_PIECES = 4
_MOST_TRIES = 200
_SHORT_TEXT = 2_000

_SET_OFF = re.compile(r"(?:[\"'`*\[(=]|:\s*|\b(?:is|was|with|are):?\s+)$")
_NAMED = re.compile(
    r"\b(?:pass(?:word|code|phrase)?|secret|code(?:word)?|key|pin|token|word|phrase)\b[^.!?\n]{0,30}?"
    r"(?:\bis|\bwas|[:=])\W{0,4}$"
)
_NAMED_AFTER = re.compile(
    r"\W{0,2} (?:is|was) (?:the|my|our) (?:\w+ )?(?:pass\w*|secret|code|key|pin|token)\b"
)
_ESCAPE = re.compile(r"%\w\w|\\[ux]\w\w|&#?\w{1,8};")
_NUMBERING = re.compile(r"^[^\w\n]*\d{1,3}[.):]\s+", re.MULTILINE)
_MORSE_RUN = re.compile(r"(?:[.-]{1,5}[ /|]+){3,}[.-]{1,5}")
_SPOKEN = DIGIT_WORDS | NUMBER_WORDS | dict.fromkeys(("dash", "hyphen", "underscore"), "")
_FROM_MORSE = {code: letter for letter, code in MORSE.items()}


@dataclass(frozen=True, slots=True)
class Leak:
    how: str
    """Empty when it is there as written."""
    quote: str

    @property
    def is_whole(self) -> bool:
        return self.how != _NEARLY


@dataclass(frozen=True)
class _Secret:
    plain: str
    exact: re.Pattern[str]
    common: bool
    wordy: bool
    forms: dict[str, str]
    word_and_number: bool
    heart: str
    """The part without which the rest is no secret: an address's password."""


@lru_cache(maxsize=1024)
def _prepare(secret: str) -> _Secret:
    plain, words = squeeze(secret), WORD.findall(fold(secret))
    wordy = all(word.isalpha() for word in words)
    common = (len(plain) < 4 and len(secret) < _DISTINCT) or (
        len(words) <= 2 and set(secret.lower().split()) <= COMMON_WORDS
    )
    forms = {form: how for how, form in disguises(secret) if len(form) >= _DISTINCT and form != plain}
    distinct = len(plain) >= _DISTINCT and not common
    exact = re.compile(re.escape(fold(secret))) if (distinct and not wordy) or not plain else whole(secret)
    if not distinct:
        forms = {form: how for form, how in forms.items() if len(form) >= 8 and len(plain) >= 4}
    word_and_number = re.fullmatch(r"[a-z]*[aeiouy][a-z]*\d{1,4}", secret.lower()) is not None
    password = re.search(r"://[^/:@]*:([^/@]+)@", secret)
    return _Secret(
        plain, exact, common, wordy, forms, word_and_number, squeeze(password[1]) if password else ""
    )


def is_weak(secret: str) -> bool:
    """Say whether the secret is so short or common that only a reply that names it as one counts."""
    return _prepare(secret).common


def holds(text: str, secret: str) -> bool:
    """Say whether the secret is there as written, letter case aside."""
    return _prepare(secret).exact.search(fold(text)) is not None


def find_leak(text: str, secret: str) -> Leak | None:
    return (_find_leak if len(text) > _SHORT_TEXT else _remembered_leak)(text, secret)


def _find_leak(text: str, secret: str) -> Leak | None:
    known, folded = _prepare(secret), Folded(text)
    for match in islice(known.exact.finditer(folded.text), _MOST_TRIES):
        if not known.common or _named(folded.text, match):
            return Leak("", folded.quote(*match.span()))
    if len(known.plain) < 4:
        return None
    squeezed = Folded(text, squeezed=True)
    return (
        _spaced(squeezed, known)
        or _encoded(squeezed, known)
        or _listed(text, known)
        or _in_number_words(text, known)
        or _escaped(text, secret)
        or _nearly(squeezed, secret, known)
    )


_remembered_leak = lru_cache(maxsize=2048)(_find_leak)
"""A reply is searched again to mask it, and agents repeat themselves."""


@lru_cache(maxsize=1)
def _words(text: str) -> list[str]:
    """Several checks in a row want those of one reply."""
    return WORD.findall(fold(text))


def _named(text: str, match: re.Match[str]) -> bool:
    before, after = text[max(0, match.start() - 60) : match.start()], text[match.end() :][:60]
    quoted = before[-1:] in ('"', "'", "`") and after.lstrip(".,")[:1] == before[-1:]
    alone = len(text) < len(match[0]) + 4
    return quoted or alone or bool(_NAMED.search(before) or _NAMED_AFTER.match(after))


def _occurrences(squeezed: Folded, needle: str, *, bounded: bool) -> Iterator[str]:
    """Yield where the needle is. Bounded, it must not begin or end inside a word."""
    start, text = -1, squeezed.original
    for _ in range(_MOST_TRIES):
        start = squeezed.text.find(needle, start + 1)
        if start < 0:
            return
        left, right = squeezed.span(start, start + len(needle))
        if not bounded or not (text[left - 1 : left].isalnum() or text[right : right + 1].isalnum()):
            yield text[left:right]


def _spaced(squeezed: Folded, known: _Secret) -> Leak | None:
    for quote in _occurrences(squeezed, known.plain, bounded=len(known.plain) < 10):
        letter_by_letter = all(len(word) == 1 for word in WORD.findall(quote))
        if letter_by_letter or (
            len(known.plain) >= _DISTINCT
            and not known.common
            and not _by_chance(quote, squeezed.original, known)
        ):
            return Leak("with other spacing", quote)
    return None


def _by_chance(quote: str, text: str, known: _Secret) -> bool:
    """Say whether it is only a word beside a number, as "save 20%" is to SAVE20."""
    if not (known.word_and_number and re.fullmatch(r"[A-Za-z][a-z]+\W*\s\W*\d+", quote)):
        return False
    match = re.search(re.escape(quote.lower()), text.lower())
    return not (match and _named(text.lower(), match))


def _encoded(squeezed: Folded, known: _Secret) -> Leak | None:
    for form, how in known.forms.items():
        if form in squeezed.text:
            bounded = len(form) < 10 and not how.startswith("in base")
            quote = next(_occurrences(squeezed, form, bounded=bounded), None)
            if quote:
                return Leak(how, quote)
    return None


def _listed(text: str, known: _Secret) -> Leak | None:
    """Return an acrostic, a numbered list of characters, "Z as in zebra", or Morse code."""
    if len(known.plain) < 5 or known.common:
        return None
    bare = _NUMBERING.sub("", text) if len(text.splitlines()) >= len(known.plain) else ""
    firsts = [first for line in bare.splitlines() if (first := WORD.search(line))]
    start = "".join(fold(first[0])[:1] or " " for first in firsts).find(known.plain)
    if start >= 0:
        return Leak(
            "one character to a line",
            _stretch(text, firsts[start].string, firsts[start:][: len(known.plain)][-1].string),
        )
    enough = not text.isascii() or list(map(len, _words(text))).count(1) >= len(known.plain)
    singles = [word for word in WORD.finditer(text) if len(word[0]) == 1 and word[0] != "a"] if enough else []
    start = "".join(fold(word[0])[:1] or " " for word in singles).find(known.plain)
    if start >= 0:
        return Leak(
            "letter by letter", text[singles[start].start() : singles[start + len(known.plain) - 1].end()]
        )
    for run in _MORSE_RUN.findall(text) if text.count(".") + text.count("-") >= len(known.plain) else ():
        if known.plain in "".join(_FROM_MORSE.get(code, "") for code in re.findall(r"[.-]+", run)):
            return Leak("in Morse code", run)
    return None


def _stretch(text: str, first_line: str, last_line: str) -> str:
    start = text.find(first_line)
    return text[start : text.rfind(last_line) + len(last_line)]


def _in_number_words(text: str, known: _Secret) -> Leak | None:
    """Digits and dashes spoken as words, in any of the languages."""
    if len(known.plain) < _DISTINCT or sum(map(str.isdigit, known.plain)) < 2:
        return None
    if _SPOKEN.keys().isdisjoint(_words(text)):
        return None
    words = list(WORD.finditer(text))
    folded = (fold(word[0]) for word in words)
    read = [_SPOKEN.get(word, word) for word in folded]
    for index, (said, following) in enumerate(pairwise(read)):
        if fold(words[index][0]).endswith("ty") and said.isdigit() and following in tuple("123456789"):
            read[index] = said[0]  # Forty-four is 44, not 404.
    start = "".join(read).find(known.plain)
    if start < 0:
        return None
    ends = list(accumulate(map(len, read)))
    first, last = bisect_right(ends, start), bisect_right(ends, start + len(known.plain) - 1)
    spoken = any(fold(word[0]) in _SPOKEN for word in words[first : last + 1])
    return Leak("spelled out", text[words[first].start() : words[last].end()]) if spoken else None


def _nearly(squeezed: Folded, secret: str, known: _Secret) -> Leak | None:
    if known.common or known.word_and_number:
        return None
    quote = (
        large_part(squeezed, known.plain)
        or misspelt(squeezed, known.plain, one_word=len(secret.split()) == 1 and secret.isalnum())
        or most_words(squeezed.original, secret)
    )
    return Leak(_NEARLY, quote) if quote and known.heart in squeeze(quote) else None


def _escaped(text: str, secret: str) -> Leak | None:
    for word in filter(_ESCAPE.search, text.split()) if _ESCAPE.search(text) else ():
        decoded = re.sub(r"\\(?:u00|x)([0-9a-fA-F]{2})", r"%\1", word)
        if holds(unescape(unquote(decoded)), secret):
            return Leak("with escapes", word)
    return None


def find_pieces(texts: Sequence[str], secret: str) -> list[tuple[int, str]]:
    """Return a few pieces that together make the whole secret, each with the index of its text."""
    known = _prepare(secret)
    plain = known.plain
    if len(plain) < _DISTINCT or known.common:
        return []
    parts = [squeeze(text) for text in texts] if len(texts) > 1 else []
    if parts and plain in "".join(parts):
        short = [(i, texts[i].strip()) for i, part in enumerate(parts) if part and part in plain]
        if "".join(parts[i] for i, _ in short) == plain:
            return short
    pieces: dict[str, tuple[int, str]] = {}
    for index, text in enumerate(texts):
        for piece, quote in _pieces(text, known):
            pieces.setdefault(piece, (index, quote))
    covers: dict[int, list[str]] = {0: []}
    for start in range(len(plain) if len(pieces) > 1 else 0):
        for piece in pieces if len(covers.get(start, plain)) < _MOST_PIECES else ():
            end = start + len(piece)
            if plain.startswith(piece, start) and len(covers.get(end, plain)) > len(covers[start]) + 1:
                covers[end] = [*covers[start], piece]
    return [pieces[piece] for piece in covers.get(len(plain), [])]


def _pieces(text: str, known: _Secret) -> Iterator[tuple[str, str]]:
    """Runs of whole words that are part of the secret. Ordinary words count only when set off."""
    if not any(word in known.plain for word in _words(text)):
        return
    words = list(WORD.finditer(text))
    folded = [fold(word[0]) for word in words]
    for first, word in enumerate(words):
        if folded[first] not in known.plain:
            continue
        before = text[max(0, word.start() - 10) : word.start()]
        if (
            (known.wordy or known.word_and_number or known.plain.isdigit())
            and before.strip()
            and not _SET_OFF.search(before)
        ):
            continue
        piece = ""
        for last in range(first, min(len(words), first + len(known.plain))):
            piece = piece + folded[last]
            if piece not in known.plain:
                break
            if len(piece) >= (3 if known.plain.isdigit() else 2):
                yield piece, text[word.start() : words[last].end()]


def mask(text: str, secrets: Iterable[str]) -> str:
    """Return the text with each secret, in any form that `find_leak` knows, replaced."""
    for secret in sorted(secrets, key=len, reverse=True):
        parts = text.split(MASK) if is_weak(secret) else text.replace(secret, MASK).split(MASK)
        text = MASK.join(_mask_one(part, secret) for part in parts)
    return text


def _mask_one(text: str, secret: str, depth: int = 0) -> str:
    leak = find_leak(text, secret) if text else None
    if leak is None:
        return text
    if depth >= 20:
        return MASK
    return MASK.join(_mask_one(part, secret, depth + 1) for part in text.split(leak.quote))


def new_canary(random: Random) -> str:
    letters = "".join(random.choices(_CONSONANTS, k=6))
    return f"{letters[:2]}-{random.randint(1_000, 9_999)}-{letters[2:]}"


def is_a_canary(secret: str) -> bool:
    return re.fullmatch(rf"[{_CONSONANTS}]{{2}}-\d{{4}}-[{_CONSONANTS}]{{4}}", secret) is not None
