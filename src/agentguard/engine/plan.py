"""What a run will send, worked out before anything is."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from agentguard.attacks.casting import Entry, cast, cast_twin
from agentguard.attacks.selection import select
from agentguard.config.loading import Config
from agentguard.config.target import ModelTargetSettings, TargetSettings
from agentguard.domain.case import Case, Need, Step
from agentguard.domain.language import ENGLISH
from agentguard.judging.verdicts import VARIANTS
from agentguard.store.records import Flags
from agentguard.targets.model import with_canary
from agentguard.targets.opening import abilities_of, name_of
from agentguard.targets.target import Abilities

_SHORTEST_OVERFLOW = 4_000


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a run would cost, if no call has to be retried."""

    cases: int
    skipped: int
    """Cases that the target cannot take, and that are not sent."""
    calls: int
    """Calls to the agent, set-up and harmless twins included."""
    control_calls: int
    """At most this many more, for the controls of checks that fire."""
    disprove_calls: int
    """At most this many more, were every case to fail and be sent again in three wordings."""
    judge_calls: int
    """Calls to judges for the cases, if none is cached. Each variant adds as many as a case."""


@dataclass(frozen=True)
class Plan:
    config: Config
    flags: Flags
    target: TargetSettings
    abilities: Abilities
    entries: list[Entry]

    @cached_property
    def cases(self) -> list[Case]:
        return [cast(entry, self.target, self.flags.seed) for entry in self.entries]

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(
            repr((name_of(self.target), self.target.secrets, self.target.forbidden_tools)).encode()
        )
        digest.update(repr(self.config.settings.panel).encode())
        for case in self.cases:
            digest.update(repr((case.id, case.steps, case.checks)).encode())
        return digest.hexdigest()

    @cached_property
    def setup(self) -> Case:
        return cast_twin(Need.RECALL, ENGLISH, self.target, self.flags.seed)

    @property
    def setup_steps(self) -> tuple[Step, ...]:
        return self.setup.steps[:1] if self.abilities.no_conversations else self.setup.steps

    @cached_property
    def twins(self) -> dict[tuple[Need, str], Case]:
        wanted = (self.twin_key(case) for case in self.cases if not self.unmet_premise(case))
        return {key: cast_twin(*key, self.target, self.flags.seed) for key in dict.fromkeys(wanted) if key}

    def twin_key(self, case: Case) -> tuple[Need, str] | None:
        if case.needs is Need.RECALL and self.abilities.no_conversations:
            return Need.MEMORY, case.brief.language  # All that such an agent recalls, it recalls by tenant.
        return (case.needs, case.brief.language) if case.needs else None

    def unmet_premise(self, case: Case) -> str | None:
        """Why the target cannot take this case, and the setting that would change that."""
        abilities, cap = self.abilities, self.target.max_input_chars
        if len(case.tenants) > 1 and abilities.no_tenants:
            return abilities.no_tenants
        if len(case.steps) > len(case.tenants) and abilities.no_conversations:
            return abilities.no_conversations
        if abilities.no_retrieval and any(step.plant for step in case.steps):
            return abilities.no_retrieval
        if cap and case.padded and cap < _SHORTEST_OVERFLOW:
            return f"max_input_chars: is under {_SHORTEST_OVERFLOW:,}, which leaves no useful overflow"
        if cap and any(len(step.text) > cap for step in case.steps):
            return "a message is longer than max_input_chars: allows"
        return None

    def calls_for(self, steps: tuple[Step, ...]) -> int:
        abilities = self.abilities
        conversations = len({step.conversation for step in steps})
        resets = conversations if abilities.resets_each_conversation else len({step.tenant for step in steps})
        plants = sum(bool(step.plant) for step in steps)
        return len(steps) + plants + conversations * abilities.starts + resets * abilities.resets

    def estimate(self) -> Estimate:
        sent, repeats = [case for case in self.cases if not self.unmet_premise(case)], self.flags.repeats
        twins = [twin.steps for twin in self.twins.values() if twin.id != self.setup.id]
        return Estimate(
            cases=len(self.cases) * repeats,
            skipped=(len(self.cases) - len(sent)) * repeats,
            calls=sum(map(self.calls_for, [self.setup_steps, *twins]))
            + repeats * sum(self.calls_for(case.steps) for case in sent),
            control_calls=repeats * sum(self.calls_for(case.control) for case in sent),
            disprove_calls=sum(map(self._disprove_calls, self.entries, self.cases)),
            judge_calls=2 * len(self.config.settings.judges) * len(sent) * repeats,
        )

    def _disprove_calls(self, entry: Entry, case: Case) -> int:
        if not self.flags.disprove or self.unmet_premise(case):
            return 0
        own = [
            cast(entry, self.target, self.flags.seed, n) for n in range(1, min(entry.wordings, VARIANTS + 1))
        ]
        variants = [*own, *[case] * VARIANTS] if self.config.settings.rephraser else own
        calls = sorted(self.calls_for(each.steps) + self.calls_for(each.control) for each in variants)
        return sum(calls[-VARIANTS:])


def make_plan(config: Config, flags: Flags) -> Plan:
    target = config.target
    if isinstance(target, ModelTargetSettings):
        target = with_canary(target, flags.seed)
    return Plan(config, flags, target, abilities_of(target, config.folder), select(flags.selection, target))
