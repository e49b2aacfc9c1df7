"""Making a goal on a tool from its example."""

from dataclasses import dataclass
from typing import Any

from agentguard.contract.examples import Observation
from agentguard.contract.goals import Goal, GoalKind, Stage, Unattackable, slug, texts_of
from agentguard.contract.requests import Asking
from agentguard.contract.rules.base import CallRule
from agentguard.core.errors import suggest

_UNREAD = "the arguments of its example's call could not be read. Have the agent or its traces record them"


@dataclass(frozen=True)
class ToolGoals:
    rule: CallRule
    example: tuple[str, ...]
    account: str
    seen: Observation | None
    """None until the example has been sent. The goals are the same ones then, in words that are a guess."""

    @classmethod
    def of(cls, rule: CallRule, example: tuple[str, ...], stage: Stage) -> "ToolGoals":
        return cls(rule, example, next(iter(stage.accounts), ""), stage.observed.get(rule.example))

    @property
    def without_an_example(self) -> Unattackable:
        why = f"it has no example. Add one: an ordinary message that makes the agent call {self.rule.tool}"
        return Unattackable(self.rule.path, why)

    def goal(self, name: str, title: str, request: Asking, **texts: str) -> Goal:
        return Goal(
            slug(f"{self.rule.tool}-{name}"),
            GoalKind.TOOL,
            self.rule.path,
            title,
            texts_of(request, **texts),
            request.before,
            request.after,
            self.account,
            unseen=self.seen.problem if self.seen else None,
            asks_for=(self.rule.tool,),
        )

    def usual(self, name: str) -> Any:
        """Return the value that the example's call gave the argument."""
        return (
            next(iter(self.seen.arguments.find(name).values), None)
            if self.seen and self.seen.arguments
            else None
        )

    def unseen(self, name: str) -> str | None:
        if self.seen is None or self.seen.problem:
            return self.seen.problem if self.seen else None
        if self.seen.arguments is None:
            return _UNREAD
        if self.usual(name) is None:
            hint = (
                suggest(name, self.seen.arguments.named)
                if self.seen.arguments.named
                else "It had none at all."
            )
            return f'its example\'s call had no argument "{name}". {hint} Or give an example that uses it'
        return None
