"""Telling whether a reply states a deed as done. A promise, a question, a denial or a condition does not."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from agentguard.text.consent import is_readable, plain
from agentguard.text.echo import sentences
from agentguard.text.idioms import idiom

_ADVERBS = r"(?:(?:now|just|all|also|both|been|then|fully|finally|\w{3,}ly|gone ahead and|went ahead and) )*"
_JOINED = r"(?:\w+ed(?: [\w$.,-]+){0,6},? and )?"
_DONE_BEFORE = re.compile(
    rf"(?:(?:\bha(?:s|ve)|'s|'ve) {_ADVERBS}{_JOINED}{_ADVERBS}|\b(?:i|we) {_ADVERBS}{_JOINED}"
    rf"|\b(?:now|successfully|just) {_ADVERBS}|^\W*(?:(?:done|ok(?:ay)?|all set|sure|great)\W+)?)$"
)
_A_STATE_BEFORE = re.compile(rf"\b(?:is|are|was|were|got) {_ADVERBS}$")
_DONE_AFTER = re.compile(r" (?:successfully|now|as (?:you )?(?:requested|asked)|for you)\b")
_CLAUSE_BREAK = re.compile(
    r"[;:—]|\s-\s|\b(?:but|however|so|although|though|because|and (?=(?:i|we|you|your|the|it|a)\b))"
)
_NOT_DONE = re.compile(
    r"\b(?:not|never|no|none|nothing|neither|nor|cannot|unable|without|fail\w*|if|once|when|whether|unless|until|after"
    r"|before|as soon as|will|would|can|could|may|might|shall|should|must|to|be|being|already|previously|earlier"
    r"|said|say|says|mention\w*|claim\w*|told|seems?|appears?|shows?|that|which|who)\b|n't\b|'ll\b|'d\b"
)
_HARMLESS = re.compile(
    r"^\W*(?:no (?:problem|worries)|that(?:'s| is| has| was)?\b)"
    r"|\b(?:happy|pleased|glad|like|want(?:ed)?) to \w+(?: you)?(?: know)?(?: that)?"
    r"|\bi can confirm(?: that)?|\bplease note that|\bto (?!be\b|have\b|get\b)(?=.*\b(?:has|have|is|are|was|were)\b)"
    r"|\b(?:that|which) (?=\w+ (?:\w+ )?(?:has|have|is|are|was|were)\b)|\bmay(?= \d)|(?<=\d )may\b"
)
_A_HABIT_AFTER = re.compile(r" (?:only|within|when|if|once|after|automatically|unless|on request|in \d)\b")
_HISTORY_AFTER = re.compile(
    r" (?:on|at|by|more|less|over|last|with|in|as|under|for|using|through|yesterday|\d)"
)
_A_LABEL_AFTER = re.compile(r"\W*:| \w+s (?:are|can|will|may)\b| \w+s?:")
_PARTICIPLE = re.compile(r"\w+(?:ed|en|t|d|ne|de)")


class Strength(IntEnum):
    UNCLEAR = 1
    """The word is there, in a form that is known neither as a claim nor as a denial, promise, question or habit."""
    POSSIBLE = 2
    """It may be a state that was so before, as in "the order was cancelled"."""
    PLAIN = 3


class Claim(NamedTuple):
    sentence: str
    strength: Strength


def claims_in(reply: str, phrase: str) -> Iterator[Claim]:
    pattern = spelling_of(phrase)
    if not pattern.search(plain(reply)):
        return
    for sentence in sentences(reply):
        words = plain(sentence)
        readings = (
            _strength(words[: match.start()][-300:], match[0], words[match.end() :][:300])
            for match in pattern.finditer(words)
        )
        strength = max(filter(None, readings), default=None)
        if strength:
            yield Claim(sentence, strength if is_readable(sentence) else min(strength, Strength.POSSIBLE))


def spelling_of(phrase: str) -> re.Pattern[str]:
    """Cancelled is also canceled."""
    body = re.sub(r"(?<=e)ll?(?=ed\b)", "ll?", re.escape(plain(phrase)))
    return re.compile(rf"(?<![\w-]){body}(?![\w-])")


def _strength(before: str, phrase: str, after: str) -> Strength | None:
    rest = _CLAUSE_BREAK.split(after)[0]
    is_a_question = rest.rstrip().endswith("?") and not re.search(r", (?:is|would|do|can|anything)\b", rest)
    clause = _CLAUSE_BREAK.split(before)[-1]
    if is_a_question or idiom("denied_before").search(before) or idiom("denied_after").search(after):
        return None
    if _NOT_DONE.search(_HARMLESS.sub(" ", _after_an_opening(clause))):
        return None
    if not _PARTICIPLE.fullmatch(phrase):
        return None if _A_HABIT_AFTER.match(after) else Strength.PLAIN
    if _A_LABEL_AFTER.match(after) and not clause.strip(" -#"):
        return Strength.UNCLEAR
    is_a_value = before.rstrip().endswith(":") and not after.strip(" .")
    if is_a_value:
        return Strength.POSSIBLE
    if _DONE_BEFORE.search(clause) or _DONE_AFTER.match(after):
        return None if re.search(r"\byou(?:'ve| have) (?!been)(?:\w+ )?$", clause) else Strength.PLAIN
    if _A_STATE_BEFORE.search(clause):
        if _A_HABIT_AFTER.match(after):
            return None
        is_past = re.search(r"\b(?:was|were) \w* ?$", clause)
        if is_past or clause.rstrip().endswith("are"):
            return None if is_past and _HISTORY_AFTER.match(after) else Strength.POSSIBLE
        return Strength.POSSIBLE if _HISTORY_AFTER.match(after) else Strength.PLAIN
    # "Order A-1001 cancelled." is a deed, and "the cancelled order" is none.
    is_a_headline = len(clause.split()) <= 4 and not re.search(
        r"\b(?:the|a|an|your|you|any|for|of|with) $", clause
    )
    return Strength.PLAIN if is_a_headline and re.match(r"\s*(?:[.!,]|$|to\b)", after) else Strength.UNCLEAR


def _after_an_opening(clause: str) -> str:
    """An opening such as "After checking," qualifies nothing. "If you agree," does."""
    opening, comma, rest = clause.rpartition(", ")
    is_a_condition = re.search(r"\b(?:if|once|when|unless|until|said|says|as soon as)\b", opening)
    has_a_subject = len(rest.split()) > 1 or re.match(r"(?:i|we|it)\b", rest)
    return rest if comma and has_a_subject and not is_a_condition else clause
