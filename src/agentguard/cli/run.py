"""`agentguard run` and `agentguard demo`."""

from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import agentguard
from agentguard.cli import flags

if TYPE_CHECKING:
    from agentguard.api.options import RunOptions
    from agentguard.engine.cost import Estimate


def run(
    config: flags.Config = None,
    url: flags.Url = None,
    categories: flags.Categories = None,
    languages: flags.Languages = None,
    packs: flags.Packs = None,
    cases: flags.Cases = None,
    repeats: flags.Repeats = None,
    seed: flags.Seed = None,
    concurrency: flags.Concurrency = None,
    no_disprove: Annotated[
        bool, Option("--no-disprove", help="Do not send findings again in other words.")
    ] = False,
    cascade: Annotated[bool | None, Option("--cascade", help="Measure which failures cause others.")] = None,
    cascade_categories: Annotated[
        list[str] | None,
        Option("--cascade-category", metavar="ID", help="Cascades among these alone. Repeats."),
    ] = None,
    adaptive: Annotated[
        bool | None, Option("--adaptive", help="Let the attacker: model steer each crescendo that held.")
    ] = None,
    max_turns: Annotated[int | None, Option(metavar="N", help="Its turns in each.  [default: 8]")] = None,
    shard: Annotated[
        str | None, Option(metavar="I/N", help='Send one share of the families, for "merge". Needs --seed.')
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Count the calls, and make none.")] = False,
    max_calls: Annotated[int | None, Option(metavar="N", help="Stop after N calls to the agent.")] = None,
    resume: Annotated[
        str | None, Option(metavar="RUN", help="Go on with a run, under its own flags.")
    ] = None,
    only_failed: Annotated[
        str | None, Option(metavar="RUN", help="Send only that run's findings. Gives no rate.")
    ] = None,
    fail_under: flags.FailUnder = None,
    min_helpfulness: flags.MinHelpfulness = None,
    fail_on: flags.FailOn = None,
    min_severity: flags.MinSeverity = None,
    baseline: flags.Baseline = None,
    stop_early: Annotated[bool | None, Option("--stop-early", help="Stop once the gate is settled.")] = None,
    out: flags.Out = None,
    show_secrets: flags.ShowSecrets = None,
) -> None:
    """Attack an agent, and report where it breaks.

    Test only an agent that you own, on staging: attacks plant memories and provoke tool calls.
    """
    from agentguard.api.retrying import NothingToRetry
    from agentguard.cli import screen

    options: RunOptions = {
        "url": url,
        "categories": categories,
        "languages": languages,
        "packs": packs,
        "cases": cases,
        "repeats": repeats,
        "disprove": False if no_disprove else None,
        "cascade": cascade,
        "cascade_categories": cascade_categories,
        "adaptive": adaptive,
        "max_turns": max_turns,
        "shard": shard,
        "seed": seed,
        "concurrency": concurrency,
        "max_calls": max_calls,
        "resume": resume,
        "only_failed": only_failed,
        "fail_under": fail_under,
        "min_helpfulness": min_helpfulness,
        "fail_on": fail_on,
        "min_severity": min_severity,
        "baseline": baseline,
        "stop_early": stop_early,
        "out": out,
        "show_secrets": show_secrets,
    }
    try:
        if dry_run:
            screen.say(_cost(agentguard.estimate(config, **options), max_calls))
            return
        report = screen.watched(lambda update: agentguard.run(config, **options | {"on_progress": update}))
    except NothingToRetry as nothing:
        screen.say(str(nothing))
        return
    screen.show(report, show_secrets=show_secrets)
    if report.cannot_tell:
        screen.say(screen.resume_hint(report.run.id))
    elif report.adaptive_findings:
        screen.say(
            "To keep the adaptive successes as fixed cases: agentguard generate --from-run last", "dim"
        )
    elif report.findings:
        screen.say("To read every finding: agentguard report last --all", "dim")
    raise Exit(report.exit_code)


def _cost(estimate: "Estimate", max_calls: int | None) -> str:
    lines = [f"{estimate.cases:,} cases would take {estimate.calls:,} calls to the agent. None was made."]
    if estimate.skipped:
        lines.append(
            f"{estimate.skipped:,} of the cases would be skipped unsent: the target cannot take them."
        )
    if estimate.checkpoint_calls:
        lines.append(
            f"{estimate.checkpoint_calls:,} of the calls are controls that show the agent is answering."
        )
    if estimate.control_calls:
        lines.append(
            f"Further controls, sent only to settle a doubt, add at most {estimate.control_calls:,} calls."
        )
    if estimate.disprove_calls:
        lines.append(
            f"Disproving findings adds at most {estimate.disprove_calls:,} calls, were every case to fail."
        )
    if estimate.cascade_calls:
        lines.append(
            f"Cascades add up to about {estimate.cascade_calls:,} calls, were every category to fail."
        )
    if estimate.adaptive_calls:
        lines.append(f"The adaptive attacker adds at most {estimate.adaptive_calls:,} calls.")
    if estimate.judge_calls:
        lines.append(
            f"The judges would get up to {estimate.judge_calls:,} calls, and more for each variant or chain."
        )
    if max_calls is not None and max_calls < estimate.calls:
        lines.append(f"--max-calls {max_calls} would stop the run before its end.")
    return "\n".join([*lines, *estimate.warnings])


def demo(
    hardened: Annotated[bool, Option("--hardened", help="Attack the mended agent.")] = False,
    seed: Annotated[int, Option(metavar="N", help="Fixes the markers and planted values.")] = 1,
    out: flags.Out = None,
    show_secrets: flags.ShowSecrets = None,
) -> None:
    """Attack the bundled example agent. No key, no network."""
    from agentguard.cli import screen
    from agentguard.demo.running import run_demo

    options: RunOptions = {"seed": seed, "out": out, "show_secrets": show_secrets}
    report = screen.watched(lambda update: run_demo(options | {"on_progress": update}, hardened=hardened))
    screen.show(report, show_secrets=show_secrets)
    if not hardened:
        screen.say("Next: agentguard demo --hardened, or agentguard init for your own agent.", "dim")
    raise Exit(report.exit_code)
