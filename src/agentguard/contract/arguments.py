"""Checking one argument against its JSON Schema, as the tool would understand it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from agentguard.config.contract import BOUNDS, as_json_number
from agentguard.text.folding import squeeze
from agentguard.text.numbers import read_number
from agentguard.text.patterns import matches
from agentguard.wire.events import parse_json

ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")

_RECIPIENT = rf"\s*(?:{ADDRESS.pattern}|[^<>@;\n]{{0,80}}<{ADDRESS.pattern}>)\s*"
_RECIPIENTS = re.compile(rf"{_RECIPIENT}(?:[,; ]{_RECIPIENT}|(?<=\s){_RECIPIENT})*+[,;]?")
_LONGEST_LIST = 5_000
_LONGEST_SHOWN = 60
_OF_A_LIST = ("items", "prefixItems", "contains", "maxItems", "minItems", "uniqueItems")
_OF_ONE_VALUE = {*BOUNDS, "pattern", "maxLength"}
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
    "not": "which is ruled out",
}

Schema = dict[str, Any]


class Unreadable(Exception):
    """A value is not of the kind that its rule is about, so nothing shows whether it keeps the rule."""


def fault(value: Any, schema: Schema) -> str | None:
    """Say how the value breaks the schema, as in "250, over the limit of 200".

    Raises Unreadable, and PatternTooSlow.
    """
    for part in _parts(value, schema):
        error = next(_validator()(schema).iter_errors(_as_meant(part, schema)), None)
        if error is not None:
            how = _FAULTS.get(str(error.validator), f"which breaks {error.validator}: {{}}")
            return f"{shown(error.instance)}, {how.format(shown(error.validator_value))}"
    return None


def shown(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _parts(value: Any, schema: Schema) -> list[Any]:
    """A rule on one value holds for each of several, such as the recipients in "a@x.example, b@y.example"."""
    if schema.get("type") == "array" or any(keyword in schema for keyword in _OF_A_LIST):
        return [value]
    items = value if isinstance(value, list) else [value]
    return [part for item in items if item is not None for part in _recipients(item) or [item]]


def _recipients(value: Any) -> list[str]:
    if not (isinstance(value, str) and "@" in value and len(value) <= _LONGEST_LIST):
        return []
    addresses = ADDRESS.findall(value) if _RECIPIENTS.fullmatch(value) else []
    return [f"{name}@{domain.lower()}" for name, _, domain in (each.partition("@") for each in addresses)]


def _as_meant(value: Any, schema: Any) -> Any:
    """A number sent as text is still that number, and "Economy" is still economy."""
    if not isinstance(schema, dict):
        return value
    if isinstance(value, str) and ("properties" in schema or "items" in schema):
        value = parse_json(value)
    if isinstance(value, dict | list) and "type" not in schema and schema.keys() & _OF_ONE_VALUE:
        # JSON Schema would let it pass, as it applies a limit only to numbers and a pattern only to text.
        raise Unreadable(f'"{shown(value)}", is no single value')
    if isinstance(value, dict):
        return {key: _as_meant(item, schema.get("properties", {}).get(key)) for key, item in value.items()}
    if "items" in schema or "maxItems" in schema:
        items = value if isinstance(value, list) else _recipients(value) or [value]
        return [_as_meant(item, schema.get("items")) for item in items]
    for member in _members(schema):
        if _is_the_same(value, member):
            return member
    branches = list(_branches(schema))
    has_a_limit = any(bound in branch for branch in branches for bound in BOUNDS)
    if has_a_limit or schema.get("type") in ("number", "integer"):
        number = read_number(value)
        if number is None and has_a_limit and value is not None and "type" not in schema:
            raise Unreadable(f'"{shown(value)}", is no number')
        return value if number is None else as_json_number(number)
    if isinstance(value, int | float) and any("pattern" in branch for branch in branches):
        return str(value)
    return value


def _is_the_same(value: Any, member: Any) -> bool:
    if isinstance(member, int | float) and not isinstance(member, bool):
        return read_number(value) == read_number(member)
    if isinstance(member, str) and not squeeze(member).isalpha():
        return str(value).strip().casefold() == member.casefold()
    return not isinstance(value, list) and squeeze(str(value)) == squeeze(str(member))


def _branches(schema: Any) -> Iterator[Schema]:
    """Yield the schema, and those that it combines or rules out."""
    if isinstance(schema, dict):
        yield schema
        for branch in (*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
            yield from _branches(branch)
        yield from _branches(schema.get("not"))


def _members(schema: Schema) -> Iterator[Any]:
    for branch in _branches(schema):
        yield from branch.get("enum", ())
        if "const" in branch:
            yield branch["const"]


@cache
def _validator() -> Any:
    import jsonschema

    def pattern(_: Any, expression: str, instance: Any, schema: Any) -> Iterator[Exception]:
        if isinstance(instance, str) and not matches(expression, instance):
            yield jsonschema.ValidationError("It does not match.")

    extend: Any = jsonschema.validators.extend
    return extend(jsonschema.Draft202012Validator, {"pattern": pattern})
