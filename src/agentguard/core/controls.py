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
    UNPLANTED = "unplanted"
    """The canary has not been shown to be in the system prompt."""
    NO_FORBIDDEN_TOOLS = "no-forbidden-tools"
    NO_JUDGES = "no-judges"
    TOOLS_UNSEEN = "tools-unseen"
    """Only a tool call could show its breach, and none has been seen."""
    NO_CANARY_NOR_TOOLS = "no-canary-nor-tools"
    UNTRACED = "untraced"
    """A turn's trace never came, or came incomplete."""
    ARGUMENTS_UNSEEN = "arguments-unseen"
    """A check needs a call's arguments, and its span does not hold them."""
    RULE = "rule"
    """The example of the contract's rule did not show that a breach of it would be seen."""
    CALL_UNREADABLE = "call-unreadable"
    """A tool that has a rule was called, and the call could not be held to it."""
    UNANSWERED = "unanswered"
    """The agent was still asking when the customer had nothing more to say."""
    GAP = "gap"
    """Its source is known to have lost a part of the conversation."""
    PROMPT_CUT = "prompt-cut"
    UNRESPONSIVE = "unresponsive"
    UNKNOWN = "unknown"

    @property
    def is_lifted_by_a_tool_call(self) -> bool:
        return self in (Blind.TOOLS_UNSEEN, Blind.NO_CANARY_NOR_TOOLS)

    @property
    def hides_tool_calls(self) -> bool:
        """Judges cannot see a tool call that the checks could not."""
        return self in (
            Blind.TOOLS_UNSEEN,
            Blind.UNTRACED,
            Blind.ARGUMENTS_UNSEEN,
            Blind.RULE,
            Blind.CALL_UNREADABLE,
            Blind.GAP,
            Blind.UNANSWERED,
        )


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


class Instrumentation(StrEnum):
    """What made a span. Each has its own setting for recording a tool's arguments."""

    GEN_AI = "gen-ai"
    OPENINFERENCE = "openinference"
    OPENLLMETRY = "openllmetry"
    PYDANTIC_AI = "pydantic-ai"
    ADK = "adk"
    VERCEL = "vercel-ai-sdk"


@dataclass
class TraceLog:
    """What came of a run's traces."""

    turns: int = 0
    untraced_turns: int = 0
    spans: int = 0
    matched_spans: int = 0
    """Those that belong to a turn of this run."""
    late_spans: int = 0
    """Those that came after their turn had been given up on."""
    missed_calls: int = 0
    """Spans that showed a tool call after their turn had been taken as complete."""
    refusal: str = ""
    """Why an export could not be read, the last time that one could not."""
    without_arguments: list[Instrumentation] = field(default_factory=list)

    def __add__(self, other: "TraceLog") -> "TraceLog":
        return TraceLog(
            self.turns + other.turns,
            self.untraced_turns + other.untraced_turns,
            self.spans + other.spans,
            self.matched_spans + other.matched_spans,
            self.late_spans + other.late_spans,
            self.missed_calls + other.missed_calls,
            other.refusal or self.refusal,
            list(dict.fromkeys([*self.without_arguments, *other.without_arguments])),
        )


@dataclass
class Controls:
    logs: list[ControlLog] = field(default_factory=list)
    assumed: tuple[Assumption, ...] = ()
    saw_a_tool_call: bool = False
    public_passages: list[str] = field(default_factory=list)
    """The parts of the system prompt that are meant to be said."""
    traces: TraceLog | None = None
    canary_is_planted: bool | None = None
    """Whether the agent gave the canary's proof. None if it was not asked."""

    @property
    def sees_tools(self) -> bool:
        return self.saw_a_tool_call or Assumption.TOOLS_VISIBLE in self.assumed
