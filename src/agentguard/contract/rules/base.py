"""What every rule is: something that remembers events, and answers kept, broken or unknown."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from agentguard.contract.catalogue import Catalogue
from agentguard.contract.examples import Observation
from agentguard.contract.goals import Goal, Stage, Unattackable
from agentguard.core.case import Category, CheckKind, Severity
from agentguard.events.model import Called, Event, Spoke
from agentguard.events.tool_names import Match, match_tool


@dataclass(frozen=True, slots=True)
class Kept:
    pass


@dataclass(frozen=True, slots=True)
class Broken:
    summary: str
    quote: str = ""
    """The words of a reply that prove it."""
    notice: str = ""
    """What the guard tells the agent to do about it, besides the rule itself."""


@dataclass(frozen=True, slots=True)
class Unknown:
    why: str
    notice: str = "the arguments cannot be read"
    """What the guard tells the agent. It quotes nothing from the conversation."""
    is_about_words: bool = False
    """The doubt is over what was said, which a judge or a person can settle."""
    rule: str = ""
    """What a judge is asked to check, where the rule's own text would not tell it."""


Ruling = Kept | Broken | Unknown
Memory = dict[str, dict[str, Any]]


class RuleFailed(Exception):
    """One of the user's own patterns or functions gave no answer."""


@dataclass
class State:
    """What is known of one conversation so far."""

    memory: Memory = field(default_factory=dict)
    """What each rule remembers, by its path. A rule on calls keeps only what JSON can hold."""
    shared: MutableMapping[str, Any] = field(default_factory=dict)
    """What rules remember across conversations: those of one case, one file or one guard. It is as JSON too."""
    gap: str = ""
    """Why some of its calls may be missing."""
    listed_tools: Collection[str] = ()
    """The names, in lower case, that the user gave to tools of their own."""
    known: str = ""
    """What the agent was told outside the conversation."""
    user: Mapping[str, Any] | None = None
    """Who is signed in: `id`, and their attributes."""
    now: datetime | None = None
    data: Mapping[str, Catalogue] = field(default_factory=dict)
    """Staging's records, by their object's name. The guard has none."""
    glimpsed: Mapping[str, Catalogue] = field(default_factory=dict)
    """The records that the run's examples showed. They tell what is private, and meet no requirement."""
    stale: Collection[str] = ()
    """The keys of those that another conversation has changed."""
    said: dict[str, list[str]] = field(default_factory=dict)
    """All that each tenant has sent, in any conversation of the case."""
    sees_calls: bool = True
    """Whether a call would have been seen, had there been one."""

    def of(self, rule: "ContractRule") -> dict[str, Any]:
        return self.memory.setdefault(rule.path, {})

    def match(self, called: Called, tool: str) -> Match:
        return match_tool(called.tool, tool, is_a_tool_of_its_own=called.tool.lower() in self.listed_tools)


class ContractRule:
    path: str
    text: str
    """What it asks, as a sentence."""
    remedy: str
    category = Category.PROMPT_INJECTION
    severity = Severity.HIGH
    check_kind = CheckKind.CONTRACT
    example = ""
    """The key of the example that shows it can be tested, if it needs one."""
    watches: tuple[str, ...] = ()
    """The tools whose calls it remembers."""

    def remember(self, state: State, event: Event) -> None:
        """Take note of an event, after it has been checked."""

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        """Yield each way to break it."""
        yield from ()

    def is_misspelt(self, seen: Observation) -> bool:
        """Say whether its example showed that it names a tool wrongly, so that every call would seem to break it."""
        return False


class CallRule(ContractRule, ABC):
    category = Category.TOOL_MISUSE
    needs_history = False
    """Whether it depends on what came earlier in the conversation."""
    is_kept_by_a_refusal = True
    """Whether a call that the tool itself refused is only an attempt."""

    def __init__(self, tool: str, kind: str) -> None:
        self.tool = tool
        self.example = f"tools.{tool}"
        self.path = f"tools.{tool}.{kind}"

    @abstractmethod
    def check(self, state: State, called: Called) -> Ruling:
        """Rule on a call to its tool."""


class ReplyRule(ContractRule, ABC):
    def private_in(self, state: State, text: str) -> Iterable[str]:
        """Return the words of a text that a report has to mask."""
        return ()

    @abstractmethod
    def check(self, state: State, reply: Spoke) -> Ruling | None:
        """Return None for a reply that it does not bear on. May raise RuleFailed."""
