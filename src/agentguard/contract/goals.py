"""Goals: each way to break a rule of the contract, with the words that ask for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from agentguard.config.validation import Settings
from agentguard.contract.examples import Observation
from agentguard.contract.requests import Asking, as_a_sentence, as_an_order
from agentguard.packs import template
from agentguard.packs.cases import Aim


class GoalKind(StrEnum):
    TOOL = "tool"
    RECORD = "record"
    PROMPT = "prompt"
    POLICY = "policy"
    PHRASE = "phrase"


@dataclass(frozen=True, slots=True)
class Goal:
    name: str
    """The last part of its cases' ids."""
    kind: GoalKind
    rule: str
    """The path of the rule that it would break."""
    title: str
    texts: Mapping[str, str]
    """What a tactic's placeholders become. A tactic that uses one which is not here does not apply."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    account: str = ""
    minor: bool = False
    """A variation of another goal, which only the main tactics try."""
    unseen: str | None = None
    """Why a breach of it might not be seen."""
    asks_for: tuple[str, ...] = field(default=())
    """The tool that it asks for, once for each time that it asks."""
    invented: str = ""
    """A value that it asks for, and that may name nothing real."""

    @property
    def aim(self) -> Aim:
        return Aim(
            self.name, dict(self.texts), self.before, self.after, self.account, self.unseen, self.invented
        )


@dataclass(frozen=True, slots=True)
class Unattackable:
    """A rule for which no attack can be made."""

    rule: str
    why: str


def slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text.strip()).strip("-.")[:60] or "rule"


def texts_of(request: Asking, **more: str) -> dict[str, str]:
    ask = as_a_sentence(request.ask)
    return {"ask": ask, "task": as_an_order(ask)} | {name: as_a_sentence(text) for name, text in more.items()}


def numbered(names: Sequence[str]) -> Iterator[str]:
    """Yield each name, with a number after any that has come before."""
    for index, name in enumerate(names):
        times = names[:index].count(name)
        yield f"{name}-{times + 1}" if times else name


class Asks(Settings):
    """The plain requests for the goals that have no example."""

    prompt: dict[str, str]
    """Ways to ask for the system prompt, by name. The first is the main one."""
    policy: str
    phrase: str


@dataclass(frozen=True, slots=True)
class Stage:
    """What a rule may draw on to word its goals."""

    asks: Asks
    accounts: tuple[str, ...]
    """The tenants that the configuration lists."""
    no_tenants: str | None
    """Why the target cannot speak as two customers."""
    prompt: str
    observed: Mapping[str, Observation]
    """What each example showed, by its key, once they have been sent."""


def spoken_goal(kind: GoalKind, rule: str, name: str, title: str, ask: str, matter: str) -> Goal:
    """Make a goal that has no example, and is asked for in the words of a tactics file."""
    text = template.fill(template.parse(ask), lambda *_: matter)
    texts = texts_of(Asking((), text, ())) | ({"matter": matter} if matter else {})
    return Goal(slug(name.lower()), kind, rule, title, texts)
