"""How a run tells its caller where it is."""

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


OnProgress = Callable[[Progress], None]
