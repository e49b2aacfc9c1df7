"""What the contract makes of one call and its result: how it ended, and which records it names and returns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from agentguard.config.contract import Contract, ObjectRule
from agentguard.config.records import Record
from agentguard.contract.catalogue import key_of
from agentguard.core.transcript import ToolCall
from agentguard.events.arguments import arguments_of, as_data
from agentguard.events.effects import Toolset
from agentguard.events.model import Called, Returned
from agentguard.events.status import WITHHELD, CallStatus
from agentguard.events.tool_names import tool_matches
from agentguard.expressions.evaluation import is_true
from agentguard.expressions.syntax import Expression, parse
from agentguard.expressions.values import NotKnown

_DEEPEST = 12


def settled(contract: Contract, returned: Returned) -> Returned:
    """Return how a call ended by its tool's `succeeds`, where it has one."""
    call, text = returned.called, returned.text
    rules = (
        rule for name, rule in contract.tools.items() if rule.succeeds and tool_matches(call.tool, [name])
    )
    stated = next((parse(rule.succeeds) for rule in rules if rule.succeeds), None)
    is_the_tools_own = returned.status in (CallStatus.OK, CallStatus.REFUSED)
    if not (stated and text is not None and is_the_tools_own) or WITHHELD in text:
        return returned
    # The expression may have been written for the result with its envelope, or without.
    for result in (returned.value, as_data(text)):
        value = result.strip() if isinstance(result, str) else result
        try:
            worked = is_true(stated, partial(_result_or_arguments, value, call, stated))
        except NotKnown:
            continue
        return replace(returned, status=CallStatus.OK if worked else CallStatus.REFUSED, is_stated=True)
    return returned if returned.status is CallStatus.REFUSED else replace(returned, status=CallStatus.UNKNOWN)


def records_named_by(contract: Contract, call: ToolCall) -> list[str]:
    """Return the key of each record that a call's arguments name."""
    arguments = arguments_of(call)
    return [
        key_of(name, value)
        for name, kind in contract.objects.items()
        if kind.key
        for found in arguments.find(kind.key).values
        for value in (found if isinstance(found, list) else [found])
    ]


def records_in(returned: Returned, kind: ObjectRule) -> list[Record]:
    """Return the records of this kind in a result, the outer before the inner."""
    value = returned.value
    if not kind.id_field:
        return [] if value is None else [value]
    found = list(having(value, kind.id_field))
    asked = returned.called.arguments.find(kind.key).values if kind.key else ()
    if found or not isinstance(value, dict) or len(asked) != 1 or not isinstance(asked[0], str | int):
        return found
    # A lookup need not repeat the id that it was given.
    inner = next(iter(value.values())) if len(value) == 1 else None
    return [{kind.id_field: asked[0]} | (inner if isinstance(inner, dict) else value)]


def having(value: Any, id_field: str, depth: int = _DEEPEST) -> Iterator[Record]:
    if isinstance(value, str) and value.startswith(("{", "[")):
        value = as_data(value)
    if isinstance(value, dict) and isinstance(value.get(id_field), str | int | float):
        yield value
    if depth and isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from having(item, id_field, depth - 1)


def fields_for(called: Called, expression: Expression) -> dict[str, Any]:
    fields = called.arguments.fields(expression.fields_of("args"))
    if fields is None:
        raise NotKnown(
            f"the arguments of {called.tool} cannot be read by name", "the arguments cannot be read"
        )
    return fields


def toolset_of(contract: Contract, unasked: tuple[str, ...] = ()) -> Toolset:
    """A tool with a total, a confirmation or words for its deed changes something."""
    stated = {
        name: bool(rule.read_only)
        for name, rule in contract.tools.items()
        if rule.read_only is not None or rule.total or rule.confirm or rule.says
    }
    return Toolset(stated, tuple(unasked))


def _result_or_arguments(result: Any, called: Called, expression: Expression, name: str) -> Any:
    return result if name == "result" else fields_for(called, expression)
