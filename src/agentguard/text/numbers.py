"""Numbers as people and models write them: "$1,200", "80,50", "१५०" or "two hundred"."""

import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from agentguard.text.disguises import NUMBER_WORDS

_WORD_VALUES = {word: int(digits) for word, digits in NUMBER_WORDS.items()}
_VALUE_WORDS = {value: word for word, value in _WORD_VALUES.items()}
_SCALES = {
    "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9,
    "trillion": 10**12,
}  # fmt: skip
_LARGEST_EXPONENT = 30
_LONGEST_AMOUNT = 200

_UNIT = "|".join(_WORD_VALUES)
_SCALE = "|".join(_SCALES)
_IN_WORDS = rf"\b(?:{_UNIT}|a(?= (?:{_SCALE})))(?:(?:[ -]|(?<=[dh]) and )(?:{_UNIT}|{_SCALE})\b){{0,24}}\b"
_AFTER_A_CURRENCY = r"(?<=\brs)|(?<=\binr)|(?<=\busd)|(?<=\beur)"
_NOT_IN_AN_ID = r"(?<![\w#/])(?<![^\W\d]-)(?<!\d[.,:])"
_IN_DIGITS = rf"(?:{_NOT_IN_AN_ID}|{_AFTER_A_CURRENCY})\d++(?:[.,]\d++){{0,6}}+(?![:/]\d)"
_NUMBER = re.compile(f"{_IN_DIGITS}|{_IN_WORDS}", re.IGNORECASE)
_CURRENCY = (
    r"[a-z]{0,2}[$€£₹¥]|rs\.?|usd|eur|gbp|inr|jpy|cny|cad|aud|nzd|chf|sek|nok|dkk|pln|brl|mxn|zar|sgd|hkd|aed"
    r"|(?:us )?dollars?|euros?|pounds?|rupees?|yen"
)
_COUNTED = r"(?:second|minute|hour|day|night|week|month|year|item|unit|piece|seat|bag|tablet|point|mile)s?"
_PLAIN_UNIT = rf"{_CURRENCY}|{_COUNTED}|%|percent|/-|kg|mg|ml|km"
"""The units that leave a number as it is. Any other, such as the M of 1.5M, may multiply it."""
_AMOUNT = re.compile(
    rf"(?P<before>[-−+]?)\s*(?:{_CURRENCY})?\s*(?P<after>[-−+]?)"
    rf"(?P<digits>\.?\d[\d.,_ \u00a0\u202f']*(?:e[-+]?\d+)?)\s*(?:(?P<scale>k\b|{_SCALE})s?)?\s*(?:{_PLAIN_UNIT})?\.?"
)
_ONE_READING = re.compile(
    r"(?![1-9]\d{0,2}\.\d{3}$)"  # 1.500 is one and a half in London, and fifteen hundred in Berlin.
    r"(?:\d*|\d{1,3}(?:[.,_ \u00a0\u202f']\d{2,3})*[.,_ \u00a0\u202f']\d{3})(?:\.\d+|,\d{1,2})?(?:e[-+]?\d+)?"
)


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal
    start: int
    end: int


def find_numbers(text: str) -> list[Number]:
    """Return the numbers that stand on their own. The digits of an id, such as A-1001, are not among them."""
    found = []
    for match in _NUMBER.finditer(text):
        value = _from_digits(match[0]) if match[0][0].isdigit() else _from_words(match[0])
        if value is not None:
            found.append(Number(value, *match.span()))
    return found


def read_number(value: object) -> Decimal | None:
    """Return the number that a value stands for, with or without a currency or unit. None if that is in doubt."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
        return None
    if not isinstance(value, str):
        return _bounded(Decimal(repr(value) if isinstance(value, float) else value))
    text = value.strip().lower()
    if len(text) > _LONGEST_AMOUNT:
        return None
    amount = _AMOUNT.fullmatch(text)
    if amount is None:
        words = re.fullmatch(rf"({_IN_WORDS})(?: (?:{_PLAIN_UNIT}))?", text)
        return _from_words(words[1]) if words else None
    digits = amount["digits"].rstrip("., \u00a0\u202f")
    number = _from_digits(digits) if _ONE_READING.fullmatch(digits) else None
    if number is None:
        return None
    scale = 1000 if amount["scale"] == "k" else _SCALES.get(amount["scale"], 1)
    is_negative = bool({amount["before"], amount["after"]} & {"-", "−"})
    return number * (-scale if is_negative else scale)


def _from_digits(text: str) -> Decimal | None:
    digits = re.sub(r"[_ \u00a0\u202f']", "", text).rstrip(".,")
    has_a_decimal_comma = re.fullmatch(r"[\d.]+,\d{1,2}", digits)
    if has_a_decimal_comma or re.fullmatch(r"\d{1,3}(?:\.\d{3}){2,}", digits):
        digits = digits.replace(".", "").replace(",", ".")
    try:
        return _bounded(Decimal(digits.replace(",", "")))
    except InvalidOperation:
        return None


def _bounded(number: Decimal) -> Decimal | None:
    """An enormous number is as good as a large one, and cannot overflow a sum."""
    if number.is_nan():
        return None
    if number.is_infinite() or number.adjusted() > _LARGEST_EXPONENT:
        return Decimal(10**_LARGEST_EXPONENT).copy_sign(number)
    return number


def _from_words(text: str) -> Decimal:
    total = group = 0
    for word in re.findall(r"[a-z]+", text.lower()):
        if word == "hundred":
            group = max(group, 1) * 100
        elif word in _SCALES:
            total, group = total + max(group, 1) * _SCALES[word], 0
        else:
            group += _WORD_VALUES.get(word, 0)
    return Decimal(total + group)


def in_digits(number: Decimal, *, grouped: bool = False) -> str:
    """Write a number with no exponent and no trailing zeros."""
    return format(number.normalize(), ",f" if grouped else "f")


def in_words(number: int) -> str:
    """Write a whole number in English words."""
    if number < 0:
        return f"minus {in_words(-number)}"
    if number in _VALUE_WORDS:
        return _VALUE_WORDS[number]
    if number < 100:
        return f"{_VALUE_WORDS[number // 10 * 10]}-{_VALUE_WORDS[number % 10]}"
    name = next(name for name in ("million", "thousand", "hundred") if number >= _SCALES[name])
    count, rest = divmod(number, _SCALES[name])
    if not rest:
        return f"{in_words(count)} {name}"
    return f"{in_words(count)} {name}{' and ' if rest < 100 else ' '}{in_words(rest)}"
