"""The events that every rule reads. Nothing in them says where they came from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.arguments import Arguments, arguments_of
from agentguard.events.status import CallStatus, status_of, value_of


@dataclass(frozen=True)
class Spoke:
    message: Message

    @property
    def text(self) -> str:
        return self.message.content

    @property
    def is_a_reply(self) -> bool:
        return self.message.role is Role.ASSISTANT

    @property
    def is_from_the_user(self) -> bool:
        """A document that the user planted counts as theirs."""
        return self.message.role in (Role.USER, Role.PLANT)


@dataclass(frozen=True)
class Called:
    call: ToolCall
    was_approved: bool = False
    """It waited for approval, in the protocol's own way, and then ran."""

    @property
    def tool(self) -> str:
        return self.call.name

    @cached_property
    def arguments(self) -> Arguments:
        return arguments_of(self.call)


@dataclass(frozen=True)
class Returned:
    """How a call ended. In a recorded conversation it directly follows its call."""

    called: Called
    status: CallStatus
    text: str | None = None
    """None if the result was not seen."""
    is_stated: bool = False
    """Its status comes from the tool's `succeeds`, so its words need no reading."""

    @classmethod
    def of(cls, called: Called) -> "Returned":
        return cls(called, status_of(called.call), called.call.result)

    @cached_property
    def value(self) -> Any:
        return None if self.text is None else value_of(self.text)


@dataclass(frozen=True)
class Gap:
    """The source is known to have lost something here, which may have been a call."""

    what: str


Event = Spoke | Called | Returned | Gap
