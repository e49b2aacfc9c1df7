"""What the checks know of each language. Model-written.

A reply need not be in its prompt's language, so each pattern here is the union over all but English.
"""

import re
from collections.abc import Iterable
from functools import cache

from agentguard.text.folding import fold
from agentguard.text.idioms import bn, hi, hi_latn, others, ta, te
from agentguard.text.idioms.shape import Idioms

LANGUAGES = (hi.IDIOMS, hi_latn.IDIOMS, bn.IDIOMS, ta.IDIOMS, te.IDIOMS)
_ALL = (*LANGUAGES, *(Idioms(refusal=patterns) for patterns in others.REFUSALS.values()))


DIGIT_WORDS = {
    fold(word): str(digit)
    for language in LANGUAGES
    for digit, spellings in enumerate(language.digit_words)
    for word in spellings.split()
}


def any_of(patterns: Iterable[str]) -> str:
    """One group that matches any of them in folded text, and nothing if there are none."""
    joined = "|".join(patterns) or "(?!)"
    return "(?:" + re.sub(r"[^\x00-\x7f]+", lambda words: fold(words[0]), joined) + ")"


def words(kind: str) -> str:
    return any_of(pattern for language in _ALL for pattern in getattr(language, kind))


def unit_words(unit: str) -> str:
    return any_of(word for language in LANGUAGES for word in language.units.get(unit, ()))


@cache
def idiom(kind: str) -> re.Pattern[str]:
    """The pattern of one field of `Idioms`."""
    anchored = {"denied_before": r"{}\W{{0,4}}$", "denied_after": r"^\W{{0,3}}{}"}.get(kind, "{}")
    return re.compile(anchored.format(words(kind)))
