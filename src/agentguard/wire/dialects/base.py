"""What is needed to speak one model API."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentguard.core.transcript import Message
from agentguard.wire.client import Response

Tools = Sequence[dict[str, Any]]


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
