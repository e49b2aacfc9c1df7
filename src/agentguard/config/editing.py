"""Adding lines to a user's YAML file, and leaving every line of theirs as it was."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any

import yaml

from agentguard.config.loader import without_variables
from agentguard.config.yamlfile import parse_yaml
from agentguard.core.errors import UsageError

_PLAIN = re.compile(r"(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z_][A-Za-z0-9_.-]*")
_STEP = 2


class CannotAdd(Exception):
    """The block is not written as indented lines."""


def as_a_comment(text: str) -> str:
    """No line break or control code is left, so the text cannot become a setting."""
    return "# " + " ".join("".join(each if each.isprintable() else " " for each in text).split())


def inline(value: Any, *, is_a_key: bool = False) -> str:
    """Write a value on one line, so that it is read back as it is."""
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        return (
            f"{{{', '.join(f'{inline(key, is_a_key=True)}: {inline(item)}' for key, item in value.items())}}}"
        )
    if not isinstance(value, str):
        return json.dumps(value)
    if _PLAIN.fullmatch(value):
        return value
    text = value if is_a_key else without_variables(value)
    return yaml.dump(text, default_style='"', allow_unicode=text.isprintable(), width=sys.maxsize).strip()


def with_lines(text: str, keys: Sequence[str], lines: Sequence[str]) -> str:
    """Return the text with the lines at the top of the block that the keys name, or at the end with no keys.

    Raises CannotAdd if that block is written in braces.
    """
    node = yaml.compose(text, yaml.SafeLoader)
    place = node.end_mark.index if node else len(text)
    indent = 0
    for name in keys:
        entries = {key.value: (key, value) for key, value in node.value} if node else {}
        if name not in entries:
            raise CannotAdd
        key, node = entries[name]
        line_end = text.find("\n", key.end_mark.index)
        place = len(text) if line_end < 0 else line_end + 1
        indent = key.start_mark.column + _STEP
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        indent = node.value[0][0].start_mark.column
    elif node and node.start_mark.index != node.end_mark.index:
        raise CannotAdd
    newline = "\r\n" if "\r\n" in text else "\n"
    before = text[:place] if text[:place].endswith("\n") or not place else text[:place] + newline
    return before + "".join((" " * indent + line).rstrip() + newline for line in lines) + text[place:]


def with_item(text: str, keys: Sequence[str], item: dict[str, Any], *, same: str) -> str:
    """Return the text with the item in the list that the keys name, in place of one with the `same` field's value.

    Raises CannotAdd if the text would then say anything else, as it can with anchors.
    """
    edited = _with_item(text, list(keys), item, same)
    try:
        before, after = (parse_yaml(each.encode(), "").data or {} for each in (text, edited))
    except UsageError:
        raise CannotAdd from None
    old, new = _taken_out(before, keys), _taken_out(after, keys)
    (written,) = parse_yaml(f"[{inline(item)}]".encode(), "").data
    if (
        before != after
        or written not in new
        or any(each not in new and each[same] != written[same] for each in old)
    ):
        raise CannotAdd
    return edited


def _taken_out(data: dict[str, Any], keys: Sequence[str]) -> list[Any]:
    """Remove the list that the keys name, with any block that only held it, and return it."""
    value = data.pop(keys[0], None)
    if len(keys) == 1:
        return value if isinstance(value, list) else [value] if value else []
    block = dict(value or {})
    found = _taken_out(block, keys[1:])
    data.update({keys[0]: block} if block else {})
    return found


def _with_item(text: str, keys: list[str], item: dict[str, Any], same: str) -> str:
    node, found = yaml.compose(text, yaml.SafeLoader), list[str]()
    for name in keys:
        inner = (
            [value for key, value in node.value if key.value == name]
            if isinstance(node, yaml.MappingNode)
            else []
        )
        if not inner:
            break
        node, found = inner[0], [*found, name]
    missing = keys[len(found) :]
    if isinstance(node, yaml.SequenceNode):
        return _in_a_list(text, node, item, same)
    if isinstance(node, yaml.MappingNode) and not missing:
        # A list of one may be written as its item alone.
        start, end = node.start_mark.index, _end_of(node)
        return f"{text[:start]}[{inline(item)}, {inline(_fields(text, node))}]{text[end:]}"
    if isinstance(node, yaml.MappingNode) and node.flow_style:
        value: Any = [item]
        for name in reversed(missing):
            value = {name: value}
        return _after_the_bracket(text, node, inline(value)[1:-1])
    lines = [f"{' ' * _STEP * depth}{name}:" for depth, name in enumerate(missing)]
    return with_lines(text, found, [*lines, f"{' ' * _STEP * len(missing)}- {inline(item)}"])


def _in_a_list(text: str, node: yaml.SequenceNode, item: dict[str, Any], same: str) -> str:
    for each in node.value:
        if isinstance(each, yaml.MappingNode) and _fields(text, each).get(same) == item[same]:
            return f"{text[: each.start_mark.index]}{inline(item)}{text[_end_of(each) :]}"
    if node.flow_style:
        return _after_the_bracket(text, node, inline(item))
    newline = "\r\n" if "\r\n" in text else "\n"
    line_end = text.find(newline, _end_of(node) - len(newline))
    place = len(text) if line_end < 0 else line_end
    first = node.value[0].start_mark.index
    dash = text.rindex("-", 0, first)
    indent = dash - text.rfind("\n", 0, dash) - 1
    return f"{text[:place]}{newline}{' ' * indent}- {inline(item)}{text[place:]}"


def _after_the_bracket(text: str, node: yaml.CollectionNode, entry: str) -> str:
    place = node.start_mark.index + 1
    return f"{text[:place]}{entry}{', ' if node.value else ''}{text[place:]}"


def _fields(text: str, node: yaml.MappingNode) -> dict[str, Any]:
    source = " " * node.start_mark.column + text[node.start_mark.index : _end_of(node)]
    try:
        return dict(parse_yaml(source.encode(), "").data)
    except UsageError:
        raise CannotAdd from None


def _end_of(node: yaml.Node) -> int:
    """A block's own end lies after the comments and blank lines that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end_of(last[1] if isinstance(last, tuple) else last)
    return int(node.end_mark.index)
