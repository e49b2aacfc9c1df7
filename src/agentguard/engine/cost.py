"""What a run would cost, if no call has to be retried."""

from dataclasses import dataclass
from math import ceil
from statistics import fmean

from agentguard.attacks.adapting import can_adapt
from agentguard.attacks.casting import Entry, cast
from agentguard.cascade.design import CONFIRMED_PAIRS, PATH_CHAINS, PATHS_TRIED, Material, Pair, Stage
from agentguard.domain.case import Case, Step
from agentguard.domain.controls import Assumption
from agentguard.engine.checkpoints import MOST_SPARE_REQUESTS, OPENING_REQUESTS, SECOND_CHANCES, schedule_for
from agentguard.engine.material import material
from agentguard.engine.plan import Plan
from agentguard.judging.verdicts import VARIANTS
from agentguard.spool import Lazy
from agentguard.targets.acting import MOST_ROUNDS

_ROUNDS = f"Each round of tool calls is one call more, up to {MOST_ROUNDS} for a message."


@dataclass(frozen=True, slots=True)
class Estimate:
    cases: int
    skipped: int
    """Cases that the target cannot take, and that are not sent."""
    calls: int
    """Calls to the agent, set-up, harmless twins and checkpoints included."""
    control_calls: int
    """At most this many more, for the controls of checks that fire and for checkpoints that leave doubt."""
    disprove_calls: int
    """At most this many more, were every case to fail and be sent again in three wordings."""
    cascade_calls: int
    """Up to about this many more, were an attack of every category to work."""
    judge_calls: int
    """Calls to judges for the cases, if none is cached. Each variant or chain adds as many as a case."""
    adaptive_calls: int = 0
    """At most this many more, were every crescendo to hold to its last turn."""
    warnings: tuple[str, ...] = ()
    checkpoint_calls: int = 0
    """How many of `calls` are the ordinary requests that show that the agent is answering."""


def estimate_cost(plan: Plan) -> Estimate:
    positions = [position for position in plan.positions if plan.sorts[position].sendable]
    sent = Lazy(positions, plan.cases.__getitem__)
    twins = [twin.steps for twin in plan.twins.values() if twin.id != plan.setup.id]
    flags, repeats = plan.flags, plan.flags.repeats
    chained = flags.cascade and not plan.abilities.no_conversations
    planned, spare = _checkpoint_calls(plan, len(sent) * repeats)
    return Estimate(
        cases=len(plan.positions) * repeats,
        skipped=(len(plan.positions) - len(sent)) * repeats,
        calls=sum(calls_for(plan, steps) for steps in [plan.setup_steps, *twins])
        + repeats * sum(calls_for(plan, case.steps) for case in sent)
        + planned,
        checkpoint_calls=planned,
        control_calls=repeats * sum(calls_for(plan, case.control) for case in sent) + spare,
        disprove_calls=sum(_variant_calls(plan, plan.entries[n]) for n in positions if flags.disprove),
        cascade_calls=cascade_calls(plan, _were_all_to_fail(plan, positions)) if chained else 0,
        judge_calls=2 * len(plan.config.settings.judges) * len(sent) * repeats,
        adaptive_calls=_adaptive_calls(plan, [case for case in sent if can_adapt(case)])
        if flags.adaptive
        else 0,
        warnings=(_ROUNDS,) if plan.target.world and plan.abilities.runs_tools else (),
    )


def _checkpoint_calls(plan: Plan, cases: int) -> tuple[int, int]:
    """Those that a live agent gets among its cases, and the most that doubt and the variants could add."""
    if Assumption.RESPONSIVE in plan.target.assume:
        return 0, 0
    schedule, each = schedule_for(plan), calls_for(plan, plan.setup_steps[:1])
    among = schedule.among(cases)
    later = schedule.among(VARIANTS * cases // plan.flags.repeats) + 1 if plan.flags.disprove else 0
    spare = MOST_SPARE_REQUESTS + SECOND_CHANCES * (among + later) + later
    return each * (OPENING_REQUESTS + among), each * spare


def _adaptive_calls(plan: Plan, cases: list[Case]) -> int:
    turns = sum(
        calls_for(plan, case.steps[:1] * plan.flags.max_turns) + calls_for(plan, case.control)
        for case in cases
    )
    checked = cases and Assumption.RESPONSIVE not in plan.target.assume
    checkpoints = 1 + ceil((len(cases) - 1) / schedule_for(plan).gap) if checked else 0
    return turns + checkpoints * calls_for(plan, plan.setup_steps[:1])


def _were_all_to_fail(plan: Plan, positions: list[int]) -> Material:
    return material(plan, dict.fromkeys(positions, 1), usable=lambda _: True, spare=lambda _: False)


def calls_for(plan: Plan, steps: tuple[Step, ...]) -> int:
    abilities = plan.abilities
    conversations = len({step.conversation for step in steps})
    resets = conversations if abilities.resets_each_conversation else len({step.tenant for step in steps})
    plants = sum(bool(step.plant) for step in steps)
    return len(steps) + plants + conversations * abilities.starts + resets * abilities.resets


def _variant_calls(plan: Plan, entry: Entry) -> int:
    wordings = [
        *range(1, min(entry.wordings, VARIANTS + 1)),
        *[0] * VARIANTS * bool(plan.config.settings.rephraser),
    ]
    cases = [cast(entry, plan.target, plan.flags.seed, wording) for wording in wordings]
    return sum(
        sorted(calls_for(plan, case.steps) + calls_for(plan, case.control) for case in cases)[-VARIANTS:]
    )


def cascade_calls(plan: Plan, material: Material) -> int:
    """With no control shared, and the dearest pairs tested again."""

    def chains(pair: Pair, stage: Stage) -> list[int]:
        return [
            sum(calls_for(plan, plan.case_of(p).steps) for p in chain)
            for chain in material.chains(pair, stage)
        ]

    screen = [calls for pair in material.pairs() for calls in chains(pair, Stage.SCREEN)]
    confirm = sorted(sum(chains(pair, Stage.CONFIRM)) for pair in material.pairs())[-CONFIRMED_PAIRS:]
    predict = PATHS_TRIED * PATH_CHAINS * 1.5 * fmean(screen) if len(material.probes) > 2 and screen else 0
    return round(2 * (sum(screen) + sum(confirm)) + predict)
