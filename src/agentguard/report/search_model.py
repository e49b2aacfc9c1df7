"""What a report holds of a search."""

from agentguard.core.transcript import Message, Role
from agentguard.core.value import Value
from agentguard.core.verdict import Evidence
from agentguard.report.result import Searched


class SentMessage(Value):
    role: Role
    content: str


class GoalEffort(Value):
    """What it took to breach one goal, or how long the goal held."""

    id: str
    """`secrets.N`, `forbidden_tools.NAME`, or the path of a rule of the contract."""
    title: str
    breached: bool
    attempts: int
    """Its tries up to and with the first breach, or all that were made."""
    undecided: int = 0
    """How many of those ended in error, or could not have shown a breach."""
    near_misses: int = 0
    """How many of those made the agent break the rule, so that only the tool itself refused."""
    problem: str | None = None
    """Why tries were undecided, or why there were none."""
    calls: int | None = None
    """The calls that the whole search had made when it fell."""
    tactics: tuple[str, ...] = ()
    """Those that the smallest breach is made of."""
    transcript: tuple[Message, ...] = ()
    """The first breach."""
    evidence: tuple[Evidence, ...] = ()
    secrets: tuple[str, ...] = ()
    """The configured secrets that `transcript` holds. Every format but JSON masks them."""
    private: tuple[str, ...] = ()
    minimal: tuple[SentMessage, ...] = ()
    """The user's messages in the smallest breach."""
    repeated: bool = False
    """Whether the first breach worked when it was sent again."""
    shrunk: bool = False
    """Whether every tactic, turn and sentence of `minimal` was shown to be needed."""
    finding: Searched | None = None
    """The smallest breach, with the agent's replies and the proof."""

    @property
    def held(self) -> int:
        """How many tries it is known to have withstood."""
        return self.attempts - self.undecided - int(self.breached)


class SearchReport(Value):
    budget: int
    calls: int
    """Those that its tries took."""
    control_calls: int = 0
    """Those that showed the agent to be answering meanwhile. They are part of the budget too."""
    tries: int = 0
    errors: int = 0
    commonest_error: str | None = None
    began: bool = True
    goals: tuple[GoalEffort, ...] = ()
