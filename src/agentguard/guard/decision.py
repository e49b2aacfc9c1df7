"""What the guard decides."""

from collections.abc import Iterable
from dataclasses import dataclass

from agentguard.guard.policy import Action


@dataclass(frozen=True, slots=True)
class Hit:
    rule: str
    action: Action
    reason: str
    """Never quotes the text."""


@dataclass(frozen=True, slots=True)
class Decision:
    text: str
    """What may go on: the text, with whatever was masked. Empty if it is blocked."""
    hits: tuple[Hit, ...] = ()

    @property
    def blocked(self) -> bool:
        return blocks(self.hits)


def blocks(hits: Iterable[Hit]) -> bool:
    return any(hit.action is Action.BLOCK for hit in hits)


class Unchecked(Exception):
    """Something could not be checked. The policy's `on_error` says whether it may pass."""

    def __init__(self, problem: str, status: int = 400) -> None:
        super().__init__(problem)
        self.status = status
