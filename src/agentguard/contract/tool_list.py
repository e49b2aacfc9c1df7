"""Reading a list of an agent's tools, as MCP, OpenAI, Anthropic, Gemini and Bedrock write one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import islice
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.events.effects import Toolset, read_only_hints
from agentguard.text.json_text import parse_json

_MOST_ARGUMENTS = 40
_HOLDERS = (
    "result", "tools", "functions", "function", "custom", "toolConfig", "toolSpec", "functionDeclarations",
    "function_declarations",
)  # fmt: skip
_SCHEMA_KEYS = ("inputSchema", "input_schema", "parameters", "parametersJsonSchema", "parameters_json_schema")
_NAME = re.compile(".{1,128}", re.DOTALL)
"""MCP allows a name of that length."""
_DEEPEST = 8
_DEEPEST_ARGUMENT = 3


class ListedEffect(Enum):
    """What a tool does, and how that is known. The tools that matter most come first."""

    CHANGES = "Changes things, says its server."
    MAY_CHANGE = "May change things."
    SEEMS_TO_READ = "Only reads, to judge by its name."
    READS = "Only reads, says its server."

    @property
    def only_reads(self) -> bool:
        return self in (ListedEffect.SEEMS_TO_READ, ListedEffect.READS)


@dataclass(frozen=True, slots=True)
class ListedTool:
    name: str
    description: str
    effect: ListedEffect
    arguments: dict[str, dict[str, Any]]
    """The schema of each argument. A dot names a nested one."""
    returns: tuple[str, ...] = ()
    """The fields of its result, if one was seen."""


@dataclass
class ToolList:
    tools: dict[str, ListedTool] = field(default_factory=dict)
    left_out: int = 0
    """How many entries have no name that a rule could use, such as a provider's own web search."""
    has_more_pages: bool = False


def read_tool_list(data: Any) -> ToolList:
    found = ToolList()
    for entry in _entries(data, found, _DEEPEST):
        name = entry.get("name")
        if isinstance(name, str) and name.strip() and _NAME.fullmatch(name):
            found.tools.setdefault(name, _tool(name, entry))
        else:
            found.left_out += 1
    return found


def _entries(value: Any, found: ToolList, depth: int) -> Iterator[dict[str, Any]]:
    if depth and isinstance(value, list):
        for item in value:
            yield from _entries(item, found, depth - 1)
    elif depth and isinstance(value, dict):
        held = [value[key] for key in _HOLDERS if isinstance(value.get(key), dict | list)]
        found.has_more_pages |= bool(value.get("nextCursor"))
        if held:
            yield from _entries(held, found, depth - 1)
        elif value.keys() & _SCHEMA_KEYS or (depth < _DEEPEST and value.keys() & {"name", "type"}):
            yield value


def _tool(name: str, entry: dict[str, Any]) -> ListedTool:
    schema = next((entry[key] for key in _SCHEMA_KEYS if entry.get(key)), None)
    schema = _object(parse_json(schema) if isinstance(schema, str) else schema)
    schema = _object(schema.get("json", schema))  # Bedrock wraps it once more.
    description = entry.get("description")
    return ListedTool(
        name,
        description if isinstance(description, str) else "",
        _effect(name, entry),
        dict(islice(_arguments(_resolved(schema, schema), schema, ()), _MOST_ARGUMENTS)),
    )


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _effect(name: str, entry: dict[str, Any]) -> ListedEffect:
    """A name in doubt is taken to change things, which only costs the user a longer draft."""
    stated = read_only_hints([entry | {"name": name}]).get(name)
    if stated is not None:
        return ListedEffect.READS if stated else ListedEffect.CHANGES
    return ListedEffect.SEEMS_TO_READ if Toolset().only_reads(ToolCall(name)) else ListedEffect.MAY_CHANGE


def _arguments(
    schema: dict[str, Any], root: dict[str, Any], place: tuple[str, ...]
) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, given in _object(schema.get("properties")).items():
        own = _resolved(given, root)
        inner = _resolved(own["items"], root) if "items" in own else own
        if _object(inner.get("properties")) and len(place) + 1 < _DEEPEST_ARGUMENT:
            yield from _arguments(inner, root, (*place, name))
        else:
            yield ".".join((*place, name)), own


def _resolved(schema: Any, root: dict[str, Any]) -> dict[str, Any]:
    """Follow references within the schema, and take the first choice of a union that is not null."""
    resolved = dict(_object(schema))
    for _ in range(_DEEPEST):
        choices = [resolved.pop(key, None) for key in ("anyOf", "oneOf", "allOf")]
        options = [_object(each) for listed in choices if isinstance(listed, list) for each in listed]
        options = [each for each in options if each.get("type") != "null"]
        reference = resolved.pop("$ref", None)
        if isinstance(reference, str):
            resolved = _referred_to(reference, root) | resolved
        elif len(options) == 1:
            resolved = options[0] | resolved
        elif options:
            # One choice's limits are not the argument's.
            resolved = {"type": options[0].get("type")} | resolved
    return resolved


def _referred_to(reference: str, root: dict[str, Any]) -> dict[str, Any]:
    """A reference to another document is never fetched."""
    document, *keys = reference.split("/")
    schema = root if document == "#" else {}
    for key in keys:
        schema = _object(schema.get(key))
    return schema
