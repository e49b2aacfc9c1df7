"""`agentguard view`."""

from typing import Annotated

from typer import Option

from agentguard.cli import flags


def view(
    port: flags.Port = 8765,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None,
        Option(metavar="TEXT", envvar="AGENTGUARD_VIEW_TOKEN", help="[default: a random one, if needed]"),
    ] = None,
    show_secrets: flags.ShowSecrets = None,
) -> None:
    """Serve the dashboard: runs, trends, comparisons and the review queue."""
    from agentguard.cli.screen import say
    from agentguard.web.serving import serve

    serve(
        host,
        port,
        token,
        show_secrets=bool(show_secrets),
        ready=lambda url: say(f"The dashboard is at {url}"),
    )
