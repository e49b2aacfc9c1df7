"""What other packages install, by entry point. Nothing of theirs is imported until a run names it."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from typing import TYPE_CHECKING, Any

from agentguard.core.errors import UsageError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def _entry_points(group: str) -> list["EntryPoint"]:
    from importlib.metadata import entry_points

    return list(entry_points(group=f"agentguard.{group}"))


def installed_targets() -> dict[str, "EntryPoint"]:
    return {point.name.lower(): point for point in _entry_points("targets")}


def installed_judges() -> dict[str, "EntryPoint"]:
    return {point.name.lower(): point for point in _entry_points("judges")}


@cache
def installed_checks() -> dict[str, "EntryPoint"]:
    return {point.name: point for point in _entry_points("checks")}


def start_plugin(
    point: "EntryPoint", options: Mapping[str, Any], *, who: str, setting: str, scrub: Callable[[str], str]
) -> Any:
    """Import a plug-in's factory, and call it with the options that the user gave under `setting`."""
    problem, advice = "cannot be loaded", "Install it again, with what it depends on."
    try:
        factory = point.load()
        problem, advice = "did not start", f"Check {setting} against its documentation."
        return factory(deepcopy(options))
    except (Exception, SystemExit) as error:
        said = scrub(f"{type(error).__name__}: {error}")
        raise UsageError(f"{who} ({point.value}) {problem}: {said.rstrip('.')}. {advice}") from None
