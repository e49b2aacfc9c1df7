"""The commands that serve runs to others: `view` and `mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from agentguard.cli import flags
from agentguard.core.errors import UsageError


def view(
    port: flags.Port = 8765,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        Option(
            metavar="TEXT",
            envvar="AGENTGUARD_VIEW_TOKEN",
            help="The token that visitors need. [default: a random one, if needed]",
        ),
    ] = None,
    show_secrets: flags.ShowSecrets = False,
) -> None:
    """Serve the dashboard: runs, trends, comparisons and the review queue."""
    from agentguard.cli.screen import say
    from agentguard.dashboard.server import serve

    serve(
        host,
        port,
        token,
        show_secrets=show_secrets,
        ready=lambda url: say(f"The dashboard is at {url}"),
    )


def mcp(
    config: flags.Config = None,
    max_calls: Annotated[
        int, Option(metavar="N", min=1, help="The most calls to the agent in one run.")
    ] = 2_000,
) -> None:
    """Let a coding assistant run, read and replay findings, over stdio."""
    if find_spec("mcp") is None:
        raise UsageError('This needs the MCP SDK. In a clone of AgentGuard, run: pip install ".[mcp]"')
    from agentguard.mcp.server import build_server

    build_server(config or Path("agentguard.yaml"), max_calls).run("stdio")
