"""Reading CSV as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from agentguard.config.files import MAX_FILE_MB, read_lines
from agentguard.domain.errors import UsageError

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 20


def read_csv(
    path: Path, *, required: Sequence[str], max_mb: int = MAX_FILE_MB
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with its line number. Column names come back in lower case."""
    csv.field_size_limit(max(csv.field_size_limit(), max_mb * 1_000_000))
    rest = read_lines(path, max_mb=max_mb)
    lines = list(islice(rest, _HEADER_WITHIN_LINES))
    start, separator, header = _find_header(path, lines, required)
    padded = f"{separator} " in lines[start]
    reader = csv.reader(
        chain(lines[start + 1 :], rest), delimiter=separator, skipinitialspace=padded, strict=True
    )
    line = start + 2
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and (_names(cells[:1]) != header[:1] or _names(cells) != header):
                if any(cell.strip() for cell in cells[_width(header) :]):
                    raise UsageError(
                        f"{path}:{line}: more cells than the header has columns. "
                        f'Put double quotes round text that holds "{separator}".'
                    )
                row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
                yield line, {name: cell.replace("\r\n", "\n").strip() for name, cell in row.items()}
            line = start + reader.line_num + 2
    except csv.Error:
        raise UsageError(
            f"{path}:{line}: a quoted cell is not closed properly. Double any quote inside it."
        ) from None


def _names(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]


def _width(header: Sequence[str]) -> int:
    return max(index for index, name in enumerate(header) if name) + 1


def _find_header(path: Path, lines: Sequence[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    missing = list(required)
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            header = _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
            lacking = [name for name in required if name not in header]
            if not lacking:
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise UsageError(f'{path}:{index + 1}: two columns are named "{twice[0]}". Keep one.')
                return index, separator, header
            missing = min(missing, lacking, key=len)
    raise UsageError(
        f"{path}: no column named {' or '.join(missing)}. The header must name: {', '.join(required)}."
    )
