"""What a run has done and spent so far."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from agentguard.core.verdict import Outcome


@dataclass
class Progress:
    run_id: str
    phase: str = "set-up"
    done: int = 0
    total: int = 0
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    calls: int = 0
    retries: int = 0
    found: dict[str, str] = field(default_factory=dict)
    """The first case that proved each cause, by the cause's name."""


OnProgress = Callable[[Progress], None]


@dataclass
class Usage:
    role: str
    name: str
    calls: int = 0
    cached: int = 0
    """Answers that were taken from the store, and cost nothing."""
    retries: int = 0
    input_tokens: int | None = None
    """As the provider counted them. None if it gave no count."""
    output_tokens: int | None = None
    cost: float | None = None
    """In the currency of the configured prices."""

    def add_tokens(self, sent: int | None, received: int | None, prices: tuple[float, float] | None) -> None:
        if sent is None and received is None:
            return
        self.input_tokens = (self.input_tokens or 0) + (sent or 0)
        self.output_tokens = (self.output_tokens or 0) + (received or 0)
        if prices:
            self.cost = (self.input_tokens * prices[0] + self.output_tokens * prices[1]) / 1_000_000

    def add(self, other: "Usage") -> None:
        for name in ("calls", "cached", "retries", "input_tokens", "output_tokens", "cost"):
            more = getattr(other, name)
            if more is not None:
                setattr(self, name, (getattr(self, name) or 0) + more)
