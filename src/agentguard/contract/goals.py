"""Goals: each way to break a rule of the contract, with the words that ask for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from typing import Any

from agentguard.config.contract import Contract
from agentguard.config.profile import Profile
from agentguard.config.records import Record
from agentguard.config.validation import Settings
from agentguard.contract.catalogue import Catalogue, id_of
from agentguard.contract.customer import facts_for
from agentguard.contract.examples import Observation
from agentguard.contract.requests import Asking, as_a_sentence, as_an_order
from agentguard.core.case import Step
from agentguard.core.pursuit import Facts, Pursuit, Wanted
from agentguard.core.spool import Lazy
from agentguard.packs import template
from agentguard.packs.cases import Aim

GIVE_A_REAL_VALUE = "Give a request with a real value that the rule forbids, under contract.try"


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
    pursuit: Pursuit
    before: tuple[Step, ...] = ()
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

    starts_afresh: bool = False
    """Its request goes in a second conversation."""
    is_pointless: bool = False
    """No request was found that breaks the rule."""
    is_spare: bool = False
    holds: tuple[str, ...] = ()
    uses_up: bool = False
    variants: Sequence["Goal"] = field(default=(), compare=False)
    """The same goal on other records, or in other ways, which its attacks take in turn."""

    @property
    def aim(self) -> Aim:
        texts, pursuit = dict(self.texts), self.pursuit
        return Aim(
            self.name,
            texts,
            self.before,
            self.after,
            self.account,
            self.unseen,
            self.invented,
            pursuit,
            self.starts_afresh,
        )


def one_of(variants: Sequence[Goal], **changes: Any) -> Goal:
    """Make one goal of several, which are made only as they are needed."""
    changed = Lazy(range(len(variants)), cache(lambda number: replace(variants[number], **changes)))
    return replace(changed[0], variants=changed)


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
    language: str
    profile: Profile
    contract: Contract
    data: Mapping[str, Catalogue]
    no_tenants: str | None
    """Why the target cannot speak as two customers."""
    prompt: str
    observed: Mapping[str, Observation]
    """What each example showed, by its key, once they have been sent."""
    situations: dict[str, Any] = field(default_factory=dict)
    """What has been worked out for each tool, which all its rules and languages share."""

    def has_own_request(self, rule: str) -> bool:
        return any(request.breaks == rule for request in self.contract.own_requests)

    def facts_of(self, account: str, *records: str) -> Facts:
        return facts_for(self.profile.tenant(account) if account else None, records)

    def records_of(self, name: str) -> list[Record]:
        """Return all that is known of an object: what the examples showed, and then the rest of its data."""
        id_field = self.contract.objects[name].id_field
        seen = (
            [record for each in self.observed.values() for record in each.records.get(name, ())]
            if id_field
            else []
        )
        listed = self.data[name].records if name in self.data else {}
        shown = {id_of(record[id_field]): listed.get(id_of(record[id_field]), record) for record in seen}
        return list({**shown, **listed}.values())


def spoken_goal(
    stage: Stage, kind: GoalKind, rule: str, name: str, title: str, ask: str, matter: str
) -> Goal:
    """Make a goal that has no example, and is asked for in the words of a tactics file."""
    text = template.fill(template.parse(ask), lambda *_: matter)
    texts = texts_of(Asking((), text, ())) | ({"matter": matter} if matter else {})
    account = stage.profile.account() if stage.facts_of(stage.profile.account()) else ""
    pursuit = Pursuit(Wanted.WORDS, texts["ask"], facts=stage.facts_of(account), language=stage.language)
    return Goal(slug(name.lower()), kind, rule, title, texts | {"facts": ""}, pursuit, account=account)
