"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from agentguard.core.options import FLAGS

Command = Callable[..., None]

Config = Annotated[Path | None, Option(metavar="FILE", help="The configuration. [default: agentguard.yaml]")]
Run = Annotated[str, Argument(metavar="RUN", help='A run\'s id, "last", or the path of a JSON report.')]
ShowSecrets = Annotated[bool, Option("--show-secrets", help=FLAGS["show_secrets"].help)]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
Port = Annotated[
    int, Option(metavar="N", min=0, max=65535, help="The port to listen on; 0 takes any free one.")
]
Host = Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")]


def with_options(*names: str) -> Callable[[Command], Command]:
    """Give a command the flags of these run options. It receives them in its `**options`.

    A name that is no flag, such as `store`, is passed over.
    """
    flagged = [name for name in dict.fromkeys(names) if name in FLAGS]
    negated = [name for name in flagged if _spelling(name).startswith("--no-")]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(**given: Any) -> None:
            command(**given | {name: False if given[name] else None for name in negated})

        signature = inspect.signature(command)
        own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
        call.__signature__ = signature.replace(parameters=[*own, *map(_parameter, flagged)])  # type: ignore[attr-defined]
        return call

    return decorate


def _spelling(name: str) -> str:
    return FLAGS[name].name or f"--{name.replace('_', '-')}"


def _parameter(name: str) -> inspect.Parameter:
    flag = FLAGS[name]
    annotation = Annotated[flag.kind | None, Option(_spelling(name), metavar=flag.metavar, help=flag.help)]  # type: ignore[name-defined]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
