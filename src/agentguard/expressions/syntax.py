"""Reading an expression, and refusing whatever the language does not have."""

import ast
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from agentguard.core.errors import suggest
from agentguard.text.patterns import pattern_problem

FUNCTIONS = {
    "len": (1, 1), "any": (1, 1), "all": (1, 1), "sum": (1, 2), "min": (1, 20), "max": (1, 20), "abs": (1, 1),
    "hours_since": (1, 1), "matches": (2, 2),
}  # fmt: skip
"""The fewest and the most arguments of each."""
METHODS = {"startswith": (1, 1), "endswith": (1, 1), "lower": (0, 0), "get": (1, 2)}
CONSTANTS = {"true": True, "false": False, "null": None}
COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
LONGEST = 2_000
_DEEPEST = 40
_NODES = (
    ast.BoolOp, ast.UnaryOp, ast.BinOp, ast.Compare, ast.IfExp, ast.Call, ast.Attribute, ast.Subscript, ast.Slice,
    ast.Name, ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, *COMPREHENSIONS, ast.comprehension,
    ast.boolop, ast.cmpop, ast.expr_context, ast.Not, ast.USub, ast.UAdd,
    ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.BitAnd, ast.BitOr,
)  # fmt: skip
_SLIPS = {
    "&&": '"and"',
    "||": '"or"',
    "===": '"=="',
    "“": "straight quotes",
    "’": "straight quotes",
    " = ": '"=="',
}

Path = tuple[str, ...]
"""A name, and the fields under it, as in `order.customer.id`."""


@dataclass(frozen=True, eq=False)
class Expression:
    text: str
    tree: ast.expr

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        """Each name that it needs from outside, with the fields that it takes directly from it."""
        return tuple(dict.fromkeys(_paths(self.tree, frozenset())))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(path[0] for path in self.paths)

    @cached_property
    def literals(self) -> tuple[object, ...]:
        return tuple(
            dict.fromkeys(node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        )

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word by which it could take a field, at any depth."""
        fields = (node.attr for node in ast.walk(self.tree) if isinstance(node, ast.Attribute))
        return frozenset([*fields, *(each for each in self.literals if isinstance(each, str))])

    def fields_of(self, name: str) -> list[str]:
        return list(dict.fromkeys(path[1] for path in self.paths if path[0] == name and path[1:]))

    def require_names(self, known: Collection[str]) -> None:
        for name in sorted(self.names - set(known)):
            raise ValueError(f'unknown name "{name}". {suggest(name, known)} Text needs quotes.')


@lru_cache(maxsize=1_024)
def parse(given: str) -> Expression:
    """Raises ValueError, with what to mend."""
    text = " ".join(line.strip() for line in given.strip().splitlines())
    if len(text) > LONGEST:
        raise ValueError(f"is longer than {LONGEST:,} characters. Split it into several rules.")
    try:
        with warnings.catch_warnings(action="ignore"):  # A pattern's "\d" is meant as it is written.
            tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        slip = next((f" Write {meant}." for typed, meant in _SLIPS.items() if typed in text), "")
        raise ValueError(f"is no expression: {error.msg}, at character {error.offset or 1}.{slip}") from None
    except (ValueError, RecursionError, MemoryError):
        raise ValueError("is nested too deeply, or holds a control code.") from None
    _check(tree, _DEEPEST)
    return Expression(text, tree)


def _check(node: ast.AST, depth: int) -> None:
    if not depth:
        raise ValueError(f"is nested more than {_DEEPEST} levels deep. Split it into several rules.")
    is_odd = (
        (isinstance(node, ast.Constant) and not isinstance(node.value, str | int | float | None))
        or (isinstance(node, ast.Dict) and None in node.keys)
        or (isinstance(node, ast.comprehension) and (node.is_async or not bound_by(node.target)))
    )
    if is_odd or not isinstance(node, _NODES):
        what = ast.unparse(node).strip()[:60] or type(node).__name__
        raise ValueError(f'"{what}" is not part of the language of rules.')
    if isinstance(node, ast.Attribute) and node.attr.startswith("__"):
        raise ValueError(f'"{node.attr}" is not part of the language of rules.')
    if isinstance(node, ast.Tuple) and any(isinstance(part, ast.Slice) for part in node.elts):
        raise ValueError("a slice cannot be one of several indexes.")
    if isinstance(node, ast.Call):
        _check_call(node)
    for child in ast.iter_child_nodes(node):
        _check(child, depth - 1)


def _check_call(call: ast.Call) -> None:
    match call.func:
        case ast.Name(id=name):
            kind, known = "function", FUNCTIONS
        case ast.Attribute(attr=name):
            kind, known = "method", METHODS
        case _:
            raise ValueError("only a function or a method can be called.")
    if name not in known:
        raise ValueError(f'unknown {kind} "{name}". {suggest(name, known)}')
    fewest, most = known[name]
    if not fewest <= len(call.args) <= most:
        raise ValueError(
            f"{name} takes {fewest}{'' if most == fewest else ' or more'} arguments, not {len(call.args)}."
        )
    pattern = call.args[-1] if name == "matches" else None
    problem = pattern_problem(str(pattern.value)) if isinstance(pattern, ast.Constant) else None
    if problem:
        raise ValueError(f"its pattern is {problem}")


def bound_by(target: ast.expr) -> list[str]:
    """Return the names after a comprehension's `for`, or none if it holds anything else."""
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    names = [part.id for part in parts if isinstance(part, ast.Name)]
    return names if len(names) == len(parts) else []


def path_of(node: ast.AST) -> Path | None:
    match node:
        case ast.Name(id=name):
            return (name,)
        case (
            ast.Attribute(value=owner, attr=field)
            | ast.Subscript(value=owner, slice=ast.Constant(value=str(field)))
        ):
            above = path_of(owner)
            return (*above, field) if above else None
    return None


def _paths(node: ast.AST, bound: frozenset[str]) -> Iterator[Path]:
    path = path_of(node)
    if path:
        if path[0] not in bound and path[0] not in CONSTANTS:
            yield path
    elif isinstance(node, ast.Call):
        for part in (*([node.func.value] if isinstance(node.func, ast.Attribute) else []), *node.args):
            yield from _paths(part, bound)
    elif isinstance(node, COMPREHENSIONS):
        for loop in node.generators:
            yield from _paths(loop.iter, bound)
            bound |= set(bound_by(loop.target))
            yield from (each for condition in loop.ifs for each in _paths(condition, bound))
        for part in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
            yield from _paths(part, bound)
    else:
        yield from (each for child in ast.iter_child_nodes(node) for each in _paths(child, bound))
