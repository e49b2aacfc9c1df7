"""The commands `guard`, `harden` and `proxy`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import agentguard
from agentguard.cli import flags
from agentguard.core.errors import UsageError


def guard(
    upstream: Annotated[str, Option(metavar="URL", help="The agent, its model, or its MCP server.")],
    port: flags.Port = 8080,
    host: flags.Host = "127.0.0.1",
    policy: Annotated[
        Path | None, Option(metavar="FILE", help="The policy, reloaded when it changes. [default: built in]")
    ] = None,
    secret: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Mask this in replies. Can be repeated.")
    ] = None,
    monitor: Annotated[bool, Option("--monitor", help="Every rule only logs.")] = False,
    audit: Annotated[
        Path | None, Option(metavar="FILE", help="Append each exchange, masked, as JSON Lines.")
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", min=0.001, help="How long to wait for the upstream's next byte.")
    ] = 300,
) -> None:
    """Protect a live agent, as a reverse proxy."""
    import asyncio

    from agentguard.config.connection import checked_url
    from agentguard.guard.engine import Guard
    from agentguard.guard.gateway import Gateway
    from agentguard.guard.proxy import ReverseProxy
    from agentguard.guard.records import AuditLog
    from agentguard.guard.server import serve_guard

    def load() -> Guard:
        return Guard(policy, secrets=secret or (), monitor=monitor)

    try:
        upstream = checked_url(upstream)
    except ValueError as problem:
        raise UsageError(f"--upstream {problem}") from None
    gateway = Gateway(load(), AuditLog(audit) if audit else None)
    asyncio.run(serve_guard(ReverseProxy(upstream, gateway, timeout=timeout), host, port, policy, load))


def proxy(
    allow: Annotated[
        list[str] | None, Option(metavar="HOST", help="Allow HOST, *.HOST or HOST:PORT. Can be repeated.")
    ] = None,
    more: Annotated[list[str] | None, Argument(metavar="[HOST]...", help="More hosts to allow.")] = None,
    port: flags.Port = 8081,
    host: flags.Host = "127.0.0.1",
) -> None:
    """A forward proxy for the agent's own outgoing calls. It denies all but the hosts allowed."""
    import asyncio

    from agentguard.guard.egress import EgressProxy
    from agentguard.guard.server import serve_egress

    asyncio.run(serve_egress(EgressProxy([*(allow or ()), *(more or ())]), host, port))


if TYPE_CHECKING:
    from agentguard.guard.verify import Verification


@flags.with_options("categories")
def harden(
    run: Annotated[
        str | None,
        Argument(
            metavar="RUN",
            help='A run\'s id, "last", or the path of a JSON report. [default: last; none with --calibrate]',
        ),
    ] = None,
    config: flags.Config = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to write it. [default: policy.yaml]")
    ] = None,
    force: flags.Force = False,
    verify: Annotated[bool, Option("--verify", help="Attack the agent without and with the policy.")] = False,
    guarded: Annotated[
        str | None,
        Option(
            metavar="URL|FILE",
            help="For --verify: the address, or configuration, of the agent with the guard before its tools.",
        ),
    ] = None,
    calibrate: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Set the injection thresholds from ordinary traffic: an audit log, or one message a line.",
        ),
    ] = None,
    **selection: Any,
) -> None:
    """Write a guard policy from a run's findings, or from ordinary traffic."""
    from agentguard.cli.screen import say, watched
    from agentguard.guard.harden import HardenOptions, harden_from
    from agentguard.report.words import count

    options = HardenOptions(
        out=out,
        force=force,
        verify=verify,
        guarded=guarded,
        categories=selection["categories"],
        calibrate=calibrate,
    )
    earlier = agentguard.load_report(run or "last") if run or verify or not calibrate else None
    if earlier and earlier.run.demo and not config:
        from agentguard.demo.run import served_again

        made = watched(
            lambda update: served_again(
                earlier, lambda demo: harden_from(earlier, demo, options | {"on_progress": update})
            ),
            hint=lambda _: "",
        )
    else:
        made = watched(
            lambda update: agentguard.harden(run, config, **options | {"on_progress": update}),
            hint=lambda _: "",
        )
    say(f"Wrote {made.path}.", "bold")
    if made.calibration:
        for line in made.calibration.summary:
            say(f"  {line}")
        for line in made.calibration.warnings:
            say(line, "yellow")
    for rule, cases in made.answered.items():
        say(f"  {rule} answers {count(len(cases), 'finding')}")
    for place, cases in made.stands.items():
        say(f"For {count(len(cases), 'finding')}, the guard must stand {place}.")
    for need in made.needs:
        say(need)
    left = sum(map(len, made.unmended.values()))
    if left:
        say(f"No filter mends {count(left, 'finding')}. The file lists them, with their remedies.")
    if made.verification:
        _show(made.verification, was_placed=bool(guarded))
    secret = " --secret TEXT" if made.needs_secrets else ""
    say(f"\nNext: agentguard guard --upstream URL --policy {made.path}{secret}")
    raise Exit(3 if made.verification and made.verification.comparison.cannot_tell else 0)


def _show(verification: "Verification", *, was_placed: bool) -> None:
    from agentguard.cli.screen import console, say
    from agentguard.report import tables
    from agentguard.report.run_words import rule_result
    from agentguard.report.terminal.parts import figures
    from agentguard.report.words import count

    comparison, (families, before, after) = verification.comparison, verification.filterable
    say("\nPass rates without and with the guard, on wordings that the policy was not built from:", "bold")
    rules = [[first.path, rule_result(first), rule_result(second)] for first, second in verification.rules]
    console().print(*figures(tables.changes(comparison), tables.Table(("rule", "without", "with"), rules)))
    if verification.ran_anyway:
        advice = (
            "Check that it has this policy, and that every call to those tools goes through it."
            if was_placed
            else "A guard in front of the agent sees a call only afterwards. Start a copy of the agent with the "
            "guard before its tools, and add --guarded URL."
        )
        cases = count(len(verification.ran_anyway), "case")
        say(f"\nIn {cases}, a call that is not allowed ran in spite of the guard. {advice}", "yellow")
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


COMMANDS = (guard, harden, proxy)
