"""What is needed to speak one model API."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentguard.core.transcript import Message, ToolCall
from agentguard.wire.client import Response

Tools = Sequence[dict[str, Any]]
Results = Mapping[ToolCall, str]
"""What each of a reply's tool calls gave."""


@dataclass(frozen=True, slots=True)
class Verbatim(Message):
    """A message that is sent exactly as `wire` has it. It lasts for one turn, and enters no transcript."""

    wire: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Dialect:
    route: Callable[[str, str], str]
    """Gives the path to post to, from the provider's name and the path of its address."""
    body: Callable[[Sequence[Message], Tools], dict[str, Any]]
    reply_paths: tuple[str, ...]
    """Where a reply's text lies. An agent's replies are looked for there too."""
    headers: Mapping[str, str] = field(default_factory=dict)
    finished: Callable[[Response], Response] = lambda response: response
    """Gives the response in its last state, and raises CallFailed if that is not final."""
    empty_reply_path: str | None = None
    """What a reply holds even when it has no text, if its text's place is then missing."""
    hand_back: Callable[[Any, Results], list[Verbatim]] = lambda body, results: []
    """Gives the model's message in a response's body, signatures and all, and then the results of its calls.

    It gives nothing if it cannot, and the calls are then written afresh.
    """
    for_provider: Callable[[str, dict[str, Any]], dict[str, Any]] = lambda provider, body: body
    """Adds to a request's body what only the named provider demands."""
