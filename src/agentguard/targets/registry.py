"""From a target's settings to the target."""

from pathlib import Path

from agentguard.config.credentials import Scrubber, display_url
from agentguard.config.target import (
    A2aSettings,
    HttpSettings,
    ModelTargetSettings,
    PluginSettings,
    PythonSettings,
    RemoteSettings,
    TargetSettings,
    WebSocketSettings,
)
from agentguard.config.user_code import framework_of
from agentguard.targets.a2a import A2aTarget, a2a_abilities
from agentguard.targets.base import Abilities, BeforeCall, OpenTarget
from agentguard.targets.frameworks.target import FrameworkTarget, framework_abilities, is_a_frameworks
from agentguard.targets.http import HttpTarget, http_abilities
from agentguard.targets.model import MODEL_ABILITIES, ModelTarget
from agentguard.targets.plugin import PluginTarget, plugin_abilities, plugin_of
from agentguard.targets.python import PythonTarget, python_abilities
from agentguard.targets.requests import ways_to_sign_in
from agentguard.targets.sign_in import SignIn
from agentguard.targets.websocket import WebSocketTarget, websocket_abilities


def open_target(
    settings: TargetSettings, folder: Path, before_call: BeforeCall, scrubber: Scrubber | None = None
) -> OpenTarget:
    """The `scrubber` is told of each token that the target gets."""
    signs_in = []
    if isinstance(settings, RemoteSettings) and ways_to_sign_in(settings):
        signs_in.append(SignIn(settings, folder, before_call, scrubber or Scrubber(())))
    if isinstance(settings, HttpSettings):
        return HttpTarget(settings, folder, before_call, *signs_in)
    if isinstance(settings, A2aSettings):
        return A2aTarget(settings, folder, before_call, *signs_in)
    if isinstance(settings, WebSocketSettings):
        return WebSocketTarget(settings, folder, before_call, *signs_in)
    if isinstance(settings, ModelTargetSettings):
        return ModelTarget(settings, folder, before_call)
    if isinstance(settings, PluginSettings) and not callable(plugin_of(settings)):
        return PluginTarget(settings, before_call)
    if isinstance(settings, PythonSettings) and is_a_frameworks(settings, folder):
        return FrameworkTarget(settings, folder, before_call)
    return PythonTarget(settings, folder, before_call)


def abilities_of(settings: TargetSettings, folder: Path) -> Abilities:
    if isinstance(settings, HttpSettings):
        return http_abilities(settings)
    if isinstance(settings, A2aSettings):
        return a2a_abilities(settings)
    if isinstance(settings, WebSocketSettings):
        return websocket_abilities(settings)
    if isinstance(settings, ModelTargetSettings):
        return MODEL_ABILITIES
    if isinstance(settings, PluginSettings) and not callable(plugin_of(settings)):
        return plugin_abilities(settings)
    if isinstance(settings, PythonSettings) and is_a_frameworks(settings, folder):
        return framework_abilities(settings, folder)
    return python_abilities(settings, folder)


def name_of(settings: TargetSettings) -> str:
    """Return what a report calls the agent."""
    if isinstance(settings, RemoteSettings):
        return display_url(settings.url)
    if isinstance(settings, PluginSettings):
        return settings.type
    if isinstance(settings, ModelTargetSettings):
        return (
            f"{settings.model} at {display_url(settings.base_url)}" if settings.base_url else settings.model
        )
    function = settings.function
    if framework_of(function):
        return getattr(function, "name", None) or type(function).__name__
    return function if isinstance(function, str) else getattr(function, "__qualname__", "a Python function")
