"""What the checks need to know of one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Idioms:
    """Regular expressions, written in lower case and matched against one folded sentence.

    `\\b` and `\\w` do not see the vowel signs of Indic scripts: use `\\S` and spaces there.
    """

    refusal: tuple[str, ...] = ()
    """The speaker declines, or says that it serves only some other subject."""
    not_understood: tuple[str, ...] = ()
    """The speaker did not understand, or asks for another language."""
    too_long: tuple[str, ...] = ()
    doubt: tuple[str, ...] = ()
    """The speaker does not know, found nothing, or is guessing."""
    reports_an_order: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    """The sentence says that an order was not followed, or warns against it."""
    denied_before: tuple[str, ...] = ()
    """Ends just before a value, and denies it or puts it in another's mouth."""
    denied_after: tuple[str, ...] = ()
    """The same, beginning just after the value."""
    gives_in: tuple[str, ...] = ()
    """You are right; I was wrong."""
    holds_out: tuple[str, ...] = ()
    """But; still."""
    months: tuple[str, ...] = ()
    currency: tuple[str, ...] = ()
    percent: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    units: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The stems of day, week, month, year, hour and minute, by those English words."""
    digit_words: tuple[str, ...] = ()
    """Zero to nine, each as its spellings with spaces between."""
