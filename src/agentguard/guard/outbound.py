"""Checking one reply as it flows."""

import codecs
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.events.pairing import has_ended
from agentguard.guard import policy as rules
from agentguard.guard.channels import Scanner
from agentguard.guard.decision import Hit, Unchecked, blocks
from agentguard.guard.enforcement.callers import User
from agentguard.guard.enforcement.mcp import McpExchange
from agentguard.guard.enforcement.model_reply import rule_on, without_calls
from agentguard.guard.enforcement.model_request import ModelRequest
from agentguard.guard.engine import Guard
from agentguard.guard.frames import Format, Frame, Splitter
from agentguard.guard.masking import Masker
from agentguard.guard.reply_calls import Named, calls_in, hints_at_a_call, holds_a_call
from agentguard.text.json_text import object_at, text_at
from agentguard.wire.client import MAX_REPLY_BYTES, TOO_LARGE
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.dialects.agents import dialect_of
from agentguard.wire.dialects.withdrawal import Slot
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, Framing, split
from agentguard.wire.parts import CallPart, Part, ToolResult
from agentguard.wire.reader import ReplyReader

_STREAM_TYPES = ("event-stream", "ndjson", "jsonl", "json-seq")
_ON_SINGLE_CALLS: tuple[type[rules.Rule], ...] = (rules.Contract, rules.Hijacking)
_UNREADABLE_CALL = (
    "a tool call is in a shape that cannot be read; give its place as tool_calls: in the policy"
)


class TooLarge(Unchecked):
    """The reply is refused even by a policy that fails open."""


class ReplyFilter:
    """Call `feed` with each chunk and then `finish`. Each returns what may go out now, or raises Unchecked."""

    def __init__(
        self,
        guard: Guard,
        content_type: str,
        *,
        is_an_answer: bool,
        hold_all: bool = False,
        request: Any = None,
        mcp: McpExchange | None = None,
        model: ModelRequest | None = None,
        user: User | None = None,
    ) -> None:
        """`is_an_answer` is false for an error's body, which has no schema to keep. `request` is its parsed JSON."""
        self._guard = guard
        self._settings = guard._policy.settings
        self._model, self._user = model, user
        self._is_an_answer = is_an_answer
        self._mcp = mcp
        self._reads_calls = not mcp and (
            _has(guard, rules.Tools) or any(_has(guard, kind) for kind in _ON_SINGLE_CALLS)
        )
        self._holds_calls = guard._acts_with(rules.Tools) or (
            any(map(guard._acts_with, _ON_SINGLE_CALLS)) and model is not None
        )
        self._holds_all = hold_all or (is_an_answer and guard._acts_with(rules.Schema))
        self._is_a_stream = any(kind in content_type.lower() for kind in _STREAM_TYPES)
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._splitter = Splitter(content_type.lower())
        claims = guard._claim_finders(model.state) if model and guard._enforcer.on_claims else []
        self._scanner = Scanner(guard, is_the_agents=not mcp, more=claims)
        self._masker = Masker(self._scanner, instructions=text_at(request, "instructions"))
        self._dialect: AgentDialect | None = None
        self._received = bytearray()
        self._sent = 0
        self._events: list[Named] = []
        self._free = 0
        """How many of the frames that the masker holds wait for nothing else."""
        self._awaits_a_call = False
        self._content_type = content_type
        self._notices: dict[Slot, str] = {}
        self.hits = self._scanner.hits
        self.on_calls: list[Hit] = []
        """The hits on single calls. These never stop the rest of the reply."""

    @property
    def blocked(self) -> bool:
        return blocks(self.hits)

    @property
    def bytes_held(self) -> int:
        return len(self._received) - self._sent

    def feed(self, chunk: bytes) -> bytes:
        self._received += chunk
        if len(self._received) > MAX_REPLY_BYTES:
            raise TooLarge(TOO_LARGE, 502)
        if b"\0" in chunk:
            raise Unchecked("the reply is not text", 502)
        self._take(self._splitter.feed(self._decoder.decode(chunk)))
        # Each of MCP's messages is whole, and the server may wait for the answer to one.
        return self._release(self._free, final=self._mcp is not None) if self._free else b""

    def finish(self) -> bytes:
        self._take(self._splitter.feed(self._decoder.decode(b"", True), final=True))
        has_a_schema = self._is_an_answer and _has(self._guard, rules.Schema)
        calls = calls_in(self._events, self._settings.tool_calls) if self._reads_calls or has_a_schema else ()
        if self._reads_calls:
            self._decide(calls)
        if has_a_schema and not calls:
            self._note(self._guard._check_schema(self.text()))
        return self._release(len(self._masker), final=True)

    def _decide(self, calls: Sequence[ToolCall]) -> None:
        """Judge all the calls of the response together. Each is whole, and no piece of any has gone out."""
        for call in calls:
            if not (call.name or has_ended(call)):
                self._cannot_read_a_call()
            else:
                self._note(self._guard._check_call(call))
        if self._model is None:
            self.on_calls = self._guard._enforcer.observe(calls, self._user)
        elif calls and any(_has(self._guard, kind) for kind in _ON_SINGLE_CALLS):
            held = self._masker.frames if self._holds_calls else []
            ruling = rule_on(self._guard, self._model, calls, held)
            self._note(ruling.on_the_reply)
            self.on_calls, self._notices = ruling.on_calls, ruling.notices

    def search_what_is_held(self) -> None:
        """Note the hits in a reply that stopped early. Nothing more goes out."""
        self._take(self._splitter.feed("", final=True))
        list(self._masker.release(len(self._masker), final=True))

    def is_all_that_came(self, data: bytes) -> bool:
        return data == self._received

    def rest_unchecked(self) -> bytes:
        """Return all that has come and has not gone out, for a policy that fails open."""
        return bytes(self._received[self._sent :])

    def ending(self, problem: str) -> bytes | None:
        """Return the last event of a stream that has to stop, or None if it is no stream of events."""
        ending = self._splitter.ending(problem, self._received[: self._sent])
        return None if ending is None else ending.encode()

    @cached_property
    def body(self) -> Body:
        """All that came, unmasked. Ask only once the reply has ended or stopped."""
        text = self._received.decode("utf-8-sig", "replace")
        if "\0" in text:
            return Body(Framing.TEXT, [""])
        if self._splitter.format is Format.SSE:
            return split(text, "text/event-stream")
        if self._splitter.format is Format.JSON and len(self._events) > 1:
            with suppress(Unchecked):
                frames = Splitter("json").feed(text, final=True)
                return Body(Framing.STREAM, [value for frame in frames for value in frame.values])
        return split(text, self._content_type)

    def text(self) -> str:
        """Return what the agent said, unmasked, as far as it can be told from the rest of the body."""
        body, path = self.body, self._settings.reply
        reader = ReplyReader((path,) if path else None)
        with suppress(CallFailed):
            return reader.read(body).text
        return reader.spelt_by(body.events) or "\n".join(
            event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
            for event in body.events
        )

    def _note(self, hits: Iterable[Hit]) -> None:
        self.hits.update(dict.fromkeys(hits))

    def _take(self, frames: list[Frame]) -> None:
        for frame in frames:
            named = [(frame.name, event) for event in frame.events]
            if self._model and named and not self._events:
                first = named[0][1]
                self._model.note_its_response(text_at(object_at(first, "response") or first, "id"))
            self._events += named
            if self._mcp:
                changes = [self._mcp.read(event) for event in frame.events if isinstance(event, dict)]
                frame.is_changed = any(changes)
            elif named and not (self._dialect or frame.is_text):
                self._dialect = dialect_of(Body(Framing.STREAM, frame.events, named=named))
            parts = [part for each in named for part in self._dialect.parts(*each)] if self._dialect else []
            is_a_record = self._splitter.format is Format.ARRAY and not self._dialect
            self._masker.add(frame, parts, is_a_record=is_a_record)
            if self._reads_calls and self._brings_a_call(named, parts):
                self._awaits_a_call = self._holds_calls
            if not (self._awaits_a_call or self._holds_all or self._may_be_one_document()):
                self._free = len(self._masker)

    def _may_be_one_document(self) -> bool:
        """A document is answered whole or not at all, so that a block can still be a 403."""
        if self._splitter.format is Format.ARRAY:
            return self._dialect is None
        return self._splitter.format is Format.JSON and not self._is_a_stream and len(self._events) < 2

    def _brings_a_call(self, named: list[Named], parts: list[Part]) -> bool:
        path = self._settings.tool_calls
        if any(isinstance(part, CallPart | ToolResult) for part in parts) or any(
            holds_a_call(name, event, path) for name, event in named
        ):
            return True
        has_a_hint = self._is_an_answer and any(
            hints_at_a_call(*each, self._guard._names_a_tool) for each in named
        )
        if has_a_hint and not parts:
            self._cannot_read_a_call()
        return has_a_hint

    def _cannot_read_a_call(self) -> None:
        if self._holds_calls and self._settings.on_error == "closed":
            raise Unchecked(_UNREADABLE_CALL, 502)
        self._note([Hit("unchecked", rules.Action.LOG, _UNREADABLE_CALL)])

    def _release(self, most: int, *, final: bool) -> bytes:
        released = list(self._masker.release(most, final=final))
        self._free = max(0, self._free - len(released))
        if self.blocked:
            return b""
        self._sent += len(_encoded(frame.raw for frame, _ in released))
        if self._mcp and self._mcp.listens and self._is_a_stream:
            # It may stay open for days, so the limit is on each message.
            del self._received[: self._sent], self._events[:]
            self._sent = 0
        if self._notices:
            return _encoded(without_calls(released, self._notices))
        return _encoded(text for _, text in released)


def _has(guard: Guard, kind: type[rules.Rule]) -> bool:
    return any(isinstance(rule, kind) for rule in guard._policy.rules)


def _encoded(texts: Iterable[str]) -> bytes:
    return "".join(texts).encode("utf-8", "surrogateescape")
