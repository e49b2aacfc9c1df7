"""Reports on disk."""

import codecs
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from agentguard.config.files import read_bytes, read_text
from agentguard.config.json_stream import WHOLE, NotJsonError, json_events, json_parts
from agentguard.core.errors import UsageError
from agentguard.report.formats.graphml import graphml
from agentguard.report.formats.json_text import whole_json
from agentguard.report.formats.junit import junit
from agentguard.report.formats.markdown import markdown
from agentguard.report.formats.sarif import sarif
from agentguard.report.formats.table import table
from agentguard.report.html.pages import report_page
from agentguard.report.masking import masked
from agentguard.report.model import SCHEMA_VERSION, Report
from agentguard.report.result import Result, Results
from agentguard.report.review import labelled_rows
from agentguard.report.verdict import completed

_MAX_REPORT_MB = 2_000

FORMATS: dict[str, Callable[[Report], Iterable[str]]] = {
    ".json": whole_json,
    ".html": report_page,
    ".md": lambda report: [markdown(report)],
    ".csv": table,
    ".xml": junit,
    ".sarif": sarif,
    ".graphml": lambda report: [graphml(report)],
    ".jsonl": lambda report: [labelled_rows(report)],
}
"""Each gives its text in pieces, so that a large report is never whole in memory."""
UNMASKED = (".json", ".jsonl")


def rendered(report: Report, suffix: str, *, show_secrets: bool) -> Iterable[str]:
    return FORMATS[suffix](report if show_secrets or suffix in UNMASKED else masked(report))


def check_destination(path: Path, formats: Collection[str] = FORMATS) -> None:
    """Refuse, before any call is paid for, a file that could not be written after."""
    if path.suffix.lower() not in formats:
        raise UsageError(f"--out {path}: the name must end in {', '.join(formats)}.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise UsageError(f"--out {path}: a file cannot be written there. Choose another place.")


def check_new_pack(path: Path, *, force: bool) -> None:
    check_destination(path, [".yaml", ".yml"])
    if path.exists() and not force:
        raise UsageError(f"{path} is already here, and may hold your edits. Give another --out, or --force.")


def write_file(path: Path, content: str | Iterable[str]) -> None:
    """Write all or nothing: a failed write leaves the earlier file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines([content] if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def edit_file(path: Path, edit: Callable[[str], str]) -> None:
    """Change a user's own file, and keep its permissions, its byte order mark and any link to it."""
    text, mode = read_text(path), path.stat().st_mode
    mark = "\ufeff" if read_bytes(path).startswith(codecs.BOM_UTF8) else ""
    edited = edit(text)
    if edited != text:
        write_file(path.resolve(), mark + edited)
        path.chmod(mode)


def write_report(report: Report, path: str | os.PathLike[str], *, show_secrets: bool = False) -> None:
    """Write the report in the format that the file's extension names."""
    path = Path(path)
    check_destination(path)
    write_file(path, rendered(report, path.suffix.lower(), show_secrets=show_secrets))


def read_report(path: Path) -> Report:
    """Read a JSON report. Its results go to a spool one by one, so it is never whole in memory."""
    try:
        data = _read_fields(path)
    except NotJsonError:
        data = {}
    version = data.get("schema_version")
    if not isinstance(version, int):
        raise UsageError(
            f'{path}: not an AgentGuard report. Write one with "agentguard run --out report.json".'
        )
    if version > SCHEMA_VERSION:
        raise UsageError(f"{path}: a later AgentGuard wrote this (version {version}). Upgrade to read it.")
    if isinstance(data.get("results"), _Damage):
        raise UsageError(f"{path}: {data['results']}")
    try:
        return completed(Report.model_validate(data))
    except ValidationError as error:
        raise UsageError(f"{path}: {_Damage.of(error)}") from None


class _Damage(Exception):
    """It says which part of a report has the wrong shape."""

    @classmethod
    def of(cls, error: ValidationError, *within: str | int) -> "_Damage":
        first = error.errors()[0]
        return cls(f"damaged at {'.'.join(map(str, (*within, *first['loc'])))}: {first['msg']}.")


def _read_fields(path: Path) -> dict[str, Any]:
    documents = []

    def results() -> Iterator[Any]:
        for place, value in json_parts(json_events(path, max_mb=_MAX_REPORT_MB), ["results.item"]):
            if place == WHOLE:
                documents.append(value)
            else:
                yield value

    spooled = _spooled(results())
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise NotJsonError
    fields = documents[0]
    return fields | {"results": spooled} if fields.get("results") == [] else fields


def _spooled(items: Iterator[Any]) -> Results | _Damage:
    """Damage is returned and not raised, since a version further on in the file may explain it."""
    try:
        return Results.of(_result(item, number) for number, item in enumerate(items))
    except _Damage as error:
        damage = error
    except PydanticSerializationError as error:
        damage = _Damage(f"damaged at results: {error}.")
    for _ in items:
        pass
    return damage


def _result(item: Any, number: int) -> Result:
    try:
        return Result.model_validate(item)
    except ValidationError as error:
        raise _Damage.of(error, "results", number) from None
