"""The parts that an agent's turn is sent in, whatever the dialect."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any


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
class FinalText(Text):
    """The field that a chain keeps its answer in. The messages that led to it are then not the reply."""


@dataclass(frozen=True, slots=True)
class MessageEnd:
    """Further text under this name starts another message."""

    message: str = ""


@dataclass(frozen=True, slots=True)
class Speaker:
    """Says whose the text under this name is. Only the agent's is the reply."""

    message: str
    is_the_agent: bool


@dataclass(frozen=True, slots=True)
class UserText:
    """What stands before the user's message in the same event belongs to earlier turns."""

    text: str


@dataclass(frozen=True, slots=True)
class ToolResult:
    id: str
    value: Any
    failed: bool = False
    name: str = ""
    continues: bool = False
    """It is a further piece of the last result."""
    arguments: Any = None
    """Those of its call, if it repeats them."""


@dataclass(frozen=True, slots=True)
class CallPart:
    id: str
    name: str = ""
    arguments: Any = ""
    """Text or parsed JSON. None says that they were not sent in a form that can be read."""
    extent: Extent = Extent.WHOLE
    slot: str = ""
    """Its position in its message, for dialects whose later pieces carry no id."""
    result: ToolResult | None = None
    """How it ended, if that stands beside its arguments."""
    nth: int | None = None
    """How many equal calls stand before it in its list. Another list may show the same calls again."""


@dataclass(frozen=True, slots=True)
class Fragment(CallPart):
    """A piece of a call that only its slot ties to the others, as in OpenAI's streams."""

    extent: Extent = Extent.PIECE


@dataclass(frozen=True, slots=True)
class Paused:
    """A call waits, as for an approval. With no id and no name, so does each one that has no result."""

    id: str = ""
    name: str = ""
    arguments: Any = None


@dataclass(frozen=True, slots=True)
class Lost:
    """Something that the agent did cannot be read, or has not come."""

    what: str


class Signal(Enum):
    STATUS = auto()
    """The event is known, and is no part of the reply."""
    RECAP = auto()
    """What follows, up to FINISHED, is the whole response again."""
    FINISHED = auto()
    BLOCKED = auto()
    CUT_OFF = auto()
    FAILED = auto()


ToolPart = CallPart | ToolResult | Paused | Lost
Part = Text | MessageEnd | Speaker | UserText | ToolPart | Signal
