"""Sorting a file's spans into conversations. The traces that share a session id are the turns of one."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby

from agentguard.imports.rows import ImportedRow
from agentguard.imports.spans import conversation_of
from agentguard.traces.otlp import Span
from agentguard.traces.speech import session_of

_IN_ORDER = """
WITH traces AS (SELECT trace, coalesce(max(session), trace) AS name, min(start) AS start FROM spans GROUP BY trace)
SELECT name, traces.trace, span FROM traces JOIN spans USING (trace) ORDER BY name, traces.start, traces.trace
"""


class Spans:
    """A file's spans come in any order, so they are sorted in a temporary database and not in memory."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE spans (trace TEXT, session TEXT, start REAL, span BLOB)")
        self._db.execute("CREATE INDEX by_trace ON spans (trace)")

    def add(self, spans: Iterable[Span]) -> None:
        rows = (
            (s.trace_id, session_of(s.attributes) or None, float(s.start), pickle.dumps(s)) for s in spans
        )
        self._db.executemany("INSERT INTO spans VALUES (?, ?, ?, ?)", rows)

    def rows(self) -> Iterator[ImportedRow]:
        """A trace that shows no agent, model or tool, such as a health check's, is left out."""
        for name, own in groupby(self._db.execute(_IN_ORDER), key=lambda row: row[0]):
            traces = [
                [pickle.loads(row[2]) for row in trace] for _, trace in groupby(own, key=lambda row: row[1])
            ]
            row = conversation_of(name, traces)
            if row:
                yield row

    def close(self) -> None:
        self._db.close()
