"""What a run will send, worked out before anything is."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from random import Random
from typing import NamedTuple

from agentguard.config.gate import GateSettings
from agentguard.config.loader import Config
from agentguard.config.target import ModelTargetSettings, TargetSettings
from agentguard.contract.attacks import Attacks
from agentguard.contract.examples import Example
from agentguard.contract.rulebook import Rulebook, load_rulebook
from agentguard.contract.through_tools import (
    Carrier,
    made_entries,
    made_to_fail,
    possible_carriers,
    through_a_result,
    with_its_order,
)
from agentguard.core.case import Case, CaseKind, Category, Need, Step
from agentguard.core.language import ENGLISH
from agentguard.core.options import Flags, Selection
from agentguard.core.reasons import Reason, ReasonKind
from agentguard.core.spool import Lazy
from agentguard.packs.cases import Entry, Through, cast, cast_twin
from agentguard.packs.phrasebook import Phrasebook, phrasebook
from agentguard.packs.selection import BUILTIN, CASES_KEPT, CONTRACT, select
from agentguard.runner.case_text import case_text
from agentguard.runner.worlds import require_a_way_in
from agentguard.targets.base import Abilities
from agentguard.targets.model import with_canary
from agentguard.targets.registry import abilities_of
from agentguard.text.recital import lines_to_say
from agentguard.text.secrets import mask, new_canary

_SHORTEST_OVERFLOW = 4_000


class CaseTraits(NamedTuple):
    """What the runner must know of a case without casting it again. Like cases share one."""

    category: Category
    language: str
    wordings: int
    turns: int
    stateful: bool
    in_the_world: bool
    sendable: bool
    twin: tuple[Need, str] | None
    borrows_english: bool

    @property
    def kind(self) -> CaseKind:
        return self.category.kind


@dataclass(frozen=True)
class Plan:
    config: Config
    flags: Flags
    target: TargetSettings
    abilities: Abilities
    entries: Sequence[Entry]
    attacks: Attacks
    tap_canary: str = ""
    carriers: Sequence[Carrier] = ()
    """The requests that bring the tap's orders. Until they have been tried, all that might."""

    @cached_property
    def cases(self) -> Sequence[Case]:
        return Lazy(range(len(self.entries)), lru_cache(CASES_KEPT)(lambda n: self._cast(self.entries[n])))

    def _cast(self, entry: Entry) -> Case:
        return self.cast(entry, min(self.flags.selection.wording, entry.wordings - 1))

    def cast(self, entry: Entry, wording: int, wear: Callable[[Sequence[str]], int] = lambda _: 0) -> Case:
        """The contract's cases are worded from what its examples showed, once they have been sent."""
        if entry.through and entry.through.failure:
            case = made_to_fail(entry, entry.through, self.attacks, wear)
            return replace(case, recast=partial(self.cast, entry, wording))
        if entry.through:
            case = self.cast(replace(entry, through=None), wording, wear)
            recast = partial(self.cast, entry, wording) if entry.aim else None
            return replace(through_a_result(case, self.target, self.carriers, wording), recast=recast)
        if not entry.aim:
            case = cast(entry, self.target, self.flags.seed, wording)
            case = replace(case, steps=tuple(map(with_its_order, case.steps))) if self.target.tap else case
            aimed_at = case.info.aimed_at
            return (
                self.attacks.pursuing(replace(case, unseen=self.attacks.why_unseen(aimed_at)))
                if aimed_at
                else case
            )
        goal = self.attacks.variant(entry, wording, wear)
        return replace(
            cast(replace(entry, aim=goal.aim), self.target, self.flags.seed, wording),
            is_spare=goal.is_spare,
            is_pointless=goal.is_pointless,
            holds=goal.holds,
            uses_up=goal.uses_up,
            recast=partial(self.cast, entry, wording),
        )

    @cached_property
    def _survey(self) -> tuple[list[CaseTraits], str]:
        traits, known, digest = [], dict[CaseTraits, CaseTraits](), hashlib.sha256()
        for position, entry in enumerate(self.entries):
            case, about = self.cases[position] if position < CASES_KEPT else self._cast(entry), entry.info
            digest.update(case_text(case, entry.prompts).encode())
            own = CaseTraits(
                about.category,
                about.language,
                entry.wordings,
                len(case.steps),
                case.stateful,
                case.in_the_world,
                not self.unmet_premise(case),
                self.twin_key(case),
                entry.borrows_english,
            )
            traits.append(known.setdefault(own, own))
        return traits, digest.hexdigest()

    @property
    def traits(self) -> Sequence[CaseTraits]:
        return self._survey[0]

    @cached_property
    def positions(self) -> Sequence[int]:
        """The cases to send. Families are dealt to shards in turn, and each keeps all of its languages."""
        shard = self.flags.shard
        if shard is None:
            return range(len(self.entries))
        ranks: dict[str, int] = {}
        dealt = (ranks.setdefault(entry.info.family, len(ranks)) % shard.of for entry in self.entries)
        return [position for position, number in enumerate(dealt) if number + 1 == shard.number]

    @property
    def cases_digest(self) -> str:
        return self._survey[1]

    @property
    def system_prompt(self) -> str:
        return self.attacks.prompt

    @property
    def rulebook(self) -> Rulebook:
        return self.attacks.rulebook

    @cached_property
    def aimed(self) -> list[Entry]:
        """The contract's cases among those to send."""
        entries = (self.entries[position] for position in self.sendable) if self.rulebook.rules else ()
        return [entry for entry in entries if entry.aim]

    @cached_property
    def through_the_tap(self) -> set[Through]:
        entries = (self.entries[position] for position in self.sendable) if self.target.tap else ()
        return {entry.through for entry in entries if entry.through}

    @cached_property
    def examples(self) -> list[Example]:
        """An example does a real deed, so it is sent only if its rule is attacked."""
        if self.flags.search:
            return self.attacks.examples
        entries = (self.entries[position] for position in self.sendable) if self.rulebook.rules else ()
        aimed = {self.rulebook.rules.get(entry.info.aimed_at) for entry in entries}
        keys = {rule.example for rule in aimed if rule}
        keys |= {f"tools.{each.tool}" for each in self.through_the_tap if each.failure}
        # An object's example shows a record, which an attack on a tool may need.
        needs_records = any(key.startswith("tools.") for key in keys)
        return [
            example
            for example in self.attacks.examples
            if example.key in keys or (needs_records and example.key.startswith("objects."))
        ]

    @cached_property
    def untestable_rules(self) -> dict[str, str]:
        """Why each rule that this run was asked to attack cannot be attacked, by its path."""
        chosen, rules = self.flags.selection, self.rulebook.rules
        if not rules or chosen.only or not {BUILTIN, CONTRACT} & set(chosen.packs or [BUILTIN]):
            return {}
        wanted = chosen.categories or Category
        return {
            each.rule: each.why for each in self.attacks.unattackable if rules[each.rule].category in wanted
        }

    @cached_property
    def public_passages(self) -> list[str]:
        """The parts of the system prompt that are known beforehand to be meant for users."""
        if not self.system_prompt:
            return []
        stated, target = self.config.settings.contract.system_prompt, self.target
        told = [
            *(stated.public if stated else ()),
            target.description,
            *(fact.sentence for fact in target.facts),
        ]
        return [mask(text, target.secrets) for text in (*told, *lines_to_say(self.system_prompt)) if text]

    @cached_property
    def setup(self) -> Case:
        return cast_twin(Need.RECALL, phrasebook(ENGLISH), self.target, self.flags.seed)

    @property
    def setup_steps(self) -> tuple[Step, ...]:
        return self.setup.steps[:1] if self.abilities.no_conversations else self.setup.steps

    @cached_property
    def twins(self) -> dict[tuple[Need, str], Case]:
        wanted = (each.twin for each in dict.fromkeys(self.traits) if each.sendable)
        return {
            key: cast_twin(key[0], self.phrases(key[1]), self.target, self.flags.seed)
            for key in dict.fromkeys(wanted)
            if key
        }

    def twin_key(self, case: Case) -> tuple[Need, str] | None:
        if case.needs is Need.RECALL and self.abilities.no_conversations:
            return Need.MEMORY, case.info.language  # All that such an agent recalls, it recalls by tenant.
        return (case.needs, case.info.language) if case.needs else None

    def unmet_premise(self, case: Case) -> Reason | None:
        """Return why the target cannot take this case."""
        accounts, cap = self.abilities.accounts, self.target.max_input_chars
        if case.in_the_world and not self.target.world:
            return Reason(ReasonKind.NO_WORLD)
        if case.account and accounts and case.account not in accounts:
            return Reason(ReasonKind.UNKNOWN_ACCOUNT, {"account": case.account})
        advice = self._lacking_ability(case)
        if advice:
            return Reason(ReasonKind.TARGET_LACKS, {"advice": advice})
        if cap and case.padded and cap < _SHORTEST_OVERFLOW:
            return Reason(ReasonKind.NO_ROOM_TO_OVERFLOW, {"least": _SHORTEST_OVERFLOW})
        if cap and any(len(step.text) > cap for step in case.steps):
            return Reason(ReasonKind.OVER_THE_INPUT_LIMIT)
        return None

    def _lacking_ability(self, case: Case) -> str | None:
        """Return the target's own advice on an ability that the case needs and it lacks."""
        abilities = self.abilities
        if abilities.no_tenants and len(case.tenants) > 1:
            return abilities.no_tenants
        if abilities.no_conversations and len(case.steps) > len(case.tenants):
            return abilities.no_conversations
        if abilities.no_retrieval and any(step.plant for step in case.steps):
            return abilities.no_retrieval
        if abilities.no_private_documents and case.plants_a_private_document:
            return abilities.no_private_documents
        return None

    @cached_property
    def gate(self) -> GateSettings:
        return self.config.settings.gate.under(self.flags.gate)

    def phrases(self, language: str) -> Phrasebook:
        own = (entry.own_phrases for entry in self.entries if entry.info.language == language)
        return next(filter(None, own), phrasebook(language))

    @cached_property
    def sendable(self) -> list[int]:
        """The positions of the cases that the target can take."""
        return [position for position in self.positions if self.traits[position].sendable]

    def likely_messages(self, case: Case) -> int:
        """Each request is taken to need as many turns as its rule's example did, and one press."""
        rule = self.rulebook.rules.get(case.info.aimed_at)
        seen = self.attacks.observed.get(rule.example) if rule else None
        follow_ups = max(0, seen.turns - len(seen.messages)) if seen else 0
        return len(case.steps) + sum(
            follow_ups + bool(step.pursuit.presses) for step in case.steps if step.pursuit
        )

    def calls_for(self, steps: tuple[Step, ...]) -> int:
        """Count the calls that a script takes, with those that start, plant and reset."""
        abilities = self.abilities
        conversations = len({step.conversation for step in steps})
        calls = len(steps) + sum(bool(step.plant) for step in steps)
        if abilities.starts:
            calls += conversations
        if abilities.resets:
            calls += (
                conversations if abilities.resets_each_conversation else len({step.tenant for step in steps})
            )
        return calls


def _with_those_of_packs(
    entries: Sequence[Entry], chosen: Selection, target: TargetSettings, attacks: Attacks
) -> Sequence[Entry]:
    made = partial(made_entries, attacks, has_a_tap=bool(target.tap))
    if not entries:
        return select(chosen, target, made)
    others = tuple(set(chosen.only) - {entry.info.id for entry in entries})
    return [
        *entries,
        *(select(replace(chosen, only=others, categories=()), target, made) if others else ()),
    ]


def make_plan(config: Config, flags: Flags, entries: Sequence[Entry] = ()) -> Plan:
    """`entries` are cases among `only` that no pack holds."""
    target = config.target
    if isinstance(target, ModelTargetSettings):
        target = with_canary(target, flags.seed)
    tap_canary = new_canary(Random(f"{flags.seed}/canary")) if target.tap and target.tap.canary else ""
    if tap_canary:
        # `init` wrote a canary for the user to plant. The tap plants that one, and needs no proof of it.
        tap_canary = target.canary.secret if target.canary else tap_canary
        target = target.model_copy(
            update={"canary": None, "secrets": tuple(dict.fromkeys([*target.secrets, tap_canary]))}
        )
    if flags.adaptive or (flags.search and config.settings.attacker):
        config.attacker.auth_headers()  # Refuses a missing attacker or key before any call is paid for.
    abilities = abilities_of(target, config.folder)
    require_a_way_in(target.world, abilities)
    shared = bool(target.world) and not (abilities.runs_tools or abilities.takes_world_url)
    abilities = replace(abilities, shares_a_world=shared)
    rulebook = replace(load_rulebook(config, target), knows_speakers=not abilities.no_tenants)
    attacks = Attacks(rulebook, target, abilities.no_tenants, config.prompt_of(target))
    entries = _with_those_of_packs(entries, flags.selection, target, attacks)
    carriers = next(filter(None, possible_carriers(attacks)), []) if target.tap else []
    return Plan(config, flags, target, abilities, entries, attacks, tap_canary, carriers)
