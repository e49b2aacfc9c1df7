"""Reading a file of transcripts a row at a time. Its kind is told by its content."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from agentguard.config.files import read_chunks, read_csv, read_lines
from agentguard.config.json_stream import JsonStream, NotJsonError
from agentguard.core.errors import UsageError
from agentguard.imports.garak import GarakReport
from agentguard.imports.otlp import Spans
from agentguard.imports.promptfoo import is_a_result, row_of_result
from agentguard.imports.rows import ImportedRow, row_of
from agentguard.traces.otlp import spans_in
from agentguard.wire.events import parse_json

MAX_MB = 2_000
_LONGEST_FIRST_LINE = 1_000_000
"""A file whose first line is longer is read as one document, so that it need not fit in memory."""
_OTLP_KEYS = {"resourceSpans", "resourceLogs", "resourceMetrics"}
_LEADS_TO_ITEMS = {"resourceSpans", "scopeSpans", "spans", "results"}
_NOT_AN_OBJECT = "not a JSON object. Put each row on one line of its own."


def holds_rows(path: Path) -> bool:
    """Say whether the name is that of a file of transcripts, and not of a run or its report."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UsageError(f'{path}: save it as "CSV UTF-8", or as JSON Lines.')
    if path.suffix.lower() == ".json":
        return not _is_a_report(JsonStream(read_chunks(path, max_mb=MAX_MB)))
    return bool(path.suffix) or path.is_file()


def _is_a_report(stream: JsonStream) -> bool:
    with suppress(NotJsonError):
        for key in stream.keys():  # noqa: SIM118
            if key in ("schema_version", "evalId", *_OTLP_KEYS):
                return key == "schema_version"
            stream.value()
    return False


def read_rows(path: Path) -> Iterator[tuple[int, ImportedRow]]:
    """Yield each row with its line, or its place in a list. That is 0 for one that was put together from several."""
    is_a_table = path.suffix.lower() in (".csv", ".tsv")
    values = read_csv(path, required=("prompt or messages",), max_mb=MAX_MB) if is_a_table else _values(path)
    garak = GarakReport()
    with closing(Spans()) as spans:
        for line, value in values:
            try:
                if not isinstance(value, dict):
                    raise ValueError(_NOT_AN_OBJECT)
                if value.keys() & _OTLP_KEYS:
                    spans.add(spans_in(value))
                elif "entry_type" in value and not value.keys() & {"response", "category"}:
                    yield from ((line, row) for row in garak.rows_in(value))
                else:
                    yield line, row_of_result(value) if is_a_result(value) else row_of(value)
            except ValueError as problem:
                raise UsageError(f"{path}:{line}: {problem}") from None
        try:
            yield from ((0, row) for rows in (garak.the_unscored(), spans.rows()) for row in rows)
        except ValueError as problem:
            raise UsageError(f"{path}: {problem}") from None


def _values(path: Path) -> Iterator[tuple[int, Any]]:
    if _is_json_lines(path):
        numbered = enumerate(read_lines(path, max_mb=MAX_MB), 1)
        for number, line in numbered:
            if line.strip():
                yield from ((number, value) for value in _values_in(line))
        return
    stream, number = JsonStream(read_chunks(path, max_mb=MAX_MB)), 0
    try:
        while stream.peek():
            for value in stream.items() if stream.peek() == "[" else _taken_apart(stream):
                number += 1
                yield number, value
    except (NotJsonError, RecursionError):
        problem = f"the JSON breaks off, or is broken, after item {number:,}." if number else _NOT_AN_OBJECT
        raise UsageError(f"{path}:{number + 1}: {problem}") from None


def _values_in(line: str) -> list[Any]:
    """promptfoo's whole output may have been put on one line."""
    value = parse_json(line)
    if isinstance(value, dict) and "evalId" in value:
        return list(_taken_apart(JsonStream(iter([line]))))
    return [value]


def _is_json_lines(path: Path) -> bool:
    opening = ""
    for chunk in read_chunks(path, max_mb=MAX_MB):
        opening = (opening + chunk).lstrip()
        if "\n" in opening or "\r" in opening:
            break
        if len(opening) > _LONGEST_FIRST_LINE:
            return False
    try:
        return isinstance(json.loads(opening.replace("\r", "\n").partition("\n")[0]), dict)
    except (ValueError, RecursionError):
        return not opening.startswith(("{", "["))


def _taken_apart(stream: JsonStream) -> Iterator[Any]:
    """Yield each span or result of an object as a value of its own, or the object itself if it has none."""
    others: dict[str, Any] = {}
    has_items = False
    for key in stream.keys():  # noqa: SIM118
        if (
            key not in _LEADS_TO_ITEMS
            or stream.peek() not in "[{"
            or "response" in others
            or "messages" in others
        ):
            others[key] = stream.value()
            continue
        has_items = True
        if stream.peek() == "{":
            yield from _taken_apart(stream)
        elif key == "results":
            yield from stream.items()
        elif key == "spans":
            for span in stream.items():
                yield {"resourceSpans": [{"scopeSpans": [{"scope": others.get("scope"), "spans": [span]}]}]}
        else:
            for _ in stream.places():
                yield from (each for each in _taken_apart(stream) if "resourceSpans" in each)
    if not has_items:
        yield others
