"""A call's arguments by name, out of whatever a framework wrapped them in."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.text.english import name_words
from agentguard.text.folding import squeeze
from agentguard.text.json_text import REPEATED, parse_json

_LONGEST_LITERAL = 100_000
_NO_LITERAL = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
_CALLBACK_KEYS = {"inputs", "input_str", "tags", "metadata", "kwargs"}
"""OpenLLMetry records LangChain's callback round the arguments."""
_SOLE_KEYS = ("__arg1", "input", "tool_input")
"""What LangChain calls the one argument of a tool that does not name it."""


@dataclass(frozen=True, slots=True)
class Lookup:
    """With neither values nor doubt, the argument is absent."""

    values: tuple[Any, ...] = ()
    doubt: str | None = None


@dataclass(frozen=True, slots=True)
class Arguments:
    named: dict[str, Any] = field(default_factory=dict)
    positional: tuple[Any, ...] = ()
    """The values that came without a name."""
    unseen: bool = False
    """They were not recorded, or are cut off or garbled."""

    def find(self, name: str, *, is_the_only_one: bool = False) -> Lookup:
        """Return each value given for an argument. A dot goes into an object, or into each object of a list.

        A lone value with no name is the argument, if that `is_the_only_one` that the tool is known to have.
        """
        if self.unseen:
            return Lookup(doubt="its arguments were not recorded, or cannot be read")
        keys = name.split(".")
        found = _under(self.named, [name]) or _under(self.named, keys)
        if not found and len(self.named) == 1:
            found = _under(next(iter(self.named.values())), keys)
        if found:
            repeated = {f"{key}{REPEATED}" for key in keys}
            is_repeated = any(key in repeated for key, _ in _everything(self.named))
            return Lookup(tuple(found), f"its arguments give {name} twice" if is_repeated else None)
        lone = self._lone_value
        if lone and is_the_only_one and not _is_named_in(keys[-1], lone):
            return Lookup(lone)
        if self.positional or lone:
            return Lookup(doubt=f"its arguments have no names, so which is {name} is not known")
        if _is_named_in(keys[-1], self.named):
            return Lookup(doubt=f"its arguments mention {name}, but not where the rule looks for it")
        return Lookup()

    def fields(self, expected: Collection[str]) -> dict[str, Any] | None:
        """Return them by name, with the `expected` ones as `find` reads them. None if one of those is in doubt."""
        if self.unseen or any(key.endswith(REPEATED) for key, _ in _everything(self.named)):
            return None
        fields = dict(self.named)
        for name in expected:
            found = self.find(name, is_the_only_one=len(expected) == 1)
            if found.values[1:] and name in fields:
                return None
            if len(found.values) == 1:
                fields[name] = found.values[0]
        if self.positional and not fields:
            return None
        return {
            name: parse_json(value) if isinstance(value, str) and value.startswith(("{", "[")) else value
            for name, value in fields.items()
        }

    @property
    def _lone_value(self) -> tuple[Any, ...]:
        if len(self.named) + len(self.positional) != 1:
            return ()
        unnamed = (self.named[key] for key in _SOLE_KEYS if key in self.named)
        return self.positional or tuple(value for value in unnamed if not isinstance(value, dict))


def arguments_of(call: ToolCall) -> Arguments:
    """Read them from JSON, or from how Python prints them."""
    text = call.arguments.strip()
    if call.arguments_unseen:
        return Arguments(unseen=True)
    if not text:
        return Arguments()
    value = as_data(text)
    if isinstance(value, str) and value is not text:
        value = as_data(value)  # JSON inside a JSON string.
    if value is None or (isinstance(value, str) and value.lstrip().startswith(("{", "[", '"'))):
        return Arguments(unseen=True)
    return (_as_python_calls(value) if isinstance(value, str) else None) or _unwrapped(value)


def as_data(text: str) -> Any:
    """Return the value that a text holds as JSON or as a Python dictionary, or else the very same text."""
    value = parse_json(text)
    if value is not text or not text.lstrip().startswith(("{", "[{")) or len(text) > _LONGEST_LITERAL:
        return value
    try:
        return _literal(ast.parse(text.strip(), mode="eval").body)
    except _NO_LITERAL:
        return text


def _literal(node: ast.expr) -> Any:
    """Raise ValueError for what JSON could not hold, and for a repeated key."""
    if isinstance(node, ast.List | ast.Tuple):
        return list(map(_literal, node.elts))
    if isinstance(node, ast.Dict):
        keys = [str(ast.literal_eval(key or node)) for key in node.keys]
        if len(set(keys)) < len(keys):
            raise ValueError
        return dict(zip(keys, map(_literal, node.values), strict=True))
    value = ast.literal_eval(node)
    if not isinstance(value, str | int | float | None):
        raise ValueError
    return value


def _as_python_calls(text: str) -> Arguments | None:
    """Read `"A-1", amount=250`."""
    try:
        call = ast.parse(f"tool({text[:_LONGEST_LITERAL]})", mode="eval").body
        if not (isinstance(call, ast.Call) and call.keywords):
            return None
        named = {str(keyword.arg): _literal(keyword.value) for keyword in call.keywords}
        return Arguments(named, tuple(map(_literal, call.args)), unseen=len(named) < len(call.keywords))
    except _NO_LITERAL:
        return None


def _unwrapped(value: Any) -> Arguments:
    match value:
        case {"args": list(positional), "kwargs": dict(named)}:
            if len(positional) == 1 and isinstance(positional[0], dict):
                return Arguments(positional[0] | named)
            return Arguments(named, tuple(positional))
        case {"inputs": dict(named)} if value.keys() <= _CALLBACK_KEYS:
            return Arguments(named)
        case {"input_str": str(text)} if value.keys() <= _CALLBACK_KEYS:
            return arguments_of(ToolCall("", text))
        case {"type": "tool_call", "args": dict(named)}:
            return Arguments(named)
        case dict():
            return Arguments(value)
        case [dict(named)]:
            return Arguments(named)
        case list():
            return Arguments(positional=tuple(value))
    return Arguments(positional=(value,))


def _under(value: Any, keys: list[str]) -> list[Any]:
    if not keys:
        return [] if value is None else [value]
    if isinstance(value, str):
        value = parse_json(value)
    if isinstance(value, list):
        return [each for item in value if isinstance(item, dict) for each in _under(item, keys)]
    if not isinstance(value, dict):
        return []
    wanted = squeeze(keys[0])
    named = (item for key, item in value.items() if squeeze(key) == wanted)
    return [each for item in named for each in _under(item, keys[1:])]


def _everything(value: Any) -> Iterator[tuple[str, Any]]:
    """Yield each value inside, at any depth, with its key if it has one."""
    pending = [("", value)]
    while pending:
        key, value = pending.pop()
        yield key, value
        if isinstance(value, str) and value.startswith(("{", "[")):
            value = parse_json(value)
        if isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, list | tuple):
            pending += (("", item) for item in value)


def _is_named_in(name: str, value: Any) -> bool:
    """Say whether a key holds the name, as `amount_cents` does, or a text gives it a value, as "amount=900" does."""
    words = f" {' '.join(name_words(name))} "
    assigned = re.compile(rf"\b{re.escape(name)}\b(?:[\\\"']*\s*[:=>]|\W{{1,3}}\d)", re.IGNORECASE)
    for key, item in _everything(value):
        if item is not None and (squeeze(key) == squeeze(name) or words in f" {' '.join(name_words(key))} "):
            return True
        if isinstance(item, str) and (item == name or assigned.search(item)):
            return True
    return False
