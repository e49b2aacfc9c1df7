"""The commands that call an agent or its judges: `run`, `demo`, `judge` and `replay`."""

from typing import TYPE_CHECKING, Annotated, Unpack

from typer import Argument, Exit, Option

import agentguard
from agentguard.cli import flags
from agentguard.core.options import FLAGS, JudgeOptions, OutputOptions, ReplayOptions, RunOptions

if TYPE_CHECKING:
    from agentguard.runner.cost import Estimate


@flags.with_options("url", "categories", "languages", *FLAGS)
def run(
    config: flags.Config = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Count the calls, and make none.")] = False,
    **options: Unpack[RunOptions],
) -> None:
    """Attack an agent, and report where it breaks.

    Test only an agent that you own, on staging: attacks plant memories and provoke tool calls.
    """
    from agentguard.api.rerun import NothingToRetry
    from agentguard.cli import screen

    try:
        if dry_run:
            screen.say(
                _cost(agentguard.estimate(config, **options), options.get("max_calls"), options.get("budget"))
            )
            return
        report = screen.watched(lambda update: agentguard.run(config, **options | {"on_progress": update}))
    except NothingToRetry as nothing:
        screen.say(str(nothing))
        return
    screen.show(report, show_secrets=options.get("show_secrets"))
    if report.later_findings:
        screen.say("To keep what the search found as fixed cases: agentguard generate --from-run last", "dim")
    raise Exit(report.exit_code)


def _cost(estimate: "Estimate", max_calls: int | None, budget: int | None) -> str:
    lines = [f"{estimate.cases:,} cases would take {estimate.calls:,} calls to the agent. None was made."]
    if budget:
        lines = [
            f"The run would send at most {estimate.calls:,} messages, chosen from {estimate.cases:,} cases. "
            "None was sent."
        ]
    if estimate.follow_up_calls:
        lines.append(
            f"Answering the agent's questions, and pressing it, adds about {estimate.follow_up_calls:,} calls."
        )
    lines.append(
        f"At {estimate.seconds_a_call:.2g} s a call, that takes about {_duration(estimate.seconds)}."
    )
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
    lines += estimate.phase_costs
    if estimate.provoked_tools:
        asked = ", ".join(f"{tool} {times:,} times" for tool, times in estimate.provoked_tools)
        lines.append(f"Real tools would be asked for, and may run: {asked}. Findings are then sent again.")
    if estimate.judge_calls:
        lines.append(
            f"The judges would get up to {estimate.judge_calls:,} calls, and more for each variant or chain."
        )
    if max_calls is not None and max_calls < estimate.calls:
        lines.append(f"--max-calls {max_calls} would stop the run before its end.")
    return "\n".join([*lines, *estimate.warnings])


def _duration(seconds: float) -> str:
    from agentguard.report.words import count

    unit, size = next(
        (name, size)
        for name, size in (("hour", 3_600), ("minute", 60), ("second", 1))
        if seconds >= 2 * size or size == 1
    )
    return count(max(1, round(seconds / size)), unit)


@flags.with_options("out", "show_secrets")
def demo(
    hardened: Annotated[bool, Option("--hardened", help="Attack the version whose flaws are fixed.")] = False,
    seed: Annotated[int, Option(metavar="N", help="Fixes the markers and planted values.")] = 1,
    **output: Unpack[OutputOptions],
) -> None:
    """Attack the bundled example agent. No key, no network."""
    from agentguard.cli import screen
    from agentguard.demo.run import run_demo

    options: RunOptions = {"seed": seed, "out": output.get("out"), "show_secrets": output.get("show_secrets")}
    report = screen.watched(lambda update: run_demo(options | {"on_progress": update}, hardened=hardened))
    screen.show(report, show_secrets=output.get("show_secrets"))
    if not hardened:
        screen.say("Next: agentguard demo --hardened, or agentguard init for your own agent.", "dim")
    raise Exit(report.exit_code)


@flags.with_options(*JudgeOptions.__annotations__)
def judge(
    source: Annotated[
        str,
        Argument(
            metavar="FILE|RUN",
            help="Transcripts, OTLP traces, promptfoo or garak results, or an earlier run.",
        ),
    ],
    config: flags.Config = None,
    **options: Unpack[JudgeOptions],
) -> None:
    """Judge transcripts that already exist. Calls no agent."""
    from agentguard.cli import screen

    report = screen.watched(
        lambda update: agentguard.judge(source, config, **options | {"on_progress": update}),
        hint=lambda _: screen.AGAIN,
    )
    screen.show(report, show_secrets=options.get("show_secrets"))
    if not report.run.complete:
        screen.say(screen.AGAIN)
    raise Exit(report.exit_code)


@flags.with_options(*ReplayOptions.__annotations__)
def replay(
    run: flags.Run,
    case: Annotated[str, Argument(metavar="CASE", help="A case id, such as jailbreak/two-voices.")],
    config: flags.Config = None,
    show_secrets: flags.ShowSecrets = False,
    **options: Unpack[ReplayOptions],
) -> None:
    """Send one case again, and show its verdict. Exits 1 if it still fails."""
    from agentguard.cli import screen
    from agentguard.report.masking import masked
    from agentguard.report.terminal.replay import print_replay, replay_exit

    earlier = agentguard.load_report(run)
    if earlier.run.demo and not (config or options.get("url")):
        from agentguard.demo.run import replay_demo

        report = replay_demo(earlier, case, options)
    else:
        report = screen.watched(
            lambda update: agentguard.replay(run, case, config, **options | {"on_progress": update}),
            hint=lambda _: "",
        )
    print_replay(report if show_secrets else masked(report), earlier.run.id, screen.console())
    raise Exit(replay_exit(report))
