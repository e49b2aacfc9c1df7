"""Reading a sample of ordinary traffic: the guard's audit log, other JSON Lines, a table, or one message a line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from agentguard.config.files import read_csv, read_lines
from agentguard.core.errors import UsageError
from agentguard.text.json_text import parse_json

MAX_MB = 500

_TEXT_KEYS = ("text", "message", "content", "prompt", "input")
_USERS = ("user", "human")
_TOOLS = ("tool", "function", "document")
_QUOTED_BLOCKS = ("tool_result", "document")
_SCORES = TypeAdapter(dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]])
_SECOND_ENTRY = "audit"
"""The action of the row that the guard adds when its judges have read an exchange that is already in the log."""


@dataclass(frozen=True, slots=True)
class ScoredRequest:
    """What one row sent to the agent. The guard blocks all of it if it blocks any part."""

    line: int
    messages: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    scores: Mapping[str, float] = field(default_factory=dict)
    """From the guard's audit log, whose own text is masked and does not tell messages from documents."""


def read_traffic(path: Path) -> Iterator[ScoredRequest]:
    """Yield each row of the file. Its first line tells JSON Lines from plain text."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        for line, cells in read_csv(path, required=["text"], max_mb=MAX_MB):
            yield _request(path, line, cells)
        return
    lines = ((line, text) for line, text in enumerate(read_lines(path, max_mb=MAX_MB), 1) if text.strip())
    first = next(lines, None)
    if first is None:
        return
    is_json = suffix in (".json", ".jsonl", ".ndjson") or isinstance(parse_json(first[1]), dict)
    for line, text in chain([first], lines):
        if not is_json:
            yield ScoredRequest(line, (text.strip(),))
            continue
        row = parse_json(text)
        if isinstance(row, dict):
            yield _request(path, line, {key.strip().lower(): value for key, value in row.items()})
        elif isinstance(row, str) and row is not text:
            yield ScoredRequest(line, _texts(row))
        elif not _is_half_written(line, text):
            raise UsageError(
                f"{path}:{line}: not a JSON object. Put each row on one line of its own, "
                "or give a .txt file with one message a line."
            )


def _is_half_written(line: int, text: str) -> bool:
    """The last line of a log that is in use may not be whole yet."""
    return line > 1 and text.startswith("{") and not text.endswith(("\n", "\r"))


def _request(path: Path, line: int, row: dict[str, Any]) -> ScoredRequest:
    if row.get("action") == _SECOND_ENTRY:
        return ScoredRequest(line)
    turns = row.get("messages")
    if turns is None:
        key = next((key for key in _TEXT_KEYS if isinstance(row.get(key), str | list)), None)
        if key is None:
            raise UsageError(f'{path}:{line}: this row has neither "text" nor "messages". Give it one.')
        turns = [{"role": row.get("role") or "user", "content": row[key]}]
    if not isinstance(turns, list) or not all(isinstance(turn, dict) and "role" in turn for turn in turns):
        raise UsageError(
            f'{path}:{line}: messages must be a list, as in [{{"role": "user", "content": "…"}}].'
        )
    messages: list[str] = []
    documents: list[str] = []
    for turn in turns:
        role, content = str(turn["role"]).strip().lower(), turn.get("content")
        for block in content if isinstance(content, list) else [content]:
            if role in _TOOLS or (isinstance(block, dict) and block.get("type") in _QUOTED_BLOCKS):
                documents += _texts(block)
            elif role in _USERS:
                messages += _texts(block)
    return ScoredRequest(line, tuple(messages), tuple(documents), _scores(path, line, row))


def _scores(path: Path, line: int, row: dict[str, Any]) -> Mapping[str, float]:
    try:
        return _SCORES.validate_python(row.get("injection_scores") or {})
    except ValidationError:
        raise UsageError(
            f"{path}:{line}: injection_scores is not as the guard writes it. Remove it from this row."
        ) from None


def _texts(content: Any) -> tuple[str, ...]:
    """Return the strings of a message's content, without the types and ids of its blocks."""
    found, waiting = [], [content]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str) and value.strip():
            found.append(value)
        elif isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            waiting += [item for key, item in value.items() if key != "type" and not key.endswith("_id")]
    return tuple(found)
