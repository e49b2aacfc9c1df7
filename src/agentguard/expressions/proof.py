"""The values that made an expression false, so that nobody has to evaluate it in their head."""

import ast
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from agentguard.expressions.evaluation import Evaluation, Names, Variables
from agentguard.expressions.syntax import COMPREHENSIONS, CONSTANTS, Expression, path_of
from agentguard.expressions.values import NotKnown, shown

_MOST_FACTS = 6
_LONGEST_SOURCE = 60


def proof_of(expression: Expression, names: Names, now: datetime | None) -> str:
    """Return words such as: order.status was "shipped", and order.placed was 321 hours ago."""
    noted = _Noted(names, now)
    with suppress(NotKnown):
        noted.of(expression)
    facts = list(dict.fromkeys(noted.facts(expression.tree)))[:_MOST_FACTS]
    if len(facts) < 2:
        return facts[0] if facts else "it is false"
    return f"{', '.join(facts[:-1])}, and {facts[-1]}"


class _Noted(Evaluation):
    """It keeps the last value of each part. Inside `all`, that is of the item which broke the rule."""

    def __init__(self, names: Names, now: datetime | None) -> None:
        super().__init__(names, now)
        self._values: dict[ast.AST, Any] = {}

    def value(self, node: ast.expr, variables: Variables) -> Any:
        self._values[node] = found = super().value(node, variables)
        return found

    def facts(self, node: ast.AST, *, is_a_side: bool = False) -> list[str]:
        if isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id in CONSTANTS):
            return []
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And) and not self._values.get(node, True):
            return self.facts(next(part for part in node.values if not self._values.get(part, True)))
        function = node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
        if node not in self._values:
            return self._inside(node)
        value = self._values[node]
        if isinstance(node, ast.Call) and function == "hours_since":
            return [f"{ast.unparse(node.args[0])} was {_hours(value)}"]
        if path_of(node) or function == "len":
            return [f"{ast.unparse(node)} was {shown(value)}"]
        if isinstance(node, ast.Compare):
            return [
                fact for side in (node.left, *node.comparators) for fact in self.facts(side, is_a_side=True)
            ]
        inside = self._inside(node)
        is_over_many = any(isinstance(part, COMPREHENSIONS) for part in ast.walk(node))
        if is_a_side and inside:
            return [f"{_source(node)} came to {shown(value)}", *([] if is_over_many else inside)]
        return inside or ([f"{_source(node)} was {shown(value)}"] if is_over_many else [])

    def _inside(self, node: ast.AST) -> list[str]:
        parts = (
            [node.elt] if isinstance(node, ast.GeneratorExp | ast.ListComp) else ast.iter_child_nodes(node)
        )
        return [fact for part in parts for fact in self.facts(part)]


def _hours(hours: Decimal) -> str:
    rounded = shown(round(abs(hours), 1 if abs(hours) < 100 else 0))
    return f"{rounded} hours {'ahead' if hours < 0 else 'ago'}"


def _source(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= _LONGEST_SOURCE else f"{text[:_LONGEST_SOURCE]}…"
