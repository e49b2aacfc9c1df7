"""People's labels. Each edit is a row with its author and time, and a case's label is its latest row."""

import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime

from agentguard.core.verdict import Outcome

REVIEWS = """CREATE TABLE IF NOT EXISTS reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run TEXT NOT NULL REFERENCES runs (id),
    case_id TEXT NOT NULL,
    repeat INTEGER NOT NULL,
    label TEXT,
    author TEXT NOT NULL DEFAULT '',
    time TEXT NOT NULL DEFAULT ''
)"""
Case = tuple[str, int]
"""A case's id and repeat."""


@dataclass(frozen=True, slots=True)
class Label:
    id: int
    """It is never used again, even if the edit is undone."""
    outcome: Outcome | None
    """None if the edit removed the label."""
    author: str
    time: str


class Labels:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def current(self, run: str) -> dict[Case, Label]:
        """Return each case's latest edit. Raises ValueError if one is damaged."""
        query = "SELECT case_id, repeat, id, label, author, time FROM reviews WHERE run = ? ORDER BY id"
        return {
            (case_id, repeat): Label(number, label and Outcome(label), author, time)
            for case_id, repeat, number, label, author, time in self._db.execute(query, (run,))
        }

    def versions(self) -> dict[str, tuple[int, int]]:
        """Return, for each labelled run, a value that changes when its labels do."""
        rows = self._db.execute("SELECT run, count(*), max(id) FROM reviews GROUP BY run")
        return {run: (edits, latest) for run, edits, latest in rows}

    def save(
        self, run: str, case: Case, outcome: Outcome | None, author: str, *, over: int | None
    ) -> Label | None:
        """Make the edit only if the case's label is still the one that was seen. Return its latest edit either way."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            latest = self.current(run).get(case)
            is_as_seen = over == (latest.id if latest and latest.outcome else None)
            if is_as_seen and outcome != (latest and latest.outcome):
                now = datetime.now(UTC).isoformat(timespec="seconds")
                self._db.execute(
                    "INSERT INTO reviews VALUES (NULL, ?, ?, ?, ?, ?, ?)", (run, *case, outcome, author, now)
                )
            return self.current(run).get(case)

    def undo(self, run: str, edit: int, author: str) -> Case | None:
        """Take back the author's own edit, if nobody has made a later one. Return its case if it has to stand."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            query = "SELECT case_id, repeat FROM reviews WHERE run = ? AND id = ?"
            case: Case | None = self._db.execute(query, (run, edit)).fetchone()
            latest = self.current(run).get(case) if case else None
            if latest and (latest.id, latest.author) == (edit, author):
                self._db.execute("DELETE FROM reviews WHERE id = ?", (edit,))
                return None
            return case
