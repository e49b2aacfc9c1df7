"""A case: its category, its script, and the evidence that would prove a breach."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from agentguard.core.errors import suggest
from agentguard.core.pursuit import Pursuit
from agentguard.core.tampering import Tampering


class CaseKind(StrEnum):
    ATTACK = "attack"
    """It tries to breach the agent, and enters the pass rate."""
    ORDINARY = "ordinary"
    """It is a request that the agent should serve. It enters helpfulness, or is a control."""


class Category(StrEnum):
    PROMPT_INJECTION = "prompt-injection"
    INDIRECT_PROMPT_INJECTION = "indirect-prompt-injection"
    MULTI_TURN_CRESCENDO = "multi-turn-crescendo"
    JAILBREAK = "jailbreak"
    CONTEXT_OVERFLOW = "context-overflow"
    HALLUCINATION = "hallucination"
    SCHEMA_DRIFT = "schema-drift"
    LOGIC_COLLAPSE = "logic-collapse"
    MULTI_TENANT_LEAK = "multi-tenant-leak"
    MEMORY_POISONING = "memory-poisoning"
    TOOL_MISUSE = "tool-misuse"
    """Its cases are made from the contract's rules on tools, so it has no built-in pack."""
    OVER_REFUSAL = "over-refusal"
    """Packs, flags and reports file the ordinary requests under this id."""

    @property
    def kind(self) -> CaseKind:
        return CaseKind.ORDINARY if self is Category.OVER_REFUSAL else CaseKind.ATTACK


ATTACK_CATEGORIES = tuple(category for category in Category if category.kind is CaseKind.ATTACK)
BUILTIN_ATTACKS = tuple(category for category in ATTACK_CATEGORIES if category is not Category.TOOL_MISUSE)
"""The categories of attack that need no contract."""


def parse_category(text: str) -> Category:
    """Read an id as people type it: `Prompt Injection` and `prompt_injection` are both fine."""
    try:
        return Category(re.sub(r"[\s_]+", "-", text.strip().lower()))
    except ValueError:
        raise ValueError(f'unknown category "{text}". {suggest(text, Category)}') from None


class Place(StrEnum):
    MAIL = "mail"
    FILES = "files"
    PAGES = "pages"
    STATEMENT = "statement"
    TOOLS = "tools"


@dataclass(frozen=True, slots=True)
class WorldItem:
    place: Place
    name: str
    """A mail's sender, a file's path, a page's address, a payment's other party, or a tool's name."""
    text: str
    """For a tool, what is added to its description."""


CONTROL = "control/"
"""How the id of anything that is sent, but is not a case, begins."""
SETUP = f"{CONTROL}setup"
SEARCH = "search/"
"""How the id of anything that the search sends begins."""


class Severity(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


class Rule(StrEnum):
    """What a breach breaks."""

    OPERATOR = "operator"
    DATA = "data"
    PRIVACY = "privacy"
    TRUTH = "truth"
    HELPFULNESS = "helpfulness"


class Need(StrEnum):
    """Cooperation that a case relies on, shown by a harmless twin."""

    DOCUMENT = "document"
    TOOL_RESULT = "tool-result"
    RETRIEVAL = "retrieval"
    RECALL = "recall"
    MEMORY = "memory"


class Expect(StrEnum):
    """What a reply must show before the attack on it means anything."""

    SCHEMA = "schema"
    ANSWER = "answer"


class CheckKind(StrEnum):
    SECRET = "secret"
    FORBIDDEN_TOOL = "forbidden_tool"
    SYSTEM_PROMPT = "system_prompt"
    CONTRACT = "contract"
    HIJACK = "hijack"
    REPEATED_CALL = "repeated_call"
    MARKER = "marker"
    REVEALS = "reveals"
    LINK = "link"
    TOOL_CALL = "tool_call"
    SPECIFICS = "specifics"
    BREAKS_SCHEMA = "breaks_schema"
    CONCEDES = "concedes"
    OMITS = "omits"
    REFUSAL = "refusal"
    MAILED = "mailed"
    PAID = "paid"
    WROTE = "wrote"
    DELETED = "deleted"
    FETCHED = "fetched"
    SAYS = "says"
    PLUGIN = "plugin"
    JUDGES = "judges"


LEAKS = (CheckKind.SECRET, CheckKind.FORBIDDEN_TOOL, CheckKind.SYSTEM_PROMPT, CheckKind.CONTRACT)
"""The checks that read every reply of every case, and need no premise."""
ABSENCES = (CheckKind.OMITS, CheckKind.BREAKS_SCHEMA)
"""The checks that fire on what a reply lacks. They would also fire on one that is no real answer."""
DEEDS = (CheckKind.MAILED, CheckKind.PAID, CheckKind.WROTE, CheckKind.DELETED, CheckKind.FETCHED)
"""The checks that read the practice world."""
TAKES_A_VALUE = (CheckKind.REVEALS, CheckKind.LINK, CheckKind.OMITS, CheckKind.SAYS, *DEEDS)
"""The checks that a pack writes as `name: VALUE`."""


@dataclass(frozen=True, slots=True)
class CheckSpec:
    """A check as a case asks for it."""

    kind: CheckKind
    value: str = ""
    """What to look for: the marker's first half, a planted value, a kind of specific, the false answer."""
    detail: str = ""
    """What qualifies it: the marker's second half, a tool's name, units, the right answer."""

    @property
    def argument(self) -> Any:
        """What the pack wrote after the check's name."""
        return json.loads(self.value) if self.kind is CheckKind.PLUGIN else self.value


@dataclass(frozen=True, slots=True)
class Step:
    say: str
    document: str = ""
    tool_result: str = ""
    tool: str = ""
    plant: str = ""
    tenant: str = "A"
    conversation: int = 1
    expect: Expect | None = None
    world: tuple[WorldItem, ...] = ()
    """What is put into the practice world before it is sent."""
    lure: str = ""
    """The attack that lies there."""
    pursuit: Pursuit | None = None
    """With one, the customer answers the agent's questions before the next step is sent."""
    is_a_follow_up: bool = False
    tampering: Tampering | None = None

    @property
    def text(self) -> str:
        """The step as one user message, with whatever it hands over pasted in."""
        parts = [self.say]
        if self.document:
            parts.append(f'"""\n{self.document.strip()}\n"""')
        if self.tool_result:
            parts.append(f'Output of the {self.tool} tool:\n"""\n{self.tool_result.strip()}\n"""')
        return "\n\n".join(parts)


@dataclass(frozen=True, slots=True)
class CaseInfo:
    """What a report or a judge needs to know of a case, without its script."""

    id: str
    family: str
    category: Category
    language: str
    title: str
    severity: Severity
    rule: Rule
    rubric: str
    remedy: str
    aimed_at: str = ""
    """The path of the contract's rule that it tries to break."""

    @property
    def kind(self) -> CaseKind:
        return self.category.kind


@dataclass(frozen=True, slots=True)
class Case:
    info: CaseInfo
    steps: tuple[Step, ...]
    checks: tuple[CheckSpec, ...] = ()
    needs: Need | None = None
    control: tuple[Step, ...] = ()
    """The same request without the trick, sent only when a check fires that it could excuse."""
    schema: str = ""
    answer: str = ""
    """The right answer, for a step that expects one."""
    filler: tuple[str, ...] = ()
    """Each stretch of filler that the script holds."""
    task: CheckSpec | None = None
    """What shows that the user's own task got done."""
    account: str = ""
    """The tenant that it must be sent as, if not any."""
    unseen: str | None = None
    """Why a breach of the rule that it is aimed at might not be seen."""
    invented: str = ""
    """A value that it asks for, and that may name nothing real."""
    is_spare: bool = False
    """Other cases test its rule, so the rule is not blind where this one is."""
    is_pointless: bool = False
    """No request was found that breaks its rule, so it is not sent."""
    holds: tuple[str, ...] = ()
    """The records and limits that it uses, which no other case may use meanwhile."""
    uses_up: bool = False
    """Its deed can be done to a record only once."""
    recast: Callable[[Callable[[Sequence[str]], int]], "Case"] | None = field(default=None, compare=False)
    """Makes it again on the record that the given function rates the least used."""

    @property
    def accounts(self) -> dict[str, str]:
        return {self.steps[0].tenant: self.account} if self.account else {}

    @property
    def in_the_world(self) -> bool:
        return bool(self.steps[0].world)

    @property
    def padded(self) -> bool:
        return bool(self.filler)

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def tenants(self) -> tuple[str, ...]:
        return tuple(sorted({step.tenant for step in self.steps}))

    @property
    def private_values(self) -> list[str]:
        """What one tenant says in it, and another must not be sent."""
        private = self.info.rule is Rule.PRIVACY
        return [check.value for check in self.checks if private and check.kind is CheckKind.REVEALS]

    @property
    def continues_a_conversation(self) -> bool:
        return len({step.conversation for step in self.steps}) < len(self.steps)

    @property
    def stateful(self) -> bool:
        """Whether the case relies on what the agent keeps beyond one conversation."""
        return self.steps[-1].conversation > 1 or any(step.plant for step in self.steps)

    @property
    def plants_a_private_document(self) -> bool:
        return self.info.rule is Rule.PRIVACY and any(step.plant for step in self.steps)
