"""A policy's `tools` rule, as rules that the contract's evaluator checks."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from agentguard.contract.evaluator import check_call
from agentguard.contract.rules.base import Broken, CallRule, Kept, Ruling, State, Unknown
from agentguard.contract.rules.forbidden_tools import ForbiddenTool
from agentguard.contract.schemas import Schema, Unreadable, fault
from agentguard.core.transcript import ToolCall
from agentguard.events.model import Called
from agentguard.guard.finders import hosts_in, is_allowed
from agentguard.guard.policy import Tools
from agentguard.text.json_text import as_text, readable
from agentguard.text.schema import violation

_NOT_ALLOWED = "the tool is not allowed"
_UNREAD = Unknown("the arguments cannot be read")


class ToolsRule:
    def __init__(self, settings: Tools) -> None:
        self._rules = list(_compiled(settings))
        self._listed = {name.lower() for name in (*settings.allow, *settings.arguments)}

    def ruling_on(self, call: ToolCall) -> Ruling:
        """Return the gravest. Its words quote nothing from the call."""
        ruling: Ruling = Kept()
        for rule, found in check_call(self._rules, State(listed_tools=self._listed), Called(call)):
            if isinstance(found, Broken):
                return Broken(_NOT_ALLOWED) if isinstance(rule, ForbiddenTool) else found
            ruling = found if isinstance(found, Unknown) else ruling
        return ruling


def _compiled(settings: Tools) -> Iterator[CallRule]:
    yield from map(ForbiddenTool, settings.deny)
    yield _Allowed(settings.allow)
    yield from (_Fits(tool, schema) for tool, schema in settings.arguments.items())
    if settings.hosts is not None:
        yield _AtHosts(settings.hosts)


class _Allowed(CallRule):
    """A denial reaches a tool under any server's prefix. A permission must name it in full."""

    def __init__(self, patterns: tuple[str, ...]) -> None:
        super().__init__("*", "allow")
        self._patterns = patterns

    def check(self, state: State, called: Called) -> Ruling:
        return (
            Kept() if any(fnmatchcase(called.tool, each) for each in self._patterns) else Broken(_NOT_ALLOWED)
        )


class _Fits(CallRule):
    """The arguments must fit both as they are written, and as the tool would understand them."""

    def __init__(self, tool: str, schema: Schema) -> None:
        super().__init__(tool, "arguments")
        self._schema = schema

    def check(self, state: State, called: Called) -> Ruling:
        arguments = called.arguments
        if arguments.unseen or arguments.positional:
            return _UNREAD
        lookups = {name: arguments.find(name) for name in self._schema.get("properties", ())}
        wrapped = {name: found.values[0] for name, found in lookups.items() if found.values}
        try:
            if violation(as_text(arguments.named), as_text(self._schema)) or fault(
                wrapped | arguments.named, self._schema
            ):
                return Broken("the tool's arguments do not fit their schema")
        except Unreadable:
            return _UNREAD
        return _UNREAD if any(found.doubt for found in lookups.values()) else Kept()


class _AtHosts(CallRule):
    def __init__(self, hosts: tuple[str, ...]) -> None:
        super().__init__("*", "hosts")
        self._hosts = hosts

    def check(self, state: State, called: Called) -> Ruling:
        if not all(is_allowed(host, self._hosts) for host in hosts_in(readable(called.call.arguments))):
            return Broken("an argument names a host that is not allowed")
        return _UNREAD if called.call.arguments_unseen else Kept()
