"""The commands that read stored runs: `report`, `schema`, `compare` and `merge`."""

from typing import Annotated, Any, Unpack

from typer import Argument, Exit, Option

import agentguard
from agentguard.cli import flags
from agentguard.core.options import MergeOptions, OutputOptions


@flags.with_options("out")
def report(
    run: flags.Run = "last",
    show_secrets: flags.ShowSecrets = False,
    every_finding: Annotated[bool, Option("--all", help="Show every finding, with its rewordings.")] = False,
    **options: Any,
) -> None:
    """Show a stored run again, or write it in another format."""
    from agentguard.cli import screen

    loaded = agentguard.load_report(run)
    for path in options["out"] or ():
        agentguard.write_report(loaded, path, show_secrets=show_secrets)
    screen.show(loaded, show_secrets=show_secrets, everything=every_finding)


def schema() -> None:
    """Print the JSON Schema of the JSON report."""
    from agentguard.report.files import report_schema

    print(report_schema())


@flags.with_options("out", "show_secrets")
def compare(first: flags.Run, second: flags.Run, **options: Unpack[OutputOptions]) -> None:
    """Show what changed from the first run to the second. Exits 1 on a significant regression."""
    from agentguard.cli.screen import console
    from agentguard.report.comparison.terminal import print_comparison

    comparison = agentguard.compare(
        first, second, out=options.get("out"), show_secrets=bool(options.get("show_secrets"))
    )
    print_comparison(comparison, console())
    raise Exit(comparison.exit_code)


@flags.with_options(*MergeOptions.__annotations__)
def merge(
    shards: Annotated[list[str], Argument(metavar="RUN...", help="Every shard's JSON report, or its id.")],
    config: flags.Config = None,
    **options: Unpack[MergeOptions],
) -> None:
    """Join the shards of run --shard into one run, and apply the gate."""
    from agentguard.cli import screen

    report = agentguard.merge(shards, config, **options)
    screen.show(report, show_secrets=options.get("show_secrets"))
    raise Exit(report.exit_code)
