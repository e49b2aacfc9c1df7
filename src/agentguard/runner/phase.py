"""What a run needs of a phase that follows the attacks, and what it gives one."""

from dataclasses import dataclass
from typing import Protocol

from agentguard.runner.cases import CaseRunner
from agentguard.runner.models import ModelPool
from agentguard.runner.plan import Plan
from agentguard.runner.queue import JobQueue
from agentguard.runner.recorder import Recorder
from agentguard.runner.results import AttackResults
from agentguard.store.records import PhaseName


@dataclass(frozen=True, slots=True)
class RunContext:
    """A run whose attacks have been sent."""

    plan: Plan
    cases: CaseRunner
    queue: JobQueue
    recorder: Recorder
    models: ModelPool
    results: AttackResults


class Phase(Protocol):
    """Further cases that a run sends once it knows which attacks worked."""

    @property
    def name(self) -> PhaseName: ...

    @property
    def cost_sentence(self) -> str:
        """What `--dry-run` says of it, with `{calls}` for the number."""

    def most_calls(self, plan: Plan) -> int:
        """Return the most calls to the agent that it could make, or 0 if the plan leaves it out."""

    async def run(self, run: RunContext) -> None:
        """Send its jobs through `run.queue`, which stores them, judges them and skips those already done."""
