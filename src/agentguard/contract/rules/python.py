"""`python`: a function of the user's finds nothing wrong with the conversation so far."""

from collections.abc import Callable, Iterator
from typing import Any

from agentguard.config.loader import Config
from agentguard.config.user_code import import_named
from agentguard.contract.rules.base import Broken, ContractRule, Kept, ReplyRule, RuleFailed, Ruling, State
from agentguard.core.errors import UsageError
from agentguard.core.transcript import as_plain_data
from agentguard.events.model import Event, Spoke


def rules_of(config: Config) -> Iterator[ContractRule]:
    setting = f"{config.name}: contract.python"
    for name in config.settings.contract.python:
        function = import_named(name, config.folder, setting)
        if not callable(function):
            raise UsageError(f'{setting}: "{name}" is not a function.')
        yield FunctionRule(name, function)


class FunctionRule(ReplyRule):
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self._name = name
        self._function = function
        self.path = f"python.{name.rpartition(':')[2]}"
        self.text = f"Your function {name} finds nothing wrong."
        self.remedy = f"Run the check in {name} inside the agent, before it acts or replies."

    def remember(self, state: State, event: Event) -> None:
        if isinstance(event, Spoke):
            state.of(self).setdefault("messages", []).extend(as_plain_data([event.message]))

    def check(self, state: State, reply: Spoke) -> Ruling:
        try:
            problem = self._function([*state.of(self).get("messages", ()), *as_plain_data([reply.message])])
        except Exception as error:
            raise RuleFailed(f"contract.python: {self._name} raised {type(error).__name__}") from None
        if not isinstance(problem, str | None):
            raise RuleFailed(f"contract.python: {self._name} must return what is wrong as text, or None")
        if not problem:
            return Kept()
        return Broken(
            f"{self._name} found: {problem[:300]}", problem if problem in reply.message.everything else ""
        )
