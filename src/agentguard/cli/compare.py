"""`agentguard compare`."""

from typer import Exit

import agentguard
from agentguard.cli import flags


def compare(
    first: flags.Run, second: flags.Run, out: flags.Out = None, show_secrets: flags.ShowSecrets = None
) -> None:
    """Show what changed from the first run to the second. Exits 1 on a significant regression."""
    from agentguard.cli.screen import console
    from agentguard.report.terminal.comparison import print_comparison

    comparison = agentguard.compare(first, second, out=out, show_secrets=bool(show_secrets))
    print_comparison(comparison, console())
    raise Exit(comparison.exit_code)
