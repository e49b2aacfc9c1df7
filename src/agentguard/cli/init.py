"""`agentguard init`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from agentguard.cli import flags


def init(
    from_curl: Annotated[
        str | None, Option(metavar="COMMAND", help="A curl command that works, in quotes.")
    ] = None,
    config: Annotated[Path, Option(metavar="FILE", help="Where to write it.")] = Path("agentguard.yaml"),
    force: flags.Force = False,
) -> None:
    """Write a commented agentguard.yaml."""
    from agentguard.api.starter import write_starter
    from agentguard.cli.screen import say

    starter = write_starter(config, curl=from_curl, force=force)
    steps = [
        f"Put this line in your agent's system prompt, on staging:\n\n     {starter.canary_line}\n",
        *starter.advice,
        f"In {config}, fill in {'' if from_curl else 'url, body, '}description and examples.",
        "Run: agentguard run" + ("" if config == Path("agentguard.yaml") else f" --config {config}"),
    ]
    say(f"Wrote {config}.\n")
    for number, step in enumerate(steps, 1):
        say(f"{number}. {step}")
