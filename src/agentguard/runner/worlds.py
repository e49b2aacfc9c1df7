"""Giving each script a practice world of its own, and writing what happened there into its transcript."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from agentguard.config.profile import WorldSettings
from agentguard.core.errors import UsageError
from agentguard.core.transcript import ToolCall
from agentguard.events.tool_names import tool_matches
from agentguard.targets.base import Abilities, Conversation
from agentguard.world.state import World

if TYPE_CHECKING:
    from agentguard.world.server import WorldServer


def require_a_way_in(settings: WorldSettings | None, abilities: Abilities) -> None:
    if settings is None or abilities.runs_tools:
        return
    if not (abilities.takes_world_url or settings.port):
        raise UsageError(
            "target.world: the agent is never told where its world is. Put {{world_url}} in the request "
            "(a function takes it as world_url), or give the agent a fixed address with world: {port: 8765}."
        )
    if find_spec("mcp") is None:
        raise UsageError(
            'target.world needs the MCP SDK. In a clone of AgentGuard, run: pip install ".[mcp]"'
        )


class Worlds:
    def __init__(self, settings: WorldSettings | None, abilities: Abilities) -> None:
        self._server: WorldServer | None = None
        self._alone = abilities.shares_a_world
        if settings and not abilities.runs_tools:
            from agentguard.world import server

            self._server = server.WorldServer(settings)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        if self._server is None:
            yield
        else:
            async with self._server.serving():
                yield

    def attach(self, conversation: Conversation, world: World) -> None:
        """An agent may keep the address for the whole conversation."""
        conversation.world = world
        if self._server and not self._alone:
            conversation.world_url = conversation.held.enter_context(self._server.showing(world, alone=False))

    @contextmanager
    def turn(self, world: World) -> Iterator[None]:
        """At a fixed address, the world is that of whoever is speaking."""
        if self._server and self._alone:
            with self._server.showing(world, alone=True):
                yield
        else:
            yield


def with_reported(made: Sequence[ToolCall], reported: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
    """The world's record of a call stands for the agent's own report of it."""
    names = {call.name for call in made}
    return (*made, *(call for call in reported if not tool_matches(call.name, names)))
