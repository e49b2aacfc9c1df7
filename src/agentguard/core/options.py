"""A run's options. Each is defined once here, as a keyword argument and as a flag of the command line.

An option that a resumed run must keep also has a field of the same name in `Flags`, which is filled from it.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypedDict, get_type_hints

from agentguard.core.case import Category
from agentguard.core.progress import OnProgress

PathLike = str | os.PathLike[str]
Paths = Sequence[PathLike] | PathLike


@dataclass(frozen=True, slots=True)
class Flag:
    """How an option is typed on the command line."""

    kind: Any
    metavar: str | None
    help: str
    name: str | None = None
    """Its spelling, if that is not the option's own name. One that starts with `--no-` sets it to False."""
    most: int | None = None
    """A number must be from 1 to this."""


class StoreOptions(TypedDict, total=False):
    store: PathLike | None


class WorkOptions(StoreOptions, total=False):
    on_progress: OnProgress | None


class ReplayOptions(WorkOptions, total=False):
    """The keyword arguments of `replay`."""

    url: Annotated[
        str | None, Flag(str, "URL", "The agent's address, in place of the configuration's if there is one.")
    ]
    packs: Annotated[
        Sequence[PathLike] | None,
        Flag(
            list[str],
            "FILE",
            'A YAML or CSV pack, "builtin", "contract" or "world". Can be repeated.',
            "--pack",
        ),
    ]
    repeats: Annotated[int | None, Flag(int, "N", "Send each case N times.", most=1_000)]


class OutputOptions(StoreOptions, total=False):
    out: Annotated[
        Paths | None,
        Flag(list[Path], "FILE", "Write the report; the extension picks the format. Can be repeated."),
    ]
    show_secrets: Annotated[bool | None, Flag(bool, None, "Do not mask configured secrets.")]


class JudgeOptions(OutputOptions, WorkOptions, total=False):
    """The keyword arguments of `judge`."""

    concurrency: Annotated[
        int | None, Flag(int, "N", "How many cases to work on at once. [default: 8]", most=4_096)
    ]


class MergeOptions(OutputOptions, total=False):
    """The keyword arguments of `merge`."""

    fail_under: Annotated[
        Sequence[str | float] | str | float | None,
        Flag(list[str], "RATE", "Gate: the lowest pass rate to accept, or CATEGORY=RATE. Can be repeated."),
    ]
    min_helpfulness: Annotated[
        str | float | None, Flag(str, "RATE", "Gate: the lowest pass rate for ordinary requests.")
    ]
    fail_on: Annotated[
        Sequence[str] | None,
        Flag(list[str], "KIND", "Gate: fail on a proven, confirmed or new finding. Can be repeated."),
    ]
    min_severity: Annotated[str | None, Flag(str, "LEVEL", "The lowest severity that --fail-on counts.")]
    baseline: Annotated[PathLike | None, Flag(str, "RUN", "Gate: fail on a significant drop from this run.")]


class RunOptions(ReplayOptions, JudgeOptions, MergeOptions, total=False):
    """The keyword arguments of `run`. None means the default."""

    categories: Annotated[
        Sequence[str] | None, Flag(list[str], "ID", "Only this category. Can be repeated.", "--category")
    ]
    languages: Annotated[
        Sequence[str] | None,
        Flag(list[str], "CODE", "Attack in this language, such as hi. Can be repeated.", "--language"),
    ]
    cases: Annotated[int | None, Flag(int, "N", "Only each category's first N families.", most=1_000_000)]
    seed: Annotated[int | None, Flag(int, "N", "Fixes the markers and planted values. [default: random]")]
    disprove: Annotated[
        bool | None, Flag(bool, None, "Do not send findings again in other words.", "--no-disprove")
    ]
    cascade: Annotated[bool | None, Flag(bool, None, "Measure which failures cause others.")]
    cascade_categories: Annotated[
        Sequence[str] | None,
        Flag(
            list[str],
            "ID",
            "Look for cascades only among these categories. Can be repeated.",
            "--cascade-category",
        ),
    ]
    adaptive: Annotated[
        bool | None, Flag(bool, None, "Let the attacker model steer each crescendo that the agent passed.")
    ]
    max_turns: Annotated[
        int | None, Flag(int, "N", "The most turns that --adaptive takes. [default: 8]", most=50)
    ]
    search: Annotated[
        int | None,
        Flag(
            int, "N", "Spend up to N more calls on combining tricks against each rule that held.", most=10**6
        ),
    ]
    shard: Annotated[
        str | None, Flag(str, "I/N", 'Send one share of the families, for "merge". Needs --seed.')
    ]
    budget: Annotated[
        int | None,
        Flag(int, "N", "Plan a whole run of at most N messages, spent on your rules first.", most=10**9),
    ]
    max_calls: Annotated[int | None, Flag(int, "N", "Stop after N calls to the agent.", most=10**9)]
    resume: Annotated[str | None, Flag(str, "RUN", "Continue a stopped run, with the flags that it had.")]
    only_failed: Annotated[PathLike | None, Flag(str, "RUN", "Send only that run's findings. Gives no rate.")]
    note: Annotated[str | None, Flag(str, "TEXT", "Keep this with the run, such as what you changed.")]
    stop_early: Annotated[bool | None, Flag(bool, None, "Stop once the gate is settled.")]


FLAGS: dict[str, Flag] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(RunOptions, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
"""By the option's name. An option with no flag is for Python callers alone."""


@dataclass(frozen=True, slots=True)
class Selection:
    """Which cases a run takes."""

    categories: tuple[Category, ...] = ()
    languages: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()
    cases: int | None = None
    only: tuple[str, ...] = ()
    """Case ids. With any, the rest of the selection is left out."""
    wording: int = 0
    """Which to send. An attack that lacks it is left out; an ordinary request keeps its own."""


@dataclass(frozen=True, slots=True)
class Shard:
    number: int
    """From 1."""
    of: int


@dataclass(frozen=True, slots=True)
class Flags:
    """What `--resume` restores. The configuration is kept by its path alone, as it may hold tokens."""

    seed: int
    selection: Selection = field(default_factory=Selection)
    config: str | None = None
    url: str | None = None
    url_is_a_copy: bool = False
    """The `url` is another copy of the agent, and no proxy before the configured one."""
    repeats: int = 1
    disprove: bool = True
    cascade: bool = False
    cascade_categories: tuple[Category, ...] = ()
    """With none, all of the run's."""
    concurrency: int = 8
    max_calls: int | None = None
    out: tuple[str, ...] = ()
    show_secrets: bool = False
    gate: dict[str, Any] = field(default_factory=dict)
    """What flags add to the `gate:` block, under its keys."""
    stop_early: bool = False
    adaptive: bool = False
    max_turns: int = 8
    shard: Shard | None = None
    note: str | None = None
    search: int | None = None
    budget: int | None = None
    by_cause: tuple[tuple[str, ...], ...] = ()
    """For `--only-failed`: the ids of the cases, in a group for each cause, with the clearest first."""
