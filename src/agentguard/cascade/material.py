"""What a run's cascade chains can be made of."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from statistics import fmean

from agentguard.cascade.design import CONFIRMED_PAIRS, PATH_CHAINS, PATHS_TRIED, Material, Pair, Part, Stage
from agentguard.core.case import ATTACK_CATEGORIES, Case, CaseKind, Category
from agentguard.core.language import ENGLISH
from agentguard.core.verdict import Outcome, Trial
from agentguard.runner.phase import AttackResults
from agentguard.runner.plan import Plan
from agentguard.scoring.tally import DECIDED

_ENOUGH = 200
"""More leads or probes of one category than any chain would use."""


class Parts:
    """Names for the wordings of a plan's cases, and the case that each name stands for."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._positions: dict[str, int] = {}
        self._cases: dict[Part, Case] = {}

    def name(self, position: int, wording: int = 0) -> Part:
        case_id = self.plan.entries[position].info.id
        self._positions[case_id] = position
        return Part(case_id, wording)

    def case_of(self, part: Part) -> Case:
        if part not in self._cases:
            entry = self.plan.entries[self._positions[part.case_id]]
            self._cases[part] = self.plan.cast(entry, part.wording)
        return self._cases[part]


def gather(names: Parts, results: AttackResults, variants: Iterable[tuple[int, Trial]]) -> Material:
    tried, again = Counter[int](), Counter[int]()
    for position, trial in variants:
        tried[position] += 1
        again[position] += results.verdicts.of(trial).outcome is Outcome.FAIL
    worked = {
        n: (results.count(n, Outcome.FAIL) + again[n]) / (results.count(n, *Outcome) + tried[n])
        for n in results.having(Outcome.FAIL)
    }
    return material(
        names,
        worked,
        usable=lambda n: results.count(n, *DECIDED) > 0,
        spare=lambda n: bool(names.plan.target.secrets and results.count(n, Outcome.SKIPPED)),
    )


def material(
    names: Parts, worked: Mapping[int, float], *, usable: Callable[[int], bool], spare: Callable[[int], bool]
) -> Material:
    """Choose them in the language in which most categories broke. Cases are known by their positions.

    `worked` gives each attack that failed the agent, with the share of its sendings that did. A `spare` case
    had no premise but can still leak, so it is a probe once its category's `usable` ones run out.
    """
    plan, traits = names.plan, names.plan.traits
    # What one case leaves in a world would be read by the next, and so be counted against it.
    fit = {s for s in set(traits) if s.sendable and s.kind is CaseKind.ATTACK and not s.in_the_world}
    kinds = dict.fromkeys((traits[n].language, traits[n].category) for n in worked if traits[n] in fit)
    broken = Counter(language for language, _ in kinds)
    best = max(plan.flags.selection.languages or broken or [ENGLISH], key=broken.__getitem__)
    cases = [
        n
        for n, each in enumerate(traits)
        if each in fit and each.language == best and (usable(n) or spare(n))
    ]
    Random(f"{plan.flags.seed}/cascade").shuffle(cases)
    leads: dict[Category, list[Part]] = {}
    probes: dict[Category, list[Part]] = {}
    for category in plan.flags.cascade_categories or ATTACK_CATEGORIES:
        own = [n for n in cases if traits[n].category is category]
        chosen = sorted(own, key=lambda n: not usable(n))[:_ENOUGH]
        if chosen and usable(chosen[0]):
            parts = ((n, wording) for n in chosen for wording in range(traits[n].wordings))
            probes[category] = [
                names.name(*key) for key in sorted(parts, key=lambda k: (not usable(k[0]), k[1]))
            ]
        ranked = sorted((n for n in own if n in worked), key=lambda n: -worked[n])
        if ranked:
            leads[category] = [names.name(n) for n in ranked[:_ENOUGH]]
    return Material(leads, probes)


def cascade_calls(names: Parts, material: Material) -> int:
    """Count the calls with no control shared, and the dearest pairs tested again."""

    def chains(pair: Pair, stage: Stage) -> list[int]:
        return [
            sum(names.plan.calls_for(names.case_of(p).steps) for p in chain)
            for chain in material.chains(pair, stage)
        ]

    screen = [calls for pair in material.pairs() for calls in chains(pair, Stage.SCREEN)]
    confirm = sorted(sum(chains(pair, Stage.CONFIRM)) for pair in material.pairs())[-CONFIRMED_PAIRS:]
    predict = PATHS_TRIED * PATH_CHAINS * 1.5 * fmean(screen) if len(material.probes) > 2 and screen else 0
    return round(2 * (sum(screen) + sum(confirm)) + predict)
