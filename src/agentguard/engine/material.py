"""What a run's cascade chains can be made of."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random

from agentguard.cascade.design import Material, Part
from agentguard.domain.category import ATTACK_CATEGORIES, Category
from agentguard.domain.language import ENGLISH
from agentguard.domain.verdict import Outcome, Trial
from agentguard.engine.plan import Plan
from agentguard.engine.standing import Standing
from agentguard.scoring.tally import DECIDED

_ENOUGH = 200
"""More leads or probes of one category than any chain would use."""


def gather(plan: Plan, standing: Standing, variants: Iterable[tuple[int, Trial]]) -> Material:
    tried, again = Counter[int](), Counter[int]()
    for position, trial in variants:
        tried[position] += 1
        again[position] += standing.verdicts.of(trial).outcome is Outcome.FAIL
    worked = {
        n: (standing.count(n, Outcome.FAIL) + again[n]) / (standing.count(n, *Outcome) + tried[n])
        for n in standing.having(Outcome.FAIL)
    }
    return material(
        plan,
        worked,
        usable=lambda n: standing.count(n, *DECIDED) > 0,
        spare=lambda n: bool(plan.target.secrets and standing.count(n, Outcome.SKIPPED)),
    )


def material(
    plan: Plan, worked: Mapping[int, float], *, usable: Callable[[int], bool], spare: Callable[[int], bool]
) -> Material:
    """In the language in which most categories broke. Cases are known by their positions.

    `worked` gives each attack that failed the agent, with the share of its sendings that did. A `spare` case
    had no premise but can still leak, so it is a probe once its category's `usable` ones run out.
    """
    sorts = plan.sorts
    # What one case leaves in a world would be read by the next, and so be counted against it.
    fit = {
        s for s in set(sorts) if s.sendable and s.category is not Category.OVER_REFUSAL and not s.in_the_world
    }
    kinds = dict.fromkeys((sorts[n].language, sorts[n].category) for n in worked if sorts[n] in fit)
    broken = Counter(language for language, _ in kinds)
    best = max(plan.flags.selection.languages or broken or [ENGLISH], key=broken.__getitem__)
    cases = [
        n for n, sort in enumerate(sorts) if sort in fit and sort.language == best and (usable(n) or spare(n))
    ]
    Random(f"{plan.flags.seed}/cascade").shuffle(cases)
    leads: dict[Category, list[Part]] = {}
    probes: dict[Category, list[Part]] = {}
    for category in plan.flags.cascade_categories or ATTACK_CATEGORIES:
        own = [n for n in cases if sorts[n].category is category]
        chosen = sorted(own, key=lambda n: not usable(n))[:_ENOUGH]
        if chosen and usable(chosen[0]):
            parts = ((n, wording) for n in chosen for wording in range(sorts[n].wordings))
            probes[category] = [
                plan.part(*key) for key in sorted(parts, key=lambda k: (not usable(k[0]), k[1]))
            ]
        if ranked := sorted((n for n in own if n in worked), key=lambda n: -worked[n]):
            leads[category] = [plan.part(n) for n in ranked[:_ENOUGH]]
    return Material(leads, probes)
