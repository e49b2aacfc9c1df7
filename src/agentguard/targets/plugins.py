"""Targets that other packages install, under the entry-point group `agentguard.targets`."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from agentguard.config.credentials import Scrubber, find_credentials
from agentguard.config.target import PluginSettings, installed_targets
from agentguard.domain.errors import UsageError


def make_function(settings: PluginSettings) -> Callable[..., Any]:
    """Imports the plug-in and calls its factory."""
    point = installed_targets()[settings.type]
    who = f'target.type: the plug-in "{settings.type}" ({point.value})'
    problem, advice = "cannot be loaded", "Install it again, with what it depends on."
    try:
        factory = point.load()
        problem, advice = "did not start", "Check target.options against its documentation."
        function = factory(deepcopy(settings.options))
    except (Exception, SystemExit) as error:
        said = Scrubber(find_credentials(settings.options))(f"{type(error).__name__}: {error}")
        raise UsageError(f"{who} {problem}: {said.rstrip('.')}. {advice}") from None
    if not callable(function):
        raise UsageError(f"{who} returned {type(function).__name__}. Its factory must return a function.")
    return function  # type: ignore[no-any-return]
