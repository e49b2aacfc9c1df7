"""Masking the frames of one reply, whose strings may be whole values or pieces of longer texts.

A string that the dialect calls a piece is read only as part of its text. Any other is also read alone. A frame waits
only while the end of one of its texts could grow into something to mask, so frames keep their order, number and shape.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from agentguard.guard.bodies import Leaf, leaves
from agentguard.guard.channels import Channel, Scanner
from agentguard.guard.decision import blocks
from agentguard.guard.finders import Span, with_masks
from agentguard.guard.frames import Frame
from agentguard.text.personal import Kind
from agentguard.wire.framing import END_FRAMES
from agentguard.wire.parts import CallPart, Extent, Part, Text
from agentguard.wire.places import REPLY_KEYS

_SPEECH = frozenset(
    (
        *REPLY_KEYS, "", "delta", "token", "chunk", "refusal", "transcript", "thinking", "reasoning",
        "reasoning_content", "arguments", "partial_json",
    )
)  # fmt: skip
"""The keys under which servers stream what is being said."""
_SPEAKERS = ("type", "author", "id", "item_id", "messageId", "toolCallId")
"""The keys that tell apart two texts whose pieces take turns, where no index does."""
_BLOB = re.compile(r"(?:data:[\w/+.-]+;base64,)?[\w+/-]{1000,}+=*", re.ASCII)
_TOLD_BY_NAME = {
    f"[{Kind.AADHAAR}]": re.compile("aadh|uidai"),
    f"[{Kind.PHONE}]": re.compile("phone|mobile|tel"),
}
"""So many ids and counts pass for these kinds that a bare number is one only if its key says so."""
_PATIENCE = 8
"""For each character in doubt, a text that has paused holds its frames while others send this many pieces."""


@dataclass
class _Stream:
    """The strings of one speaker at one path."""

    channel: Channel = field(default_factory=Channel)
    count: int = 0
    last: str = ""
    heard_at: int = 0
    is_running: bool = False
    """It is known to be a text that comes in pieces."""


@dataclass
class _Path:
    """`joined` has the strings of all its speakers, in order. It is the first speaker's until they differ."""

    joined: Channel
    streams: dict[tuple[Any, ...], _Stream]
    is_forked: bool = False

    def fork(self) -> None:
        if not self.is_forked:
            self.joined, self.is_forked = self.joined.copy(), True


@dataclass(slots=True)
class _Piece:
    leaf: Leaf
    text: str
    was_read_alone: bool
    path: _Path
    stream: _Stream
    start: int
    joined_start: int

    def readings(self) -> Iterator[tuple[Channel, int]]:
        yield self.stream.channel, self.start
        if self.path.is_forked:
            yield self.path.joined, self.joined_start


@dataclass(slots=True)
class _Held:
    frame: Frame
    pieces: list[_Piece] = field(default_factory=list)
    alone: list[tuple[Leaf, str]] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)


class Masker:
    def __init__(self, scanner: Scanner, *, instructions: str = "") -> None:
        """`instructions` are the request's own, which the Responses API only hands back."""
        self._scanner = scanner
        self._instructions = instructions
        self._paths: dict[tuple[Any, ...], _Path] = {}
        self._held: deque[_Held] = deque()
        self._unread: set[str] = set()
        self._is_clean: dict[str, bool] = {}
        self._clock = 0

    def __len__(self) -> int:
        return len(self._held)

    @property
    def frames(self) -> list[Frame]:
        return [held.frame for held in self._held]

    def add(self, frame: Frame, parts: list[Part], *, is_a_record: bool = False) -> None:
        """Take a frame, and the `parts` that its dialect finds. A record's own fields are not pieces of a text."""
        held = _Held(frame)
        self._held.append(held)
        if frame.is_text and frame.values and frame.values[0] in END_FRAMES:
            return
        held.keys.update(_keys(frame.values))
        strings = []
        for leaf in [*leaves(frame.values), *leaves(frame.fields or [], ("fields",))]:
            value = leaf.value
            if not isinstance(value, str):
                # A fraction is a score or a part of an embedding, and a small number tells nothing.
                text = _as_text(value) if abs(value) >= 1 else ""
                if len(text) > 3:
                    held.alone.append((leaf, text))
            elif _BLOB.fullmatch(value):
                held.alone.append((leaf, value))
                self._is_clean.setdefault(value, False)
            elif value and not (leaf.name == "instructions" and value == self._instructions):
                strings.append(leaf)
        self._add_strings(held, strings, _pieces_among(parts), is_a_record=is_a_record)
        texts = [*(text for _, text in held.alone), *held.keys]
        self._unread.update(text for text in texts if text not in self._is_clean)

    def _add_strings(self, held: _Held, strings: list[Leaf], pieces: list[str], *, is_a_record: bool) -> None:
        first = held.frame.values[0] if held.frame.values else None
        event = first if isinstance(first, dict) else {}
        speaker = tuple(event[key] for key in _SPEAKERS if isinstance(event.get(key), str))
        spoken = [_is_speech(leaf, pieces) for leaf in strings]
        has_speech = any(spoken)
        self._clock += has_speech
        for leaf, is_speech in zip(strings, spoken, strict=True):
            is_a_piece = is_speech and _is_a_piece(leaf, event, pieces)
            may_be_speech = is_speech or not (has_speech or is_a_record or _is_aside(leaf))
            who = leaf.position or (speaker if is_speech else ())
            path, stream = self._stream_at((is_a_piece, *leaf.path), (held.frame.name, *who))
            if not may_be_speech and leaf.value == stream.last and leaf.is_a_label:
                held.alone.append((leaf, leaf.value))
                continue
            is_alone = not (is_a_piece or (may_be_speech and stream.last.endswith(("-", "_"))))
            if is_alone:
                held.alone.append((leaf, leaf.value))
            if is_alone and is_speech:
                self._is_clean.setdefault(leaf.value, False)
            if may_be_speech:
                stream.channel.secrets_only = path.joined.secrets_only = False
                stream.is_running |= is_speech or stream.last not in ("", leaf.value)
                self._clock += stream.is_running and not has_speech
            held.pieces.append(self._append(leaf, path, stream, is_a_piece=is_a_piece, is_alone=is_alone))

    def _stream_at(self, place: tuple[Any, ...], speaker: tuple[Any, ...]) -> tuple[_Path, _Stream]:
        if place not in self._paths:
            stream = _Stream()
            self._paths[place] = _Path(stream.channel, {speaker: stream})
        path = self._paths[place]
        if speaker not in path.streams:
            path.fork()
            path.streams[speaker] = _Stream()
        return path, path.streams[speaker]

    def _append(
        self, leaf: Leaf, path: _Path, stream: _Stream, *, is_a_piece: bool, is_alone: bool
    ) -> _Piece:
        text = leaf.value
        # Some servers send all the text so far each time. If this only looks so, `joined` still reads it rightly.
        repeated = len(stream.last) if not is_a_piece and text.startswith(stream.last) else 0
        if repeated:
            path.fork()
        piece = _Piece(
            leaf, text, is_alone, path, stream, stream.channel.length - repeated, path.joined.length
        )
        stream.channel.append(text[repeated:])
        if path.is_forked:
            path.joined.append(text)
        stream.count, stream.last, stream.heard_at = stream.count + 1, text, self._clock
        return piece

    def release(self, most: int, *, final: bool) -> Iterator[tuple[Frame, str]]:
        """Yield up to `most` frames that may now go out, each with its text. It stops once a rule has blocked."""
        self._read_alone()
        for _ in range(most):
            if not all(self._is_settled(piece, final=final) for piece in self._held[0].pieces):
                return
            held = self._held.popleft()
            text = self._written(held)
            if blocks(self._scanner.hits):
                return
            yield held.frame, text

    def _read_alone(self) -> None:
        """Nearly all values are clean, and one search of them together shows that much sooner."""
        if self._unread:
            together = '"\n"'.join(self._unread)
            are_clean = not self._scanner.find(f'"{together}"')
            for text in self._unread:
                self._is_clean.setdefault(text, are_clean)
            self._unread.clear()

    def _is_settled(self, piece: _Piece, *, final: bool) -> bool:
        stream = piece.stream
        for channel, start in piece.readings():
            end = start + len(piece.text)
            if end <= channel.settled or (
                final and piece.was_read_alone and channel.length == len(piece.text)
            ):
                continue
            channel.settle(self._scanner, final=final)
            patience = _PATIENCE * (channel.length - channel.settled) if stream.is_running else 0
            if end > channel.settled and self._clock - stream.heard_at > patience:
                channel.settle(self._scanner, final=True)
            if end > channel.settled:
                return False
        return True

    def _written(self, held: _Held) -> str:
        masks: dict[int, tuple[Leaf, str, list[Span]]] = {}
        for leaf, text in held.alone:
            spans = self._spans_alone(text, leaf)
            if spans:
                masks[id(leaf)] = leaf, text, spans
        for piece in held.pieces:
            for channel, start in piece.readings():
                spans = channel.spans_in(start, start + len(piece.text))
                if spans:
                    masks.setdefault(id(piece.leaf), (piece.leaf, piece.text, []))[2].extend(spans)
        names = {key: with_masks(key, spans) for key in held.keys if (spans := self._spans_alone(key))}
        if not (masks or names):
            return held.frame.rewritten() if held.frame.is_changed else held.frame.raw
        for leaf, text, spans in masks.values():
            leaf.put(with_masks(text, spans))
        held.frame.values = _tidied(held.frame.values, names)
        return held.frame.rewritten()

    def _spans_alone(self, text: str, leaf: Leaf | None = None) -> list[Span]:
        """Return what to mask in a whole value or, with no `leaf`, in the name of a key."""
        if self._is_clean[text]:
            return []
        # Base64 spells cards and keys by chance. A key's name that is a common word gives no secret away.
        findings = self._scanner.find(
            text if leaf else f"{text}    ", secrets_only=bool(_BLOB.fullmatch(text))
        )
        self._is_clean[text] = bool(leaf and not findings)
        if text.isdigit() and not (leaf and isinstance(leaf.value, str) and not _is_aside(leaf)):
            name = leaf.name.lower() if leaf else ""
            unnamed = {mask for mask, words in _TOLD_BY_NAME.items() if not words.search(name)}
            findings = [(hit, span) for hit, span in findings if span[2] not in unnamed]
        return self._scanner.accept(findings)


def _as_text(value: float) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _pieces_among(parts: list[Part]) -> list[str]:
    streamed = (part for part in parts if isinstance(part, Text | CallPart) and part.extent is Extent.PIECE)
    return [text for part in streamed if (text := part.text if isinstance(part, Text) else part.arguments)]


def _is_aside(leaf: Leaf) -> bool:
    return leaf.is_a_label or leaf.path[:1] == ("fields",) or "logprobs" in leaf.path


def _is_speech(leaf: Leaf, pieces: list[str]) -> bool:
    return (leaf.name in _SPEECH or leaf.value in pieces) and not _is_aside(leaf)


def _is_a_piece(leaf: Leaf, event: dict[str, Any], pieces: list[str]) -> bool:
    """The model APIs mark a piece by its path, or as Ollama does by `done`. The other dialects list theirs."""
    is_marked = "delta" in leaf.path or leaf.path == ("choices", "text") or "done" in event
    return is_marked or not leaf.path or any(leaf.value in piece for piece in pieces)


def _keys(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            yield from _keys(item)


def _tidied(value: Any, names: dict[str, str]) -> Any:
    """Return the value with its keys renamed, and with no `logprobs`, which would spell out what was masked."""
    if isinstance(value, list):
        return [_tidied(item, names) for item in value]
    if not isinstance(value, dict):
        return value
    tidied: dict[str, Any] = {}
    for key, item in value.items():
        name = names.get(key) or key
        if key == "logprobs":
            item = [] if isinstance(item, list) else None
        tidied[f"{name} {len(tidied)}" if name in tidied else name] = _tidied(item, names)
    return tidied
