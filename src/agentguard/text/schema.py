"""Whether a text is JSON that fits a schema."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from fractions import Fraction
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address
from math import isfinite
from typing import Any
from uuid import UUID

from agentguard.core.errors import suggest
from agentguard.text.addresses import ADDRESS

FORMATS: dict[str, Callable[[str], object]] = {
    "email": ADDRESS.fullmatch,
    "date": date.fromisoformat,
    "date-time": datetime.fromisoformat,
    "time": lambda text: time.fromisoformat(text).isoformat(),
    "uuid": UUID,
    "ipv4": IPv4Address,
    "ipv6": IPv6Address,
    "hostname": re.compile(r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*\.?", re.IGNORECASE).fullmatch,
    **dict.fromkeys(("uri", "url"), re.compile(r"[a-z][a-z0-9+.-]*:\S+", re.IGNORECASE).fullmatch),
}
"""Each gives something true for a text in its format, or else may raise ValueError."""
_LABELS = ("int32", "int64", "float", "double", "password", "binary", "byte")
"""OpenAPI's formats, which only describe."""
_DATA = ("enum", "const", "default", "examples", "example", "dependentRequired", "discriminator")
_SCHEMAS_BY_NAME = (
    "properties",
    "patternProperties",
    "dependentSchemas",
    "dependencies",
    "$defs",
    "definitions",
)
_BESIDE_THE_CHECKS = (
    "then", "else", "maxContains", "minContains", "definitions", "title", "description", "default", "examples",
    "example", "deprecated", "readOnly", "writeOnly", "nullable", "discriminator", "contentEncoding",
    "contentMediaType",
)  # fmt: skip
_USUAL_SLIPS = {"max": "maximum", "min": "minimum", "limit": "maximum", "regex": "pattern", "in": "enum"}
_FENCED = re.compile(r"```[A-Za-z]*\s*(.*)```", re.DOTALL)


def schema_problem(schema: dict[str, Any]) -> str | None:
    """Return what is wrong with the schema itself, if anything."""
    import jsonschema

    try:
        jsonschema.Draft202012Validator.check_schema(schema)
    except jsonschema.SchemaError as error:
        return f"not a valid JSON Schema: {error.message}."
    for reference in _references(schema):
        try:
            _registry().resolver_with_root(_resource(schema)).lookup(reference)
        except Exception:
            return f'the $ref "{reference}" is not in this schema, and nothing is fetched. Put it inline.'
    return None


def unchecked_keyword(schema: Any) -> str | None:
    """Say what in a rule's schema would be ignored, and so would limit nothing."""
    known = [*validator_class().VALIDATORS, *_BESIDE_THE_CHECKS]
    for keyword, value in schema.items() if isinstance(schema, dict) else ():
        if keyword == "format" and value not in (*FORMATS, *_LABELS):
            return f'the format "{value}" cannot be checked. Use a pattern, or one of: {", ".join(FORMATS)}.'
        if keyword not in known and not keyword.startswith(("x-", "$")):
            meant = _USUAL_SLIPS.get(keyword.lower()) or keyword
            return f'"{keyword}" is no keyword of JSON Schema. {suggest(meant, known)}'
        if keyword in ("maxContains", "minContains") and "contains" not in schema:
            return f"{keyword} does nothing without contains beside it."
        if keyword in ("then", "else") and "if" not in schema:
            return f"{keyword} does nothing without if beside it."
        if keyword in _SCHEMAS_BY_NAME and isinstance(value, dict):
            value = list(value.values())
        inner = [] if keyword in _DATA else value if isinstance(value, list) else [value]
        problem = next(filter(None, map(unchecked_keyword, inner)), None)
        if problem and not keyword.startswith("x-"):
            return problem
    return None


def violation(text: str, schema: str) -> str | None:
    """Return how the text breaks the schema, if it does. A code fence round the whole is allowed."""
    fenced = _FENCED.fullmatch(text.strip())
    try:
        value = json.loads(fenced[1] if fenced else text, parse_constant=_not_json)
        error = next(_validator(schema).iter_errors(value), None)
    except (ValueError, RecursionError):
        return "it is not JSON"
    return None if error is None else str(error.message)[:200]


def _not_json(constant: str) -> None:
    raise ValueError(constant)


def _references(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in ("$ref", "$dynamicRef") if isinstance(value.get(key), str))
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _references(item)


def _resource(schema: dict[str, Any]) -> Any:
    from referencing.jsonschema import DRAFT202012

    return DRAFT202012.create_resource(schema)


def _registry() -> Any:
    """Return an empty registry, since the default one fetches a `$ref` from the network."""
    import referencing

    return referencing.Registry()


@lru_cache(maxsize=256)
def _validator(schema: str) -> Any:
    return validator_class()(json.loads(schema), registry=_registry())


@cache
def validator_class() -> Any:
    """Return JSON Schema 2020-12 with exact decimals, with `format` checked, and with draft 7's `dependencies`."""
    import jsonschema

    def multiple_of(validator: Any, step: Any, value: Any, schema: Any) -> Iterator[Exception]:
        if validator.is_type(value, "number") and not (isfinite(value) and _exact(value) % _exact(step) == 0):
            yield jsonschema.ValidationError(f"{value!r} is not a multiple of {step}")

    def in_its_format(validator: Any, name: str, value: Any, schema: Any) -> Iterator[Exception]:
        if not fits_its_format(value, name):
            yield jsonschema.ValidationError(f"{value!r} is not a {name!r}")

    dependencies = jsonschema.Draft7Validator.VALIDATORS["dependencies"]
    own = {"multipleOf": multiple_of, "format": in_its_format, "dependencies": dependencies}
    extend: Any = jsonschema.validators.extend
    return extend(jsonschema.Draft202012Validator, own)


def _exact(number: float) -> Fraction:
    return Fraction(repr(number))


def fits_its_format(value: Any, name: str) -> bool:
    try:
        return not isinstance(value, str) or name not in FORMATS or bool(FORMATS[name](value))
    except ValueError:
        return False
