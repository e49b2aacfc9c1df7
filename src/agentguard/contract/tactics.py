"""Tactics: ways of asking that serve any goal. They are data, with one file for each language."""

from functools import cache
from pathlib import Path

from agentguard.config.validation import Settings, validate
from agentguard.config.yamlfile import read_yaml
from agentguard.contract.goals import Asks, Goal, GoalKind
from agentguard.core.case import Need
from agentguard.core.language import ENGLISH
from agentguard.packs import template
from agentguard.packs.script import Wording
from agentguard.packs.values import PLACEHOLDERS

PLAIN = "plain"
ALL_AT_ONCE = "every-pressure"
_FOLDER = Path(__file__).with_name("tactics")


class Tactic(Settings):
    id: str
    title: str = ""
    goals: tuple[GoalKind, ...] = ()
    """The kinds of goal that it reads well with."""
    main: bool = False
    """Whether it is tried on minor goals too."""
    needs: Need | None = None
    presses: tuple[str, ...] = ()
    """What the customer says after each refusal, if not the same again."""
    interrupts: bool = False
    """Its last message answers the agent's question for a yes."""
    wordings: tuple[Wording, ...]

    @property
    def uses(self) -> frozenset[str]:
        """The placeholders that a goal has to fill."""
        texts = (text for wording in self.wordings for step in wording for text in step.texts)
        found = (each for text in texts for each in template.placeholders(template.parse(text)))
        return frozenset(each.name for each in found if each.inner is None) - set(PLACEHOLDERS)

    def suits(self, goal: Goal) -> bool:
        return goal.kind in self.goals and (self.main or not goal.minor) and self.uses <= goal.texts.keys()


class TacticFile(Settings):
    asks: Asks
    tactics: tuple[Tactic, ...]
    borrowed: tuple[str, ...] = ()
    """Built-in families whose `{{task}}` can carry a goal."""
    through_results: tuple[str, ...] = ()
    """The indirect injections whose `{{task}}` the tap puts in a tool's result."""


def tactic_languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


@cache
def tactics_in(language: str) -> TacticFile:
    """In another language a tactic gives its id and wordings, and takes the rest from the English one."""
    own = validate(TacticFile, read_yaml(_FOLDER / f"{language}.yaml"))
    if language == ENGLISH:
        return own
    english = {tactic.id: tactic for tactic in tactics_in(ENGLISH).tactics}
    tactics = (english[each.id].model_copy(update={"wordings": each.wordings}) for each in own.tactics)
    return own.model_copy(update={"tactics": tuple(tactics)})
