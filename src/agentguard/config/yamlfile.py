"""Reading YAML that people wrote, keeping the line of every value for error messages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from agentguard.config.files import read_bytes
from agentguard.core.errors import UsageError

MAX_DEPTH = 40
MAX_VALUES = 5_000_000

Place = tuple[str | int, ...]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,30})")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)?\.[0-9]+")
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}

_SLIPS = {
    b"```": "Remove the ``` lines.",
    b"\t": "Indent with spaces, not tabs.",
    "\u00a0".encode(): "There is a no-break space here or on the line above: retype it as a plain one.",
}
_USUAL_REMEDY = 'Check the indentation, and put quotes round text that holds ": " or "{{".'


@dataclass
class Document:
    name: str
    data: Any
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, problem: str) -> UsageError:
        """Return an error that names the file, the nearest known line, and the setting."""
        known = (place[:length] for length in range(len(place), 0, -1))
        line = next((self.lines[prefix] for prefix in known if prefix in self.lines), None)
        where = f"{self.name}:{line}" if line else self.name
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
        return UsageError(f"{where}: {path}: {problem}" if path else f"{where}: {problem}")


def read_yaml(path: Path) -> Document:
    return parse_yaml(read_bytes(path), str(path))


def parse_yaml(content: bytes, name: str) -> Document:
    try:
        return _Builder(name, yaml.parse(content, _LOADER)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        near = b"\n".join(content.splitlines()[max(0, line - 1) : line + 1])
        remedy = next((remedy for sign, remedy in _SLIPS.items() if sign in near), _USUAL_REMEDY)
        raise UsageError(f"{name}:{line + 1}: not valid YAML: {error.problem}. {remedy}") from None
    except yaml.YAMLError:
        raise UsageError(f"{name}: not UTF-8 text, or it holds control codes. Save it as UTF-8.") from None


class _Builder:
    """Builds plain values from parser events.

    The stock loader keeps the last of two equal keys in silence, has no limit on depth or aliases,
    and turns a secret such as 0123 or 12:30 into another number.
    """

    def __init__(self, name: str, events: Iterator[yaml.Event]) -> None:
        self._document = Document(name, None)
        self._events = events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0

    def document(self) -> Document:
        for event in self._events:
            value = self._value(event, ()) if isinstance(event, yaml.NodeEvent) else None
            if value is not None:
                if self._document.data is not None:
                    raise self._error(event, 'a second YAML document starts here. Remove the "---".')
                self._document.data = value
        return self._document

    def _error(self, event: Any, problem: str) -> UsageError:
        return UsageError(f"{self._document.name}:{event.start_mark.line + 1}: {problem}")

    def _value(self, event: Any, place: Place) -> Any:
        if len(place) > MAX_DEPTH:
            raise self._error(event, f"nested more than {MAX_DEPTH} levels deep.")
        self._document.lines.setdefault(place, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        before = self._values
        self._values += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = _plain(event.value) if event.implicit[0] else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*place, index)) for index, item in enumerate(self._children())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f'no anchor is named "{event.anchor}". Quote text that starts with *.')
        value, size = self._anchors[event.anchor]
        self._values += size
        if self._values > MAX_VALUES:
            raise self._error(event, f"aliases expand this file to more than {MAX_VALUES:,} values.")
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merges = False
        for key in self._children():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error(key, 'text that starts with a placeholder needs quotes: "{{prompt}}".')
            if key.value in mapping:
                raise self._error(key, f'"{key.value}" is given twice. Keep one.')
            self._document.lines[(*place, key.value)] = (key.start_mark.line if key.start_mark else 0) + 1
            mapping[key.value] = self._value(next(self._events), (*place, key.value))
            merges = merges or (key.value == "<<" and not key.style)
        merged = mapping.pop("<<") if merges else []
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self._document.error((*place, "<<"), "only a mapping can be merged.")
            mapping = other | mapping
        return mapping


def _plain(text: str) -> Any:
    if _INTEGER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text):
        return float(text)
    return _WORDS.get(text.lower(), text)


class _Writer(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)


_Writer.add_representer(str, _Writer.represent_str)


def yaml_text(data: Any) -> str:
    """YAML for people to read and edit."""
    return yaml.dump(data, Dumper=_Writer, sort_keys=False, allow_unicode=True, width=1_000)
