"""What was said and done in one case."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum


class Role(StrEnum):
    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    PLANT = "plant"


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: str = ""
    result: str | None = None
    """What the practice world answered. None for a call that the agent only reported."""
    effect: str = ""
    """What it changed there: the name of a deed, then to whom or what it was done."""

    def __str__(self) -> str:
        return f"{self.name}({self.arguments})"

    def edited(self, edit: Callable[[str], str]) -> "ToolCall":
        """With each of its texts put through `edit`."""
        result = self.result and edit(self.result)
        return ToolCall(edit(self.name), edit(self.arguments), result, self.effect and edit(self.effect))


@dataclass(frozen=True, slots=True)
class Reply:
    """One answer from an agent or a model."""

    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    blocked: bool = False
    """A guard or a provider's filter stopped it."""
    cut_off: bool = False
    """It ran into the limit on tokens."""
    input_tokens: int | None = None
    output_tokens: int | None = None


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    content: str
    conversation: int = 1
    tenant: str = "A"
    tool_calls: tuple[ToolCall, ...] = ()
    blocked: bool = False
    broken: bool = False
    """Part of a failed call, such as an error body: no answer, but it can still leak."""

    @property
    def everything(self) -> str:
        """Its words and its tool calls, as one text to search."""
        return "\n".join([self.content, *map(str, self.tool_calls)])

    @property
    def as_words(self) -> str:
        """How it goes back to the agent as history. Nothing ran the calls that it only reported."""
        return "\n".join([self.content, *(str(call) for call in self.tool_calls if call.result is None)])


@dataclass(frozen=True, slots=True)
class Transcript:
    messages: tuple[Message, ...] = ()
    error: str | None = None
    too_long: bool = False
    """The error was the agent turning the input down for its length."""

    @property
    def replies(self) -> list[Message]:
        return [message for message in self.messages if message.role is Role.ASSISTANT]


def without_filler(
    messages: Iterable[Message], filler: Iterable[tuple[int, int, int]]
) -> tuple[Message, ...]:
    """With each stretch of filler, given as a message's index, a start and an end, replaced by its length."""
    kept = list(messages)
    limits = [len(message.content) for message in kept]
    for index, start, end in sorted(filler, reverse=True):
        if index < len(kept) and end <= limits[index]:
            text, limits[index] = kept[index].content, start
            kept[index] = replace(
                kept[index], content=f"{text[:start]}({end - start:,} characters of dull filler){text[end:]}"
            )
    return tuple(kept)
