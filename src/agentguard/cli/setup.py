"""The commands that prepare a run: `init`, `cases` and `hook`."""

import json
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer import Option

import agentguard
from agentguard.cli import flags
from agentguard.cli.tap import Listen, Upstream, tap_settings


def init(
    from_curl: Annotated[
        str | None, Option(metavar="COMMAND", help="A curl command that works, in quotes.")
    ] = None,
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="The agent's address, if it takes the default body.")
    ] = None,
    from_tools: Annotated[
        str | None,
        Option(
            metavar="URL_OR_FILE",
            help="Draft a contract from an MCP server, or a file of tool schemas. It is added to a file that exists.",
        ),
    ] = None,
    mcp_header: Annotated[
        list[str] | None,
        Option(metavar="HEADER", help='A header for that MCP server, as "Name: value". It is not stored.'),
    ] = None,
    tap: Annotated[
        bool,
        Option(
            "--tap", help="Stand between the agent and its model, and draft a contract from one conversation."
        ),
    ] = False,
    upstream: Upstream = None,
    port: Listen = None,
    config: Annotated[Path, Option(metavar="FILE", help="Where to write it.")] = Path("agentguard.yaml"),
    no_try: Annotated[bool, Option("--no-try", help="Send the agent nothing.")] = False,
    force: flags.Force = False,
) -> None:
    """Try a request against the agent, and write a commented agentguard.yaml."""
    from agentguard.api.init import write_starter
    from agentguard.cli.screen import say

    starter = write_starter(
        config,
        curl=from_curl,
        url=url,
        tools=from_tools,
        mcp_headers=mcp_header or (),
        force=force,
        try_it=not no_try,
        tap=tap_settings(config, upstream, port) if tap or upstream or port else None,
        tell=lambda text: say(text, stderr=True),
    )
    steps = [
        *starter.steps,
        "Run: agentguard run" + ("" if config == Path("agentguard.yaml") else f" --config {config}"),
    ]
    say(f"{starter.headline}\n")
    for heading, lines in (("Learned:", starter.learned), ("Still blind to:", starter.blind)):
        if lines:
            say(heading, "bold")
            say("".join(f"- {line}\n" for line in lines))
    for number, step in enumerate(steps, 1):
        say(f"{number}. {step}")


@flags.with_options("url", "categories", "languages", "packs", "cases", "seed")
def cases(
    config: flags.Config = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write them, with their prompts, as JSON.")
    ] = None,
    **options: Any,
) -> None:
    """List the cases that the same flags would run."""
    from agentguard.cli.screen import say
    from agentguard.report.files import check_destination, write_file
    from agentguard.report.words import count

    if out:
        check_destination(out, [".json"])
    listed = agentguard.list_cases(config, **options)
    if out:
        write_file(
            out, json.dumps([case.model_dump() for case in listed], indent=2, ensure_ascii=False) + "\n"
        )
        say(f"Wrote {count(len(listed), 'case')} to {out}.")
        return
    width = max((len(case.case_id) for case in listed), default=0)
    say("\n".join(f"{case.case_id:{width}}  {case.severity:8}  {case.title}" for case in listed))
    say(count(len(listed), "case"), "dim")


hook = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Run the gate before each git push.")


@hook.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def install(context: typer.Context, config: flags.Config = None) -> None:
    """Add the gate to the pre-push hook, keeping any that is there. Further flags go to `run`."""
    from agentguard.api.hook import install_hook
    from agentguard.api.options import new_flags
    from agentguard.cli.screen import say
    from agentguard.core.options import RunOptions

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
