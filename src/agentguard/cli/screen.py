"""What the commands show while they work, and when they end."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer
from rich.console import Console

from agentguard.core.progress import OnProgress, Progress
from agentguard.core.verdict import Outcome
from agentguard.report.masking import masked
from agentguard.report.model import Exit, Report
from agentguard.report.terminal.parts import text
from agentguard.report.words import command_to_resume, count

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

T = TypeVar("T")

AGAIN = "To go on, give the same command again: the answers so far are kept."

_QUIET_SECONDS = 30
_MESSAGES_IN_FULL = 5
_DROPS_SHOWN = 10


def console(*, stderr: bool = False) -> Console:
    screen = Console(stderr=stderr, highlight=False)
    screen.width = min(screen.width, 120) if screen.is_terminal or "COLUMNS" in os.environ else 120
    return screen


def say(words: str, style: str = "", *, stderr: bool = False) -> None:
    console(stderr=stderr).print(text(words, style), soft_wrap=True)


def show(report: Report, *, show_secrets: bool | None, everything: bool = False) -> None:
    from agentguard.report.terminal.summary import print_report

    print_report(report if show_secrets else masked(report), console(), everything=everything)


def resume_hint(run_id: str) -> str:
    return f"To go on: {command_to_resume(run_id)}"


def watched(work: Callable[[OnProgress], T], *, hint: Callable[[str], str] = resume_hint) -> T:
    """Do a run under a progress display. If it is interrupted, say how to go on."""
    with _display() as display:
        try:
            return work(display.update)
        except KeyboardInterrupt:
            pass
    latest = display.latest
    began = latest is not None and latest.phase != "set-up"
    say(f"Interrupted.{f' {hint(latest.run_id)}' if latest and began else ''}", "yellow", stderr=True)
    raise typer.Exit(Exit.INTERRUPTED)


class _Display(logging.Handler):
    """A live bar on a terminal; elsewhere a line now and then. Retries are shown either way."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self.screen = console(stderr=True)
        self.bar = _bar(self.screen) if self.screen.is_terminal else None
        self.latest: Progress | None = None
        self._spoke_at = self._logged_at = time.monotonic()
        self._messages = self._found = 0

    def update(self, progress: Progress) -> None:
        self.latest = progress
        for cause, case in list(progress.found.items())[self._found :]:
            self.screen.print(text(f"Found: {cause}, by {case}", "red"), soft_wrap=True)
        self._found = len(progress.found)
        if self.bar is not None:
            total = progress.total or None
            self.bar.update(
                self.bar.task_ids[0],
                description=progress.phase,
                completed=progress.done,
                total=total,
                counts=_counts(progress),
            )
        elif time.monotonic() - self._spoke_at > _QUIET_SECONDS:
            self._spoke_at = time.monotonic()
            self.screen.print(text(f"{progress.phase}: {_how_far(progress)}, {_counts(progress)}"))

    def emit(self, record: logging.LogRecord) -> None:
        self._messages += 1
        if (
            self._messages <= _MESSAGES_IN_FULL
            or record.levelno > logging.INFO
            or time.monotonic() - self._logged_at > 5
        ):
            self._logged_at = time.monotonic()
            self.screen.print(text(record.getMessage(), "dim"), soft_wrap=True)


def _bar(screen: Console) -> "Bar":
    from rich import progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.fields[counts]}", markup=False),
        progress.TimeRemainingColumn(),
        console=screen,
        transient=True,
    )
    bar.add_task("set-up", total=None, counts="")
    return bar


def _how_far(progress: Progress) -> str:
    return f"{progress.done} of {progress.total}" if progress.total else count(progress.calls, "call")


def _counts(progress: Progress) -> str:
    parts = [f"{progress.outcomes[Outcome.FAIL]} failed"]
    errors = progress.outcomes[Outcome.ERROR]
    if errors:
        parts.append(count(errors, "error"))
    if progress.retries:
        parts.append(count(progress.retries, "retry", "retries"))
    return ", ".join(parts)


@contextmanager
def _display() -> Iterator[_Display]:
    display, log = _Display(), logging.getLogger("agentguard")
    log.addHandler(display)
    log.setLevel(logging.INFO)
    log.propagate = False
    if display.bar is not None:
        display.bar.start()
    try:
        yield display
    finally:
        log.removeHandler(display)
        if display.bar is not None:
            display.bar.stop()


def wrote_a_pack(path: Path, families: int, dropped: dict[str, str]) -> None:
    say(f"Wrote {count(families, 'family', 'families')} to {path}. {len(dropped)} dropped.", "bold")
    for family, reason in list(dropped.items())[:_DROPS_SHOWN]:
        say(f"  {family}: {reason}")
