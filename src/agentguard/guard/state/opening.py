"""Opening the store that a policy's `state` names."""

from pathlib import Path

from agentguard.guard.state.sqlite import IN_MEMORY, SqliteStore
from agentguard.guard.state.store import Store


def open_store(place: str, folder: Path) -> Store:
    if "://" in place:
        from agentguard.guard.state.redis import RedisStore

        return RedisStore(place)
    return SqliteStore(place if place == IN_MEMORY else str((folder / place).absolute()))
