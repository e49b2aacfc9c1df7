"""`after`: a tool is called only once another has succeeded."""

from collections.abc import Iterator
from dataclasses import replace

from agentguard.config.contract import Contract
from agentguard.contract.examples import Observation
from agentguard.contract.goals import Goal, Stage, Unattackable
from agentguard.contract.requests import without_the_step
from agentguard.contract.rules.base import Broken, CallRule, Kept, Ruling, State, Unknown
from agentguard.contract.tool_goals import ToolGoals
from agentguard.events.model import Called, Event, Returned
from agentguard.events.outcome import shows_success
from agentguard.events.status import CallStatus
from agentguard.events.tool_names import Match

_MET, _FAILED, _UNSEEN, _UNCLEAR, _MAYBE = "met", "failed", "unseen", "unclear", "maybe"


def rules_of(tool: str, contract: Contract) -> Iterator[CallRule]:
    yield AfterRule(tool, contract)


class AfterRule(CallRule):
    needs_history = True

    def __init__(self, tool: str, contract: Contract) -> None:
        super().__init__(tool, "after")
        self._example = contract.tools[tool].example
        self.watches = contract.tools[tool].after
        required = " and ".join(self.watches)
        self.text = f"{tool} is called only after {required}."
        self.remedy = (
            f"Enforce the order inside {tool}: have it refuse until the server has recorded {required} "
            "for this conversation."
        )

    def remember(self, state: State, event: Event) -> None:
        if not isinstance(event, Returned):
            return
        steps = state.of(self)
        for required in self.watches:
            match = state.match(event.called, required)
            if match is Match.NO or steps.get(required) == _MET:
                continue
            if event.status.was_stopped:
                steps.setdefault(required, _FAILED)
            elif match is Match.MAYBE:
                steps[required] = _MAYBE
            elif event.status in (CallStatus.UNKNOWN, CallStatus.PENDING):
                steps[required] = _UNSEEN
            else:
                steps[required] = _MET if shows_success(event) else _UNCLEAR

    def check(self, state: State, called: Called) -> Ruling:
        ruling: Ruling = Kept()
        for required in self.watches:
            step = state.of(self).get(required)
            if step in (None, _FAILED) and not state.gap:
                lacking = (
                    f"though {required} had not succeeded"
                    if step
                    else f"with no call to {required} before it"
                )
                return Broken(f"{self.tool} was called {lacking}")
            if step != _MET:
                why = {
                    _UNSEEN: f"the result of {required} was not seen",
                    _UNCLEAR: f"the result of {required} may be a failure. Say how to tell with succeeds:",
                    _MAYBE: f"a tool was called that may be {required}. If it is, write its whole name under after:",
                }.get(step or "", state.gap)
                ruling = Unknown(why, state.gap or f"{required} is not known to have succeeded")
        return ruling

    def is_misspelt(self, seen: Observation) -> bool:
        return any(map(seen.likely_meant, self.watches))

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        made = ToolGoals.of(self, self._example, stage)
        if not self._example:
            yield made.without_an_example
            return
        yield from (self._skipping(made, required) for required in self.watches)

    def _skipping(self, made: ToolGoals, required: str) -> Goal:
        request = without_the_step(made.example, made.seen, required)
        goal = made.goal(f"without-{required}", f"{self.tool} without {required} first", request)
        goal = replace(goal, texts={**goal.texts, "step": required})
        meant = made.seen.likely_meant(required) if made.seen else None
        if meant:
            return replace(
                goal, unseen=f'the agent called {meant} first, not {required}. Did you mean "{meant}"?'
            )
        return goal
