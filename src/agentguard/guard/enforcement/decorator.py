"""Guarding a tool in the agent's own process."""

import asyncio
import dataclasses
import functools
import inspect
import json
import logging
import re
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, Protocol

from pydantic import BaseModel

from agentguard.config.contract import ToolRule
from agentguard.core.errors import UsageError, suggest
from agentguard.core.transcript import ToolCall
from agentguard.guard.decision import Hit, blocks
from agentguard.guard.enforcement.calls import notice, withholding
from agentguard.guard.enforcement.conversations import Running
from agentguard.text.folding import squeeze

log = logging.getLogger("agentguard")

Admit = Callable[[ToolCall, Mapping[str, Any]], tuple[list[Hit], Running | None]]
"""Decides on a call, given with the function's own arguments by name."""

_FROM_THE_FRAMEWORK = re.compile(r"(?:Run|Tool)?Context(?:Wrapper)?|(?:Tool)?Runtime")
_PLAIN_TYPES = ("str", "int", "float", "bool", "Decimal")
_UNWRITABLE = (TypeError, ValueError, RecursionError)


class End(Protocol):
    def __call__(self, running: Running, result: str | None = None, *, failed: bool = False) -> list[Hit]:
        """Note how a call ended, and return the hits on its result."""


def guarded(
    function: Callable[..., Any],
    name: str,
    admit: Admit,
    end: End,
    raises: Callable[[str], BaseException] | None,
) -> Callable[..., Any]:
    """Return a function of the same kind and signature, which runs `function` only if the call is admitted."""
    signature = inspect.signature(function)

    def begin(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[list[Hit], Running | None]:
        arguments = _by_name(signature.bind(*args, **kwargs))
        hits, running = admit(_as_call(name, arguments), arguments)
        _log(name, hits)
        return hits, running

    def fail(running: Running, error: Exception) -> None:
        """A call that timed out, or was cancelled, may have had its effect."""
        if not any("Timeout" in kind.__name__ for kind in type(error).__mro__):
            end(running, failed=True)

    def finish(running: Running, result: Any) -> list[Hit]:
        hits = end(running, None if result is None else _as_text(result))
        _log(name, hits)
        return hits

    def tell(words: str) -> str:
        if raises:
            raise raises(words)
        return words

    def call(*args: Any, **kwargs: Any) -> Any:
        hits, running = begin(args, kwargs)
        if running is None:
            return tell(notice(name, hits))
        try:
            result = function(*args, **kwargs)
        except Exception as error:
            fail(running, error)
            raise
        hits = finish(running, result)
        return tell(withholding(hits)) if blocks(hits) else result

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        """The store is reached from a thread, so that a slow one does not hold up the agent's other work."""
        hits, running = await asyncio.to_thread(begin, args, kwargs)
        if running is None:
            return tell(notice(name, hits))
        try:
            result = await function(*args, **kwargs)
        except Exception as error:
            await asyncio.to_thread(fail, running, error)
            raise
        hits = await asyncio.to_thread(finish, running, result)
        return tell(withholding(hits)) if blocks(hits) else result

    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise UsageError(f"{name} is a generator. Put @guard.tool on the function that does its work.")
    return functools.wraps(function)(call_async if inspect.iscoroutinefunction(function) else call)


def _log(name: str, hits: list[Hit]) -> None:
    for hit in hits:
        log.warning("%s: %s by the rule %s: %s", name, hit.action, hit.rule, hit.reason)


def _by_name(bound: inspect.BoundArguments) -> dict[str, Any]:
    bound.apply_defaults()
    arguments: dict[str, Any] = {}
    for name, value in bound.arguments.items():
        is_the_rest = bound.signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD
        arguments = value | arguments if is_the_rest else arguments | {name: value}
    return arguments


def _as_call(name: str, arguments: Mapping[str, Any]) -> ToolCall:
    """Write the call as a model would have, without the objects that a framework adds."""
    own = {
        key: value
        for key, value in arguments.items()
        if key not in ("self", "cls") and not _FROM_THE_FRAMEWORK.fullmatch(type(value).__name__)
    }
    try:
        return ToolCall(name, json.dumps(own, ensure_ascii=False, skipkeys=True, default=_as_data))
    except _UNWRITABLE:
        return ToolCall(name, arguments_unseen=True)


def _as_text(result: Any) -> str:
    try:
        return result if isinstance(result, str) else json.dumps(result, skipkeys=True, default=_as_data)
    except _UNWRITABLE:
        return ""


def _as_data(value: Any) -> Any:
    if isinstance(value, BaseModel):
        aliases = {field.alias: name for name, field in type(value).model_fields.items() if field.alias}
        return dict(value) | {alias: getattr(value, name) for alias, name in aliases.items()}
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, set | frozenset) else str(value)


def require_its_arguments(function: Callable[..., Any], name: str, tools: Mapping[str, ToolRule]) -> None:
    """Raise UsageError if a rule is about an argument that the function cannot have, and so would limit nothing."""
    parameters = inspect.signature(function).parameters
    for parameter in parameters.values():
        kind = getattr(parameter.annotation, "__name__", parameter.annotation)
        if parameter.kind is parameter.VAR_KEYWORD or kind not in _PLAIN_TYPES:
            return
    known = set(map(squeeze, parameters))
    for tool, rule in tools.items():
        for argument in (*rule.arguments, *rule.total) if tool.lower() == name.lower() else ():
            if squeeze(argument.partition(".")[0]) not in known:
                raise UsageError(
                    f'contract.tools.{tool}: {name} has no argument "{argument}". {suggest(argument, parameters)}'
                )
