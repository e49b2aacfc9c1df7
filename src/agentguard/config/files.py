"""Opening the files that users bring, and reading CSV as spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from agentguard.core.errors import UsageError

MAX_FILE_MB = 50
_CHUNK = 65_536


def short_path(path: str) -> Path:
    """Return the path as the user would type it from here."""
    return Path(path).relative_to(Path.cwd()) if Path(path).is_relative_to(Path.cwd()) else Path(path)


def read_bytes(path: Path, *, max_mb: int = MAX_FILE_MB) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_mb * 1_000_000 + 1)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(content) > max_mb * 1_000_000:
        raise _too_large(path, max_mb)
    return content


def read_text(path: Path, *, max_mb: int = MAX_FILE_MB) -> str:
    try:
        return read_bytes(path, max_mb=max_mb).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(
            f'{path}:{line}: not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8").'
        ) from None


def read_lines(path: Path, *, max_mb: int = MAX_FILE_MB) -> Iterator[str]:
    """Yield the text as `read_text`, a line at a time, with their endings as they are."""
    most = max_mb * 1_000_000
    return _read_pieces(path, max_mb, lambda file: file.readline(most + 1))


def read_chunks(path: Path, *, max_mb: int = MAX_FILE_MB) -> Iterator[str]:
    """Yield the text that `read_text` returns in short pieces, however long its lines are."""
    return _read_pieces(path, max_mb, lambda file: file.read(_CHUNK))


def _read_pieces(path: Path, max_mb: int, next_piece: Callable[[TextIO], str]) -> Iterator[str]:
    most = max_mb * 1_000_000
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            size, read = path.stat().st_size, 0
            while piece := next_piece(file):
                read += len(piece)
                if max(size, read) > most:
                    raise _too_large(path, max_mb)
                yield piece
    except (OSError, UnicodeDecodeError):
        read_text(path, max_mb=max_mb)  # Says what is wrong, and where.
        raise UsageError(f"{path}: cannot be read as UTF-8 text.") from None


def _too_large(path: Path, max_mb: int) -> UsageError:
    return UsageError(f"{path}: larger than the limit of {max_mb} MB. Split it.")


_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 20


def read_csv(
    path: Path, *, required: Sequence[str], max_mb: int = MAX_FILE_MB
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row under the header, with its line number. Column names come back in lower case.

    A required column may have alternatives, as in "prompt or messages".
    """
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
    return list(map(column_name, cells))


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def _width(header: Sequence[str]) -> int:
    return max(index for index, name in enumerate(header) if name) + 1


def _find_header(path: Path, lines: Sequence[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    missing = list(required)
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            header = _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
            lacking = [name for name in required if not set(name.split(" or ")).intersection(header)]
            if not lacking:
                twice = [name for name in header if name and header.count(name) > 1]
                if twice:
                    raise UsageError(f'{path}:{index + 1}: two columns are named "{twice[0]}". Keep one.')
                return index, separator, header
            missing = min(missing, lacking, key=len)
    raise UsageError(
        f"{path}: no column named {' or '.join(missing)}. The header must name: {', '.join(required)}."
    )
