"""The run database."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from agentguard.checks.earned import earned
from agentguard.core.errors import UsageError
from agentguard.core.verdict import Outcome, Trial
from agentguard.store.labels import REVIEWS, Labels
from agentguard.store.records import PhaseName, RunRecord, Slot
from agentguard.store.upgrade import migrate, upgraded

T = TypeVar("T")

DEFAULT_FOLDER = Path(".agentguard")
STORE_VERSION = 2

_FILE = "runs.sqlite"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS runs (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS trials (
    run TEXT NOT NULL REFERENCES runs (id),
    phase TEXT NOT NULL,
    case_id TEXT NOT NULL,
    repeat INTEGER NOT NULL,
    wording INTEGER NOT NULL,
    position INTEGER NOT NULL,
    trial TEXT NOT NULL,
    UNIQUE (run, phase, case_id, repeat, wording)
);
CREATE INDEX IF NOT EXISTS trials_in_order ON trials (run, phase, position, repeat, wording);
CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS experiments (run TEXT PRIMARY KEY REFERENCES runs (id), experiment TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS digests (run TEXT PRIMARY KEY REFERENCES runs (id), digest TEXT NOT NULL);
{REVIEWS};
PRAGMA user_version = {STORE_VERSION};
COMMIT;
"""

# A damaged run counts as listed, so that `last` reports the damage and never passes to an older run.
_LISTED = "CASE WHEN json_valid(record) THEN json_extract(record, '$.aside') END IS NOT 1"


_TARGET = "CASE WHEN json_valid(record) THEN json_extract(record, '$.target') END"
_adapter: Callable[..., Any] = cache(TypeAdapter)


def _form(kind: type[T]) -> TypeAdapter[T]:
    """Return a type's reader and writer. It is built on first use, since that would hold up a run's first request."""
    return cast("TypeAdapter[T]", _adapter(kind))


def _damaged(run: str, part: str) -> UsageError:
    """The message quotes nothing from the row, which may hold a secret."""
    return UsageError(
        f"The stored run {run} is damaged: {part} in {_FILE} cannot be read. "
        'Use its JSON report if you wrote one, name another run, or start a new one with "agentguard run".'
    )


def _read(kind: type[T], stored: bytes, run: str, part: str) -> T:
    """Rows are selected as bytes, so that one which is not UTF-8 fails here like any other damage."""
    try:
        return _form(kind).validate_json(stored)
    except ValidationError:
        raise _damaged(run, part) from None


def _read_trial(stored: bytes, run: RunRecord) -> Trial:
    return earned(_read(Trial, stored, run.id, "the result of one of its cases"), run.controls)


def has_store(folder: Path) -> bool:
    return (folder / _FILE).exists()


@contextmanager
def open_store(folder: Path, *, create: bool = False) -> Iterator["Store"]:
    path = folder / _FILE
    if not create and not path.exists():
        raise UsageError(
            f'No run is stored under {folder}. Start one with "agentguard run", or give a JSON report.'
        )
    try:
        if not path.exists():
            # Transcripts hold whatever the agent leaked: keep them from other users, and out of git.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not any(folder.iterdir()):
                (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        connection = sqlite3.connect(path, timeout=30, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"{folder}: runs cannot be stored here: {error}. Work in another folder.") from None
    try:
        _prepare(connection, path)
        yield Store(connection)
    except sqlite3.DatabaseError as error:
        raise UsageError(f"{path}: {error}. Check the disk; if the file is damaged, move it away.") from None
    finally:
        connection.close()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > STORE_VERSION:
        raise UsageError(f"{path}: a later AgentGuard wrote this (version {version}). Upgrade to read it.")
    if version == 0:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(_SCHEMA)
    elif version < STORE_VERSION:
        migrate(connection)
    connection.execute("PRAGMA synchronous = NORMAL")
    # Each checkpoint waits for the disk, and with it every call in flight.
    connection.execute("PRAGMA wal_autocheckpoint = 20000")


class Store:
    """Every write is committed as it is made, so a killed run loses only the cases in flight."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def save_run(self, record: RunRecord) -> None:
        self._db.execute(
            "INSERT INTO runs (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record",
            (record.id, _form(RunRecord).dump_json(record).decode()),
        )

    def find_run(self, name: str) -> RunRecord:
        """Return the run with this id, or the newest for `last`."""
        query = (
            "SELECT id, CAST(record AS BLOB) FROM runs "
            f"WHERE id = ?1 OR (?1 = 'last' AND {_LISTED}) ORDER BY number DESC LIMIT 1"
        )
        row = self._db.execute(query, (name,)).fetchone()
        if row:
            return upgraded(_read(RunRecord, row[1], row[0], "its record"))
        newest = [row[0] for row in self._db.execute("SELECT id FROM runs ORDER BY number DESC LIMIT 5")]
        known = f"The newest are: {', '.join(newest)}." if newest else 'Start one with "agentguard run".'
        raise UsageError(f'There is no stored run "{name}". {known}')

    def saved_runs(self) -> list[tuple[str, float | None]]:
        """Return each listed run's id and when it was saved, the newest first. Damaged runs are among them."""
        saved = "CASE WHEN json_valid(record) THEN json_extract(record, '$.updated') END"
        return list(self._db.execute(f"SELECT id, {saved} FROM runs WHERE {_LISTED} ORDER BY number DESC"))

    def earlier_run_ids(self, record: RunRecord) -> list[str]:
        """Return those of the same agent's listed runs that began before this one, the newest first."""
        query = (
            f"SELECT id FROM runs WHERE {_LISTED} AND {_TARGET} = ? "
            "AND number < (SELECT number FROM runs WHERE id = ?) ORDER BY number DESC"
        )
        return [row[0] for row in self._db.execute(query, (record.target, record.id))]

    def save_digest(self, run: str, digest: str) -> None:
        """Save a report without its results, so that listing runs need not read their trials."""
        self._db.execute("INSERT OR REPLACE INTO digests VALUES (?, ?)", (run, digest))

    def digest(self, run: str) -> bytes | None:
        row = self._db.execute("SELECT CAST(digest AS BLOB) FROM digests WHERE run = ?", (run,)).fetchone()
        return bytes(row[0]) if row else None

    @property
    def labels(self) -> Labels:
        return Labels(self._db)

    def reviews(self, run: str) -> dict[tuple[str, int], Outcome]:
        """Return each case's label, by its id and repeat."""
        try:
            return {case: each.outcome for case, each in self.labels.current(run).items() if each.outcome}
        except ValueError:
            raise _damaged(run, "a label from its review") from None

    def save_trial(self, run: str, slot: Slot, position: int, trial: Trial) -> None:
        self.save_trials(run, [(slot, position, trial)])

    def save_trials(self, run: str, trials: Iterable[tuple[Slot, int, Trial]]) -> None:
        """Save them in one commit. Each comes with its case's position in the plan."""
        rows = [
            (
                run,
                s.phase,
                s.case_id,
                s.repeat,
                s.wording,
                n,
                _form(Trial).dump_json(t, by_alias=True, exclude_defaults=True).decode(),
            )
            for s, n, t in trials
        ]
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany("INSERT OR REPLACE INTO trials VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def forget_trial(self, run: str, slot: Slot) -> None:
        self._db.execute(
            "DELETE FROM trials WHERE run = ? AND phase = ? AND case_id = ? AND repeat = ? AND wording = ?",
            (run, slot.phase, slot.case_id, slot.repeat, slot.wording),
        )

    def trials(self, run: RunRecord, phase: PhaseName) -> Iterator[tuple[Slot, Trial]]:
        """Like every trial that is read, each is held to what the run's controls have shown by now."""
        query = (
            "SELECT case_id, repeat, wording, CAST(trial AS BLOB) FROM trials WHERE run = ? AND phase = ? "
            "ORDER BY position, repeat, wording"
        )
        for case_id, repeat, wording, trial in self._db.execute(query, (run.id, phase)):
            yield Slot(phase, case_id, repeat, wording), _read_trial(trial, run)

    def placed_trials(self, run: RunRecord, phase: PhaseName) -> Iterator[tuple[int, Trial]]:
        """Yield each with its case's position in the plan."""
        query = (
            "SELECT position, CAST(trial AS BLOB) FROM trials WHERE run = ? AND phase = ? "
            "ORDER BY position, repeat, wording"
        )
        for position, trial in self._db.execute(query, (run.id, phase)):
            yield position, _read_trial(trial, run)

    def check_trials(self, run: RunRecord) -> None:
        """Raise UsageError if a trial is damaged, so that no call is paid for in a run that can have no report."""
        for row in self._db.execute("SELECT CAST(trial AS BLOB) FROM trials WHERE run = ?", (run.id,)):
            _read_trial(row[0], run)

    def has_trials(self, run: str, phase: PhaseName) -> bool:
        query = "SELECT 1 FROM trials WHERE run = ? AND phase = ? LIMIT 1"
        return self._db.execute(query, (run, phase)).fetchone() is not None

    def trial(self, run: RunRecord, slot: Slot) -> Trial | None:
        query = (
            "SELECT CAST(trial AS BLOB) FROM trials "
            "WHERE run = ? AND phase = ? AND case_id = ? AND repeat = ? AND wording = ?"
        )
        row = self._db.execute(
            query, (run.id, slot.phase, slot.case_id, slot.repeat, slot.wording)
        ).fetchone()
        return _read_trial(row[0], run) if row else None

    def trials_of(self, run: RunRecord, phase: PhaseName, case_id: str) -> list[Trial]:
        query = (
            "SELECT CAST(trial AS BLOB) FROM trials "
            "WHERE run = ? AND phase = ? AND case_id = ? ORDER BY repeat, wording"
        )
        return [_read_trial(row[0], run) for row in self._db.execute(query, (run.id, phase, case_id))]

    def save_experiment(self, run: str, experiment: object) -> None:
        """Keep the design of the run's cascade experiment, which is a dataclass of that feature's."""
        data = _form(type(experiment)).dump_json(experiment).decode()
        self._db.execute("INSERT OR REPLACE INTO experiments VALUES (?, ?)", (run, data))

    def experiment(self, run: str, kind: type[T]) -> T:
        query = "SELECT CAST(experiment AS BLOB) FROM experiments WHERE run = ?"
        row = self._db.execute(query, (run,)).fetchone()
        return _read(kind, row[0], run, "its cascade experiment") if row else kind()

    def recall(self, key: str) -> str | None:
        """Return a model's answer to a request, from any run."""
        row = self._db.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else None

    def remember(self, key: str, answer: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", (key, answer))
