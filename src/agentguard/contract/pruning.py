"""Cutting a record, a result or a call's arguments down to the fields that the rules read."""

import ast
from typing import Any

from agentguard.config.contract import Contract
from agentguard.text.folding import squeeze

_DEEPEST = 12


class Pruner:
    """A field is kept wherever it lies, if any rule has its name."""

    def __init__(self, contract: Contract) -> None:
        nodes = [node for _, each in contract.expressions() for node in ast.walk(each.tree)]
        named = [
            *(node.attr for node in nodes if isinstance(node, ast.Attribute)),
            *(node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)),
            *(name for kind in contract.objects.values() for name in (kind.key, kind.id_field)),
            *(part for rule in contract.tools.values() for name in rule.total for part in name.split(".")),
            *(rule.at_most.per for rule in contract.tools.values() if rule.at_most),
        ]
        self._names = {squeeze(name) for name in named if name}
        paths = {path for _, each in contract.expressions() for path in each.paths}
        self.read_whole = {name for name in contract.objects if (name,) in paths}
        """The objects that an expression takes as they are, as in `args.item in basket`."""

    def reads(self, name: str) -> bool:
        return squeeze(name) in self._names

    def __call__(self, value: Any, depth: int = _DEEPEST) -> Any:
        if isinstance(value, list):
            return [self(item, depth - 1) for item in value] if depth else []
        if not isinstance(value, dict):
            return value
        kept = {}
        for key, item in value.items():
            if self.reads(key):
                kept[key] = item
            elif depth and isinstance(item, dict) and (inner := self(item, depth - 1)):
                kept[key] = inner
        return kept
