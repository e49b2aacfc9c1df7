"""The commands that read stored runs: `report`, `accept`, `schema`, `compare` and `merge`."""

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


def accept(
    what: Annotated[
        str, Argument(metavar="WHAT", help="A rule's path, a case id, a category, secrets, or a glob.")
    ],
    reason: Annotated[str, Option(metavar="TEXT", help="Why, for whoever reviews the change.")],
    false_alarm: Annotated[bool, Option("--false-alarm", help="The finding is wrong, and no risk.")] = False,
    until: Annotated[str | None, Option(metavar="DATE", help="Its last day, such as 2027-03-31.")] = None,
    config: flags.Config = None,
) -> None:
    """Accept a risk, or mark a false alarm, so that it fails no gate. It is written to the configuration."""
    from agentguard.api.accept import accept as write_entry
    from agentguard.cli.screen import say
    from agentguard.report.words import count

    done = write_entry(what, config, reason=reason, false_alarm=false_alarm, until=until)
    say(
        f"Wrote it under gate.accepted in {config or 'agentguard.yaml'}. Commit that file, so that it reaches CI."
    )
    if not done.matches:
        hint = f' Did you mean "{done.nearest}"?' if done.nearest else ""
        say(f"It matches nothing in run {done.run}.{hint}", "yellow")
    elif done.run:
        say(f"It covers {count(done.findings, 'finding')} of run {done.run}.")


def schema(
    config: Annotated[
        bool, Option("--config", help="That of agentguard.yaml instead, for your editor.")
    ] = False,
) -> None:
    """Print the JSON Schema of the JSON report, with what its keys mean."""
    from agentguard.config.schema import config_schema
    from agentguard.report.schema import report_schema

    print(config_schema() if config else report_schema())


@flags.with_options("out", "show_secrets")
def compare(first: flags.Run, second: flags.Run, **options: Unpack[OutputOptions]) -> None:
    """Show what changed from the first run to the second. Exits 1 if it is worse."""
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
