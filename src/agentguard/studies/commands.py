"""`agentguard study`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import agentguard


def study(
    file: Annotated[Path, Argument(metavar="FILE", help="The study.")] = Path("study.yaml"),
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Where to write the tables. [default: FILE's name]")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Share the runs out over this dask scheduler's workers.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Count the calls, and make none.")] = False,
) -> None:
    """Run agents × languages × seeds under one panel. Give the same command again to resume."""
    from agentguard.cli.screen import console, say, watched
    from agentguard.studies.run import cost_lines, default_folder
    from agentguard.studies.terminal import print_study

    if dry_run:
        say("\n".join(cost_lines(file)))
        return
    again = "To go on, give the same command again."
    done = watched(
        lambda update: agentguard.study(file, out=out, scheduler=scheduler, on_progress=update),
        hint=lambda _: again,
    )
    print_study(done, console())
    say(f"\nThe tables and each run's report are in {out or default_folder(file)}.", "dim")
    if done.exit_code:
        say(again)
    raise Exit(done.exit_code)


COMMANDS = (study,)
