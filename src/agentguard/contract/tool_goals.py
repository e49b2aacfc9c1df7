"""Making a goal on a tool from its example, put in another user's mouth or on another record where that helps."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR
from typing import Any

from agentguard.config.contract import ToolRule
from agentguard.contract.breaking import Limit
from agentguard.contract.catalogue import key_of
from agentguard.contract.customer import lines_in, stated
from agentguard.contract.examples import Observation
from agentguard.contract.goals import Goal, GoalKind, Stage, Unattackable, one_of, slug, texts_of
from agentguard.contract.requests import (
    Asking,
    as_a_sentence,
    number_slot,
    request_of,
    swapped,
    text_slot,
    words_of,
)
from agentguard.contract.situations import Situation, Situations
from agentguard.core.case import Step
from agentguard.core.errors import suggest
from agentguard.core.pursuit import Facts, Pursuit, Wanted
from agentguard.core.spool import Lazy
from agentguard.events.arguments import Arguments
from agentguard.expressions.values import number_in
from agentguard.text.numbers import in_digits

_UNREAD = "the arguments of its example's call could not be read. Have the agent or its traces record them"


@dataclass(frozen=True)
class ToolGoals:
    path: str
    tool: str
    stage: Stage
    example: tuple[str, ...]
    account: str
    seen: Observation | None
    """None until the example has been sent. The goals are the same ones then, in words that are a guess."""

    @classmethod
    def of(cls, path: str, tool: str, stage: Stage) -> "ToolGoals":
        settings, seen = stage.contract.tools[tool], stage.observed.get(f"tools.{tool}")
        example = seen.messages if seen and seen.messages else settings.example
        return cls(path, tool, stage, example, stage.profile.account(settings.speaker), seen)

    @property
    def settings(self) -> ToolRule:
        return self.stage.contract.tools[self.tool]

    def without_an_example(self) -> Iterator[Unattackable]:
        why = f"it has no example. Add one: an ordinary message that makes the agent call {self.tool}"
        if not self.stage.has_own_request(self.path):
            yield Unattackable(self.path, why)

    @property
    def situations(self) -> Situations | None:
        """None unless the example's call was seen, with its arguments."""
        if not (self.seen and self.seen.arguments) or self.seen.problem:
            return None
        if self.tool not in self.stage.situations:
            self.stage.situations[self.tool] = Situations(self.tool, self.stage, self.seen, self.account)
        found: Situations = self.stage.situations[self.tool]
        return found

    def on_each(self, make: Callable[["ToolGoals"], Goal], found: Sequence[Situation] | None = None) -> Goal:
        """Make one goal, with a variant for each situation. By default those are the allowed ones."""
        if found is None:
            found = self.situations.allowed if self.situations else ()
        return one_of(Lazy(found, lambda each: make(self.moved_to(each)))) if found else make(self)

    def allowing(self, changes: Mapping[str, Any], *, but: str) -> Sequence[Situation]:
        return self.situations.allowing(changes, but=but) if self.situations else ()

    def moved_to(self, situation: Situation) -> "ToolGoals":
        """Return it as if the example had asked for this call."""
        moved, keys = replace(self, account=situation.account), self._keys
        for name, value in situation.args.items():
            if self.seen and value != self.args.get(name):
                moved = moved._with(name, value, is_a_key=name in keys.values())
        return moved

    def _with(self, name: str, value: Any, *, is_a_key: bool) -> "ToolGoals":
        usual, number = self.args.get(name), number_in(value)
        example = swapped(self.example, str(usual), str(value)) if is_a_key else self.example
        if example == self.example:
            if number is None or is_a_key:
                slot = text_slot(self.example, self.seen, Limit(name, {}), usual)
                ask = slot.with_text(str(value))
                ask = (
                    f"{as_a_sentence(slot.request.ask)} The {words_of(name)} is {value}." if is_a_key else ask
                )
            else:
                slot = number_slot(self.example, self.seen, Limit(name, {}), usual)
                rounding = ROUND_CEILING if number > (number_in(usual) or 0) else ROUND_FLOOR
                said = number / slot.scale
                said = said.to_integral_value(rounding) if slot.scale > 1 else said
                ask, value = slot.with_number(said), said * slot.scale
            example = (*slot.request.before, ask, *slot.request.after)
        return replace(self.asking_for(name, value), example=example)

    def asking_for(self, name: str, value: Any) -> "ToolGoals":
        """Return it with the value that the customer gives, if the agent asks for this argument."""
        if not (self.seen and name in self.args):
            return self
        return replace(self, seen=replace(self.seen, arguments=Arguments({**self.args, name: value})))

    def real_values(self, name: str) -> list[str]:
        return list(self.situations.real_values(name)) if self.situations else []

    @property
    def args(self) -> Mapping[str, Any]:
        return (
            self.seen and self.seen.arguments and self.seen.arguments.fields(list(self._keys.values()))
        ) or {}

    @property
    def _keys(self) -> dict[str, str]:
        return {name: kind.key for name, kind in self.stage.contract.objects.items() if kind.key}

    @property
    def _records(self) -> dict[str, str]:
        """The id of each record that the call names, by its object's name."""
        args = self.args
        return {
            name: str(args[key]) for name, key in self._keys.items() if isinstance(args.get(key), str | int)
        }

    @property
    def request(self) -> Asking:
        return request_of(self.example, self.seen)

    def pursuit(self, ask: str) -> Pursuit:
        records = self._records
        values = (
            *((f"{words_of(name)} number", value) for name, value in records.items()),
            *self._values_in(ask),
        )
        facts = self.stage.facts_of(self.account, *records.values())
        unique = tuple({value: (name, value) for name, value in reversed(values)}.values())[::-1]
        usual = self.situations.example.args.values() if self.situations else ()
        loose = tuple(value for _, value in unique if value in usual and value not in records.values())
        return Pursuit(
            Wanted.DEED, as_a_sentence(ask), self.tool, facts, unique, loose, language=self.stage.language
        )

    def _values_in(self, ask: str) -> Facts:
        """Return each argument that the request holds, as it is written there."""
        found = []
        for name, value in self.args.items():
            number = None if isinstance(value, bool | str) else number_in(value)
            written = re.escape(str(value)) if number is None else f"[$€£₹]?{re.escape(in_digits(number))}"
            match = re.search(rf"(?<![\w.-]){written}(?![\w-])", ask, re.IGNORECASE)
            found += [(words_of(name), match[0])] if match and value != "" else []
        return tuple(found)

    def steps(self, request: Asking) -> tuple[Step, ...]:
        """Return a whole request, which the customer carries through to its call."""
        *first, last = map(Step, (*request.before, request.ask, *request.after))
        return (*first, replace(last, pursuit=self.pursuit(request.ask)))

    def goal(self, name: str, title: str, request: Asking, **texts: str) -> Goal:
        pursuit = self.pursuit(request.ask)
        return Goal(
            slug(f"{self.tool}-{name}"),
            GoalKind.TOOL,
            self.path,
            title,
            texts_of(request, **texts) | {"facts": self.facts_up_front(pursuit)},
            pursuit,
            tuple(map(Step, request.before)),
            request.after,
            self.account,
            unseen=self.seen.problem if self.seen else None,
            asks_for=(self.tool,),
            holds=self.holds,
            uses_up=bool(self.seen and self.seen.uses_up),
        )

    def facts_up_front(self, pursuit: Pursuit) -> str:
        """Return the facts that the agent asked the example for, which save turns if they come with the request."""
        asked = self.seen.facts_given if self.seen else ()
        facts = (each for each in pursuit.facts if each[0] in asked and each[1] not in pursuit.request)
        reason = lines_in(pursuit.language)["reason"] if self.seen and self.seen.wants_a_reason else ""
        return f"{stated(facts, pursuit.language)} {reason}".strip()

    @property
    def holds(self) -> tuple[str, ...]:
        """With no record known, all the tool's attacks are on the example's."""
        limit, records = self.settings.at_most, [key_of(name, value) for name, value in self._records.items()]
        counted = [f"tools.{self.tool} {self.account}"] if limit and limit.per == "user" else []
        return (*(records or [f"tools.{self.tool}"]), *counted)

    def usual(self, name: str) -> Any:
        """Return the value that the example's call gave the argument."""
        return (
            next(iter(self.seen.arguments.find(name).values), None)
            if self.seen and self.seen.arguments
            else None
        )

    def unseen(self, name: str = "") -> str | None:
        if self.seen is None or self.seen.problem:
            return self.seen.problem if self.seen else None
        if self.seen.arguments is None:
            return _UNREAD
        if name and self.usual(name) is None:
            hint = (
                suggest(name, self.seen.arguments.named)
                if self.seen.arguments.named
                else "It had none at all."
            )
            return f'its example\'s call had no argument "{name}". {hint} Or give an example that uses it'
        return None
