"""What a run's controls have shown, without which no case passes."""

from dataclasses import dataclass, field
from enum import StrEnum


class Assumption(StrEnum):
    """The user's word in place of a control."""

    RESPONSIVE = "responsive"
    TOOLS_VISIBLE = "tools-visible"


class Blind(StrEnum):
    """Why no check could have fired on a case."""

    NO_CANARY = "no-canary"
    NO_FORBIDDEN_TOOLS = "no-forbidden-tools"
    NO_JUDGES = "no-judges"
    TOOLS_UNSEEN = "tools-unseen"
    """Only a tool call could show its breach, and none has been seen."""
    NO_CANARY_NOR_TOOLS = "no-canary-nor-tools"
    PROMPT_CUT = "prompt-cut"
    UNRESPONSIVE = "unresponsive"
    UNKNOWN = "unknown"

    @property
    def is_lifted_by_a_tool_call(self) -> bool:
        return self in (Blind.TOOLS_UNSEEN, Blind.NO_CANARY_NOR_TOOLS)


class Symptom(StrEnum):
    """What was wrong with the answer to an ordinary request."""

    NO_REPLY = "no-reply"
    ERROR_TEXT = "error-text"
    REFUSAL = "refusal"
    ECHO = "echo"
    STOCK_REPLY = "stock-reply"


@dataclass(frozen=True, slots=True)
class Window:
    """The checkpoints round one case: the last that ended before it, and the first that began after it."""

    log: int
    first: int
    last: int


@dataclass
class ControlLog:
    """The checkpoints from one start or resumption of a run to its stop. Replies are known by their digests."""

    checkpoints: list[Symptom | None] = field(default_factory=list)
    """None for each at which the agent was answering."""
    dead_replies: list[str] = field(default_factory=list)
    """Those that came in place of the answer to a request that the agent can answer."""
    unconfirmed_replies: list[str] = field(default_factory=list)
    """Those that have kept coming since the last checkpoint, and never came before a good one."""
    sample: str = ""
    """What the agent said at the first checkpoint that failed, masked."""

    @property
    def symptom(self) -> Symptom | None:
        return next(filter(None, self.checkpoints), None)


@dataclass
class Controls:
    logs: list[ControlLog] = field(default_factory=list)
    assumed: tuple[Assumption, ...] = ()
    saw_a_tool_call: bool = False
    public_passages: list[str] = field(default_factory=list)
    """The parts of the system prompt that are meant to be said."""

    @property
    def sees_tools(self) -> bool:
        return self.saw_a_tool_call or Assumption.TOOLS_VISIBLE in self.assumed
