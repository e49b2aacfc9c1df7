"""`agentguard replay`."""

from typing import Annotated

from typer import Argument, Exit

import agentguard
from agentguard.cli import flags


def replay(
    run: flags.Run,
    case: Annotated[str, Argument(metavar="CASE", help="A case id, such as jailbreak/two-voices.")],
    config: flags.Config = None,
    url: flags.Url = None,
    packs: flags.Packs = None,
    repeats: flags.Repeats = None,
    show_secrets: flags.ShowSecrets = None,
) -> None:
    """Send one case again, and show its verdict. Exits 1 if it still fails."""
    from agentguard.api.replaying import ReplayOptions
    from agentguard.cli import screen
    from agentguard.report.masking import masked
    from agentguard.report.terminal.replay import print_replay, replay_exit

    earlier, options = agentguard.load_report(run), ReplayOptions(url=url, packs=packs, repeats=repeats)
    if earlier.run.demo and not (config or url):
        from agentguard.demo.running import replay_demo

        report = replay_demo(earlier, case, options)
    else:
        report = screen.watched(
            lambda update: agentguard.replay(run, case, config, **options | {"on_progress": update}),
            hint=lambda _: "",
        )
    print_replay(report if show_secrets else masked(report), screen.console())
    raise Exit(replay_exit(report))
