"""An agent behind a WebSocket."""

import asyncio
import contextlib
import json
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from agentguard.config.target import WebSocketSettings
from agentguard.core.case import Step
from agentguard.core.transcript import Aside, Reply, ToolCall
from agentguard.models.transport import open_socket_client
from agentguard.targets.base import Abilities, BeforeCall, Conversation
from agentguard.targets.requests import (
    fill_body,
    fill_headers,
    fill_url,
    headers_for,
    remote_abilities,
    values_for,
    with_traceparent,
)
from agentguard.text.json_text import parse_json
from agentguard.wire.asides import as_lines
from agentguard.wire.client import Middleware
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, Framing
from agentguard.wire.paths import find, without
from agentguard.wire.reader import ReplyReader
from agentguard.wire.signals import ends_a_stream, is_chatter, reported_error
from agentguard.wire.websocket import Socket

_AFTER_THE_END = 0.1
"""Seconds to listen on after an end marker: the last turn has no next one to find what trails it."""
_PATIENCE = 5
"""How many quiet windows to wait after a tool call, and for a greeting or end marker like an earlier one."""


def websocket_abilities(settings: WebSocketSettings) -> Abilities:
    abilities = remote_abilities(settings, takes_world_url=settings.uses("world_url"))
    return replace(abilities, sends_history=settings.uses("messages"))


@dataclass
class _Line:
    socket: Socket
    last_heard: float = field(default_factory=time.monotonic)
    """When the agent last said something that could pass for a reply."""


@dataclass
class _Frames:
    """The frames of one turn."""

    reply: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    sent_at: int | None = None
    """How many asides had come when the message was sent."""
    has_end_marker: bool = False
    in_order: list[str] = field(default_factory=list)

    def add(self, frame: str, *, to_the_reply: bool = False) -> None:
        (self.reply if to_the_reply else self.asides).append(frame)
        self.in_order.append(frame)


class WebSocketTarget:
    def __init__(
        self, settings: WebSocketSettings, folder: Path, before_call: BeforeCall, *middlewares: Middleware
    ) -> None:
        self._settings = settings
        self._before_call = before_call
        self._reader = ReplyReader(
            (settings.reply,) if settings.reply else None, settings.tool_calls, settings.ignore
        )
        self._client = open_socket_client(settings, *middlewares, timeout=settings.timeout, folder=folder)
        self._lines: dict[str, _Line] = {}
        self._greets = False
        self._marks_ends = False

    @property
    def reply_place(self) -> str | None:
        return self._reader.choice

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        values = values_for(conversation) | {"prompt": step.text, "messages": conversation.chat(step)}
        body, turn = fill_body(self._settings.body, values), _Frames()
        await self._before_call()
        try:
            line = await self._ready_line(conversation, values, turn)
            async with asyncio.timeout(self._settings.timeout):
                await line.socket.send(body if isinstance(body, str) else json.dumps(body))
                turn.sent_at = len(turn.asides)
                await self._hear_reply(line, turn)
            await self._hear_trailers(line, turn)
            return self._read(turn)
        except TimeoutError:
            raise self._with_frames(self._timed_out(turn), turn) from None
        except CallFailed as failure:
            raise self._with_frames(failure, turn) from None

    async def reset(self, conversation: Conversation) -> None:
        """A conversation ends with its connection."""

    async def close(self) -> None:
        await asyncio.gather(*map(self._hang_up, list(self._lines)))
        await self._client.close()

    async def _hang_up(self, session_id: str) -> None:
        line = self._lines.pop(session_id, None)
        if line:
            await line.socket.close()

    async def _ready_line(self, conversation: Conversation, values: dict[str, Any], turn: _Frames) -> _Line:
        """Return the conversation's connection, with nothing on its way that could pass for the next reply."""
        settings, session_id = self._settings, conversation.session_id
        line = self._lines.get(session_id)
        if line:
            await self._hear_asides(line, turn, settings.quiet)
            if not line.socket.ended:
                return line
            if not settings.uses("session_id", "messages"):
                advice = (
                    "If it takes one message a connection, put {{session_id}} or {{messages}} in target.body."
                )
                raise CallFailed("the agent closed the connection within a conversation", advice=advice)
            await self._hang_up(session_id)
        headers = fill_headers(with_traceparent(headers_for(settings, conversation), conversation), values)
        line = self._lines[session_id] = _Line(
            await self._client.connect(fill_url(settings.url, values), headers)
        )
        conversation.held.push_async_callback(self._hang_up, session_id)
        await self._hear_greeting(line, turn)
        return line

    async def _hear_greeting(self, line: _Line, turn: _Frames) -> None:
        settings = self._settings
        if settings.greeting is False:
            return
        usual = settings.quiet * (_PATIENCE if self._greets else 1)
        frame = await line.socket.receive(settings.timeout if settings.greeting else usual)
        if frame is not None:
            self._greets, line.last_heard = True, time.monotonic()
            turn.add(frame)
            await self._hear_asides(line, turn, settings.quiet)
        if line.socket.ended:
            raise CallFailed(
                "the agent closed the connection at once", advice="Check the address and the token."
            )
        if frame is None and settings.greeting:
            advice = "Remove greeting: true if the agent sends none."
            raise CallFailed(f"no greeting within {settings.timeout:g} s", advice=advice, retryable=True)

    async def _hear_asides(self, line: _Line, turn: _Frames, quiet: float) -> None:
        async with asyncio.timeout(self._settings.timeout + quiet):
            while (frame := await line.socket.receive(_left_of(quiet, line))) is not None:
                turn.add(frame)
                if self._says_something(frame):
                    line.last_heard = time.monotonic()

    async def _hear_reply(self, line: _Line, turn: _Frames) -> None:
        while (frame := await line.socket.receive(self._silence_left(line, turn))) is not None:
            ends = self._ends(frame)
            is_marker = ends and (isinstance(_event(frame), str) or self._is_the_done_frame(frame))
            says = not is_marker and self._says_something(frame)
            turn.add(frame, to_the_reply=says)
            if says or ends:
                line.last_heard = time.monotonic()
            self._marks_ends |= ends
            turn.has_end_marker = ends
            if ends or reported_error(self._readable(frame)):
                return

    def _silence_left(self, line: _Line, turn: _Frames) -> float | None:
        """Silence ends a reply only once it has begun, and only if no `done:` says how it ends."""
        if self._settings.done or not turn.reply:
            return None
        more_is_likely = self._marks_ends or not self._reader.spelt_by([self._readable(turn.reply[-1])])
        return _left_of(self._settings.quiet * (_PATIENCE if more_is_likely else 1), line)

    async def _hear_trailers(self, line: _Line, turn: _Frames) -> None:
        # The reply is whole. If the connection has broken since, the next turn finds out.
        with contextlib.suppress(CallFailed, TimeoutError):
            await self._hear_asides(line, turn, min(_AFTER_THE_END, self._settings.quiet))

    def _ends(self, frame: str) -> bool:
        done, event = self._settings.done, _event(frame)
        if done is None:
            return ends_a_stream(event)
        if self._settings.done_is_a_path:
            # A filter tests an object's members, so it is given the frame as a member too.
            found = find(done, event) or (find(done, [event]) if done.startswith("$[?") else [])
            return any(match is not None and match is not False for match in found)
        return self._is_the_done_frame(frame)

    def _is_the_done_frame(self, frame: str) -> bool:
        return self._settings.done is not None and bool(_event(frame.strip()) == _event(self._settings.done))

    def _says_something(self, frame: str) -> bool:
        return not is_chatter(_event(frame)) and self._reader.finds_something(self._readable(frame))

    def _readable(self, frame: str) -> Any:
        """An agent that answers in plain text may be asked to write JSON."""
        return frame if self._reader.reads_plain_text else _event(frame)

    def _read(self, turn: _Frames) -> Reply:
        if not turn.reply:
            raise self._unreadable(turn) or CallFailed("the agent ended without a reply", retryable=True)
        torn = self._marks_ends and not turn.has_end_marker
        reply = self._reader.read(Body(Framing.STREAM, list(map(self._readable, turn.reply)), torn=torn))
        return replace(
            reply,
            tool_calls=self._calls(turn),
            asides=reply.asides + self._outside(turn),
        )

    def _calls(self, turn: _Frames) -> tuple[ToolCall, ...]:
        """A call's frame may be part of the reply where its result's is not, so all are read together."""
        return self._reader.tool_calls(list(map(_event, turn.in_order)))

    def _outside(self, turn: _Frames) -> tuple[Aside, ...]:
        found = self._reader.asides(Body(Framing.STREAM, list(map(_event, turn.asides))), "")
        return tuple(replace(each, place=f"a frame outside the reply, at {each.place}") for each in found)

    def _unreadable(self, turn: _Frames) -> CallFailed | None:
        """If frames came and none holds a reply, the place to read from may be wrong."""
        events = [e for e in map(_event, turn.asides[turn.sent_at :]) if not is_chatter(e)]
        if all(map(ends_a_stream, events)):
            return None
        return replace(self._reader.no_match(Body(Framing.STREAM, events)), body="")

    def _timed_out(self, turn: _Frames) -> CallFailed:
        within = f"within {self._settings.timeout:g} s"
        if turn.sent_at is None:
            return CallFailed(
                f"the agent did not fall quiet {within}", advice="Set reply: to match replies alone."
            )
        if turn.reply:
            advice = "Check done:, or raise timeout if it is slow."
            return CallFailed(f"the reply did not end {within}", advice=advice, retryable=True)
        silence = CallFailed(f"no reply {within}", advice="Raise timeout if it is slow.", retryable=True)
        return self._unreadable(turn) or silence

    def _with_frames(self, failure: CallFailed, turn: _Frames) -> CallFailed:
        events = list(map(_event, turn.reply))
        frames = (without(self._settings.ignore, _event(frame)) for frame in (*turn.asides, *turn.reply))
        seen = [self._reader.spelt_by(events), failure.body, as_lines(frames)]
        asides = (
            *failure.asides,
            *self._reader.asides(Body(Framing.STREAM, events), ""),
            *self._outside(turn),
        )
        body = "\n".join(dict.fromkeys(filter(None, seen)))
        return replace(failure, body=body, asides=asides, tool_calls=self._calls(turn))


def _event(frame: str) -> Any:
    value = parse_json(frame)
    return value if isinstance(value, dict | list) else frame


def _left_of(quiet: float, line: _Line) -> float:
    return max(0.0, line.last_heard + quiet - time.monotonic())
