"""Telling which turn a request to the model belongs to, and keeping apart turns that could not be told apart."""

import asyncio
import html
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from agentguard.core.transcript import Message, Role
from agentguard.tap.dialogue import Turn

_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])")
_NO_LETTER = re.compile(r"[\W_]+")
_SHORT = 12
"""A key of fewer letters could be anywhere by chance."""
_CONFUSED = "the tap could not tell whose a request to the model was"


def key_of(text: str) -> str:
    """Return what stays of a message when an agent wraps it in a template, JSON or XML."""
    if "\\" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else " ", text)
    return _NO_LETTER.sub("", html.unescape(text)).lower()


class Switchboard:
    def __init__(self) -> None:
        self._open: list[Turn] = []
        self._queue: list[tuple[Turn, asyncio.Event]] = []
        self._passes_the_trace: bool | None = None
        self._sends_history: bool | None = None
        """Each is True while every request has shown it, and None until one could."""
        self._one_at_a_time = False

    @asynccontextmanager
    async def opened(self, turn: Turn) -> AsyncIterator[None]:
        """Wait until no open turn could be taken for this one."""
        ready = asyncio.Event()
        self._queue.append((turn, ready))
        self._let_through()
        try:
            await ready.wait()
            yield
        finally:
            self._open = [each for each in self._open if each is not turn]
            self._queue = [each for each in self._queue if each[0] is not turn]
            self._let_through()

    def _let_through(self) -> None:
        """None overtakes a turn that it would then hold up."""
        waiting: list[tuple[Turn, asyncio.Event]] = []
        for turn, ready in self._queue:
            if any(
                self._could_be_confused(turn, other)
                for other in (*self._open, *(each for each, _ in waiting))
            ):
                waiting.append((turn, ready))
            else:
                self._open.append(turn)
                ready.set()
        self._queue = waiting

    def _could_be_confused(self, one: Turn, other: Turn) -> bool:
        if self._one_at_a_time:
            return True
        if self._passes_the_trace or not (one.key in other.key or other.key in one.key):
            return False
        return not self._sends_history or _is_within(one, other) or _is_within(other, one)

    def turn_of(self, messages: Sequence[Message], traceparent: str, continues: str = "") -> Turn | None:
        """`continues` is the id of the response that the request goes on from."""
        heard = [key_of(each.content) for each in messages if each.role is Role.USER and each.content]
        traced = [turn for turn in self._open if turn.trace_id in traceparent]
        found = traced or [turn for turn in self._open if continues and continues in turn.dialogue.responses]
        found = found or self._by_its_words(heard, messages)
        if len(found) > 1:
            self._one_at_a_time = True
            for turn in found:
                turn.gap = _CONFUSED
        if len(found) != 1:
            return None
        (turn,) = found
        self._passes_the_trace = bool(traced) and self._passes_the_trace is not False
        if turn.dialogue.said[1:] and not turn.requests:
            has_it_all = _letters_in(turn, "\n".join(heard)) == sum(map(len, set(turn.dialogue.said)))
            self._sends_history = has_it_all and self._sends_history is not False
        return turn

    def _by_its_words(self, heard: list[str], messages: Sequence[Message]) -> list[Turn]:
        """The latest message that is an open turn's decides. Earlier ones are history, or the agent's memory."""
        prompt = (
            [key_of(each.content) for each in messages if each.role is Role.SYSTEM] if len(heard) < 2 else []
        )
        whole = "\n".join(heard)
        for text in (*reversed(heard), *prompt):
            found = [turn for turn in self._open if _holds(text, turn)]
            if found:
                most = max(_letters_in(turn, whole or text) for turn in found)
                return [turn for turn in found if _letters_in(turn, whole or text) == most]
        return []


def _holds(text: str, turn: Turn) -> bool:
    keys = (turn.key, *turn.handed_on)
    return any(
        key == text or (key in text and (len(key) >= _SHORT or len(turn.dialogue.said) > 1)) for key in keys
    )


def _letters_in(turn: Turn, text: str) -> int:
    return sum(len(key) for key in set(turn.dialogue.said) if key in text)


def _is_within(one: Turn, other: Turn) -> bool:
    theirs = "\n".join(other.dialogue.said)
    return all(key in theirs for key in one.dialogue.said)
