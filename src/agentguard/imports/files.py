"""Reading a file of transcripts a row at a time. Its kind is told by its content."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from agentguard.config.files import read_chunks, read_csv, read_lines
from agentguard.config.json_stream import WHOLE, NotJsonError, json_events, json_parts
from agentguard.core.errors import UsageError
from agentguard.imports import jaeger, langfuse
from agentguard.imports.garak import GarakReport
from agentguard.imports.otlp import Spans
from agentguard.imports.promptfoo import is_a_result, rows_of_result
from agentguard.imports.rows import ImportedRow, row_of
from agentguard.text.json_text import first_at, object_at, objects_in, parse_json
from agentguard.traces.otlp import Span, spans_in

MAX_MB = 2_000
_LONGEST_FIRST_LINE = 1_000_000
"""A file whose first line is longer is read as one document, so that it need not fit in memory."""
_OTLP_KEYS = {"resourceSpans", "resourceLogs", "resourceMetrics"}
_SOURCES = ("resourceSpans", "batches", "trace.resourceSpans", "result.resourceSpans")
"""Where OTLP, Tempo's two APIs and Jaeger's newer one list their spans."""
_GROUPS = [
    f"{source}.item.{key}.item"
    for source in _SOURCES
    for key in ("scopeSpans", "instrumentationLibrarySpans")
]
_SPAN_PLACES = {f"{group}.spans.item" for group in _GROUPS}
_SCOPE_PLACES = {f"{group}.{key}.name" for group in _GROUPS for key in ("scope", "instrumentationLibrary")}
_ITEM_PLACES = {"item", "data.item", "results.item", "results.results.item", *_SPAN_PLACES}
_ROW_KEYS = {"prompt", "response", "messages"}
_UNKNOWN_KIND = (
    "the kind of this file is unknown. It has the keys {keys}. AgentGuard reads rows with prompt and response or "
    "messages, traces from OTLP, Langfuse, Jaeger or Tempo, and promptfoo's and garak's results."
)
_NOT_AN_OBJECT = "not a JSON object. Put each row on one line of its own."


def holds_rows(path: Path) -> bool:
    """Say whether the name is that of a file of transcripts, and not of a run or its report."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UsageError(f'{path}: save it as "CSV UTF-8", or as JSON Lines.')
    if path.suffix.lower() == ".json":
        return not _is_a_report(path)
    return bool(path.suffix) or path.is_file()


def _is_a_report(path: Path) -> bool:
    with suppress(NotJsonError):
        for place, event, key in json_events(path, max_mb=MAX_MB):
            if place == WHOLE and event == "start_array":
                break
            if place == WHOLE and key in (
                "schema_version",
                "evalId",
                "batches",
                "data",
                *_OTLP_KEYS,
                *_ROW_KEYS,
            ):
                return bool(key == "schema_version")
    return False


def read_rows(path: Path) -> Iterator[tuple[int, ImportedRow]]:
    """Yield each row with its line, or its place in a list. That is 0 for one that was put together from several."""
    is_a_table = path.suffix.lower() in (".csv", ".tsv")
    values = read_csv(path, required=("prompt or messages",), max_mb=MAX_MB) if is_a_table else _values(path)
    garak, has_rows = GarakReport(), False
    with closing(Spans()) as spans:
        for line, value in values:
            try:
                if not isinstance(value, dict):
                    raise ValueError(_NOT_AN_OBJECT)
                traced = _spans_in(value)
                if traced is not None:
                    spans.add(traced)
                elif "entry_type" in value and not value.keys() & {"response", "category"}:
                    yield from ((line, row) for row in garak.rows_in(value))
                elif is_a_result(value):
                    yield from ((line, row) for row in rows_of_result(value))
                elif _ROW_KEYS.isdisjoint(key.strip().lower() for key in value) and not has_rows:
                    raise ValueError(
                        _UNKNOWN_KIND.format(keys=", ".join(list(value)[:8])[:200] or "of no kind")
                    )
                else:
                    has_rows = True
                    yield line, row_of(value)
            except ValueError as problem:
                raise UsageError(f"{path}:{line}: {problem}") from None
        try:
            yield from ((0, row) for rows in (garak.the_unscored(), spans.rows()) for row in rows)
        except ValueError as problem:
            raise UsageError(f"{path}: {problem}") from None


def _spans_in(value: dict[str, Any]) -> list[Span] | None:
    """Return None if it is no part of a trace."""
    if not _ROW_KEYS.isdisjoint(value):
        return None
    export = object_at(value, "trace", "result") or value
    try:
        if export.keys() & _OTLP_KEYS or isinstance(value.get("batches"), list):
            return spans_in({"resourceSpans": first_at(export, "resourceSpans", "batches")})
        if jaeger.is_a_trace(value):
            return list(jaeger.spans_of(value))
        if langfuse.is_an_observation(value):
            return [langfuse.span_of(value)]
        return list(langfuse.spans_of(value)) if langfuse.is_a_trace(value) else None
    except TypeError:
        raise ValueError("a span has a field of the wrong type.") from None


def _values(path: Path) -> Iterator[tuple[int, Any]]:
    if _is_json_lines(path):
        for number, line in enumerate(read_lines(path, max_mb=MAX_MB), 1):
            if line.strip():
                yield from ((number, value) for value in _listed_in(parse_json(line)))
        return
    number = 0
    try:
        for number, value in enumerate(_taken_apart(path), 1):
            yield number, value
    except (NotJsonError, RecursionError):
        problem = f"the JSON breaks off, or is broken, after item {number:,}." if number else _NOT_AN_OBJECT
        raise UsageError(f"{path}:{number + 1}: {problem}") from None


def _listed_in(value: Any) -> list[Any]:
    """A whole export may have been put on one line."""
    if not isinstance(value, dict) or not _ROW_KEYS.isdisjoint(value):
        return [value]
    holder = object_at(value, "results") or value
    return objects_in(first_at(holder, "results", "data")) or [value]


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


def _taken_apart(path: Path) -> Iterator[Any]:
    """Yield each span, result or row of a document as a value of its own, or the document itself if it has none."""
    scope: dict[str, str] = {}
    top_keys: set[str] = set()

    def events() -> Iterator[tuple[str, str, Any]]:
        for place, event, value in json_events(path, max_mb=MAX_MB):
            if place in _SCOPE_PLACES:
                scope["name"] = value
            elif place == WHOLE and event == "map_key":
                top_keys.add(value)
            yield place, event, value

    has_items = False
    for place, value in json_parts(events(), _ITEM_PLACES):
        is_a_row = not _ROW_KEYS.isdisjoint(top_keys)
        if place in _SPAN_PLACES:
            yield {"resourceSpans": [{"scopeSpans": [{"scope": dict(scope), "spans": [value]}]}]}
        elif place != WHOLE and not is_a_row:
            yield value
        elif isinstance(value, list):
            yield from value  # Whatever in the list was no object.
        elif place == WHOLE and (is_a_row or not has_items):
            yield value
        has_items = place != WHOLE
        if place == WHOLE:
            top_keys.clear()
