"""Reports on disk."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

from pydantic import ValidationError

from agentguard.config.files import read_text
from agentguard.domain.errors import UsageError
from agentguard.net.events import parse_json
from agentguard.report.graphml import graphml
from agentguard.report.masking import masked
from agentguard.report.model import SCHEMA_VERSION, Report

_MAX_REPORT_MB = 2_000

FORMATS: dict[str, Callable[[Report], str]] = {
    ".json": lambda report: report.model_dump_json(indent=2) + "\n",
    ".graphml": graphml,
}


def check_destination(path: Path, formats: Collection[str] = FORMATS) -> None:
    """Refuse, before any call is paid for, a file that could not be written after."""
    if path.suffix.lower() not in formats:
        raise UsageError(f"--out {path}: the name must end in {' or '.join(formats)}.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise UsageError(f"--out {path}: a file cannot be written there. Choose another place.")


def write_file(path: Path, content: str) -> None:
    """All or nothing: a failed write leaves the earlier file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(content, encoding="utf-8", newline="")
        draft.replace(path)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}.") from None


def write_report(report: Report, path: str | os.PathLike[str], *, show_secrets: bool = False) -> None:
    """Write the report in the format that the file's extension names."""
    check_destination(path := Path(path))
    suffix = path.suffix.lower()
    write_file(path, FORMATS[suffix](report if show_secrets or suffix == ".json" else masked(report)))


def read_report(path: Path) -> Report:
    data = parse_json(read_text(path, max_mb=_MAX_REPORT_MB))
    version = data.get("schema_version") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise UsageError(
            f'{path}: not an AgentGuard report. Write one with "agentguard run --out report.json".'
        )
    if version > SCHEMA_VERSION:
        raise UsageError(f"{path}: a later AgentGuard wrote this (version {version}). Upgrade to read it.")
    try:
        return Report.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"{path}: damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
