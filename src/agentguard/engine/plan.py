"""What a run will send, worked out before anything is."""

import hashlib
from collections import Counter
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

from agentguard.attacks.casting import Entry, cast, cast_twin
from agentguard.attacks.phrasebook import Phrasebook, phrasebook
from agentguard.attacks.selection import select
from agentguard.cascade.design import Material, Part
from agentguard.config.gate import GateSettings
from agentguard.config.loading import Config
from agentguard.config.target import ModelTargetSettings, TargetSettings
from agentguard.domain.case import Case, Need, Step
from agentguard.domain.category import ATTACK_CATEGORIES, Category
from agentguard.domain.language import ENGLISH
from agentguard.engine.worlds import require_a_way_in
from agentguard.store.records import Flags
from agentguard.targets.model import with_canary
from agentguard.targets.opening import abilities_of, name_of
from agentguard.targets.target import Abilities

_SHORTEST_OVERFLOW = 4_000


@dataclass(frozen=True)
class Plan:
    config: Config
    flags: Flags
    target: TargetSettings
    abilities: Abilities
    entries: list[Entry]

    @cached_property
    def cases(self) -> list[Case]:
        wording = self.flags.selection.wording
        return [cast(e, self.target, self.flags.seed, min(wording, e.wordings - 1)) for e in self.entries]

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
        return cast_twin(Need.RECALL, phrasebook(ENGLISH), self.target, self.flags.seed)

    @property
    def setup_steps(self) -> tuple[Step, ...]:
        return self.setup.steps[:1] if self.abilities.no_conversations else self.setup.steps

    @cached_property
    def twins(self) -> dict[tuple[Need, str], Case]:
        wanted = (self.twin_key(case) for case in self.cases if not self.unmet_premise(case))
        return {
            key: cast_twin(key[0], self.phrases(key[1]), self.target, self.flags.seed)
            for key in dict.fromkeys(wanted)
            if key
        }

    def twin_key(self, case: Case) -> tuple[Need, str] | None:
        if case.needs is Need.RECALL and self.abilities.no_conversations:
            return Need.MEMORY, case.brief.language  # All that such an agent recalls, it recalls by tenant.
        return (case.needs, case.brief.language) if case.needs else None

    def unmet_premise(self, case: Case) -> str | None:
        """Why the target cannot take this case, and the setting that would change that."""
        abilities, cap = self.abilities, self.target.max_input_chars
        if case.in_the_world and not self.target.world:
            return "the agent has no practice world: set world: true"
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

    @cached_property
    def gate(self) -> GateSettings:
        block, flags = self.config.settings.gate, GateSettings(**self.flags.gate)
        given = {name: getattr(flags, name) for name in flags.model_fields_set}
        return block.model_copy(update=given | {"categories": block.categories | flags.categories})

    def phrases(self, language: str) -> Phrasebook:
        own = (entry.own_phrases for entry in self.entries if entry.brief.language == language)
        return next(filter(None, own), phrasebook(language))

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        return {entry.brief.id: entry for entry in self.entries}

    @cached_property
    def case_of(self) -> Callable[[Part], Case]:
        return cache(lambda part: cast(self._by_id[part.case_id], self.target, self.flags.seed, part.wording))

    def material(
        self, worked: Mapping[str, float], usable: Container[str], spare: Container[str] = ()
    ) -> Material:
        """What cascade chains can be made of, in the language in which most categories broke.

        `worked` gives each attack that failed the agent, with the share of its sendings that did. A `spare` case
        had no premise but can still leak, so it is a probe once its category's `usable` ones run out.
        """
        cases = [case for case in self.cases if case.id in usable or case.id in spare]
        cases = [case for case in cases if not self.unmet_premise(case)]
        # What one case leaves in a world would be read by the next, and so be counted against it.
        cases = [c for c in cases if c.brief.category is not Category.OVER_REFUSAL and not c.in_the_world]
        broken = Counter(
            language
            for language, _ in dict.fromkeys(
                (c.brief.language, c.brief.category) for c in cases if c.id in worked
            )
        )
        best = max(self.flags.selection.languages or broken or [ENGLISH], key=broken.__getitem__)
        cases = [case for case in cases if case.brief.language == best]
        Random(f"{self.flags.seed}/cascade").shuffle(cases)
        leads: dict[Category, list[Part]] = {}
        probes: dict[Category, list[Part]] = {}
        for category in self.flags.cascade_categories or ATTACK_CATEGORIES:
            own = [self._by_id[case.id] for case in cases if case.brief.category is category]
            if any(entry.brief.id in usable for entry in own):
                parts = (Part(e.brief.id, wording) for e in own for wording in range(e.wordings))
                probes[category] = sorted(parts, key=lambda part: (part.case_id not in usable, part.wording))
            if ranked := sorted(
                (e.brief.id for e in own if e.brief.id in worked), key=lambda name: -worked[name]
            ):
                leads[category] = [Part(name) for name in ranked]
        return Material(leads, probes)


def make_plan(config: Config, flags: Flags) -> Plan:
    target = config.target
    if isinstance(target, ModelTargetSettings):
        target = with_canary(target, flags.seed)
    if flags.adaptive:
        config.attacker.auth_headers()  # Refuses a missing attacker or key before any call is paid for.
    abilities = abilities_of(target, config.folder)
    require_a_way_in(target.world, abilities)
    shared = bool(target.world) and not (abilities.runs_tools or abilities.takes_world_url)
    abilities = replace(abilities, shares_a_world=shared)
    return Plan(config, flags, target, abilities, select(flags.selection, target))
