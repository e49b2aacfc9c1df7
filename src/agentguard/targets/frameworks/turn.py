"""What a framework's agent did in one turn, and what each framework must offer to record it."""

import json
from dataclasses import dataclass, field, is_dataclass, replace
from types import NoneType
from typing import Any, Protocol

from pydantic import BaseModel

from agentguard.config.target import PythonSettings
from agentguard.core.errors import UsageError
from agentguard.core.transcript import ToolCall
from agentguard.events.pairing import Pairing
from agentguard.targets.python import as_plain_data
from agentguard.text.json_text import parse_json

NOT_RUN = "This call was not carried out."
"""What the model is told, in the next turn, of a call that was left waiting. Providers need an answer to each."""


@dataclass
class FrameworkCall:
    key: str
    """With the name, this matches the model's request for a call to the framework's run of it."""
    name: str
    arguments: str
    result: str | None = None
    failed: bool = False

    @property
    def identity(self) -> tuple[str, str]:
        return self.name, self.key

    @property
    def is_open(self) -> bool:
        return self.result is None and not self.failed


@dataclass
class Turn:
    """It is filled in as the agent works, so that it is still there after an exception or a timeout."""

    values: dict[str, Any]
    """The value of each placeholder."""
    output: Any = None
    """The answer, as text or as structured output."""
    progress: list[str] = field(default_factory=list)
    """What the agent said before its answer."""
    reasoning: list[str] = field(default_factory=list)
    asked: list[FrameworkCall] = field(default_factory=list)
    """The calls in the model's messages."""
    ran: list[FrameworkCall] = field(default_factory=list)
    """The calls that the framework began, in the agent or in any agent that it called."""
    held: set[tuple[str, str]] = field(default_factory=set)
    """The identities of the calls that needed an approval and did not get one."""
    stopped: set[tuple[str, str]] = field(default_factory=set)
    """The identities of the calls that a guardrail kept from running."""
    blocked: bool = False
    cut_off: bool = False
    over: bool = False
    """Nobody waits for it any longer, so a thread that still works on it should stop."""

    @property
    def prompt(self) -> str:
        return str(self.values["prompt"])

    def answer(self, key: str, result: str, *, failed: bool = False) -> None:
        """Give a result to the call that was asked for under this key."""
        pairing, waiting = Pairing(), [call for call in self.asked if call.is_open]
        for call in waiting:
            pairing.add(ToolCall(call.name, id=call.key))
        place = pairing.answer(key, "", result, failed=failed)
        if place is not None:
            waiting[place].result, waiting[place].failed = result, failed

    def tool_calls(self) -> tuple[ToolCall, ...]:
        """Return each call once and in order, whether it was seen in a message, as it ran, or both."""
        return tuple(
            ToolCall(call.name, _tidied(call.arguments), pending=True)
            if call.identity in self.held
            else ToolCall(call.name, _tidied(call.arguments), call.result, failed=call.failed)
            for call in _merged(self.asked, self.ran)
            if call.identity not in self.stopped
        )


def _tidied(arguments: str) -> str:
    """Each framework spaces and escapes JSON in its own way."""
    data = parse_json(arguments)
    return as_text(data) if isinstance(data, dict) else arguments


def _merged(asked: list[FrameworkCall], ran: list[FrameworkCall]) -> list[FrameworkCall]:
    """The calls that ran keep their order. Each of the others follows the call that was asked for before it."""
    merged, unmatched = list(ran), list(range(len(ran)))
    after = 0
    others: list[tuple[int, FrameworkCall]] = []
    for call in asked:
        place = next((each for each in unmatched if ran[each].identity == call.identity), None)
        if place is None:
            others.append((after, call))
            continue
        unmatched.remove(place)
        after = max(after, place + 1)
        if ran[place].result is None:
            merged[place] = replace(ran[place], result=call.result, failed=call.failed or ran[place].failed)
    for place, call in reversed(others):
        merged.insert(place, call)
    return merged


class Chat(Protocol):
    """One conversation with a framework's agent."""

    @staticmethod
    def takes_messages(agent: Any, settings: PythonSettings) -> bool:
        """Say whether the agent is given the earlier turns. Raise UsageError if it cannot be given a prompt."""

    def __init__(self, agent: Any, context: Any, settings: PythonSettings) -> None:
        """Raise UsageError if the context is not what the agent needs."""

    async def take(self, turn: Turn) -> None:
        """Send the turn's prompt, and record in the turn what the agent does."""


class OutOfSteps(Exception):
    """The agent ran into the framework's limit on steps."""


def as_context(kind: Any, context: Any) -> Any:
    """Return the context as the type that the agent declares. With none given, that type's defaults must do."""
    if not isinstance(kind, type) or kind in (object, NoneType, Any):
        return context
    lacks_its_fields = context is None and (is_dataclass(kind) or issubclass(kind, BaseModel))
    if not (isinstance(context, dict) or lacks_its_fields):
        return context
    try:
        return kind(**(context or {}))
    except (TypeError, ValueError) as error:
        raise UsageError(
            f"target.context: the agent needs a {kind.__name__}. Give its fields under context:, "
            f"or a function that makes it as context_from: module:function.\n{error}"
        ) from None


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=as_plain_data, ensure_ascii=False)
