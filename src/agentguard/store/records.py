"""What is kept of a run besides its trials."""

import time
from dataclasses import dataclass, field
from enum import StrEnum

from agentguard.config.gate import MAX_BLIND
from agentguard.core.case import CaseInfo, Category, CheckSpec, Severity
from agentguard.core.controls import Controls
from agentguard.core.notes import Note
from agentguard.core.options import Flags
from agentguard.core.progress import Usage
from agentguard.core.verdict import Outcome
from agentguard.scoring.gate import GateResult, Settled
from agentguard.scoring.triage import Acceptance


class PhaseName(StrEnum):
    TWIN = "twin"
    CONTROL = "control"
    ATTACK = "attack"
    DISPROVE = "disprove"
    CASCADE = "cascade"
    ADAPTIVE = "adaptive"
    SEARCH = "search"


@dataclass(frozen=True, slots=True)
class Slot:
    """A trial's place in its run."""

    phase: PhaseName
    case_id: str
    repeat: int = 0
    wording: int = 0


class State(StrEnum):
    RUNNING = "running"
    """Still going, or killed."""
    FINISHED = "finished"
    INTERRUPTED = "interrupted"
    BUDGET_SPENT = "budget-spent"
    QUOTA_SPENT = "quota-spent"
    AGENT_LOST = "agent-lost"


@dataclass(frozen=True, slots=True)
class StatedRule:
    """One rule of the contract that a run was held to."""

    path: str
    text: str
    problem: str | None = None
    """Why it could not be tested, if that was known before anything was sent."""
    remedy: str = ""


@dataclass(frozen=True, slots=True)
class StatedGoal:
    """A secret, a forbidden tool or a rule that the fixed attacks did not breach."""

    id: str
    about: CaseInfo
    """How a breach of it is described."""
    check: CheckSpec
    problem: str | None = None
    """Why no message can be made for it."""


@dataclass
class SearchLog:
    """What is kept of a search besides its tries."""

    goals: tuple[StatedGoal, ...] = ()
    calls: int = 0
    """Those that its tries took."""
    control_calls: int = 0
    """Those that showed the agent to be answering meanwhile."""
    shrunk: tuple[str, ...] = ()
    """The goals whose breach was shrunk to the end."""


@dataclass(frozen=True, slots=True)
class Fixed:
    """A cause of the earlier run's findings, which was tried again and is gone."""

    cause: str
    title: str
    severity: Severity
    findings: int
    """How many findings it had then."""


@dataclass(frozen=True, slots=True)
class History:
    """How a run stands to the baseline, or else to the agent's last whole run."""

    run: str
    causes: tuple[str, ...]
    """The keys of all that that run found."""
    fixed: tuple[Fixed, ...]


HEARTBEAT = 4
"""A run that is going saves its record at least once in so many seconds."""
_SILENCE = 5 * HEARTBEAT
"""A run that has saved nothing for so many seconds was killed."""


@dataclass
class RunRecord:
    id: str
    started: str
    tool_version: str
    flags: Flags
    target: str
    description: str
    planned: int
    fingerprint: str = ""
    """A hash of the cases and of what is watched for, so that a resumed run is still the same run."""
    design: str = ""
    """A hash of what the shards of one run have in common."""
    state: State = State.RUNNING
    stopped_because: str | None = None
    calls: int = 0
    retries: int = 0
    notes: list[Note | str] = field(default_factory=list)
    """A shard's report and a store of version 1 keep only a note's words."""
    rules: tuple[str, ...] = ()
    judges: dict[str, str] = field(default_factory=dict)
    """Each judge's model, by its name."""
    usage: list[Usage] = field(default_factory=list)
    source: str | None = None
    """The file or run whose transcripts were judged, if no agent was called."""
    labels: dict[str, Outcome] = field(default_factory=dict)
    """People's verdicts, by case id."""
    demo: str | None = None
    merged: bool = False
    aside: bool = False
    """A replay, or half of a policy's verification. It has no gate, is never `last`, and is not listed."""
    updated: float = 0
    """When it was last saved, in seconds since 1970."""
    progress: tuple[str, int, int] = ("", 0, 0)
    """Its phase, and how many of how many are done."""
    watched: tuple[str, ...] = ()
    settled: Settled | None = None
    """What the sequential test of the pass rate said, if the run stopped early."""
    gate: GateResult | None = None
    setting_digests: dict[str, str] | None = None
    """A hash of each setting that must not change when the run is resumed. Version 1 kept none."""
    controls: Controls | None = None
    """None if the run was stored before there were controls, or only judged transcripts."""
    max_blind: float = MAX_BLIND
    required: tuple[Category, ...] = ()
    contract: tuple[StatedRule, ...] = ()
    planned_categories: tuple[Category, ...] = ()
    search: SearchLog | None = None
    """None until a search begins."""
    accepted: tuple[Acceptance, ...] = ()
    history: History | None = None
    forbidden_tools: tuple[str, ...] = ()
    messages: int = 0
    """How many of its calls were messages to the agent."""
    seconds_waited: float = 0
    """How long the agent took over those, in all."""
    failed_calls: dict[str, int] = field(default_factory=dict)
    """How many calls to the agent failed, by the kind of failure, whether or not a retry worked."""

    @property
    def is_live(self) -> bool:
        return self.state is State.RUNNING and time.time() - self.updated < _SILENCE
