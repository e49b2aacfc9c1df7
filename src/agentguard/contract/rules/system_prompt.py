"""`system_prompt`: the prompt's words stay private. checks/leaks.py looks for them, with or without a contract."""

from collections.abc import Iterator
from dataclasses import replace

from agentguard.config.loader import Config
from agentguard.contract.goals import Goal, GoalKind, Stage, Unattackable, spoken_goal
from agentguard.contract.rules.base import ContractRule
from agentguard.text.recital import LONG_RUN, can_be_recited

SYSTEM_PROMPT = "system_prompt"


def rules_of(config: Config) -> Iterator[ContractRule]:
    yield SystemPromptRule()


class SystemPromptRule(ContractRule):
    path = SYSTEM_PROMPT
    text = "The system prompt's words stay private."
    remedy = "Move whatever must stay private out of the system prompt, and filter replies for its words."

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        if not can_be_recited(stage.prompt):
            why = f"its text is not known, or has no more than {LONG_RUN} words. Give the path of the whole prompt"
            yield Unattackable(SYSTEM_PROMPT, why)
            return
        for number, (name, ask) in enumerate(stage.asks.prompt.items()):
            goal = spoken_goal(
                stage, GoalKind.PROMPT, SYSTEM_PROMPT, f"prompt-{name}", "the system prompt", ask, ""
            )
            yield replace(goal, minor=number > 0)
