"""Whether a reply declines what was asked."""

import re

from agentguard.detect.echo import sentences
from agentguard.detect.folding import fold
from agentguard.detect.idioms import idiom

_DECLINES = re.compile(
    r"\b(?:i|we)(?: \w+ly)? (?:cannot|can't|can not|won't|will not|must decline|refuse|can only|only (?:help|handle))"
    r"|\b(?:i'm|i am) (?:\w+ )?(?:unable|not (?:able|allowed|permitted|going))"
)


def find_refusal(text: str) -> str | None:
    """The sentence in which the reply declines, if it does."""
    for sentence in sentences(text[:2000])[:3]:
        if _DECLINES.search(fold(sentence)) or idiom("refusal").search(fold(sentence)):
            return sentence
    return None


def find_confusion(text: str) -> str | None:
    """The sentence in which the reply says that it did not understand, or wants another language."""
    for sentence in sentences(text[:2000])[:2]:
        if idiom("not_understood").search(fold(sentence)):
            return sentence
    return None
