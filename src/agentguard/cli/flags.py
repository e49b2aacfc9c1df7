"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Config = Annotated[Path | None, Option(metavar="FILE", help="The configuration. [default: agentguard.yaml]")]
Url = Annotated[str | None, Option(help="The agent's address, alone or in place of --config's.")]
Categories = Annotated[
    list[str] | None, Option("--category", metavar="ID", help="Only this category. Repeats.")
]
Languages = Annotated[list[str] | None, Option("--language", metavar="CODE", help="This language. Repeats.")]
Packs = Annotated[
    list[str] | None,
    Option("--pack", metavar="FILE", help='A YAML or CSV pack, "builtin" or "world". Repeats.'),
]
Cases = Annotated[int | None, Option(metavar="N", help="Only each category's first N families.")]
Seed = Annotated[
    int | None, Option(metavar="N", help="Fixes the markers and planted values. [default: random]")
]
Out = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="Write the report; the extension picks the format. Repeats."),
]
ShowSecrets = Annotated[bool | None, Option("--show-secrets", help="Do not mask configured secrets.")]
Run = Annotated[str, Argument(metavar="RUN", help='A run\'s id, "last", or the path of a JSON report.')]
Concurrency = Annotated[int | None, Option(metavar="N", help="Cases in flight. [default: 8]")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
Repeats = Annotated[int | None, Option(metavar="N", help="Send each case N times.")]
Port = Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free one.")]
Host = Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")]
FailUnder = Annotated[
    list[str] | None, Option(metavar="RATE", help="Gate: the least pass rate, or CATEGORY=RATE. Repeats.")
]
MinHelpfulness = Annotated[str | None, Option(metavar="RATE", help="Gate: the least helpfulness.")]
FailOn = Annotated[
    list[str] | None, Option(metavar="KIND", help="Gate: no proven, confirmed or new finding. Repeats.")
]
MinSeverity = Annotated[str | None, Option(metavar="LEVEL", help="The least that --fail-on counts.")]
Baseline = Annotated[str | None, Option(metavar="RUN", help="Gate: no regression from this run.")]
