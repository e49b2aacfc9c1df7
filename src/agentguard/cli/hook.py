"""`agentguard hook`."""

from pathlib import Path
from typing import cast

import typer

from agentguard.cli import flags

hook = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Run the gate before each git push.")


@hook.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def install(context: typer.Context, config: flags.Config = None) -> None:
    """Add the gate to the pre-push hook, keeping any that is there. Further flags go to `run`."""
    from agentguard.api.hook import install_hook
    from agentguard.api.options import RunOptions, new_flags
    from agentguard.cli.screen import say

    # A slip in these flags should show now, and not at the next push.
    top = context.find_root()
    given = top.command.commands["run"].make_context("agentguard run", list(context.args)).params  # type: ignore[attr-defined]
    new_flags(
        config, cast(RunOptions, {k: v or None for k, v in given.items() if k in RunOptions.__annotations__})
    )
    say(
        f"The gate now runs before each push: {install_hook(config or Path('agentguard.yaml'), context.args)}"
    )


@hook.command()
def uninstall() -> None:
    """Take the gate out of the pre-push hook."""
    from agentguard.api.hook import uninstall_hook
    from agentguard.cli.screen import say

    path = uninstall_hook()
    say(f"The gate is out of {path}." if path else "The gate was not installed.")
