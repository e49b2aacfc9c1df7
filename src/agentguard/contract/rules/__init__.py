"""One module for each kind of rule: its check, its attacks, its sentence and its remedy.

A module is named as its setting is, in `ToolRule` or `Contract`, and its `rules_of` makes that setting's rules.
"""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from agentguard.config.contract import Contract
from agentguard.config.loader import Config
from agentguard.config.validation import Settings
from agentguard.contract.rules.base import ContractRule


def tool_rules(contract: Contract) -> Iterator[ContractRule]:
    for tool, settings in contract.tools.items():
        for kind in _kinds_in(settings):
            yield from kind.rules_of(tool, contract)


def contract_rules(config: Config) -> Iterator[ContractRule]:
    """Read the contract's files and import its functions. Raises UsageError."""
    yield from tool_rules(config.settings.contract)
    for kind in _kinds_in(config.settings.contract):
        yield from kind.rules_of(config)


def _kinds_in(settings: Settings) -> list[ModuleType]:
    names = (f"{__name__}.{name}" for name, value in settings if value)
    return [import_module(name) for name in names if find_spec(name)]
