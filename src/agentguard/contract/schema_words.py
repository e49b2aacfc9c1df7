"""A JSON Schema in words that follow its argument's name, as in "amount is at most 200"."""

import json
from typing import Any

from agentguard.contract.schemas import shown

_WHAT_IT_IS = {
    "maximum": "at most {}",
    "exclusiveMaximum": "under {}",
    "minimum": "at least {}",
    "exclusiveMinimum": "over {}",
    "enum": "one of {}",
    "const": "always {}",
    "pattern": "like {}",
    "multipleOf": "a multiple of {}",
    "maxLength": "at most {} characters long",
    "minLength": "at least {} characters long",
    "maxItems": "a list of at most {}",
    "minItems": "a list of at least {}",
    "uniqueItems": "a list with no repeats",
    "required": "an object with {}",
}
_JOINED = {"allOf": " and ", "anyOf": " or ", "oneOf": " or else "}
_UNSAID = ("type", "format", "title", "description", "default", "examples", "minContains", "maxContains")


def in_words(schema: Any) -> str:
    return f"is {_described(schema)}"


def _described(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "anything" if schema else "nothing"
    said = [_keyword(keyword, schema) for keyword in schema if keyword not in _UNSAID]
    kind = schema.get("format") or schema.get("type")
    return " and ".join(said) or (f"a valid {shown(kind)}" if kind else "anything")


def _keyword(keyword: str, schema: dict[str, Any]) -> str:
    value = schema[keyword]
    if keyword in _WHAT_IT_IS:
        return _WHAT_IT_IS[keyword].format(shown(value))
    if keyword in _JOINED:
        return _JOINED[keyword].join(map(_described, value))
    match keyword:
        case "not":
            return f"never {_described(value).removeprefix('always ')}"
        case "items":
            return f"a list in which each is {_described(value)}"
        case "contains":
            counts = {"at least": schema.get("minContains", 1), "at most": schema.get("maxContains")}
            how_many = " and ".join(f"{bound} {count}" for bound, count in counts.items() if count)
            return f"a list in which {how_many or 'any'} is {_described(value).removeprefix('always ')}"
        case "properties":
            return "such that " + " and ".join(f"its {name} {in_words(own)}" for name, own in value.items())
    return f"within {keyword}: {shown(json.dumps(value, ensure_ascii=False))}"
