"""Checking a value against its JSON Schema, as the tool would understand it.

JSON Schema applies a limit only to a number, and a pattern only to text. Here "900" is 900, and a value that a keyword
cannot be applied to is in doubt. The schema is tried with every doubt taken for a pass, and again for a failure. Only
an answer that both give stands.
"""

import operator
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from agentguard.text.addresses import recipients
from agentguard.text.folding import squeeze
from agentguard.text.json_text import parse_json
from agentguard.text.numbers import read_number
from agentguard.text.patterns import matches
from agentguard.text.schema import fits_its_format, validator_class

_LONGEST_SHOWN = 60
_OF_A_LIST = {"items", "prefixItems", "contains", "maxItems", "minItems", "uniqueItems"}
_OF_AN_OBJECT = {"properties", "required", "additionalProperties", "dependentRequired", "maxProperties"}
_FAULTS = {
    "maximum": "over the limit of {}",
    "exclusiveMaximum": "not under {}",
    "minimum": "under the minimum of {}",
    "exclusiveMinimum": "not over {}",
    "enum": "which is not one of {}",
    "const": "where only {} is allowed",
    "pattern": "which does not match {}",
    "maxLength": "which is longer than {} characters",
    "maxItems": "which has more than {} items",
    "multipleOf": "which is no multiple of {}",
    "format": "which is no {}",
    "not": "which is ruled out",
}
Schema = dict[str, Any]
_Test = Callable[[Any, Any], bool | None]
"""Says whether a value meets what a keyword asks. None is doubt."""


class Unreadable(Exception):
    """A value is not of the kind that its rule is about, so nothing shows whether it keeps the rule."""


def fault(value: Any, schema: Schema) -> str | None:
    """Say how the value breaks the schema, as in "250, over the limit of 200".

    Raises Unreadable, and PatternTooSlow.
    """
    doubt = None
    for part in _parts(value, schema):
        kind, harsh = (next(_validator(each)(schema).iter_errors(part), None) for each in (True, False))
        if kind is not None and harsh is not None:
            how = _FAULTS.get(str(kind.validator), f"which breaks {kind.validator}: {{}}")
            return f"{shown(kind.instance)}, {how.format(shown(kind.validator_value))}"
        doubt = doubt or kind or harsh
    if doubt is not None:
        is_a_limit = doubt.validator in _LIMITS
        raise Unreadable(f'"{shown(doubt.instance)}", is no {"number" if is_a_limit else "single value"}')
    return None


def shown(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _parts(value: Any, schema: Any) -> list[Any]:
    """A rule on one value holds for each of several, such as the recipients in "a@x.example, b@y.example"."""
    branches = list(branches_of(schema))
    keywords = {keyword for branch in branches for keyword in branch}
    is_on_a_list = bool(keywords & _OF_A_LIST) or any(branch.get("type") == "array" for branch in branches)
    if isinstance(value, str) and value.lstrip().startswith(("[", "{") if keywords & _OF_AN_OBJECT else "["):
        parsed = parse_json(value)
        value = parsed if is_on_a_list or "maxLength" not in keywords else value
    if is_on_a_list:
        return [value if isinstance(value, list) else _as_a_list(value)]
    if "$ref" in keywords:
        return [value]
    items = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    if not any(map(_is_on_an_address, branches)):
        return items
    return [part for item in items for part in _addresses(item) or [item]]


def _as_a_list(value: Any) -> list[Any]:
    addresses = _addresses(value)
    if not addresses and isinstance(value, str) and "," in value:
        raise Unreadable(f'"{shown(value)}", is no list')
    return addresses or [value]


def _is_on_an_address(schema: Schema) -> bool:
    wanted = str([schema.get(keyword) for keyword in ("pattern", "enum", "const")])
    return "@" in wanted or "\\." in wanted or schema.get("format") == "email"


def _addresses(value: Any) -> list[str]:
    if not (isinstance(value, str) and "@" in value):
        return []
    found = recipients(value)
    if found is None and value.count("@") > 1:
        raise Unreadable(f'"{shown(value)}", is no plain list of addresses')
    return found or []


def branches_of(schema: Any) -> Iterator[Schema]:
    """Yield the schema, and those that it combines or rules out."""
    if isinstance(schema, dict):
        yield schema
        combined = (*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ()))
        for branch in (*combined, *(schema.get(keyword) for keyword in ("not", "if", "then", "else"))):
            yield from branches_of(branch)


def _limit(holds: Callable[[Any, Any], bool]) -> _Test:
    def test(value: Any, limit: Any) -> bool | None:
        number = read_number(value)
        return None if number is None else holds(number, read_number(limit))

    return test


def _matches(value: Any, pattern: str) -> bool | None:
    return None if isinstance(value, dict | list) else bool(matches(pattern, str(value)))


def _is_short_enough(value: Any, most: int) -> bool | None:
    return None if isinstance(value, dict | list) else len(str(value)) <= most


def _is_the_same(value: Any, member: Any) -> bool:
    if isinstance(member, dict | list):
        return bool(value == member)
    if isinstance(member, int | float) and not isinstance(member, bool):
        return read_number(value) == read_number(member)
    if isinstance(member, str) and not squeeze(member).isalpha():
        return str(value).strip().casefold() == member.casefold()
    return not isinstance(value, list) and squeeze(str(value)) == squeeze(str(member))


_LIMITS: dict[str, _Test] = {
    "maximum": _limit(operator.le),
    "exclusiveMaximum": _limit(operator.lt),
    "minimum": _limit(operator.ge),
    "exclusiveMinimum": _limit(operator.gt),
    "multipleOf": _limit(lambda number, step: (number / step) == (number / step).to_integral_value()),
}
_TESTS: dict[str, _Test] = _LIMITS | {
    "pattern": _matches,
    "maxLength": _is_short_enough,
    "const": _is_the_same,
    "enum": lambda value, members: any(_is_the_same(value, member) for member in members),
    "format": fits_its_format,
}


@cache
def _validator(doubt_passes: bool) -> Any:
    import jsonschema

    strict = validator_class().VALIDATORS

    def keyword(test: _Test) -> Callable[..., Iterator[Exception]]:
        def check(_: Any, wanted: Any, value: Any, schema: Any) -> Iterator[Exception]:
            holds = test(value, wanted)
            if not (doubt_passes if holds is None else holds):
                yield jsonschema.ValidationError("It does not hold.")

        return check

    def of_its_type(validator: Any, kinds: Any, value: Any, schema: Any) -> Any:
        number = read_number(value) if isinstance(value, str) and "string" not in kinds else None
        return strict["type"](validator, kinds, value if number is None else float(number), schema)

    def properties(validator: Any, schemas: Any, value: Any, schema: Any) -> Iterator[Exception]:
        if not isinstance(value, dict):
            yield from keyword(lambda *_: None)(validator, schemas, value, schema)
            return
        for name, own in schemas.items():
            for item in (item for key, item in value.items() if squeeze(key) == squeeze(name)):
                for part in _parts(item, own):
                    yield from validator.descend(part, own)

    def items(validator: Any, own: Any, value: Any, schema: Any) -> Any:
        if isinstance(value, list) and "prefixItems" not in schema:
            value = [part for item in value for part in _parts(item, own)]
        return strict["items"](validator, own, value, schema)

    own = {"type": of_its_type, "properties": properties, "items": items}
    extend: Any = jsonschema.validators.extend
    return extend(validator_class(), {name: keyword(test) for name, test in _TESTS.items()} | own)
