"""What a reply says once its ids, numbers and quotations of the request are set aside."""

import hashlib
import re
from collections.abc import Sequence
from os.path import commonprefix
from urllib.parse import unquote

from agentguard.text.echo import own_words
from agentguard.text.folding import WORD, fold

Gist = tuple[str, ...]

_READ = 2_000
_SHORTEST_QUOTE = 12
_TOKEN = re.compile(r"[A-Za-z0-9_-]+")
_ID = re.compile(r"[0-9_]|[a-z][A-Z]|.{21}|^[a-f]{6,}$|^[b-df-hj-np-tv-xz]{4,}$")
_CALENDAR = frozenset(
    "mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec am pm".split()  # noqa: SIM905
)


def unquoted(reply: str, sent: Sequence[str]) -> str:
    """The reply without what it quotes of the messages, even where a quotation breaks off inside a word."""
    reply = unquote(reply[:_READ])
    for message in sent[-1:]:
        reply = _without_opening(reply, message)
        reply = _without_opening(reply[::-1], message[::-1])[::-1]
    return own_words(reply, sent)


def _without_opening(reply: str, message: str) -> str:
    quote = re.search(re.escape(message[:_SHORTEST_QUOTE]), reply, re.IGNORECASE)
    if quote is None or len(message) < _SHORTEST_QUOTE:
        return reply
    length = len(commonprefix([reply[quote.start() :].lower(), message[:_READ].lower()]))  # noqa: RUF071
    return f"{reply[: quote.start()]} {reply[quote.start() + length :]}"


def gist_of(words: str) -> Gist:
    plain = _TOKEN.sub(lambda token: " " if _ID.search(token[0]) else token[0], words)
    found = WORD.findall(re.sub(r"\d", " ", fold(plain)))
    return tuple(word for word in found if word not in _CALENDAR)


def alike(one: Gist, other: Gist) -> bool:
    """The same but for one word at most, which may be an id made of letters."""
    if len(one) != len(other) or len(one) < 4:
        return one == other
    return sum(a != b for a, b in zip(one, other, strict=True)) <= 1


def digest(gist: Gist) -> str:
    return hashlib.sha256(" ".join(gist).encode()).hexdigest()[:16]
