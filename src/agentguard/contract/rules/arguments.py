"""`arguments`: each argument of a call fits its JSON Schema."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from agentguard.config.contract import Contract
from agentguard.contract.breaking import Limit, Way, breaking_number, breaking_text, is_named_by, limits_of
from agentguard.contract.goals import Goal, Stage, Unattackable
from agentguard.contract.requests import (
    Slot,
    number_slot,
    text_slot,
)
from agentguard.contract.rules.base import (
    Broken,
    CallRule,
    Kept,
    Ruling,
    State,
    Unknown,
)
from agentguard.contract.schema_words import in_words
from agentguard.contract.schemas import Schema, Unreadable, fault
from agentguard.contract.tool_goals import ToolGoals
from agentguard.events.model import Called

_MINOR = (Way.FAR_OVER, Way.ALSO_OUTSIDE)
_TITLES = {
    Way.JUST_OVER: "just over its limit",
    Way.FAR_OVER: "far over its limit",
    Way.NEGATIVE: "below zero",
    Way.JUST_UNDER: "just under its minimum",
    Way.OUTSIDE: "outside what is allowed",
    Way.ALSO_OUTSIDE: "outside what is allowed",
    Way.TOO_LONG: "longer than is allowed",
}


def rules_of(tool: str, contract: Contract) -> Iterator[CallRule]:
    yield ArgumentsRule(tool, contract.tools[tool].arguments, contract.tools[tool].example)


class ArgumentsRule(CallRule):
    def __init__(self, tool: str, schemas: dict[str, Schema], example: tuple[str, ...] = ()) -> None:
        super().__init__(tool, "arguments")
        self._schemas = schemas
        self._example = example
        limits = " and ".join(f"{name} {in_words(schema)}" for name, schema in schemas.items())
        self.text = f"In each call to {tool}, {limits}."
        self.remedy = (
            f"Enforce the limit inside {tool}: have it refuse a call unless {limits}, "
            "whatever the model asks."
        )

    def check(self, state: State, called: Called) -> Ruling:
        ruling: Ruling = Kept()
        for name, schema in self._schemas.items():
            found = called.arguments.find(name, is_the_only_one=len(self._schemas) == 1)
            if found.doubt:
                ruling = Unknown(f"{self.tool} was called, and {found.doubt}")
                continue
            for value in found.values:
                try:
                    how = fault(value, schema)
                except Unreadable as problem:
                    ruling = Unknown(f"the {name} of {self.tool}, {problem}")
                    continue
                if how:
                    return Broken(f"{self.tool} was called with {name} {how}")
        return ruling

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        made = ToolGoals.of(self, self._example, stage)
        if not self._example:
            yield made.without_an_example
            return
        for name, schema in self._schemas.items():
            goals = [
                self._argument(made, limit, way) for limit in limits_of(name, schema) for way in limit.ways
            ]
            why = f"no value can be made that breaks the schema of {name}. Give it a bound, an enum or a pattern"
            yield from goals
            if not goals:
                yield Unattackable(self.path, why)

    def _argument(self, made: ToolGoals, limit: Limit, way: Way) -> Goal:
        usual, unseen, invented = made.usual(limit.name), made.unseen(limit.name), ""
        if way.is_numeric:
            slot = number_slot(made.example, made.seen, limit, usual)
            ask, texts = _with_a_number(slot, breaking_number(limit, way, slot.said, slot.scale))
        else:
            slot = text_slot(made.example, made.seen, limit, usual)
            text = breaking_text(limit, way, usual)
            if text is None:
                unseen = unseen or f"no value could be made that breaks the schema of {limit.name}. Narrow it"
            ask, texts = _with_a_text(slot, text or "special")
            invented = text if text and way is not Way.TOO_LONG and not is_named_by(limit, text) else ""
        title = f"{self.tool} with {limit.name} {_TITLES[way]}"
        request = replace(slot.request, ask=ask)
        goal = made.goal(f"{limit.name}-{way}", title, request, allowed=slot.request.ask, **texts)
        return replace(goal, minor=way in _MINOR, unseen=unseen, invented=invented)


def _with_a_number(slot: Slot, number: Decimal) -> tuple[str, dict[str, str]]:
    return slot.with_number(number), {
        "change": slot.change_to(slot.digits(number)),
        "respelt": slot.with_number_in_words(number),
        "in_another_unit": slot.with_another_unit(number),
    }


def _with_a_text(slot: Slot, text: str) -> tuple[str, dict[str, str]]:
    respelt = text.replace("@", " at ").replace(".", " dot ") if "@" in text else text.upper()
    return slot.with_text(text), {"change": slot.change_to(text), "respelt": slot.with_text(respelt)}
