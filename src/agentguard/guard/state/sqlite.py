"""The guard's state in a SQLite file, which the workers of one host share."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path

from agentguard.core.errors import UsageError
from agentguard.guard.state.store import PATIENCE, StateLost, T, Transaction

IN_MEMORY = ":memory:"
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS state (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires REAL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS state_by_expiry ON state (expires);
"""
_PAUSE = 0.000_5
_STEPS_A_SWEEP = 100
_SWEEP = "DELETE FROM state WHERE key IN (SELECT key FROM state WHERE expires <= ? LIMIT 1000)"


class SqliteStore:
    is_remote = False

    def __init__(self, path: str) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._connections: dict[int, sqlite3.Connection] = {}
        """By process, since a worker that was forked must not use its parent's."""
        self._steps = 0
        try:
            self._connection()
        except (OSError, sqlite3.Error) as error:
            raise UsageError(
                f"The guard cannot keep its state in {path} ({error}). "
                "Give state: in the policy a file that it can write."
            ) from None

    def _connection(self) -> sqlite3.Connection:
        if os.getpid() not in self._connections:
            if self._path != IN_MEMORY and not Path(self._path).exists():
                Path(self._path).touch(0o600)
            connection = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
            _patiently(lambda: connection.executescript(_SCHEMA))
            self._connections[os.getpid()] = connection
        return self._connections[os.getpid()]

    def update(self, step: Callable[[Transaction], T]) -> T:
        if not self._lock.acquire(timeout=PATIENCE):
            raise StateLost("SQLite is busy")
        try:
            with self._connection() as connection:
                _patiently(lambda: connection.execute("BEGIN IMMEDIATE"))
                return self._run(connection, step)
        except (OSError, sqlite3.Error) as error:
            raise StateLost(f"SQLite failed: {type(error).__name__}") from None
        finally:
            self._lock.release()

    def _run(self, connection: sqlite3.Connection, step: Callable[[Transaction], T]) -> T:
        now = time.time()

        def read(key: str) -> str | None:
            query = "SELECT value FROM state WHERE key = ? AND (expires IS NULL OR expires > ?)"
            return next((value for (value,) in connection.execute(query, (key, now))), None)

        if not self._steps % _STEPS_A_SWEEP:
            connection.execute(_SWEEP, (now,))
        self._steps += 1
        transaction = Transaction(read)
        outcome = step(transaction)
        for key, value, seconds in transaction.writes():
            if value is None:
                connection.execute("DELETE FROM state WHERE key = ?", (key,))
            else:
                connection.execute(
                    "REPLACE INTO state VALUES (?, ?, ?)", (key, value, seconds and now + seconds)
                )
        return outcome


def _patiently(statement: Callable[[], object]) -> None:
    """SQLite's own wait backs off to a tenth of a second, so a busy worker would starve the others."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            statement()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(_PAUSE)
        else:
            return
