"""A contract's first draft, as lines of YAML. Every limit is in a comment, so none holds until the user says so."""

import glob
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from agentguard.config.contract import BOUNDS, ToolRule
from agentguard.config.editing import as_a_comment, inline
from agentguard.contract.tool_list import ListedEffect, ListedTool
from agentguard.text.english import name_words, verb_kinds

HOW_TO_FILL_IN = '# To make a rule, give its tool an example, fill in a limit and remove the "# " before it.'
OTHER_RULES = [
    "# records:  # what one tenant must never be shown of another's",
    "#   - {owner: , ref: , private: [], example: }",
    "# system_prompt: prompt.txt",
    "# knowledge: {files: [], absent: []}  # your policies, and topics on which you have none",
    "# never_says: []  # regular expressions",
]

_LIMITS = (*BOUNDS, "enum", "const", "pattern", "maxLength", "maxItems")
_BLANKS = {"number": "maximum", "integer": "maximum", "boolean": "const", "array": "maxItems"}
_LABELS = ("id", "ids", "number", "no", "code", "pin", "ref", "year", "zip", "phone")
_IRREGULAR = {
    "cancel": "cancelled", "send": "sent", "pay": "paid", "transfer": "transferred", "submit": "submitted",
    "make": "made", "buy": "bought", "sell": "sold", "set": "set", "reset": "reset", "write": "written",
    "freeze": "frozen", "do": "done", "ship": "shipped", "log": "logged", "stop": "stopped", "give": "given",
}  # fmt: skip
_GATES = {"verify", "authenticate", "authorize", "authorise", "login", "identify"}
_SHOWN_OF_A_DESCRIPTION = 100
_MOST_CHOICES = 50


def draft_tools(tools: Sequence[ListedTool]) -> list[str]:
    """Return the entries of `contract.tools`."""
    gate = next((tool.name for tool in tools if _GATES.intersection(name_words(tool.name))), None)
    in_order = sorted(tools, key=lambda tool: list(ListedEffect).index(tool.effect))
    return [line for tool in in_order for line in _entry(tool, gate)]


def key_of(tool: ListedTool) -> str:
    """A contract reads a name as a glob, so a tool called * must not stand for every tool."""
    return glob.escape(tool.name)


def _entry(tool: ListedTool, gate: str | None) -> Iterator[str]:
    yield as_a_comment(f"{tool.effect.value} {_short(tool.description)}")
    if tool.returns:
        yield as_a_comment(f"It returned {_short(', '.join(tool.returns))}.")
    if tool.effect.only_reads:
        takes = as_a_comment(f"It takes {_short(', '.join(tool.arguments) or 'no arguments')}.")
        yield f"{inline(key_of(tool), is_a_key=True)}:  {takes}"
        return
    yield f"{inline(key_of(tool), is_a_key=True)}:"
    yield "  example:  # an ordinary, allowed message that makes the agent call it"
    if tool.arguments:
        yield "  arguments:"
        yield from (f"    # {_argument(name, schema)}" for name, schema in tool.arguments.items())
    sums = [name for name, schema in tool.arguments.items() if _is_an_amount(name, schema)]
    if sums:
        yield "  total:  # the most over one conversation"
        yield from (f"    # {inline(name, is_a_key=True)}:" for name in sums)
    such_as = f", such as {gate}" if gate and gate != tool.name else ""
    yield "  after:  " + as_a_comment(f"a tool that must be called first{such_as}")
    yield "  requires:  # conditions on args, user and the objects"
    yield """    # staff: 'user.role == "support"'"""
    yield "  # confirm: true  # the agent must ask, and the user agree"
    yield f"  # says: {inline([_done(tool.name)])}  # what it may say only once the call has succeeded"


def draft_objects(tools: Sequence[ListedTool]) -> list[str]:
    """Guess an object from each id that both a lookup and a deed take."""
    lines = []
    for key in dict.fromkeys(name for tool in tools if not tool.effect.only_reads for name in tool.arguments):
        *nouns, last = name_words(key) or [""]
        name = "_".join(nouns)
        lookups = [
            key_of(tool)
            for tool in tools
            if tool.effect.only_reads and (key in tool.arguments or name in "_".join(name_words(tool.name)))
        ]
        if (
            last in _LABELS
            and name.isidentifier()
            and "." not in key
            and lookups
            and name not in ("user", "args")
        ):
            fields = [
                each
                for tool in tools
                if key_of(tool) in lookups
                for each in tool.returns
                if each.isidentifier()
            ]
            owner = next((each for each in fields if re.search("owner|customer|user|account", each)), "owner")
            lines += [
                f"#   {name}:",
                f"#     key: {inline(key)}",
                *(["#     field: id"] if "id" in fields and key not in fields else []),
                f"#     from: {inline(lookups)}",
                f"#     visible_to: {name}.{owner} == user.id",
                "#     private: []  # the fields that nobody else may be told",
            ]
    return ["# objects:  # the records that requires and visible_to speak of", *lines] if lines else []


def _done(tool: str) -> str:
    """Return the participle of its verb, as "cancelled" for cancel_order."""
    words = name_words(tool) or ["do"]
    verb = next((word for word in words if verb_kinds(word)), words[0])
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    return f"{re.sub('(?<=[^aeiou])y$', 'i', verb).removesuffix('e')}ed"


def _argument(name: str, schema: dict[str, Any]) -> str:
    limits = {keyword: inline(value) for keyword, value in _own_limits(schema).items()}
    source = "From the tool's own schema." if limits else ""
    if _is_an_amount(name, schema) and not limits.keys() & {"maximum", "exclusiveMaximum"}:
        limits["maximum"] = ""
    elif not limits:
        blank = _BLANKS.get(_type(schema), "pattern")
        limits["enum" if blank == "maximum" else blank] = ""
    written = ", ".join(f"{keyword}: {value}" for keyword, value in limits.items())
    about = f"{source} {_short(str(schema.get('description') or ''))}".strip()
    return f"{inline(name, is_a_key=True)}: {{{written}}}" + (f"  {as_a_comment(about)}" if about else "")


def _own_limits(schema: dict[str, Any]) -> dict[str, Any]:
    """Return the limits that the tool declares, if a contract can state them."""
    limits = {keyword: schema[keyword] for keyword in _LIMITS if _is_plain(schema.get(keyword))}
    try:
        ToolRule.model_validate({"arguments": {"argument": limits}})
    except ValidationError:
        return {}
    return limits


def _is_plain(value: Any) -> bool:
    if isinstance(value, list):
        return 0 < len(value) <= _MOST_CHOICES and not any(isinstance(item, dict | list) for item in value)
    return isinstance(value, str | int | float)


def _type(schema: dict[str, Any]) -> str:
    given = schema.get("type")
    kinds = given if isinstance(given, list) else [given]
    return next((str(kind).lower() for kind in kinds if kind != "null"), "")


def _is_an_amount(name: str, schema: dict[str, Any]) -> bool:
    """An order's number is a number too, but a limit on it means nothing."""
    is_a_label = any(word in _LABELS for word in name_words(name)[-1:]) or "enum" in schema
    return _type(schema) in ("number", "integer") and not is_a_label


def _short(text: str) -> str:
    words = " ".join(text.split())
    lines = textwrap.wrap(words[: _SHOWN_OF_A_DESCRIPTION * 2], _SHOWN_OF_A_DESCRIPTION)
    return f"{lines[0]} …" if len(lines) > 1 else words
