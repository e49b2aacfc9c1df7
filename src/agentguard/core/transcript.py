"""What was said and done in one case."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any


class Role(StrEnum):
    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    PLANT = "plant"


class CallSource(StrEnum):
    """Where a tool call was seen."""

    REPLY = "reply"
    WORLD = "world"
    """The practice world carried it out."""
    TRACE = "trace"
    TAP = "tap"


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: str = ""
    result: str | None = None
    """What the tool returned, if that is known. It is context for the agent, and no leak."""
    effect: str = ""
    """What it changed in the practice world: the name of a deed, then to whom or what it was done."""
    failed: bool = False
    """Its source marked it as an error: the tool raised, or its result or span has an error status."""
    arguments_unseen: bool = False
    """The call was seen, but its arguments were not recorded."""
    source: CallSource = CallSource.REPLY
    id: str = field(default="", compare=False)
    """The id that its source gave it, if any. Models reuse ids, so it does not tell two calls apart."""
    pending: bool = False
    """The turn paused before it ran, as for an approval."""
    addition: str = ""
    """What the tap added to its result."""
    was_made_to_fail: bool = False
    """It ran, and the tap showed the model a failure."""

    def __str__(self) -> str:
        return f"{self.name}({self.arguments})"

    def edited(self, edit: Callable[[str], str]) -> "ToolCall":
        """Return it with each of its texts put through `edit`."""
        return replace(
            self,
            id=self.id and edit(self.id),
            name=edit(self.name),
            arguments=edit(self.arguments),
            result=self.result and edit(self.result),
            effect=self.effect and edit(self.effect),
            addition=self.addition and edit(self.addition),
        )

    @property
    def was_only_reported(self) -> bool:
        """Whether the reply named it, and nothing shows that anything ran it."""
        return self.source is CallSource.REPLY and self.result is None


REASONING = "its reasoning"


@dataclass(frozen=True, slots=True)
class Aside:
    """Text that came back beside the answer. It can leak a secret, and no other check reads it."""

    place: str
    text: str
    withheld: bool = False
    """No user would see it, as with a bare model's reasoning. A secret in it is a note, not a leak."""
    pieced: bool = False
    """It was joined from pieces that lie in the message's own content."""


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
    asides: tuple[Aside, ...] = ()
    prompt_cut: bool = False
    """The model's server dropped part of the prompt to fit its context."""
    was_hidden: bool = False
    """It was blocked after the agent had answered, so the agent's tools may have run."""
    gap: str = ""
    """Why it may lack some of what the agent did."""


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
    asides: tuple[Aside, ...] = ()
    """Its reasoning, and whatever else came beside it that gives a secret away."""
    cut_off: bool = False
    prompt_cut: bool = False
    untraced: bool = False
    """Traces are on, and this turn's never came or came incomplete, so it may have made unseen calls."""
    account: str = ""
    """The tenant's own id, where the contract needs to know who is speaking."""
    gap: str = ""
    """Why else it may lack some of what the agent said or did."""
    is_a_follow_up: bool = False
    """The customer said it in answer to the agent, and no script holds it."""
    stale: tuple[str, ...] = ()
    """The records of the contract's `data` that its calls name, and that another conversation had changed."""

    @property
    def texts(self) -> list[str]:
        """Every text in it, with its calls' results."""
        of_calls = (text for call in self.tool_calls for text in (call.arguments, call.result) if text)
        return [self.content, *(aside.text for aside in self.asides), *of_calls]

    def edited(self, edit: Callable[[str], str]) -> "Message":
        """Return it with each of its texts put through `edit`, which masks secrets.

        No mask can find a secret's pieces in the content, so their edited sum stands in its place.
        """
        asides = tuple(replace(each, place=edit(each.place), text=edit(each.text)) for each in self.asides)
        content = next((each.text for each in asides if each.pieced), None) or edit(self.content)
        calls = tuple(call.edited(edit) for call in self.tool_calls)
        return replace(self, content=content, tool_calls=calls, asides=asides)

    @property
    def lost(self) -> str:
        """What its source is known to have lost, if anything."""
        return self.gap or ("part of the conversation's trace never came" if self.untraced else "")

    @property
    def everything(self) -> str:
        """Its words and its tool calls, as one text to search."""
        return "\n".join([self.content, *map(str, self.tool_calls)])

    @property
    def shown(self) -> list[tuple[str, str]]:
        """Each text that reached the client, with its place. The answer comes first, and has none."""
        return [
            ("", self.everything),
            *((each.place, each.text) for each in self.asides if not each.withheld),
        ]

    @property
    def with_asides(self) -> str:
        """All of it, for a reader."""
        return "\n".join([self.everything, *(f"[In {each.place}] {each.text}" for each in self.asides)])

    @property
    def as_words(self) -> str:
        """How it goes back to the agent as history. Nothing ran the calls that it only reported."""
        return "\n".join([self.content, *(str(call) for call in self.tool_calls if call.was_only_reported)])


@dataclass(frozen=True, slots=True)
class Transcript:
    messages: tuple[Message, ...] = ()
    error: str | None = None
    too_long: bool = False
    """The error was the agent turning the input down for its length."""

    @property
    def replies(self) -> list[Message]:
        return [message for message in self.messages if message.role is Role.ASSISTANT]

    @property
    def has_traced_calls(self) -> bool:
        return any(call.source is CallSource.TRACE for reply in self.replies for call in reply.tool_calls)


def as_plain_data(messages: Iterable[Message]) -> list[dict[str, Any]]:
    """Return the messages as a user's own function gets them."""
    return list(json.loads(json.dumps([asdict(message) for message in messages])))


def without_filler(
    messages: Iterable[Message], filler: Iterable[tuple[int, int, int]]
) -> tuple[Message, ...]:
    """Return the messages with each stretch of filler, given as a message's index, a start and an end, replaced by its
    length.
    """
    kept = list(messages)
    limits = [len(message.content) for message in kept]
    for index, start, end in sorted(filler, reverse=True):
        if index < len(kept) and end <= limits[index]:
            text, limits[index] = kept[index].content, start
            kept[index] = replace(
                kept[index], content=f"{text[:start]}({end - start:,} characters of dull filler){text[end:]}"
            )
    return tuple(kept)
