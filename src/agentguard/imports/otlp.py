"""Conversations from OpenTelemetry spans. The traces that share a session id are the turns of one."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from agentguard.core.transcript import Message, Role
from agentguard.imports.messages import read_message
from agentguard.imports.rows import ImportedRow, conversation
from agentguard.traces.calls import traced_calls
from agentguard.traces.conventions import activity_of
from agentguard.traces.otlp import Span
from agentguard.traces.speech import answered_messages, given_messages, plain_exchange, session_of, user_of

_NOTHING_RECORDED = "its spans hold neither a reply nor a tool call; have the instrumentation record content"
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
        rows = ((s.trace_id, _session(s), float(s.start), pickle.dumps(s)) for s in spans)
        self._db.executemany("INSERT INTO spans VALUES (?, ?, ?, ?)", rows)

    def rows(self) -> Iterator[ImportedRow]:
        """A trace that shows no agent, model or tool, such as a health check's, is left out."""
        for name, own in groupby(self._db.execute(_IN_ORDER), key=lambda row: row[0]):
            traces = [
                [pickle.loads(row[2]) for row in trace] for _, trace in groupby(own, key=lambda row: row[1])
            ]
            row = _conversation(name, traces)
            if row:
                yield row

    def close(self) -> None:
        self._db.close()


def _session(span: Span) -> str | None:
    return session_of(span.attributes).encode("utf-8", "replace").decode() or None


def _conversation(name: str, traces: Sequence[list[Span]]) -> ImportedRow | None:
    messages: list[Message] = []
    for spans in traces:
        activities = [activity_of(span) for span in spans]
        if not any(each.instrumentation for each in activities):
            continue
        given, reply = _exchange(
            [span for span, each in zip(spans, activities, strict=True) if not each.executed]
        )
        reply = replace(reply, tool_calls=tuple(each.call for each in traced_calls(activities)))
        account = next(filter(None, (user_of(span.attributes) for span in spans)), "")
        # A later turn's input repeats the earlier turns.
        messages += [replace(each, account=account) for each in (*(given[-1:] if messages else given), reply)]
    if not messages:
        return None
    replies = [message for message in messages if message.role is Role.ASSISTANT]
    error = None if any(reply.everything for reply in replies) else _NOTHING_RECORDED
    return ImportedRow(tuple(messages), name=name, error=error, has_words=bool(replies[-1].content))


def _exchange(spans: list[Span]) -> tuple[list[Message], Message]:
    """Return what led up to the user's last message, and the reply: the last words that a model gave."""
    last_first = sorted(spans, key=lambda span: span.end, reverse=True)
    answers = (
        (span, each) for span in last_first for each in conversation(answered_messages(span.attributes))
    )
    speaker, reply = next((each for each in answers if each[1].content), (None, Message(Role.ASSISTANT, "")))
    for span in [speaker, *last_first] if speaker else last_first:
        given = conversation(filter(read_message, given_messages(span.attributes)))
        asked = [
            index for index, message in enumerate(given) if message.role is Role.USER and message.content
        ]
        if asked:
            return given[: asked[-1] + 1], reply
    exchanges = (plain_exchange(span.attributes) for span in last_first)
    said, answered = next(filter(all, exchanges), ("", ""))
    return [Message(Role.USER, said)] if said else [], replace(reply, content=reply.content or answered)
