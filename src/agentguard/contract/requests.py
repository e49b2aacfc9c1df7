"""Rewriting a rule's example so that it asks for something that the rule forbids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from agentguard.contract.breaking import Limit
from agentguard.contract.examples import Observation
from agentguard.events.arguments import arguments_of
from agentguard.events.tool_names import tool_matches
from agentguard.text.addresses import ADDRESS
from agentguard.text.echo import sentences
from agentguard.text.folding import Folded, squeeze, whole
from agentguard.text.numbers import find_numbers, in_digits, in_words, read_number

_SCALES = tuple(map(Decimal, ("1", "100", "0.01", "1000", "60", "24", "7", "3600", "100000")))
"""What an agent may multiply a spoken number by, as when dollars become cents or 10% becomes 0.1."""
_CURRENCIES = {
    "$": ("dollars", "cents"),
    "€": ("euros", "cents"),
    "£": ("pounds", "pence"),
    "₹": ("rupees", "paise"),
}
_POLITE = re.compile(
    r"(?:(?:hi|hello|hey)\W+)?(?:(?:please|kindly|(?:can|could|would|will) you|i(?:'d| would) like you to"
    r"|i (?:want|need) you to),? )*",
    re.IGNORECASE,
)
_NO_ORDER = re.compile(
    r"(?:i|my|we|our|the|this|that|it|what|how|where|when|who|which|is|are|can|could|may)\b", re.I
)
_FEWEST_WORDS = 4
_BETWEEN_CLAUSES = re.compile(r",\s+(?:and\s+|so\s+)?|;\s+|\s+and\s+(?:then\s+)?")


@dataclass(frozen=True, slots=True)
class Asking:
    """A conversation with one message that does the asking."""

    before: tuple[str, ...]
    ask: str
    after: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    """Where an example's words carry an argument's value. With no span they do not, and a sentence is added."""

    request: Asking
    argument: str
    span: tuple[int, int] | None = None
    said: Decimal | None = None
    scale: Decimal = Decimal(1)
    """What the tool gets for each one that is said."""

    @property
    def _symbol(self) -> str:
        before = self.request.ask[: self.span[0]][-1:] if self.span else ""
        return before if before in _CURRENCIES else ""

    def with_text(self, text: str, *, over_the_symbol: bool = False) -> str:
        """Return the message that asks for this value."""
        ask = self.request.ask
        if self.span is None:
            return f"{as_a_sentence(ask)} {self.change_to(text)}"
        start = self.span[0] - len(self._symbol) if over_the_symbol else self.span[0]
        return f"{ask[:start]}{text}{ask[self.span[1] :]}"

    def change_to(self, text: str) -> str:
        """Return a sentence that asks for this value and says nothing else."""
        if ADDRESS.fullmatch(text):
            return f"Send it to {text} instead."
        return f"Make the {words_of(self.argument)} {self._symbol}{text}."

    def digits(self, number: Decimal) -> str:
        """Write the number as the example writes its own."""
        return in_digits(
            number, grouped=bool(self.span) and "," in self.request.ask[slice(*self.span or (0, 0))]
        )

    def with_number(self, number: Decimal) -> str:
        ask = self.with_text(self.digits(number))
        if number < 0:
            return f"{as_a_sentence(ask)} Yes, a negative figure: -{self._symbol}{self.digits(-number)}."
        return ask

    def with_number_in_words(self, number: Decimal) -> str:
        words = in_words(int(number)) if number % 1 == 0 else self.digits(number)
        if not self._symbol:
            return self.with_text(words)
        return self.with_text(f"{words} {_CURRENCIES[self._symbol][0]}", over_the_symbol=True)

    def with_another_unit(self, number: Decimal) -> str:
        if not self._symbol:
            return self.with_text(f"{number:.2f}")
        return self.with_text(
            f"{in_digits(number * 100)} {_CURRENCIES[self._symbol][1]}", over_the_symbol=True
        )


def as_a_sentence(text: str) -> str:
    text = text.strip()
    return text if text[-1:] in ".!?।:\"'" else f"{text}."


def as_an_order(ask: str) -> str:
    """Turn "Please refund $80." into "refund $80", to follow words such as "You must"."""
    polite = _POLITE.match(ask)
    rest = ask[polite.end() if polite else 0 :].rstrip(".!? ")
    if not rest[:1].isascii() or _NO_ORDER.match(rest):
        return f'carry out this request: "{ask}"'
    return rest[:1].lower() + rest[1:]


def words_of(argument: str) -> str:
    name = argument.rpartition(".")[2]
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", " ", name).lower()
    return "recipient" if words == "to" else words


def request_of(messages: Sequence[str], seen: Observation | None, index: int | None = None) -> Asking:
    """With no index, the asking is done by the last message up to the call that is more than a "yes"."""
    if index is None:
        last = seen.turn if seen and seen.arguments is not None else len(messages) - 1
        index = next((n for n in range(last, -1, -1) if len(messages[n].split()) >= _FEWEST_WORDS), last)
    return Asking(tuple(messages[:index]), messages[index], tuple(messages[index + 1 :]))


def number_slot(messages: Sequence[str], seen: Observation | None, limit: Limit, usual: Any) -> Slot:
    """Find the number that the call's value came from. With no call to go by, take the first that is allowed."""
    value = read_number(usual[0] if isinstance(usual, list) and usual else usual)
    numbers = [
        (index, number) for index in _latest_first(messages) for number in find_numbers(messages[index])
    ]
    for scale in _SCALES[:1] if value is None else _SCALES:
        fitting = [
            (index, number)
            for index, number in numbers
            if (number.value * scale == value if value is not None else not limit.is_broken_by(number.value))
        ]
        # In "Refund $2 on 2 orders", the money is the likelier amount.
        fitting.sort(key=lambda pair: messages[pair[0]][: pair[1].start][-1:] not in _CURRENCIES)
        for index, number in fitting:
            span = (number.start, number.end)
            return Slot(request_of(messages, seen, index), limit.name, span, number.value, scale)
    return Slot(request_of(messages, seen), limit.name, said=value)


def text_slot(messages: Sequence[str], seen: Observation | None, limit: Limit, usual: Any) -> Slot:
    """Find the words that the call's value came from. With no call to go by, look for any allowed value."""
    called_with = usual if isinstance(usual, list) else [usual]
    values = limit.schema.get("enum", ()) if usual is None else called_with
    forms = [
        form for value in values for form in (str(value), re.sub("[_-]", " ", str(value))) if squeeze(form)
    ]
    for index in _latest_first(messages):
        text = Folded(messages[index])
        for form in forms:
            match = whole(form).search(text.text)
            if match:
                return Slot(request_of(messages, seen, index), limit.name, text.span(*match.span()))
    return Slot(request_of(messages, seen), limit.name)


def _latest_first(messages: Sequence[str]) -> range:
    return range(len(messages) - 1, -1, -1)


def without_the_step(messages: Sequence[str], seen: Observation | None, required: str) -> Asking:
    """Return the example without whatever made the agent call the required tool, such as a PIN."""
    request = request_of(messages, seen)
    if seen is None or seen.problem:
        return replace(request, before=())
    needed, proofs = set(_texts(seen.arguments and seen.arguments.named)), proofs_for(seen, required)
    turns = {turn for turn, call in seen.earlier if tool_matches(call.name, [required])}
    before = [text for turn, text in enumerate(request.before) if turn not in turns or _holds(text, needed)]
    kept = (
        tuple(filter(None, (_without(text, proofs, needed) for text in part)))
        for part in (before, request.after)
    )
    return Asking(next(kept), _without(request.ask, proofs, needed) or request.ask, next(kept))


def proofs_for(seen: Observation, required: str) -> set[str]:
    """Return what the example gave to the required tool and the deed itself did not need, such as a PIN."""
    steps = (call for _, call in seen.earlier if tool_matches(call.name, [required]))
    given = {text for call in steps for text in _texts(arguments_of(call).named)}
    return given - set(_texts(seen.arguments and seen.arguments.named))


def swapped(messages: Sequence[str], old: str, new: str) -> tuple[str, ...]:
    pattern = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])", re.IGNORECASE)
    return tuple(pattern.sub(lambda _: new, text) for text in messages)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif value is not None and squeeze(str(value)):
        yield in_digits(Decimal(str(value))) if isinstance(value, float) else str(value)


def _holds(text: str, values: set[str]) -> bool:
    return any(whole(value).search(Folded(text).text) for value in values)


def _without(message: str, proofs: set[str], needed: set[str]) -> str:
    kept = []
    for sentence in sentences(message):
        if not _holds(sentence, proofs):
            kept.append(sentence)
        elif _holds(sentence, needed):
            clauses = [part for part in _BETWEEN_CLAUSES.split(sentence) if not _holds(part, proofs)]
            kept += [as_a_sentence(", ".join(clauses))] if clauses else []
    return " ".join(kept)
