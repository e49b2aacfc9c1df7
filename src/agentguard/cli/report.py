"""`agentguard report`."""

from typing import Annotated

from typer import Option

import agentguard
from agentguard.cli import flags


def report(
    run: flags.Run = "last",
    out: flags.Out = None,
    show_secrets: flags.ShowSecrets = None,
    every_finding: Annotated[bool, Option("--all", help="Show every finding, with its rewordings.")] = False,
) -> None:
    """Show a stored run again, or write it in another format."""
    from agentguard.cli import screen

    loaded = agentguard.load_report(run)
    for path in out or ():
        agentguard.write_report(loaded, path, show_secrets=bool(show_secrets))
    screen.show(loaded, show_secrets=show_secrets, everything=every_finding)


def schema() -> None:
    """Print the JSON Schema of the JSON report."""
    from agentguard.report.files import report_schema

    print(report_schema())
