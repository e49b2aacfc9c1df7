"""Checking one reply as it flows.

Each place in the events that holds text is a channel. An event is held only while the end of its channel could still
grow into something to mask, so events keep their order, their number and their shape.
"""

import codecs
import json
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from agentguard.guard import policy as rules
from agentguard.guard.bodies import Event, Leaf, Splitter, leaves
from agentguard.guard.decision import Hit, Unchecked, blocks
from agentguard.guard.engine import Guard
from agentguard.guard.finders import Span, with_masks
from agentguard.wire.client import MAX_REPLY_BYTES
from agentguard.wire.events import Body, Framing, parse_json
from agentguard.wire.failure import CallFailed
from agentguard.wire.paths import find
from agentguard.wire.reader import ReplyReader
from agentguard.wire.tool_calls import assemble, usual_tool_calls

_CONTEXT = 400
"""So much of what has gone out is kept, since what comes next may complete it."""


@dataclass
class _Channel:
    text: str = ""
    offset: int = 0
    """How much came before `text`."""
    spans: list[Span] = field(default_factory=list)
    settled: int = 0


@dataclass
class _Held:
    event: Event
    pieces: list[tuple[Leaf, _Channel, int, int]]


def framing_of(content_type: str) -> str | None:
    """None for a picture, a sound or a film, which is not looked into."""
    kind = content_type.lower().partition(";")[0].strip()
    if kind.startswith(("image/", "audio/", "video/", "font/")) and "svg" not in kind:
        return None
    if "event-stream" in kind or "ndjson" in kind or "jsonl" in kind:
        return "sse" if "event-stream" in kind else "lines"
    return "text" if kind == "text/plain" else "whole"


class ReplyFilter:
    def __init__(self, guard: Guard, framing: str, *, is_an_answer: bool, hold_all: bool = False) -> None:
        """`is_an_answer` is false for an error's body, which has no schema to keep."""
        self._guard = guard
        self._splitter = Splitter(framing)
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._channels: defaultdict[tuple[Any, ...], _Channel] = defaultdict(_Channel)
        self._held: deque[_Held] = deque()
        self._values: list[Any] = []
        self._is_an_answer = is_an_answer
        self._holding = hold_all or (is_an_answer and guard._acts_with(rules.Schema))
        self._size = 0
        self.hits: dict[Hit, None] = {}

    @property
    def blocked(self) -> bool:
        return blocks(self.hits)

    def feed(self, chunk: bytes) -> bytes:
        """What may go out now. Raises Unchecked."""
        self._size += len(chunk)
        if self._size > MAX_REPLY_BYTES or b"\0" in chunk:
            raise Unchecked(f"the reply is not text, or is over {MAX_REPLY_BYTES // 10**6} MB", 502)
        self._take(self._splitter.feed(self._decoder.decode(chunk)), final=False)
        return self._release(final=False)

    def finish(self) -> bytes:
        self._take([*self._splitter.feed(self._decoder.decode(b"", True)), *self._splitter.end()], final=True)
        calls = (
            assemble(self._calls(self._values))
            if any(isinstance(r, rules.Tools) for r in self._guard._policy.rules)
            else ()
        )
        for call in calls:
            self._note(self._guard._check_call(call.name, call.arguments))
        if (
            self._is_an_answer
            and not calls
            and any(isinstance(r, rules.Schema) for r in self._guard._policy.rules)
        ):
            self._note(self._guard._check_schema(self.text()))
        return self._release(final=True)

    def text(self) -> str:
        """What the agent said, as far as it can be told from the rest of the body."""
        path = self._guard._policy.settings.reply
        try:
            return ReplyReader((path,) if path else None).read(Body(Framing.STREAM, self._values)).text
        except CallFailed:
            return "\n".join(
                value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                for value in self._values
            )

    def ending(self, problem: str) -> bytes:
        """The last event of a stream that has to stop."""
        error = json.dumps({"type": "error", "error": {"message": problem, "type": "agentguard"}})
        forms = {"sse": f"event: error\ndata: {error}\n\n", "lines": f"{error}\n"}
        return forms.get(self._splitter.framing, f"\n[{problem}]").encode()

    def _note(self, hits: Iterable[Hit]) -> None:
        self.hits.update(dict.fromkeys(hits))

    def _calls(self, values: list[Any]) -> list[Any]:
        path = self._guard._policy.settings.tool_calls
        found = [match for value in values for match in find(path, value)] if path else []
        return [
            *usual_tool_calls(values),
            *(item for m in found for item in (m if isinstance(m, list) else [m]) if item),
        ]

    def _take(self, events: Iterable[Event], *, final: bool) -> None:
        grown: dict[int, _Channel] = {}
        for event in events:
            held = _Held(event, self._pieces(event))
            grown.update((id(channel), channel) for _, channel, _, _ in held.pieces)
            self._held.append(held)
            self._values += [value for value in event.root if value != "[DONE]"]
            # A call can be judged only whole, and none of it may go out before.
            self._holding = self._holding or (
                self._guard._acts_with(rules.Tools) and bool(self._calls(event.root))
            )
        for channel in grown.values():
            spans, hits = self._guard._scan(channel.text)
            self._note(hits)
            channel.spans = [
                (start + channel.offset, end + channel.offset, mask) for start, end, mask in spans
            ]
            growing = [start for start, end, _ in spans if end >= len(channel.text)]
            channel.settled = channel.offset + (
                0 if final else min([self._guard._unsettled(channel.text), *growing])
            )

    def _pieces(self, event: Event) -> list[tuple[Leaf, _Channel, int, int]]:
        pieces = []
        for leaf in [*leaves(event.root), *leaves(event.fields)]:
            value = leaf.value
            if "logprobs" in leaf.path and self._guard._acts_with(rules.Secrets):
                event.changed = _without_logprobs(event.root)  # They would spell out what was masked.
            elif (
                leaf.holder is event.fields
                or leaf.is_a_label
                or not isinstance(value, str)
                or value == "[DONE]"
            ):
                self._mask_alone(event, leaf)
            elif value:
                if (
                    leaf.key == "arguments"
                    and "\\u" in value
                    and isinstance(arguments := parse_json(value), dict)
                ):
                    leaf.put(value := json.dumps(arguments, ensure_ascii=False))
                top = event.root[leaf.path[0]]  # type: ignore[index]
                channel = self._channels[
                    str(top.get("index")) if isinstance(top, dict) else "", *leaf.path[1:]
                ]
                start = channel.offset + len(channel.text)
                channel.text += value
                pieces.append((leaf, channel, start, start + len(value)))
        return pieces

    def _mask_alone(self, event: Event, leaf: Leaf) -> None:
        spans, hits = (
            self._guard._scan(str(leaf.value), secrets_only=True) if len(str(leaf.value)) > 3 else ([], [])
        )
        self._note(hits)
        if spans:
            leaf.put(with_masks(str(leaf.value), spans))
            event.changed = True

    def _release(self, *, final: bool) -> bytes:
        out = []
        while self._held and not self.blocked:
            held = self._held[0]
            if not final and (
                self._holding or any(end > channel.settled for _, channel, _, end in held.pieces)
            ):
                break
            for leaf, channel, start, end in self._held.popleft().pieces:
                if (masked := with_masks(leaf.value, channel.spans, start)) != leaf.value:
                    leaf.put(masked)
                    held.event.changed = True
                if not final and (spent := end - _CONTEXT - channel.offset) > _CONTEXT:
                    channel.text, channel.offset = channel.text[spent:], channel.offset + spent
            out.append(self._whole(held.event))
        return "".join(out).encode("utf-8", "surrogateescape")

    def _whole(self, event: Event) -> str:
        """A secret may yet be a key's name, where masking could break the body. That reply is withheld."""
        if not event.is_text and (keys := " \n".join(_keys(event.root))):
            spans, hits = self._guard._scan(keys, secrets_only=True)
            self._note(Hit(hit.rule, rules.Action.BLOCK, hit.reason) if spans else hit for hit in hits)
        return "" if self.blocked else str(event)


def _keys(value: Any) -> Iterable[str]:
    for key, item in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from [key] if isinstance(key, str) else ()
        yield from _keys(item)


def _without_logprobs(value: Any) -> bool:
    if isinstance(value, dict) and "logprobs" in value:
        value["logprobs"] = None
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _without_logprobs(item)
    return True
