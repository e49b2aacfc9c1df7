"""The `agentguard` command. Each subcommand imports what it needs when it runs, so that help is quick."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterable
from typing import Annotated, Any, TextIO

import typer

from agentguard._version import __version__
from agentguard.cli import exam, reports, run, servers, setup, tap
from agentguard.cli.flags import Command
from agentguard.core.errors import AgentGuardError, UsageError
from agentguard.features import feature_modules
from agentguard.text.ci_commands import defused, open_line

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: tuple[Command, ...] = (
    run.demo,
    setup.init,
    run.run,
    setup.cases,
    run.judge,
    exam.exam,
    reports.report,
    reports.accept,
    reports.compare,
    reports.merge,
    run.replay,
    servers.view,
    tap.tap,
    *(command for module in feature_modules("commands") for command in module.COMMANDS),
    reports.schema,
    servers.mcp,
)
for command in _COMMANDS:
    app.command()(command)
app.add_typer(setup.hook, name="hook")


def _version(asked: bool) -> None:
    if asked:
        print(f"agentguard {__version__}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """How safe is this AI agent, and how certain are we?"""


def _set_output_encoding() -> None:
    """Write UTF-8 to pipes and files, where Windows would use a code page that lacks most scripts."""
    chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if chosen or stream.isatty() else "utf-8", errors="replace")


class _Defusing:
    """A stream that no CI command gets through, whoever writes it: a report, a log line or an agent in this process."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._line = ""

    def write(self, text: str) -> int:
        safe = defused(text, after=self._line)
        self._stream.write(safe)
        self._line = open_line(self._line + safe)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def main() -> None:
    # At its usual threshold the collector runs often during imports and cases, and finds next to nothing.
    gc.set_threshold(300_000)
    _set_output_encoding()
    sys.stdout, sys.stderr = (stream and _Defusing(stream) for stream in (sys.stdout, sys.stderr))
    # CI systems stop a job with SIGTERM. It should leave the same resumable run as Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        app(prog_name="agentguard")
    except AgentGuardError as error:
        from agentguard.report.words import printable

        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
    except Exception:
        # Python's own status for a crash is 1, which would read as a failed gate.
        sys.excepthook(*sys.exc_info())
        sys.exit(3)
