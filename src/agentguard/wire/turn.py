"""The parts that an agent's turn is sent in, whatever the dialect, and putting them together."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.wire.places import join_pieces
from agentguard.wire.tool_calls import readable


class Extent(Enum):
    """How much of a text, or of a call's arguments, one part holds."""

    PIECE = auto()
    SO_FAR = auto()
    WHOLE = auto()


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    message: str = ""
    """Tells apart the messages of one turn."""
    extent: Extent = Extent.PIECE


@dataclass(frozen=True, slots=True)
class Reasoning(Text):
    """What the model thought, which is never the reply."""


@dataclass(frozen=True, slots=True)
class Answer(Text):
    """The field that a chain keeps its answer in. The messages that led to it are then not the reply."""


@dataclass(frozen=True, slots=True)
class MessageEnd:
    """Further text under this name starts another message."""

    message: str = ""


@dataclass(frozen=True, slots=True)
class UserText:
    """What stands before the user's message in the same event belongs to earlier turns."""

    text: str


@dataclass(frozen=True, slots=True)
class Call:
    id: str
    name: str = ""
    arguments: Any = ""
    """Text or parsed JSON. None says that they were not sent in a form that can be read."""
    extent: Extent = Extent.WHOLE
    slot: str = ""
    """Its position in its message, for dialects whose later pieces carry no id."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    id: str
    value: Any
    failed: bool = False
    name: str = ""
    continues: bool = False
    """It is a further piece of the last result."""


class Signal(Enum):
    STATUS = auto()
    """The event is known, and is no part of the reply."""
    FINISHED = auto()
    BLOCKED = auto()
    CUT_OFF = auto()
    FAILED = auto()


Part = Text | MessageEnd | UserText | Call | ToolResult | Signal


@dataclass(frozen=True, slots=True)
class Turn:
    text: str = ""
    reasoning: str = ""
    calls: tuple[ToolCall, ...] = ()
    signals: frozenset[Signal] = frozenset()


def put_together(events: Sequence[Sequence[Part]], prompt: str = "") -> Turn:
    """Return the turn that the events' parts make. The `prompt`, if known, shows where it starts in a history."""
    said, thought, answered, calls = _Messages(), _Messages(), _Messages(), _Calls()
    signals: set[Signal] = set()
    for part in _of_this_turn(events, prompt.strip()):
        if isinstance(part, Call) or (isinstance(part, Text) and part.text):
            signals.discard(Signal.FINISHED)
        match part:
            case Reasoning():
                thought.add(part)
            case Answer():
                answered.add(part)
            case Text():
                said.add(part)
            case MessageEnd(message):
                said.end(message)
                thought.end(message)
            case Call():
                calls.add(part)
            case ToolResult():
                calls.answer(part)
            case Signal():
                signals.add(part)
    answer = "\n".join(map(join_pieces, answered.pieces))
    return Turn(answer or said.joined(), thought.joined(), calls.made(), frozenset(signals))


def _of_this_turn(events: Sequence[Sequence[Part]], prompt: str) -> Iterable[Part]:
    """Agents add messages in the user's role too, so the one that holds the prompt is preferred."""
    texts = {part.text for parts in events for part in parts if isinstance(part, UserText)}
    exact = {text for text in texts if text.strip() == prompt}
    starts = (exact or {text for text in texts if prompt in text} or texts) if prompt else texts
    for parts in events:
        found = [n for n, part in enumerate(parts) if isinstance(part, UserText) and part.text in starts]
        yield from parts[found[-1] + 1 :] if found else parts


@dataclass
class _Messages:
    pieces: list[list[str]] = field(default_factory=list)
    _open: dict[str, list[str]] = field(default_factory=dict)

    def add(self, part: Text) -> None:
        if not part.text:
            return
        if part.message not in self._open:
            self._open[part.message] = []
            self.pieces.append(self._open[part.message])
        if part.extent is not Extent.PIECE:
            self._open[part.message].clear()
        self._open[part.message].append(part.text)

    def end(self, message: str) -> None:
        self._open.pop(message, None)

    def joined(self) -> str:
        """A message that was streamed may come again whole, under another id."""
        return "\n".join(dict.fromkeys(map("".join, self.pieces)))


@dataclass
class _Draft:
    name: str
    arguments: str = ""
    is_whole: bool = False
    arguments_unseen: bool = False
    result: ToolResult | None = None

    def goes_on_with(self, part: Call) -> bool:
        if not part.name:
            return not self.is_whole
        return self.name in ("", part.name) and not (self.is_whole or self.result)

    def as_call(self) -> ToolCall:
        return ToolCall(
            self.name,
            "" if self.arguments == "{}" else readable(self.arguments),
            readable(_as_text(self.result.value)) if self.result else None,
            failed=bool(self.result and self.result.failed),
            arguments_unseen=self.arguments_unseen,
        )


class _Calls:
    """Some models give several calls one id, and some streams repeat every call, so an id alone proves nothing."""

    def __init__(self) -> None:
        self._drafts: list[_Draft] = []
        self._by_id: dict[str, _Draft] = {}
        self._by_slot: dict[str, _Draft] = {}
        self._whole: dict[tuple[str, str, str], _Draft] = {}
        self._unanswered: dict[str, list[_Draft]] = {}
        self._last_answered: _Draft | None = None

    def add(self, part: Call) -> None:
        arguments = _as_text(part.arguments)
        key = (part.id, part.name, readable(arguments)) if part.extent is Extent.WHOLE else None
        if part.id and key in self._whole and self._by_id[part.id].is_whole:
            self._by_id[part.id] = self._whole[key]
            return
        draft = self._draft_for(part, key)
        draft.name = draft.name or part.name
        draft.arguments = draft.arguments + arguments if part.extent is Extent.PIECE else arguments
        draft.arguments_unseen = part.arguments is None
        self._by_slot[part.slot] = draft
        if part.id:
            self._by_id[part.id] = draft
        if key:
            draft.is_whole = True
            self._whole[key] = draft

    def _draft_for(self, part: Call, key: tuple[str, str, str] | None) -> _Draft:
        known = self._by_id.get(part.id) if part.id else self._by_slot.get(part.slot)
        if known and known.goes_on_with(part):
            return known
        if known and key and part.id and key == (part.id, known.name, readable(known.arguments)):
            return known
        draft = _Draft(part.name)
        self._drafts.append(draft)
        self._unanswered.setdefault(part.name, []).append(draft)
        return draft

    def answer(self, result: ToolResult) -> None:
        if result.continues:
            if self._last_answered and self._last_answered.result:
                begun = self._last_answered.result
                self._last_answered.result = replace(
                    begun, value=_as_text(begun.value) + _as_text(result.value)
                )
            return
        draft = self._by_id.get(result.id)
        waiting = self._unanswered.get(result.name, [])
        while draft is None and waiting:
            oldest = waiting.pop(0)
            draft = None if oldest.result else oldest
        if draft is None:
            # The result shows that the tool ran, though its call was not sent.
            draft = _Draft(result.name, arguments_unseen=True)
            self._drafts.append(draft)
        if result.id:
            self._by_id[result.id] = draft
        draft.result, self._last_answered = result, draft

    def made(self) -> tuple[ToolCall, ...]:
        return tuple(draft.as_call() for draft in self._drafts if draft.name or draft.arguments)


def _as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)
