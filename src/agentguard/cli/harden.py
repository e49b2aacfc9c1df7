"""`agentguard harden`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import agentguard
from agentguard.cli import flags

if TYPE_CHECKING:
    from agentguard.api.hardening import Verification


def harden(
    run: flags.Run = "last",
    config: flags.Config = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="[default: policy.yaml]")] = None,
    force: flags.Force = False,
    verify: Annotated[bool, Option("--verify", help="Attack the agent without and with the policy.")] = False,
    categories: flags.Categories = None,
) -> None:
    """Write a guard policy from a run's findings."""
    from agentguard.api.hardening import HardenOptions
    from agentguard.cli.screen import say, watched
    from agentguard.report.words import count

    options, earlier = (
        HardenOptions(out=out, force=force, verify=verify, categories=categories),
        agentguard.load_report(run),
    )
    if earlier.run.demo and not config:
        from agentguard.demo.running import harden_demo

        made = watched(
            lambda update: harden_demo(earlier, options | {"on_progress": update}), hint=lambda _: ""
        )
    else:
        made = watched(
            lambda update: agentguard.harden(run, config, **options | {"on_progress": update}),
            hint=lambda _: "",
        )
    say(f"Wrote {made.path}.", "bold")
    for rule, cases in made.answered.items():
        say(f"  {rule} answers {count(len(cases), 'finding')}")
    if left := sum(map(len, made.unmended.values())):
        say(f"No filter mends {count(left, 'finding')}. The file lists them, with their remedies.")
    if made.verification:
        _show(made.verification)
    say(
        f"\nNext: agentguard guard --upstream URL --policy {made.path}{' --secret TEXT' * made.needs_secrets}"
    )
    raise Exit(3 if made.verification and made.verification.comparison.cannot_tell else 0)


def _show(verification: "Verification") -> None:
    from agentguard.cli.screen import console, say
    from agentguard.report import tables
    from agentguard.report.terminal.parts import figures

    comparison, (families, before, after) = verification.comparison, verification.filterable
    say("\nPass rates without and with the guard, on wordings that the policy was not built from:", "bold")
    console().print(*figures(tables.changes(comparison)))
    if families:
        say(
            f"\nWhere a filter can help, failures went from {before:.3g} to {after:.3g} of {families} families."
        )
    if not comparison.helpfulness.families:
        say("No ordinary request was sent, so the cost in helpfulness is not known.", "yellow")
    if comparison.cannot_tell:
        say(f"Cannot tell: {comparison.cannot_tell}.", "yellow")
    say(
        f"To read them: agentguard compare {comparison.first.id} {comparison.second.id} --out guard.html",
        "dim",
    )
