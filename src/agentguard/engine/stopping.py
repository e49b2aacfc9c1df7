"""Ending a run before its end."""

from agentguard.store.records import State


class Stop(Exception):
    """The run cannot go on now, but can be resumed."""

    def __init__(self, state: State, reason: str) -> None:
        super().__init__(reason)
        self.state = state
