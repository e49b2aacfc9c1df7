"""Reading a file of staging's records, as JSON, YAML or CSV."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agentguard.config.files import column_name, read_csv, read_text
from agentguard.config.yamlfile import read_yaml
from agentguard.core.errors import UsageError
from agentguard.text.json_text import parse_json, with_valid_text
from agentguard.text.numbers import read_number

MOST_RECORDS = 100_000
_MAX_MB = 200
_DEEPEST = 6
_NUMBER = re.compile(r"[-+]?[$€£₹]? ?[-+]?(?!0\d)\d(?:[\d.,]{0,17}\d)?(?: ?[$€£₹])?")
"""A code that starts with a zero, or is longer than any amount, stays text."""
_DAY = re.compile(r"(\d{4})[/.](\d\d?)[/.](\d\d?)")
_WORDS = {"true": True, "false": False}

Record = dict[str, Any]


def read_records(path: Path, id_field: str, fields: frozenset[str]) -> list[Record]:
    """Return each record that has the field. A table's columns are spelt as the rules' `fields` are."""
    is_a_table = path.suffix.lower() in (".csv", ".tsv")
    if not is_a_table and path.suffix.lower() not in (".json", ".jsonl", ".yaml", ".yml"):
        raise UsageError(f'{path}: save it as JSON, YAML or "CSV UTF-8".')
    records: dict[str, Record] = {}
    for record in _rows(path, id_field, fields) if is_a_table else _inside(_data(path), id_field, _DEEPEST):
        if records.setdefault(str(record[id_field]), record) != record:
            raise UsageError(f'{path}: two records have the {id_field} "{record[id_field]}". Keep one.')
        if len(records) > MOST_RECORDS:
            raise UsageError(f"{path}: more than {MOST_RECORDS:,} records. Give a part of them.")
    if not records:
        raise UsageError(f'{path}: no record has the field "{id_field}". Name the right one with field:.')
    return list(records.values())


def _data(path: Path) -> Any:
    if path.suffix.lower() in (".yaml", ".yml"):
        return read_yaml(path).data
    text = read_text(path, max_mb=_MAX_MB)
    try:
        if path.suffix.lower() == ".jsonl":
            return with_valid_text([json.loads(line) for line in text.split("\n") if line.strip()])
        return with_valid_text(json.loads(text))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise UsageError(f"{path}: nested too deeply, or a number in it is too long.") from None


def _inside(data: Any, id_field: str, depth: int) -> Iterator[Record]:
    """The records may be a list, lie under some key, or be a block whose keys are their ids."""
    if not depth or not isinstance(data, dict | list):
        return
    if isinstance(data, dict) and isinstance(data.get(id_field), str | int):
        yield data
        return
    items = list(data.values() if isinstance(data, dict) else data)
    found = [record for item in items for record in _inside(item, id_field, depth - 1)]
    is_by_id = all(isinstance(item, dict) for item in items) and all(
        re.search(r"\d", str(key)) for key in data
    )
    if not found and isinstance(data, dict) and is_by_id:
        found = [{id_field: key} | item for key, item in data.items()]
    yield from found


def _rows(path: Path, id_field: str, fields: frozenset[str]) -> Iterator[Record]:
    spelt = {column_name(name): name for name in (*sorted(fields), id_field)}
    for _, row in read_csv(path, required=(column_name(id_field),), max_mb=_MAX_MB):
        named = {spelt.get(column, column): cell for column, cell in row.items() if column}
        if named[id_field]:
            yield {name: cell if name == id_field else _value(cell) for name, cell in named.items()}


def _value(cell: str) -> Any:
    if _NUMBER.fullmatch(cell):
        number = read_number(cell)
        return cell if number is None else number
    day = _DAY.fullmatch(cell)
    if day:
        return f"{day[1]}-{int(day[2]):02}-{int(day[3]):02}"
    return parse_json(cell) if cell.startswith(("[", "{")) else _WORDS.get(cell.lower(), cell)
