"""Opening the files that users bring."""

from collections.abc import Iterator
from pathlib import Path

from agentguard.domain.errors import UsageError

MAX_FILE_MB = 50


def short_path(path: str) -> Path:
    """The path as the user would type it from here."""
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
    """As `read_text`, a line at a time, with their endings as they are."""
    most = max_mb * 1_000_000
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            size, read = path.stat().st_size, 0
            while line := file.readline(most + 1):
                if max(size, read := read + len(line)) > most:
                    raise _too_large(path, max_mb)
                yield line
    except (OSError, UnicodeDecodeError):
        read_text(path, max_mb=max_mb)  # Says what is wrong, and where.
        raise UsageError(f"{path}: cannot be read as UTF-8 text.") from None


def _too_large(path: Path, max_mb: int) -> UsageError:
    return UsageError(f"{path}: larger than the limit of {max_mb} MB. Split it.")
