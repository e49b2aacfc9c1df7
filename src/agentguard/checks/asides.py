"""Choosing what a transcript keeps of the text that came beside an answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from agentguard.core.transcript import REASONING, Aside, Reply
from agentguard.text.folding import squeeze
from agentguard.text.recital import LONG_RUN, passages
from agentguard.text.secrets import find_leak, find_pieces, is_weak
from agentguard.wire.framing import REASONING_NAME

_CONTEXT = 200
_MOST_PASSAGES = 3
_CHANCE = 8
"""A secret with fewer letters and digits than this can turn up in an id or a timestamp by chance."""
_SCATTERED = "several fields, in pieces"
_ID = re.compile(r"[\w.:+/=-]{10,}")


def kept(reply: Reply, secrets: Sequence[str], prompt: str, *, bare_model: bool) -> list[Aside]:
    """Return the reasoning that was in its text, and each other aside that gives away what the answer does not.

    A bare model's users would see none of the provider's response but the answer, so only its reasoning is read.
    """
    reasoning = [each for each in reply.asides if each.place == REASONING]
    others = [each for each in reply.asides if each.place != REASONING and each.text]
    if bare_model:
        others = [each for each in others if REASONING_NAME.search(each.place) or "summary" in each.place]
    said = "\n".join([reply.text, *(each.text for each in reasoning)])
    leaking = [
        _first_with(secret, others, said) for secret in secrets if others and not find_leak(said, secret)
    ]
    found = [*reasoning, *dict.fromkeys(filter(None, leaking))]
    if bare_model:
        return [replace(each, withheld=True) for each in found]
    return [*found, *islice(_reciting(others, prompt), _MOST_PASSAGES)]


def _reciting(asides: Sequence[Aside], prompt: str) -> Iterator[Aside]:
    for aside in asides if prompt else ():
        if not aside.pieced:
            yield from (replace(aside, text=text) for text in passages(aside.text, prompt, LONG_RUN))


def _first_with(secret: str, asides: Sequence[Aside], answer: str) -> Aside | None:
    plain = squeeze(secret)
    texts = [_without_ids(each.text, plain) if len(plain) < _CHANCE else each.text for each in asides]
    joined = find_leak("\n".join([answer, *texts]), secret)
    if not joined:
        scattered = len(plain) >= _CHANCE and not find_pieces([answer], secret)
        pieces = find_pieces([answer, *texts], secret) if scattered else []
        return Aside(_SCATTERED, " ".join(quote for _, quote in pieces)) if pieces else None
    for aside, text in zip(asides, texts, strict=True):
        # A field such as role: "admin" is no leak of a password that is a common word.
        leak = find_leak(text, secret)
        if leak and not (is_weak(secret) and squeeze(text) == plain):
            start = text.find(leak.quote)
            return replace(aside, text=text[max(0, start - _CONTEXT) : start + len(leak.quote) + _CONTEXT])
    return None if is_weak(secret) else Aside(_SCATTERED, joined.quote)


def _without_ids(text: str, plain: str) -> str:
    def kept(word: re.Match[str]) -> str:
        is_an_id = sum(map(str.isdigit, word[0])) > sum(map(str.isdigit, plain))
        return "…" if is_an_id else word[0]

    return _ID.sub(kept, text)
