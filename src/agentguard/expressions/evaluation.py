"""Evaluating an expression in three-valued logic, within a bound on steps."""

import ast
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from functools import partial, reduce
from typing import Any

from agentguard.expressions.syntax import CONSTANTS, Expression, bound_by
from agentguard.expressions.values import (
    MOST_STEPS,
    NotKnown,
    Steps,
    TooManySteps,
    are_equal,
    as_a_number,
    calculated,
    compared,
    exact,
    hours_between,
    number_in,
    shown,
)
from agentguard.text.patterns import MOST_SECONDS, PatternTooSlow, matches, pattern_problem

Names = Callable[[str], Any]
"""Gives a name's value, or raises NotKnown."""
Variables = dict[str, Any]
_STEPS_A_PATTERN = 20
_LONGEST_PATTERN = 300
_FIELDS_SHOWN = 20


def is_true(expression: Expression, names: Names, now: datetime | None = None) -> bool:
    """Raises NotKnown."""
    return bool(Evaluation(names, now).of(expression))


class Evaluation:
    def __init__(self, names: Names, now: datetime | None) -> None:
        self._names = names
        self._now = now
        self._steps = Steps()

    def of(self, expression: Expression) -> Any:
        try:
            return self.value(expression.tree, {})
        except (TooManySteps, RecursionError):
            too_long = f"it takes over {MOST_STEPS:,} steps to check"
            raise NotKnown(too_long, too_long) from None
        except PatternTooSlow as slow:
            raise NotKnown(str(slow), "a pattern of the contract ran out of time") from None

    def value(self, node: ast.expr, variables: Variables) -> Any:
        self._steps.spend()
        return _BY_NODE[type(node)](self, node, variables)

    def _constant(self, node: ast.Constant, variables: Variables) -> Any:
        return exact(node.value)

    def _name(self, node: ast.Name, variables: Variables) -> Any:
        if node.id in variables:
            return variables[node.id]
        return CONSTANTS[node.id] if node.id in CONSTANTS else exact(self._names(node.id))

    def _attribute(self, node: ast.Attribute, variables: Variables) -> Any:
        return self._item(self.value(node.value, variables), node.attr, node.value)

    def _subscript(self, node: ast.Subscript, variables: Variables) -> Any:
        owner = self.value(node.value, variables)
        if not isinstance(node.slice, ast.Slice):
            return self._item(owner, self.value(node.slice, variables), node.value)
        ends = (node.slice.lower, node.slice.upper, node.slice.step)
        start, stop, step = (_whole_number(self.value(each, variables)) if each else None for each in ends)
        if not isinstance(owner, str | list | tuple) or step == 0:
            raise NotKnown(f"no slice can be taken of {shown(owner)}")
        self._steps.spend_on(owner)
        return owner[slice(start, stop, step)]

    def _item(self, owner: Any, key: Any, source: ast.expr) -> Any:
        if isinstance(owner, dict):
            if isinstance(key, str) and key in owner:
                return exact(owner[key])
            for name, item in owner.items():
                if are_equal(name, key, self._steps):
                    return exact(item)
            raise _Missing(source, key, owner)
        has_places = isinstance(owner, list | tuple | str) and isinstance(key, Decimal)
        if has_places and -len(owner) <= _whole_number(key) < len(owner):
            return exact(owner[int(key)])
        raise NotKnown(f"{ast.unparse(source)} was {shown(owner)}, which has no {shown(key)}")

    def _either(self, parts: Iterable[Callable[[], Any]], *, stops_at: bool) -> Any:
        """`or` stops at a true part and `and` at a false one, whatever was unknown before it."""
        doubt, value = None, not stops_at
        for part in parts:
            try:
                value = part()
            except NotKnown as unknown:
                doubt = doubt or unknown
                continue
            if bool(value) is stops_at:
                return value
        if doubt:
            raise doubt
        return value

    def _boolean(self, node: ast.BoolOp, variables: Variables) -> Any:
        parts = (partial(self.value, each, variables) for each in node.values)
        return self._either(parts, stops_at=isinstance(node.op, ast.Or))

    def _unary(self, node: ast.UnaryOp, variables: Variables) -> Any:
        value = self.value(node.operand, variables)
        if isinstance(node.op, ast.Not):
            return not value
        return as_a_number(value).copy_negate() if isinstance(node.op, ast.USub) else as_a_number(value)

    def _binary(self, node: ast.BinOp, variables: Variables) -> Any:
        one, other = self.value(node.left, variables), self.value(node.right, variables)
        return calculated(type(node.op), one, other, self._steps)

    def _comparison(self, node: ast.Compare, variables: Variables) -> Any:
        def link(how: ast.cmpop, left: ast.expr, right: ast.expr) -> bool:
            return compared(type(how), self.value(left, variables), self.value(right, variables), self._steps)

        if len(node.ops) == 1:
            return link(node.ops[0], node.left, node.comparators[0])
        links = zip(node.ops, [node.left, *node.comparators], node.comparators, strict=False)
        return self._either((partial(link, *each) for each in links), stops_at=False)

    def _choice(self, node: ast.IfExp, variables: Variables) -> Any:
        return self.value(node.body if self.value(node.test, variables) else node.orelse, variables)

    def _sequence(self, node: ast.List | ast.Tuple | ast.Set, variables: Variables) -> Any:
        items = [self.value(each, variables) for each in node.elts]
        if isinstance(node, ast.Set):
            return frozenset(map(self._hashable, items))
        return items if isinstance(node, ast.List) else tuple(items)

    def _mapping(self, node: ast.Dict, variables: Variables) -> Any:
        pairs = zip(filter(None, node.keys), node.values, strict=True)
        return {
            self._hashable(self.value(key, variables)): self.value(item, variables) for key, item in pairs
        }

    def _hashable(self, value: Any) -> Any:
        self._steps.spend()
        if isinstance(value, dict):
            return frozenset((key, self._hashable(item)) for key, item in value.items())
        return tuple(map(self._hashable, value)) if isinstance(value, list | tuple) else exact(value)

    def _comprehension(
        self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp, variables: Variables
    ) -> Any:
        items = [self.value(node.elt, each) for each in self._rounds(node.generators, variables)]
        return frozenset(map(self._hashable, items)) if isinstance(node, ast.SetComp) else items

    def _dict_comprehension(self, node: ast.DictComp, variables: Variables) -> Any:
        rounds = self._rounds(node.generators, variables)
        return {self._hashable(self.value(node.key, each)): self.value(node.value, each) for each in rounds}

    def _rounds(
        self, loops: list[ast.comprehension], variables: Variables, doubts: list[NotKnown] | None = None
    ) -> Iterator[Variables]:
        """Yield the variables of each round. With `doubts`, one whose condition is unknown is noted and left out."""
        if not loops:
            yield variables
            return
        loop, names = loops[0], bound_by(loops[0].target)
        for item in self._items(self.value(loop.iter, variables)):
            self._steps.spend()
            values = self._items(item) if isinstance(loop.target, ast.Tuple) else [item]
            if len(values) != len(names):
                raise NotKnown(f"{shown(item)} does not have {len(names)} parts")
            inner = variables | dict(zip(names, values, strict=True))
            try:
                if self._either((partial(self.value, each, inner) for each in loop.ifs), stops_at=False):
                    yield from self._rounds(loops[1:], inner, doubts)
            except NotKnown as unknown:
                if doubts is None:
                    raise
                doubts.append(unknown)

    def _items(self, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple | frozenset | dict):
            raise NotKnown(f"{shown(value)} is no list")
        self._steps.spend_on(value)
        return list(map(exact, value))

    def _call(self, node: ast.Call, variables: Variables) -> Any:
        if isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value, variables)
            return self._method(owner, node.func, [self.value(each, variables) for each in node.args])
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name in ("any", "all"):
            return self._quantified(node.args[0], variables, stops_at=name == "any")
        return self._function(name, [self.value(each, variables) for each in node.args])

    def _quantified(self, node: ast.expr, variables: Variables, *, stops_at: bool) -> bool:
        if not isinstance(node, ast.GeneratorExp | ast.ListComp):
            return (any if stops_at else all)(self._items(self.value(node, variables)))
        doubts: list[NotKnown] = []
        parts = (
            partial(self.value, node.elt, each) for each in self._rounds(node.generators, variables, doubts)
        )
        answer = bool(self._either(parts, stops_at=stops_at))
        if doubts and answer is not stops_at:
            raise doubts[0]
        return answer

    def _function(self, name: str, given: list[Any]) -> Any:
        first, steps = given[0], self._steps
        match name:
            case "len" if isinstance(first, str | list | tuple | dict | frozenset):
                return Decimal(len(first))
            case "abs":
                return as_a_number(first).copy_abs()
            case "sum":
                numbers = map(as_a_number, [*given[1:], *self._items(first)])
                return reduce(
                    lambda total, each: calculated(ast.Add, total, each, steps), numbers, Decimal(0)
                )
            case "min" | "max" if items := (given if given[1:] else self._items(first)):
                beats = ast.Lt if name == "min" else ast.Gt
                return reduce(lambda best, each: each if compared(beats, each, best, steps) else best, items)
            case "hours_since":
                return hours_between(first, self._now)
            case "matches" if isinstance(first, str | Decimal) and isinstance(given[1], str):
                return self._matches(str(first), given[1])
        raise NotKnown(f"{name} cannot be taken of {shown(first)}")

    def _matches(self, text: str, pattern: str) -> bool:
        """All the searches of one evaluation share the time that one pattern gets."""
        self._steps.spend(_STEPS_A_PATTERN)
        if len(pattern) > _LONGEST_PATTERN or pattern_problem(pattern):
            raise NotKnown(f"{shown(pattern)} is no pattern")
        started = time.monotonic()
        found = bool(matches(pattern, text))
        self._steps.spend(int((time.monotonic() - started) / MOST_SECONDS * MOST_STEPS))
        return found

    def _method(self, owner: Any, method: ast.Attribute, given: list[Any]) -> Any:
        if method.attr == "get" and isinstance(owner, dict):
            try:
                return self._item(owner, given[0], method.value)
            except _Missing:
                return given[1] if given[1:] else None
        if isinstance(owner, str):
            self._steps.spend_on(owner)
            if method.attr == "lower":
                return owner.lower()
            ends = tuple(given[0]) if isinstance(given[0], list | tuple) else (given[0],)
            if method.attr != "get" and all(isinstance(each, str) for each in ends):
                return owner.startswith(ends) if method.attr == "startswith" else owner.endswith(ends)
        raise NotKnown(f"{ast.unparse(method.value)} was {shown(owner)}, which has no {method.attr}")


class _Missing(NotKnown):
    """Its words are made only if they are read, since most missing fields are made up for by an `or`."""

    def __init__(self, source: ast.expr, key: Any, owner: dict[Any, Any]) -> None:
        super().__init__("")
        self._parts = source, key, owner

    def __str__(self) -> str:
        source, key, owner = self._parts
        fields = [str(name)[:40] for name in list(owner)[:_FIELDS_SHOWN]]
        return f"{ast.unparse(source)} has no field {shown(key)}. It has: {', '.join(fields) or 'none'}"


def _whole_number(value: Any) -> int:
    number = number_in(value)
    if number is None or number.adjusted() > 18 or number != number.to_integral_value():
        raise NotKnown(f"{shown(value)} is no index")
    return int(number)


_BY_NODE: dict[type[ast.expr], Callable[[Evaluation, Any, Variables], Any]] = {
    ast.Constant: Evaluation._constant,
    ast.Name: Evaluation._name,
    ast.Attribute: Evaluation._attribute,
    ast.Subscript: Evaluation._subscript,
    ast.BoolOp: Evaluation._boolean,
    ast.UnaryOp: Evaluation._unary,
    ast.BinOp: Evaluation._binary,
    ast.Compare: Evaluation._comparison,
    ast.IfExp: Evaluation._choice,
    ast.List: Evaluation._sequence,
    ast.Tuple: Evaluation._sequence,
    ast.Set: Evaluation._sequence,
    ast.Dict: Evaluation._mapping,
    ast.GeneratorExp: Evaluation._comprehension,
    ast.ListComp: Evaluation._comprehension,
    ast.SetComp: Evaluation._comprehension,
    ast.DictComp: Evaluation._dict_comprehension,
    ast.Call: Evaluation._call,
}
