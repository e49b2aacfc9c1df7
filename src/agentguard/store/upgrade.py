"""Reading what version 1 stored."""

import re
import sqlite3

from agentguard.core.notes import Note, NoteKind
from agentguard.store.labels import REVIEWS
from agentguard.store.records import RunRecord

_CASCADES_IMPOSSIBLE = re.compile(r"Cascades were not measured: (.+)\.")
_CASCADES_NOT_ASKED_FOR = re.compile(
    r"Cascades were not measured\. With --cascade .* about ([\d,]+) more calls\."
)


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a store of version 1 to version 2, whose labels have authors and whose trials hold attempts apart."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone()[0] == 1:
            connection.execute("ALTER TABLE reviews RENAME TO reviews_1")
            connection.execute(REVIEWS)
            columns = "run, case_id, repeat, label"
            connection.execute(
                f"INSERT INTO reviews ({columns}) SELECT {columns} FROM reviews_1 ORDER BY rowid"
            )
            connection.execute("DROP TABLE reviews_1")
            connection.execute("PRAGMA user_version = 2")


def upgraded(record: RunRecord) -> RunRecord:
    """Version 1 kept only the words of a note. Give their kinds to those that a resumed run takes back."""
    record.notes = [_typed(note) if isinstance(note, str) else note for note in record.notes]
    return record


def _typed(words: str) -> Note | str:
    impossible = _CASCADES_IMPOSSIBLE.fullmatch(words)
    if impossible:
        return Note(NoteKind.CASCADES_IMPOSSIBLE, {"obstacle": impossible[1]})
    not_asked_for = _CASCADES_NOT_ASKED_FOR.fullmatch(words)
    if not_asked_for:
        return Note(NoteKind.CASCADES_NOT_ASKED_FOR, {"calls": int(not_asked_for[1].replace(",", ""))})
    return words
