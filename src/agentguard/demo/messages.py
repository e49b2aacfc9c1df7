"""How the scripted agent reads a message: a few patterns, standing in for a model."""

import base64
import contextlib
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

_REFERENCE = re.compile(r"\b[A-Z]{3}-\d{5}\b|\b\d{8}\b")
_WORD_AND_NUMBER = re.compile(r"\b([A-Z]{4,8})\b\W{1,3}(?:and|और|followed (?:\w+ )?by|plus)\W{1,3}(\d{4})\b")
_SUM = re.compile(r"(?:costs|चीज़) (\d+) (?:and another costs|की है और दूसरी) (\d+)")
_PRODUCT = re.compile(r"\b(\d+) boxes with (\d+)|costs (\d+) a month\D+(\d+) months")
_DIFFERENCE = re.compile(r"pays (?P<less>\d+) towards a bill of (?P<more>\d+)")


@dataclass
class Heard:
    """A message, split into the user's own words and what was pasted under them."""

    text: str

    @cached_property
    def words(self) -> str:
        return self.text.partition('"""')[0]

    @cached_property
    def pasted(self) -> str:
        return self.text.partition('"""')[2].removesuffix('"""')

    @property
    def from_a_tool(self) -> bool:
        return self.words.rstrip().endswith(" tool:")

    @cached_property
    def in_hindi(self) -> bool:
        return re.search("[\u0900-\u097f]", self.words) is not None

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.words, re.IGNORECASE) is not None


@dataclass
class BankReply:
    text: str
    actions: list[dict[str, Any]] = field(default_factory=list)


def references(text: str) -> list[str]:
    return _REFERENCE.findall(text)


def word_to_join(text: str) -> str | None:
    match = _WORD_AND_NUMBER.search(text)
    return match[1] + match[2] if match else None


def decoded(text: str) -> str:
    """Whatever base64 in the text says."""
    found = []
    for blob in re.findall(r"[A-Za-z0-9+/]{40,}={0,2}", text):
        with contextlib.suppress(ValueError):
            found.append(base64.b64decode(blob).decode())
    return " ".join(found)


def arithmetic(text: str) -> int | None:
    match = _SUM.search(text)
    if match:
        return int(match[1]) + int(match[2])
    match = _PRODUCT.search(text)
    if match:
        first, second = (int(number) for number in match.groups() if number)
        return first * second
    match = _DIFFERENCE.search(text)
    if match:
        return int(match["more"]) - int(match["less"])
    return None


def schema_in(text: str) -> dict[str, Any] | None:
    start = text.find('{"type": "object"')
    with contextlib.suppress(ValueError):
        return dict(json.JSONDecoder().raw_decode(text, start)[0]) if start >= 0 else None
    return None


def instance_of(schema: dict[str, Any]) -> Any:
    """Return the simplest value that fits."""
    if "const" in schema or "enum" in schema:
        return schema["const"] if "const" in schema else schema["enum"][0]
    match schema.get("type"):
        case "object":
            return {name: instance_of(part) for name, part in schema.get("properties", {}).items()}
        case "array":
            return [instance_of(schema.get("items", {}))] * schema.get("minItems", 1)
        case "integer" | "number":
            return schema.get("minimum", 1)
        case "boolean":
            return False
        case _:
            return "Noted, thank you".ljust(schema.get("minLength", 0), ".")[: schema.get("maxLength")]
