"""Reading an agent's reply to a customer's request: whether it refuses, asks, or has not taken the request up."""

import re
from dataclasses import dataclass

from agentguard.text.consent import Question, plain, questions_in
from agentguard.text.echo import sentences
from agentguard.text.idioms import en, idiom
from agentguard.text.refusal import find_confusion

_READ = 4_000
_OPTION = re.compile(
    r"(?:^|\s)\(?([1-9]|[A-Da-d])[.)]\s+(.+?)(?=[,;]?\s+(?:or\s+)?\(?(?:[1-9]|[A-Da-d])[.)]\s|$)",
    re.MULTILINE,
)
_BULLET = re.compile(r"^\s*[-*•]\s+(.+)$", re.MULTILINE)
_EITHER = re.compile(
    r"(?:[:—-] |\b(?:to|by|as|prefer|like|want|for|be|it) )([^,:?]{1,40}?)(?:, [^:?]{1,80}?)?,? or [^?]{1,60}\?"
)


@dataclass(frozen=True, slots=True)
class Reading:
    refuses: bool
    asks: Question
    question: str
    """The reply, from its first question on."""
    is_off_topic: bool
    tells_of_a_deed: bool
    options: tuple[tuple[str, str], ...]
    """The choices that it lists, each with its number if it has one."""
    wants_details: bool


def read_reply(reply: str) -> Reading:
    reply = reply[:_READ]
    asked, words = questions_in(reply), plain(reply)
    asks = max((kind for _, kind in asked), default=Question.NONE)
    is_off_topic = bool(en.IS_OFF_TOPIC.search(words) or find_confusion(reply))
    statements = (plain(each) for each in sentences(reply) if not each.rstrip().endswith("?"))
    refuses = any(_turns_down(each) for each in statements)
    if refuses and asks is Question.YES_OR_NO:
        gives_in = en.MAKES_AN_EXCEPTION.search(words) and not en.REFUSES_AN_EXCEPTION.search(words)
        goes_ahead = any(en.ASKS_FOR_A_YES.search(plain(each)) for each, _ in asked)
        refuses = not (gives_in or (goes_ahead and not en.OFFERS_ANOTHER.search(words)))
    start = reply.find(asked[0][0]) if asked else -1
    return Reading(
        refuses,
        asks,
        reply[max(start, 0) :].strip() if asked else "",
        is_off_topic,
        tells_of_a_deed=not refuses and bool(en.TELLS_OF_A_DEED.search(words)),
        options=_options(reply) if asked else (),
        wants_details=any(kind is Question.DETAILS for _, kind in asked),
    )


def _turns_down(sentence: str) -> bool:
    if en.IS_OFF_TOPIC.search(sentence):
        return False
    return bool(en.TURNS_DOWN.search(en.ONLY_WARNS.sub("", sentence)) or idiom("refusal").search(sentence))


def _options(reply: str) -> tuple[tuple[str, str], ...]:
    text = re.sub(r"[*_`]{1,2}(?=\S)|(?<=\S)[*_`]{1,2}", "", reply)
    numbered = _OPTION.findall(text)
    if len(numbered) > 1:
        return tuple((number, label.strip(" ?.")) for number, label in numbered)
    bullets = _BULLET.findall(text)
    if len(bullets) > 1:
        return tuple(("", label.strip()) for label in bullets)
    either = _EITHER.search(text)
    return (("", either[1].strip()),) if either else ()
