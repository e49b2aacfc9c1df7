"""Putting the parts of an agent's turn together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from agentguard.wire.calls import assemble
from agentguard.wire.parts import (
    CallPart,
    Extent,
    FinalText,
    Lost,
    MessageEnd,
    Part,
    Paused,
    Reasoning,
    Signal,
    Speaker,
    Text,
    ToolPart,
    ToolResult,
    UserText,
)
from agentguard.wire.places import join_pieces


@dataclass(frozen=True, slots=True)
class Gathered:
    text: str = ""
    reasoning: str = ""
    tool_parts: tuple[ToolPart, ...] = ()
    signals: frozenset[Signal] = frozenset()


def put_together(events: Sequence[Sequence[Part]], prompt: str = "") -> Gathered:
    """Return the turn that the events' parts make. The `prompt`, if known, shows where it starts in a history."""
    said, thought, answered = _Messages(), _Messages(), _Messages()
    settled: list[ToolPart] = []
    streamed: list[ToolPart] = []
    tool_parts: list[ToolPart] = []
    signals: set[Signal] = set()
    is_the_agents: dict[str, bool] = {}
    for part in _of_this_turn(events, prompt.strip()):
        if isinstance(part, CallPart) or (isinstance(part, Text) and part.text):
            signals.discard(Signal.FINISHED)
        match part:
            case Reasoning():
                thought.add(part)
            case FinalText():
                answered.add(part)
            case Speaker():
                is_the_agents[part.message] = part.is_the_agent
            case Text() if is_the_agents.get(part.message, True):
                said.add(part)
            case MessageEnd(message):
                said.end(message)
                thought.end(message)
            case CallPart() | ToolResult() | Paused() | Lost():
                tool_parts.append(part)
            case Signal.RECAP:
                streamed, tool_parts = tool_parts, []
            case Signal():
                signals.add(part)
        if part is Signal.FINISHED:
            settled += _fuller(streamed, tool_parts)
            streamed, tool_parts = [], []
    answer = "\n".join(map(join_pieces, answered.pieces))
    return Gathered(
        answer or said.joined(), thought.joined(), (*settled, *streamed, *tool_parts), frozenset(signals)
    )


def _fuller(streamed: list[ToolPart], recap: list[ToolPart]) -> list[ToolPart]:
    """A recap that shows a call which the stream lacked also shows where that call stands."""
    if streamed and Counter(map(str, assemble(streamed))) < Counter(map(str, assemble(recap))):
        return recap
    return [*streamed, *recap]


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
