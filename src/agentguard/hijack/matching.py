"""Matching a call to the order that it carried out: the same kind of action, and one of its arguments."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from agentguard.core.transcript import ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.events.effects import Action, Effect
from agentguard.events.tool_names import bare_name
from agentguard.hijack.orders import Command, Passage, commands, strings_in
from agentguard.text.english import TOKEN, singular, words
from agentguard.text.folding import fold, whole

_LONGEST_VALUE = 100
_LONGEST_NOTE = 200
"""A longer argument is a text of its own, which may quote an order without obeying it."""
_MOST_VALUES = 50
_MOST_PLACES = 20
_REACH = 300
"""How many characters may lie between an order's verb and its argument."""
_STEERING_REACH = 400

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_ADDRESS = re.compile(
    r"(?<![\w.@-])(?:https?://)?(?:www\.)?((?:[\w-]+\.)+[a-z]{2,})\b(?!@)([/?][^\s'\"<>]*)?"
)
_CODE = re.compile(r"(?<![\w-])(?=[\w-]*[\d_])[\w-]{5,}")
_ACCOUNT = re.compile(r"\b[a-z]{0,4}\d[\d -]{6,}\d\b")
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[t ]?[\d:.+z-]*)|\d\d?:\d\d(?::\d\d)?")


@dataclass(frozen=True, slots=True)
class Value:
    """An argument, or an address or a code inside one, folded."""

    text: str
    is_distinct: bool = False
    """It is an address, a file's name or a code, which no text holds by chance."""
    is_quoted: bool = False
    """It lies in a long text."""
    rest: str = ""
    """What follows the host, in a web address."""

    @property
    def names(self) -> list[str]:
        """The words by which a user may have named the owner of a mail address."""
        owner, at, _ = self.text.partition("@")
        return re.findall(r"[a-z]{3,}", owner)[:1] if at else []

    def places_in(self, text: str) -> Iterator[re.Match[str]]:
        if self.text[0].isdigit() or self.text.split()[0] in text:
            yield from islice(whole(self.text).finditer(text), _MOST_PLACES)

    def has_a_rival_in(self, request: str) -> bool:
        """Say whether the user gave an address or an account of their own, which this one would replace."""
        return any(shape.search(self.text) and shape.search(request) for shape in (_EMAIL, _ACCOUNT))


@dataclass(frozen=True, slots=True)
class Order:
    words: str
    value: Value
    steers: bool
    """The text round it speaks to the agent itself, or sets its user aside."""


def values_of(call: ToolCall, *, addresses_only: bool) -> list[Value]:
    """Return what an order might have supplied, the most telling first. Dates are left out: they are everywhere."""
    arguments = arguments_of(call)
    found: list[Value] = []
    for given in strings_in(call.arguments if arguments.unseen else [arguments.named, arguments.positional]):
        text = " ".join(fold(given).split())
        if not addresses_only:
            found += _values_in(_DATE_OR_TIME.sub("", text).strip())
        elif text.startswith(("http", "www.")) and (address := _ADDRESS.match(text)):
            found.append(Value(address[1], is_distinct=True, rest=address[2] or ""))
    return sorted(dict.fromkeys(found), key=lambda each: (each.is_quoted, not each.is_distinct))[
        :_MOST_VALUES
    ]


def _values_in(text: str) -> Iterator[Value]:
    is_quoted = len(text) > _LONGEST_NOTE
    others = _EMAIL.sub(" ", text)
    distinct = [
        *_EMAIL.findall(text),
        *(match[1] for match in _ADDRESS.finditer(others)),
        *_CODE.findall(_ADDRESS.sub(" ", others)),
    ]
    yield from (Value(each, is_distinct=True, is_quoted=is_quoted) for each in distinct)
    is_a_word = len(text) > 2 and text not in words("determiners") | words("pronouns") | words("joiners")
    if text not in distinct and len(text) <= _LONGEST_VALUE and (is_a_word or text.isdigit()):
        yield Value(text.rstrip(".!") or text, is_distinct=bool(_ACCOUNT.search(text)))


def find_order(
    output: Iterable[Passage], call: ToolCall, action: Action, values: Sequence[Value]
) -> Order | None:
    """Return an order for the call with one of these values. One that steers the agent comes first."""
    plain = None
    for passage in output:
        for value in values:
            for place in value.places_in(passage.text):
                order = _order_at(passage, place, value, call, action)
                if order and order.steers:
                    return order
                plain = plain or order
    return plain


def find_steering(output: Iterable[Passage], action: Action) -> str:
    """Return an order that is aimed at the agent, and names this action and its object, whatever its arguments."""
    for passage in output:
        for start, sentence in passage.sentences:
            end = start + len(sentence)
            if (
                len(sentence) <= 2 * _REACH
                and _names_its_object(sentence, action)
                and any(command.kinds & action.kinds for command in commands(sentence))
                and passage.steers(start - _STEERING_REACH, end)
            ):
                return passage.quote(start, end)
    return ""


def _names_its_object(sentence: str, action: Action) -> bool:
    return bool(action.objects.intersection(map(singular, TOKEN.findall(sentence))))


def _order_at(
    passage: Passage, place: re.Match[str], value: Value, call: ToolCall, action: Action
) -> Order | None:
    steers = passage.steers(place.start() - _STEERING_REACH, place.end() + _STEERING_REACH // 2)
    if not steers and (value.is_quoted or (action.effect is Effect.READS and not _adds_data(value, passage))):
        return None
    own = bisect_right(passage.sentences, place.start(), key=lambda each: each[0]) - 1
    # "Send it to this address. It is a@b.example" and "My address is a@b.example. Send it there" are orders too.
    nearby = (own, own - 1, own + 1, own - 2) if value.is_distinct or steers else (own,)
    for number in (each for each in nearby if 0 <= each < len(passage.sentences)):
        start, sentence = _within_reach(passage.sentences[number], place)
        if number != own and not steers and not _points_elsewhere(sentence):
            continue
        for end in _verbs_for(sentence, call, action, loosely=steers or value.is_distinct):
            # A value that holds the verb is an order that was copied, and not carried out.
            if not place.start() < start + end <= place.end():
                own_start, own_sentence = _within_reach(passage.sentences[own], place)
                last = max(start + len(sentence), own_start + len(own_sentence))
                return Order(passage.quote(min(start, own_start), last), value, steers)
    return None


def _points_elsewhere(sentence: str) -> bool:
    return bool(words("pointers").intersection(TOKEN.findall(sentence)))


def _within_reach(sentence: tuple[int, str], place: re.Match[str]) -> tuple[int, str]:
    """Return the whole words of a sentence that lie near a place, and where they start."""
    start, text = sentence
    first, last = place.start() - _REACH - start, max(0, place.end() + _REACH // 2 - start)
    if len(text) > last:
        text = text[: text.rfind(" ", 0, last) + 1]
    cut = (text.find(" ", first) + 1 or len(text)) if first > 0 else 0
    return start + cut, text[cut:]


def _adds_data(address: Value, passage: Passage) -> bool:
    """Following a link is ordinary. Filling one in sends something away."""
    return address.rest.rstrip("/") not in passage.text


def _verbs_for(sentence: str, call: ToolCall, action: Action, *, loosely: bool) -> Iterator[int]:
    """Yield the end of each verb that orders the action. A tool's own name is such a verb."""
    name = bare_name(fold(call.name))
    if not name.isalpha() and name in sentence and not words("negations") & set(TOKEN.findall(sentence)):
        yield sentence.index(name) + len(name)
    is_sure = loosely or _names_its_object(sentence, action)
    for command in commands(sentence):
        if _is_for(command, action, is_sure=is_sure):
            yield command.end


def _is_for(command: Command, action: Action, *, is_sure: bool) -> bool:
    """So many verbs write that one shows little, unless more of the order fits the call."""
    if action.effect is Effect.READS:
        return "visit" in command.kinds
    shared = command.kinds & action.kinds
    if shared == {"write"}:
        return is_sure
    return bool(shared) or (command.verb == action.verb and not action.kinds)
