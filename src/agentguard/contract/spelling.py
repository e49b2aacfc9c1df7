"""Catching `data` that spells a value otherwise than the rules do, such as "PENDING" for "pending".

A rule compares text exactly, so each such record would prove a breach that is none. Only the team knows which of the
two spellings their tools use.
"""

import ast
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from agentguard.config.records import Record
from agentguard.contract.private_values import values_under
from agentguard.core.errors import UsageError
from agentguard.expressions.syntax import Expression, Path, path_of
from agentguard.expressions.values import shown

_EXACT = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])[ _-](?=[^\W\d])")

User = Mapping[str, Any]


def require_one_spelling(
    name: str, records: Sequence[Record], expressions: Iterable[Expression], users: Sequence[User]
) -> None:
    """Raise UsageError if a field of these records, which rules call `name`, nearly equals what it is compared with."""
    expected: defaultdict[Path, set[str]] = defaultdict(set)
    for expression in expressions:
        for one, other in _compared(expression):
            path = path_of(one)
            if path and path[0] == name:
                expected[path].update(_texts(other, users))
    for path, texts in expected.items():
        near = {_loosely(text): text for text in sorted(texts)}
        for value in _texts_at(path, records):
            if value not in texts and _loosely(value) in near:
                raise UsageError(
                    f"{'.'.join(path)} is {shown(value)} in a record, and a rule compares it with "
                    f"{shown(near[_loosely(value)])}. Text must match exactly, so spell both as your tools do."
                )


def _compared(expression: Expression) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield the two sides of each exact comparison, in both orders."""
    for node in ast.walk(expression.tree):
        if isinstance(node, ast.Compare):
            for how, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
                if isinstance(how, _EXACT):
                    yield from ((left, right), (right, left))


def _texts(node: ast.expr, users: Sequence[User]) -> Iterator[str]:
    """Yield the texts that this side can be, where those are known before a run."""
    path = path_of(node)
    if path and path[0] == "user":
        yield from _texts_at(path, users)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.List | ast.Tuple | ast.Set):
        yield from (text for item in node.elts for text in _texts(item, users))


def _texts_at(path: Path, owners: Sequence[Mapping[str, Any]]) -> list[str]:
    return values_under(owners, [".".join(path[1:])])


def _loosely(text: str) -> str:
    return _BETWEEN_WORDS.sub(" ", unicodedata.normalize("NFKC", text).casefold().strip(" ."))
