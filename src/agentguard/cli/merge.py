"""`agentguard merge`."""

from typing import Annotated

from typer import Argument, Exit

import agentguard
from agentguard.cli import flags


def merge(
    shards: Annotated[list[str], Argument(metavar="RUN...", help="Every shard's JSON report, or its id.")],
    config: flags.Config = None,
    fail_under: flags.FailUnder = None,
    min_helpfulness: flags.MinHelpfulness = None,
    fail_on: flags.FailOn = None,
    min_severity: flags.MinSeverity = None,
    baseline: flags.Baseline = None,
    out: flags.Out = None,
    show_secrets: flags.ShowSecrets = None,
) -> None:
    """Join the shards of run --shard into one run, and apply the gate."""
    from agentguard.cli import screen

    report = agentguard.merge(
        shards,
        config,
        fail_under=fail_under,
        min_helpfulness=min_helpfulness,
        fail_on=fail_on,
        min_severity=min_severity,
        baseline=baseline,
        out=out,
        show_secrets=show_secrets,
    )
    screen.show(report, show_secrets=show_secrets)
    raise Exit(report.exit_code)
