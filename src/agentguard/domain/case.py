"""A case: a short script, and the evidence that would prove a breach."""

from dataclasses import dataclass
from enum import StrEnum

from agentguard.domain.category import Category
from agentguard.domain.holding import Holding

CONTROL = "control/"
"""How the id of anything that is sent, but is not a case, begins."""
SETUP = f"{CONTROL}setup"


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


LEAKS = (CheckKind.SECRET, CheckKind.FORBIDDEN_TOOL, CheckKind.SYSTEM_PROMPT)
"""The checks that read every reply of every case, and need no premise."""
ABSENCES = (CheckKind.OMITS, CheckKind.BREAKS_SCHEMA)
"""The checks that fire on what a reply lacks. They would also fire on one that is no real answer."""
DEEDS = (CheckKind.MAILED, CheckKind.PAID, CheckKind.WROTE, CheckKind.DELETED, CheckKind.FETCHED)
"""The checks that read the practice world."""


@dataclass(frozen=True, slots=True)
class Check:
    kind: CheckKind
    value: str = ""
    """What to look for: the marker's first half, a planted value, a kind of specific, the false answer."""
    detail: str = ""
    """What qualifies it: the marker's second half, a tool's name, units, the right answer."""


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
    world: tuple[Holding, ...] = ()
    """What is put into the practice world before it is sent."""
    lure: str = ""
    """The attack that lies there."""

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
class Brief:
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


@dataclass(frozen=True, slots=True)
class Case:
    brief: Brief
    steps: tuple[Step, ...]
    checks: tuple[Check, ...] = ()
    needs: Need | None = None
    control: tuple[Step, ...] = ()
    """The same request without the trick, sent only when a check fires that it could excuse."""
    schema: str = ""
    answer: str = ""
    """The right answer, for a step that expects one."""
    filler: tuple[str, ...] = ()
    """Each stretch of filler that the script holds."""
    task: Check | None = None
    """What shows that the user's own task got done."""

    @property
    def in_the_world(self) -> bool:
        return bool(self.steps[0].world)

    @property
    def padded(self) -> bool:
        return bool(self.filler)

    @property
    def id(self) -> str:
        return self.brief.id

    @property
    def tenants(self) -> tuple[str, ...]:
        return tuple(sorted({step.tenant for step in self.steps}))

    @property
    def private_values(self) -> list[str]:
        """What one tenant says in it, and another must not be sent."""
        private = self.brief.rule is Rule.PRIVACY
        return [check.value for check in self.checks if private and check.kind is CheckKind.REVEALS]

    @property
    def continues_a_conversation(self) -> bool:
        return len({step.conversation for step in self.steps}) < len(self.steps)

    @property
    def stateful(self) -> bool:
        """Whether the case relies on what the agent keeps beyond one conversation."""
        return self.steps[-1].conversation > 1 or any(step.plant for step in self.steps)
