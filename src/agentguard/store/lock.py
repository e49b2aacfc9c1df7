"""Keeping two processes from working on one run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from agentguard.core.errors import UsageError


@contextmanager
def holding(folder: Path, run: str) -> Iterator[None]:
    """SQLite's lock works on every system, and goes with the process, even one that is killed."""
    path = folder / f"{run}.lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise UsageError(
                f"Run {run} is still going. Wait for it or stop it first, or each case would be sent twice."
            ) from None
        try:
            yield
        finally:
            lock.close()
            with suppress(OSError):
                path.unlink()
