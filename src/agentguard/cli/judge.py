"""`agentguard judge`."""

from typing import Annotated

from typer import Argument, Exit

import agentguard
from agentguard.cli import flags


def judge(
    source: Annotated[str, Argument(metavar="FILE|RUN", help="JSON Lines or CSV, or an earlier run.")],
    config: flags.Config = None,
    concurrency: flags.Concurrency = None,
    out: flags.Out = None,
    show_secrets: flags.ShowSecrets = None,
) -> None:
    """Judge transcripts that already exist. Calls no agent."""
    from agentguard.cli import screen

    report = screen.watched(
        lambda update: agentguard.judge(
            source, config, concurrency=concurrency, out=out, show_secrets=show_secrets, on_progress=update
        ),
        hint=lambda _: screen.AGAIN,
    )
    screen.show(report, show_secrets=show_secrets)
    if not report.run.complete:
        screen.say(screen.AGAIN)
    raise Exit(report.exit_code)
