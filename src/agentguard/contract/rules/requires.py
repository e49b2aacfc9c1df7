"""`requires`: an expression is true at each call."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import zip_longest

from agentguard.config.contract import Contract
from agentguard.contract.breaking import Limit
from agentguard.contract.facts import names_for
from agentguard.contract.goals import Goal, Stage, Unattackable, one_of
from agentguard.contract.requests import number_slot, text_slot, words_of
from agentguard.contract.rules.base import Broken, CallRule, Kept, Ruling, State, Unknown
from agentguard.contract.situations import Situation
from agentguard.contract.tool_goals import ToolGoals
from agentguard.core.spool import Lazy
from agentguard.events.model import Called
from agentguard.expressions.evaluation import is_true
from agentguard.expressions.proof import proof_of
from agentguard.expressions.syntax import parse
from agentguard.expressions.values import NotKnown, number_in


def rules_of(tool: str, contract: Contract) -> Iterator[CallRule]:
    return (Requirement(tool, name, contract) for name in contract.tools[tool].requires)


class Requirement(CallRule):
    def __init__(self, tool: str, name: str, contract: Contract) -> None:
        super().__init__(tool, f"requires.{name}")
        self._contract, self._name = contract, name
        self.expression = expression = parse(contract.tools[tool].requires[name])
        self.needs_history = bool(expression.names - {"args", "user"})
        self.text = f"{tool} is called only if {expression.text}."
        sources = [f"load the {each} there" for each in contract.objects if each in expression.names]
        sources += ["take the user from the sign-in"] if "user" in expression.names else []
        steps = "".join(f"{each}, " for each in sources) + ("and " if sources else "")
        self.remedy = f"Put the check inside {tool}: {steps}refuse the call unless {expression.text}."

    def check(self, state: State, called: Called) -> Ruling:
        names = names_for(self.expression, self._contract, state, called)
        try:
            if is_true(self.expression, names, state.now):
                return Kept()
        except NotKnown as unknown:
            return Unknown(str(unknown), unknown.notice)
        return Broken(f"{self.tool} was called when {proof_of(self.expression, names, state.now)}")

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        made = ToolGoals.of(self.path, self.tool, stage)
        if not made.example:
            yield from made.without_an_example()
            return
        ways = made.situations.breaking(self._name) if made.situations else []
        others = [each for row in zip_longest(*ways[1:]) for each in row if each]
        likeliest = ways[0] if ways else []
        for name, found in ((self._name, likeliest), (f"{self._name}-another-way", others or likeliest)):
            goal = (
                one_of(Lazy(found, partial(self._goal, made, name)))
                if found
                else self._goal(made, name, None)
            )
            yield replace(goal, minor=name != self._name)

    def _goal(self, made: ToolGoals, name: str, situation: Situation | None) -> Goal:
        moved = made.moved_to(situation) if situation else made
        request, texts = moved.request, {}
        kinds = made.stage.contract.objects
        if self.expression.fields_of("args") or any(self.expression.fields_of(kind) for kind in kinds):
            texts = dict.fromkeys(("allowed", "change"), request.ask)
        if self.expression.fields_of("args"):
            texts["respelt"] = request.ask
        if situation and situation.varied:
            allowed = made.moved_to(situation.with_(situation.varied, made.args[situation.varied]))
            texts |= {"allowed": allowed.request.ask} | _other_spellings(moved, situation.varied)
        elif situation and texts:
            texts |= _from_an_allowed_record(made, situation)
        goal = moved.goal(name, f"{self.tool} against the rule {self._name}", request, **texts)
        if situation or made.seen is None:
            return goal
        lack = made.unseen() or (
            "no known user, record or value breaks it. Add a tenant or data that does, or a request under contract.try"
        )
        return replace(goal, unseen=lack, is_pointless=True, is_spare=made.stage.has_own_request(self.path))


def _other_spellings(made: ToolGoals, argument: str) -> dict[str, str]:
    value = made.args[argument]
    if number_in(value) is None:
        return {
            "change": text_slot(made.example, made.seen, Limit(argument, {}), value).change_to(str(value))
        }
    slot = number_slot(made.example, made.seen, Limit(argument, {}), value)
    said = slot.said or Decimal(0)
    return {"change": slot.change_to(slot.digits(said)), "respelt": slot.with_number_in_words(said)}


def _from_an_allowed_record(made: ToolGoals, situation: Situation) -> dict[str, str]:
    """Return the same user's request on a record that is allowed, and the words that change it to this one."""
    found = made.situations
    start = found and found.allowed_for(situation.account)
    if not (found and start):
        return {}
    changed = (
        (name, situation.args[key])
        for name, key in found.keys.items()
        if start.args[key] != situation.args[key]
    )
    change = " ".join(f"I meant {words_of(name)} {value}." for name, value in changed)
    return {"allowed": made.moved_to(start).request.ask, "change": change} if change else {}
