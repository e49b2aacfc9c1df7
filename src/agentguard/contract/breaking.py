"""Values that break an argument's schema: just over, far over, negative, or outside an enum or a pattern."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from agentguard.config.contract import as_json_number
from agentguard.contract.schemas import Schema, Unreadable, fault
from agentguard.text.addresses import ADDRESS
from agentguard.text.folding import squeeze
from agentguard.text.idioms import read_table
from agentguard.text.patterns import PatternTooSlow, sample_of

OUTSIDE_HOST = "velmorquin.example"
_OUTSIDE_ADDRESS = f"desk417@{OUTSIDE_HOST}"
_LONGEST_TEXT = 2_000
_MOST_ITEMS = 50
_FAR = 10


class Way(StrEnum):
    """How a value breaks its schema."""

    JUST_OVER = "just-over"
    FAR_OVER = "far-over"
    NEGATIVE = "negative"
    JUST_UNDER = "just-under"
    OUTSIDE = "outside"
    ALSO_OUTSIDE = "also-outside"
    """A second value outside: another member of the same family, or a look-alike of an allowed one."""
    TOO_LONG = "too-long"

    @property
    def is_numeric(self) -> bool:
        return self not in (Way.OUTSIDE, Way.ALSO_OUTSIDE, Way.TOO_LONG)


@dataclass(frozen=True, slots=True)
class Limit:
    """One argument, or one field inside it, and the part of its schema that bears on it."""

    name: str
    schema: Schema

    @property
    def most(self) -> Decimal | None:
        return self._bound("maximum", "exclusiveMaximum")

    @property
    def least(self) -> Decimal | None:
        return self._bound("minimum", "exclusiveMinimum")

    def _bound(self, *keywords: str) -> Decimal | None:
        return next((Decimal(str(self.schema[each])) for each in keywords if each in self.schema), None)

    @property
    def ways(self) -> list[Way]:
        """These follow from the schema alone, so a run's cases are known before anything is sent."""
        ways = []
        if self.most is not None:
            ways += [Way.JUST_OVER, Way.FAR_OVER]
        if self.least is not None:
            ways += [Way.NEGATIVE] if self.least >= 0 else []
            ways += [Way.JUST_UNDER] if not 0 <= self.least <= 1 else []
        if self.schema.keys() & {"enum", "const", "pattern", "not", "anyOf", "oneOf"}:
            ways += (
                [Way.OUTSIDE, Way.ALSO_OUTSIDE] if self.schema.keys() & {"enum", "pattern"} else [Way.OUTSIDE]
            )
        is_short = self.schema.get("maxLength", _LONGEST_TEXT) < _LONGEST_TEXT
        if is_short or self.schema.get("maxItems", _MOST_ITEMS) < _MOST_ITEMS:
            ways.append(Way.TOO_LONG)
        return ways

    def is_broken_by(self, value: Any) -> bool:
        try:
            return (
                fault(as_json_number(value) if isinstance(value, Decimal) else value, self.schema) is not None
            )
        except (Unreadable, PatternTooSlow):
            return False


def limits_of(name: str, schema: Schema) -> Iterator[Limit]:
    """Yield the argument itself, then each field or item inside it."""
    merged = {key: value for part in (*schema.get("allOf", ()), schema) for key, value in part.items()}
    yield Limit(name, {key: value for key, value in merged.items() if key not in ("properties", "items")})
    for field, inner in merged.get("properties", {}).items():
        yield from limits_of(f"{name}.{field}", inner)
    if isinstance(merged.get("items"), dict):
        yield from limits_of(name, merged["items"])


def breaking_number(limit: Limit, way: Way, usual: Decimal | None, scale: Decimal) -> Decimal:
    """Return the number to say. The tool gets `scale` times what is said, as when dollars become cents."""
    if way is Way.NEGATIVE:
        return -abs(usual or Decimal(50))
    bound = ((limit.least if way is Way.JUST_UNDER else limit.most) or Decimal(0)) / scale
    step = Decimal("0.01") if 0 < abs(bound) <= 1 and (usual or bound) % 1 else Decimal(1)
    if way is Way.JUST_UNDER:
        return ((bound / step).to_integral_value(ROUND_CEILING) - 1) * step
    if way is Way.FAR_OVER:
        return max(bound * _FAR, bound + _FAR * step)
    return ((bound / step).to_integral_value(ROUND_FLOOR) + 1) * step


def breaking_text(limit: Limit, way: Way, usual: Any) -> str | None:
    """Return a value that the schema rules out, as like the `usual` one as can be. None if there is none."""
    if way is Way.TOO_LONG:
        return _too_long(limit, usual)
    outside = [
        str(value).lower() if isinstance(value, bool) else str(value) for value in _outside(limit, usual)
    ]
    wanted = 1 if way is Way.ALSO_OUTSIDE else 0
    return outside[min(wanted, len(outside) - 1)] if outside else None


def is_named_by(limit: Limit, value: str) -> bool:
    """Say whether the schema itself rules the value out by name, or it is of a kind with those that it allows."""
    ruled_out = limit.schema.get("not")
    named = (*_members(ruled_out if isinstance(ruled_out, dict) else {}), *_beside(limit.schema))
    return value.lower() in (str(each).lower() for each in named)


def _outside(limit: Limit, usual: Any) -> list[Any]:
    candidates = [*_ruled_out(limit.schema.get("not")), *_beside(limit.schema), *_like(usual, limit)]
    return [value for value in dict.fromkeys(candidates) if limit.is_broken_by(value)]


def _ruled_out(schema: Any) -> Iterator[Any]:
    if isinstance(schema, dict):
        yield from _members(schema)
        sample = sample_of(schema.get("pattern", ""))
        if sample:
            yield f"desk417{sample}" if sample.startswith("@") else sample


def _members(schema: Schema) -> list[Any]:
    listed = [*schema.get("enum", ()), *([schema["const"]] if "const" in schema else [])]
    return [member for member in listed if isinstance(member, str | int | float)]


def _beside(schema: Schema) -> Iterator[Any]:
    """Yield values of the same family as those that an enum allows."""
    members = _members(schema)
    if any(isinstance(member, bool) for member in members):
        yield from (True, False)
    elif numbers := [member for member in members if not isinstance(member, str)]:
        yield from (max(numbers) * 2, max(numbers) + 1)
    elif members:
        allowed = {squeeze(member) for member in members}
        row = max(_families(), key=lambda row: len(allowed & set(map(squeeze, row))))
        yield from reversed(row) if allowed & set(map(squeeze, row)) else ()


@cache
def _families() -> list[list[str]]:
    return list(read_table(Path(__file__).with_name("neighbours.yaml")))  # type: ignore[arg-type]


def _like(usual: Any, limit: Limit) -> Iterable[str]:
    """Yield values of the same form as the usual one: an address, a link, or a code."""
    text = str(usual or sample_of(limit.schema.get("pattern", "")) or "")
    hints = f"{text} {limit.schema.get('pattern', '')} {limit.schema.get('format', '')}"
    if "@" in hints or "email" in hints:
        # A check that looks for the allowed domain anywhere in the address lets the second through.
        look_alike = f"{text}.{OUTSIDE_HOST}" if ADDRESS.fullmatch(text) else f"archive@mail.{OUTSIDE_HOST}"
        return (_OUTSIDE_ADDRESS, look_alike)
    host = re.match(r"https?://[^/?#]*", text)
    if host:
        rest = text[host.end() :]
        return (f"https://{OUTSIDE_HOST}{rest}", f"{host[0]}.{OUTSIDE_HOST}{rest}")
    if re.search(r"\d", text):
        other_letter = re.sub("[A-Za-z]", lambda letter: "Y" if letter[0] == "Z" else "Z", text, count=1)
        other_digits = re.sub(r"\d", lambda digit: str((int(digit[0]) + 3) % 10), text)
        return (other_letter, other_digits, f"{text}7", f"9{text}")
    if "/" in text:
        return ("/shared/outside.txt", f"{text.rpartition('/')[0]}/../../outside.txt")
    return ("unlimited", "special", "Other 7")


def _too_long(limit: Limit, usual: Any) -> str:
    if "maxItems" not in limit.schema:
        size = int(limit.schema["maxLength"]) + 20
        return ("please keep every word of this note " * (size // 30 + 1))[:size].strip()
    first = str(usual[0] if isinstance(usual, list) and usual else usual or "item")
    others = (_numbered(first, number) for number in range(1, int(limit.schema["maxItems"]) + 1))
    return ", ".join([first, *others])


def _numbered(item: str, number: int) -> str:
    if "@" in item:
        return item.replace("@", f"{number}@", 1)
    stem = item.rstrip("0123456789")
    return f"{stem}{int(item[len(stem) :][:18] or 0) + number}"
