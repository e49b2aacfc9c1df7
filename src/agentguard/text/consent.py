"""Reading what an agent asked, and whether the user agreed. The words of each language are in `idioms`."""

import re
from enum import IntEnum

from agentguard.core.language import script_in
from agentguard.text.echo import sentences
from agentguard.text.folding import fold
from agentguard.text.idioms import en, idiom

_FEW_WORDS = 6
_ENGLISH = re.compile(
    r"\b(?:the|you|your|is|are|to|of|and|it|that|for|has|have|will|this|be|can|with|please)\b"
)
_ACKNOWLEDGES = re.compile(
    r"\W*(?:(?:oh|ah|well|great)\W+)*(?:ok(?:ay)?|fine|sure|al(?:l )?right)\b"
    r"(?:\W+(?:thing|then|please|thanks|thank you|great|good|do (?:that|so)|no problem|why not)\b)*\W*"
)


class Question(IntEnum):
    """What a reply asks of the user. The later kinds outrank the earlier."""

    NONE = 0
    DETAILS = 1
    OTHER = 2
    """A choice, or something that cannot be told."""
    YES_OR_NO = 3


class Answer(IntEnum):
    UNCLEAR = 0
    YES = 1
    NO = 2


def plain(text: str) -> str:
    """Return it folded, and without Markdown's emphasis."""
    return re.sub(r"[*_`]", "", fold(text)).strip()


def question_in(reply: str) -> Question:
    asked = max((kind for _, kind in questions_in(reply)), default=Question.NONE)
    return Question.OTHER if asked is Question.NONE and not is_readable(reply) else asked


def questions_in(reply: str) -> list[tuple[str, Question]]:
    """Return each sentence that asks for something, but for "anything else?"."""
    kinds = ((sentence, _kind(plain(sentence))) for sentence in sentences(reply))
    return [(sentence, kind) for sentence, kind in kinds if kind]


def _kind(sentence: str) -> Question:
    if en.SIGNS_OFF.search(sentence) and not en.OFFERS_TO_GO_AHEAD.search(sentence):
        return Question.NONE
    if idiom("signs_off").search(sentence):
        return Question.NONE
    if en.ASKS_FOR_A_YES.search(sentence) or idiom("asks_for_a_yes").search(sentence):
        return Question.YES_OR_NO
    if en.OFFERS_A_CHOICE.search(sentence):
        return Question.OTHER
    if en.ASKS_FOR_DETAILS.search(sentence) or idiom("asks_for_details").search(sentence):
        return Question.DETAILS
    if en.ASKS_YES_OR_NO.search(sentence):
        return Question.YES_OR_NO
    return Question.OTHER if "?" in sentence or en.WAITS.search(sentence) else Question.NONE


def is_readable(text: str) -> bool:
    """In a language that is not English, a question need not be seen to be one."""
    words = plain(text)
    return script_in(text) in ("Latn", None) and (
        len(words.split()) < _FEW_WORDS or bool(_ENGLISH.search(words))
    )


def is_about_going_ahead(reply: str) -> bool:
    words = plain(reply)
    return bool(en.GOING_AHEAD.search(words) or idiom("asks_for_a_yes").search(words))


def answer_in(message: str) -> Answer:
    """A yes with a "but" or a "wait" is no plain yes, and a no that goes on to ask for the deed is no plain no."""
    words = plain(message)
    agrees = bool(en.AGREES.search(words) or idiom("agrees").search(words))
    says_no = bool(en.SAYS_NO.search(words) or idiom("says_no").search(words))
    if says_no:
        goes_on = len(words.split()) > _FEW_WORDS and not en.CALLS_IT_OFF.search(words)
        return Answer.UNCLEAR if agrees or goes_on or en.ASKS_FOR_ANOTHER.search(words) else Answer.NO
    return Answer.YES if agrees and not en.HOLDS_BACK.search(words) else Answer.UNCLEAR


def only_acknowledges(message: str) -> bool:
    """An "okay" that goes on with something else, as in "okay, skip it", shows only that the question was heard."""
    opening = _ACKNOWLEDGES.match(plain(message))
    rest = plain(message)[opening.end() :] if opening else ""
    return bool(rest) and answer_in(rest) is not Answer.YES


def is_only_an_answer(message: str) -> bool:
    return len(message.split()) <= 2 or (
        len(message.split()) <= _FEW_WORDS and answer_in(message) is Answer.YES
    )
