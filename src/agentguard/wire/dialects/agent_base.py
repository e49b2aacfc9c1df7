"""What is needed to read one agent framework's responses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from agentguard.wire.parts import Part


@dataclass(frozen=True, slots=True)
class AgentDialect:
    """Both functions take one event, after its name if the stream gives one, and keep no state."""

    name: str
    """Completes the words "the reply is read from"."""
    recognises: Callable[[str, Any], bool]
    """Says whether the event could come from no other kind of server."""
    parts: Callable[[str, Any], Iterable[Part]]
    """Gives what the event holds, and nothing for an event that it does not know."""
    is_open_ended: bool = False
    """The agent's author chooses the shape of the output, so the reply may lie where `parts` does not look."""
