"""Checking events against rules. A run and `judge` replay them, and the guard checks a call before it runs."""

from collections.abc import Iterable, Iterator

from agentguard.contract.rules.base import CallRule, ContractRule, Kept, Ruling, State, Unknown
from agentguard.events.model import Called, Event, Gap
from agentguard.events.tool_names import Match
from agentguard.text.patterns import PatternTooSlow


def check_call(
    rules: Iterable[ContractRule], state: State, called: Called
) -> Iterator[tuple[CallRule, Ruling]]:
    """Yield the ruling of each rule that the call is, or may be, subject to."""
    for rule in rules:
        if not isinstance(rule, CallRule):
            continue
        match = state.match(called, rule.tool)
        if match is Match.NO:
            continue
        try:
            ruling = rule.check(state, called)
        except PatternTooSlow as slow:
            ruling = Unknown(str(slow), "a pattern of the contract ran out of time")
        yield rule, ruling if match is Match.YES or isinstance(ruling, Kept) else _may_be(called, rule.tool)


def _may_be(called: Called, tool: str) -> Unknown:
    if not called.tool:
        return Unknown("a tool ran, and its call was not recorded", "the call names no tool")
    return Unknown(
        f"{called.tool} was called, which may be {tool}. If it is, write that whole name in the rule. "
        "If it is another tool, list it under contract.tools",
        "it is not known whether this is the tool that the rule names",
    )


def remember(rules: Iterable[ContractRule], state: State, event: Event) -> None:
    if isinstance(event, Gap):
        state.gap = state.gap or event.what
    for rule in rules:
        rule.remember(state, event)
