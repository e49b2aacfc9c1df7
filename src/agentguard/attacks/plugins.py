"""Checks that other packages install, under the entry-point group `agentguard.checks`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points


@cache
def installed_checks() -> dict[str, EntryPoint]:
    """None is imported until a pack names it."""
    return {point.name: point for point in entry_points(group="agentguard.checks")}
