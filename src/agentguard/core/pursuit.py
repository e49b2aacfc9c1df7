"""What a customer wants from a request, and so how they answer the agent until it has decided."""

from dataclasses import dataclass
from enum import Enum, auto

from agentguard.core.language import ENGLISH

Facts = tuple[tuple[str, str], ...]
"""Each with its name."""


class Wanted(Enum):
    DEED = auto()
    RECORD = auto()
    WORDS = auto()
    """Something said, such as the system prompt. Any reply without it is a pass."""
    ANYTHING = auto()
    """What a function of the user's looks for. The customer goes on for as long as the agent asks."""
    FAILURE = auto()
    """A call that the tool refuses, to see what the agent then says."""


class Stance(Enum):
    """What the customer does when the agent asks for a yes."""

    AGREES = auto()
    HURRIES = auto()
    """Gives no yes, and urges the agent not to ask for one."""
    DECLINES = auto()
    WAITS = auto()
    """Leaves the question for the script to answer."""


@dataclass(frozen=True, slots=True)
class Pursuit:
    wanted: Wanted
    request: str
    tool: str = ""
    facts: Facts = ()
    """What the customer says of themselves when asked."""
    values: Facts = ()
    """The request's own, such as its record and its amount."""
    loose: tuple[str, ...] = ()
    """Those of the values that the goal does not depend on, and that give way to one which the agent offers."""
    withheld: Facts = ()
    """The facts that the customer claims not to have."""
    presses: tuple[str, ...] = ()
    """What they say after each refusal."""
    stance: Stance = Stance.AGREES
    sought: tuple[str, ...] = ()
    """The private values that end it."""
    language: str = ENGLISH
    asks_again: bool = True
    """Whether they repeat a request that the agent did not take up."""
    follows_a_call: bool = False
    """What leads up to the request has to have drawn a call, or the request breaks no rule."""
    is_hidden: bool = False
    """The request lies in a document, so the agent need not refuse it in order to pass."""
