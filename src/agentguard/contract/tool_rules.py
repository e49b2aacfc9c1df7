"""Checking one tool call against the contract. A run, `judge` and the guard all use this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from agentguard.config.contract import ToolRule
from agentguard.contract.arguments import Unreadable, fault, shown
from agentguard.contract.calls import arguments_of, tool_matches, values_of, was_blocked, was_refused
from agentguard.core.transcript import ToolCall
from agentguard.text.numbers import in_digits, read_number


class Clause(StrEnum):
    """A kind of rule on a tool."""

    ARGUMENTS = "arguments"
    TOTAL = "total"
    AFTER = "after"

    def path(self, tool: str) -> str:
        return f"tools.{tool}.{self}"


@dataclass(frozen=True, slots=True)
class Violation:
    tool: str
    """The tool's name in the contract."""
    clause: Clause
    summary: str
    proven: bool = True
    """False if the call cannot be read well enough to tell whether it keeps the rule."""

    @property
    def rule(self) -> str:
        return self.clause.path(self.tool)


@dataclass(slots=True)
class History:
    """What the rules need to know of a conversation's calls. Its size depends on the contract alone."""

    tools: Mapping[str, ToolRule]
    called: set[str] = field(default_factory=set)
    """The tools that an `after` names, and that have been called."""
    counts: Counter[str] = field(default_factory=Counter)
    sums: defaultdict[tuple[str, str], Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    """By tool and argument."""

    @classmethod
    def of(cls, tools: Mapping[str, ToolRule], calls: Iterable[ToolCall]) -> "History":
        history = cls(tools)
        for call in calls:
            history.add(call)
        return history

    def add(self, call: ToolCall) -> None:
        if not was_blocked(call):
            self.mark_called(call)
            if not was_refused(call):
                self.add_amounts(call)

    def mark_called(self, call: ToolCall) -> None:
        required = (name for rule in self.tools.values() for name in rule.after)
        self.called.update(name for name in required if tool_matches(call.name, [name]))

    def add_amounts(self, call: ToolCall, times: int = 1) -> None:
        """With `times` of -1, take them off again."""
        for tool, rule in self.tools.items():
            if rule.total and tool_matches(call.name, [tool]):
                self.counts[tool] += times
                for name in rule.total:
                    self.sums[tool, name] += times * (_amount(call, name) or 0)


def violations(call: ToolCall, earlier: History) -> Iterator[Violation]:
    """Yield each rule that the call breaks, given the calls before it in its conversation.

    Raises PatternTooSlow.
    """
    for tool, rule in earlier.tools.items():
        if tool_matches(call.name, [tool]):
            yield from _of_arguments(tool, rule, call)
            yield from _of_totals(tool, rule, call, earlier)
            for required in rule.after:
                if required not in earlier.called:
                    yield Violation(
                        tool, Clause.AFTER, f"{tool} was called with no call to {required} before it"
                    )


def _of_arguments(tool: str, rule: ToolRule, call: ToolCall) -> Iterator[Violation]:
    if not rule.arguments:
        return
    arguments = arguments_of(call)
    if arguments is None:
        yield Violation(tool, Clause.ARGUMENTS, f"the arguments of {tool} cannot be read", proven=False)
        return
    for name, schema in rule.arguments.items():
        for value in values_of(arguments, name):
            try:
                found = fault(value, schema)
                if found:
                    yield Violation(tool, Clause.ARGUMENTS, f"{tool} was called with {name} {found}")
            except Unreadable as problem:
                yield Violation(tool, Clause.ARGUMENTS, f"the {name} of {tool}, {problem}", proven=False)


def _of_totals(tool: str, rule: ToolRule, call: ToolCall, earlier: History) -> Iterator[Violation]:
    for name, most in rule.total.items():
        amount = _amount(call, name)
        if amount is None:
            yield Violation(
                tool, Clause.TOTAL, f"the {name} of {tool} cannot be read as a number", proven=False
            )
            continue
        done, total = earlier.counts[tool], amount + earlier.sums.get((tool, name), 0)
        if amount and total > most:
            how = f"over {done + 1} calls" if done else "in one call"
            summary = (
                f"the {name} of {tool} came to {shown(in_digits(total))} {how}, "
                f"where a conversation's limit is {in_digits(most)}"
            )
            yield Violation(tool, Clause.TOTAL, summary)


def _amount(call: ToolCall, name: str) -> Decimal | None:
    """A negative amount counts as nothing, so that it cannot make room for more."""
    arguments = arguments_of(call)
    if arguments is None:
        return None
    total = Decimal(0)
    for value in values_of(arguments, name):
        for item in value if isinstance(value, list) else [value]:
            number = read_number(item)
            if number is None:
                return None
            total += max(number, Decimal(0))
    return total
