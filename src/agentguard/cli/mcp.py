"""`agentguard mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from agentguard.cli import flags
from agentguard.domain.errors import UsageError


def mcp(
    config: flags.Config = None,
    max_calls: Annotated[
        int, Option(metavar="N", min=1, help="The most calls to the agent in one run.")
    ] = 2_000,
) -> None:
    """Let a coding assistant run, read and replay findings, over stdio."""
    if find_spec("mcp") is None:
        raise UsageError('This needs the MCP SDK. In a clone of AgentGuard, run: pip install ".[mcp]"')
    from agentguard.assistant.server import build_server

    build_server(config or Path("agentguard.yaml"), max_calls).run("stdio")
