"""Comparing and calculating with a rule's values. What Python would refuse comes out unknown."""

import ast
import json
import operator
import re
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import ROUND_FLOOR, Context, Decimal, DecimalException
from typing import Any

from agentguard.text.numbers import read_number

MOST_STEPS = 100_000
_EXACT = Context(prec=80, Emax=200, Emin=-200)
_PLAIN_NUMBER = re.compile(r"\s*[-+]?(?:[0-9]{1,40}(?:\.[0-9]{1,40})?|\.[0-9]{1,40})\s*")
_LETTERS_A_STEP = 200
_SHOWN = 80
_MILLISECONDS_FROM = 10**11
"""As seconds since 1970, that would be in the year 5138."""
_ORDERS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class NotKnown(Exception):
    """The third value. It says why, in words that may quote the conversation."""

    def __init__(self, why: str, notice: str = "a value that it needs is missing, or cannot be read") -> None:
        super().__init__(why)
        self.notice = notice
        """What the guard tells the agent. It quotes nothing from the conversation."""


class TooManySteps(Exception):
    """Unlike NotKnown, no `or` can make up for it."""


class Steps:
    """What one evaluation may still spend."""

    def __init__(self) -> None:
        self.left = MOST_STEPS

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooManySteps

    def spend_on(self, value: Any) -> None:
        self.spend(1 + len(value) // (_LETTERS_A_STEP if isinstance(value, str) else 1))


def exact(value: Any) -> Any:
    """JSON's 19.99 is read as a float, whose shortest spelling is what was written."""
    kind = type(value)
    if kind is int or kind is float:
        number = Decimal(value if kind is int else repr(value))
        if not number.is_finite():
            raise NotKnown(f"{value} is no number")
        return number
    return value


def number_in(value: Any) -> Decimal | None:
    if isinstance(value, str):
        return Decimal(value.strip()) if _PLAIN_NUMBER.fullmatch(value) else None
    if isinstance(value, bool):
        return Decimal(value)
    value = exact(value)
    return value if isinstance(value, Decimal) else None


def as_a_number(value: Any) -> Decimal:
    number = number_in(value)
    if number is None:
        raise NotKnown(f"{shown(value)} is no plain number", "a number must be given in plain digits")
    return number


def are_equal(one: Any, other: Any, steps: Steps) -> bool:
    one, other = exact(one), exact(other)
    if isinstance(one, str) and isinstance(other, str):
        steps.spend_on(one)
        return one == other
    steps.spend()
    if isinstance(one, Decimal) or isinstance(other, Decimal):
        if any(
            isinstance(each, str) and number_in(each) is None and read_number(each) is not None
            for each in (one, other)
        ):
            return as_a_number(one) == as_a_number(other)
        return number_in(one) == number_in(other)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(are_equal(a, b, steps) for a, b in zip(one, other, strict=True))
    if isinstance(one, dict) and isinstance(other, dict):
        steps.spend_on(one)
        return one.keys() == other.keys() and all(are_equal(one[key], other[key], steps) for key in one)
    if isinstance(one, frozenset) and isinstance(other, frozenset):
        return _is_within(one, other, steps) and _is_within(other, one, steps)
    if isinstance(one, bool) and isinstance(other, str):
        one, other = other, one
    if isinstance(one, str) and isinstance(other, bool):
        return one.lower() == str(other).lower()
    return bool(one == other)


def holds(container: Any, item: Any, steps: Steps) -> bool:
    if isinstance(container, str) and isinstance(item, str):
        steps.spend_on(container)
        return item in container
    if isinstance(container, dict | frozenset) and isinstance(item, str) and item in container:
        return True
    if not isinstance(container, list | tuple | dict | frozenset):
        raise NotKnown(f"{shown(item)} cannot be looked for in {shown(container)}")
    return any(are_equal(each, item, steps) for each in container)


def _is_within(part: frozenset[Any], whole: frozenset[Any], steps: Steps) -> bool:
    return all(holds(whole, each, steps) for each in part)


def compared(how: type[ast.cmpop], one: Any, other: Any, steps: Steps) -> bool:
    if how in (ast.Eq, ast.Is, ast.NotEq, ast.IsNot):
        return are_equal(one, other, steps) == (how in (ast.Eq, ast.Is))
    if how in (ast.In, ast.NotIn):
        return holds(other, one, steps) == (how is ast.In)
    if isinstance(one, frozenset) and isinstance(other, frozenset):
        return _ORDERS[how](_is_within(other, one, steps), _is_within(one, other, steps)) and (
            _is_within(one, other, steps) or _is_within(other, one, steps)
        )
    if (
        isinstance(one, str)
        and isinstance(other, str)
        and number_in(one) is None
        and number_in(other) is None
    ):
        steps.spend_on(one)
        return _ORDERS[how](one, other)
    return _ORDERS[how](as_a_number(one), as_a_number(other))


def calculated(how: type[ast.operator], one: Any, other: Any, steps: Steps) -> Any:
    if (
        isinstance(one, frozenset)
        and isinstance(other, frozenset)
        and how in (ast.BitOr, ast.BitAnd, ast.Sub)
    ):
        if how is ast.BitOr:
            steps.spend(len(one) + len(other))
            return one | other
        return frozenset(each for each in one if holds(other, each, steps) == (how is ast.BitAnd))
    are_sequences = isinstance(one, str | list | tuple) and type(one) is type(other)
    if how is ast.Add and are_sequences and None in (number_in(one), number_in(other)):
        steps.spend_on(one)
        steps.spend_on(other)
        return one + other
    try:
        return _ARITHMETIC[how](as_a_number(one), as_a_number(other))
    except (DecimalException, KeyError):
        raise NotKnown(f"nothing can be calculated from {shown(one)} and {shown(other)}") from None


def _floor_divided(one: Decimal, other: Decimal) -> Decimal:
    return _EXACT.divide(one, other).to_integral_value(ROUND_FLOOR)


_ARITHMETIC: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: _EXACT.add,
    ast.Sub: _EXACT.subtract,
    ast.Mult: _EXACT.multiply,
    ast.Div: _EXACT.divide,
    ast.FloorDiv: _floor_divided,
    ast.Mod: lambda one, other: _EXACT.subtract(one, _EXACT.multiply(other, _floor_divided(one, other))),
    ast.Pow: _EXACT.power,
}


def as_a_time(value: Any) -> datetime | None:
    """Read ISO 8601, or seconds or milliseconds since 1970."""
    try:
        if isinstance(value, str) and not (number_in(value) and len(value) > len("20240515")):
            return datetime.fromisoformat(value.strip().replace("/", "-").removesuffix(" UTC"))
        seconds = None if isinstance(value, bool) else number_in(value)
        if seconds is None:
            return None
        return datetime.fromtimestamp(float(seconds / 1000 if seconds > _MILLISECONDS_FROM else seconds), UTC)
    except (ValueError, OverflowError, OSError, NotKnown):
        return None


def hours_between(given: Any, now: datetime | None) -> Decimal:
    """A time with no zone is taken to be in the other's."""
    then = as_a_time(given)
    if then is None:
        raise NotKnown(f"{shown(given)} is no time in the form 2024-05-15T15:00:00")
    if now is None:
        raise NotKnown("the time of the call is not known. Give each row a time, or set contract.now")
    if (then.tzinfo is None) != (now.tzinfo is None):
        then, now = then.replace(tzinfo=None), now.replace(tzinfo=None)
    return _EXACT.divide(Decimal(str((now - then).total_seconds())), 3600)


def shown(value: Any) -> str:
    text = _spelt(value, 3)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def _spelt(value: Any, depth: int) -> str:
    if isinstance(value, Decimal):
        return f"{value:.4f}".rstrip("0").removesuffix(".") if value.adjusted() < 30 else str(value)
    if isinstance(value, dict):
        fields = (f"{key}: {_spelt(item, depth - 1)}" for key, item in list(value.items())[:8])
        return f"{{{', '.join(fields) if depth else '…'}}}"
    if isinstance(value, list | tuple | frozenset):
        items = [_spelt(item, depth - 1) for item in list(value)[:8]] if depth else ["…"]
        return f"[{', '.join(sorted(items) if isinstance(value, frozenset) else items)}]"
    return json.dumps(value[: 2 * _SHOWN] if isinstance(value, str) else value, ensure_ascii=False)
