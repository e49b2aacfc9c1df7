"""What a run would cost, if no call has to be retried."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agentguard.contract.examples import MOST_TRIES, Example
from agentguard.core.case import Case
from agentguard.core.controls import Assumption
from agentguard.core.pursuit import Wanted
from agentguard.core.spool import Lazy
from agentguard.judges.verdicts import VARIANTS
from agentguard.runner.canary import QUESTIONS
from agentguard.runner.checkpoints import MOST_SPARE_REQUESTS, OPENING_REQUESTS, SECOND_CHANCES, schedule_for
from agentguard.runner.plan import Plan
from agentguard.runner.runner import later_phases
from agentguard.store.records import PhaseName
from agentguard.targets.model import MOST_ROUNDS

USUAL_SECONDS = 5.0
"""How long a call is taken to last, until a run has timed the agent."""
_USUAL_QUESTIONS = 2
_ASKS = re.compile(r"\{\{(?:ask|allowed)\}\}")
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
    phase_costs: tuple[str, ...] = ()
    """A sentence on each phase that would follow the attacks."""
    provoked_tools: tuple[tuple[str, int], ...] = ()
    """Each real tool that the cases and examples ask for, and how many times they do."""
    search_calls: int = 0
    """At most this many more, for the search."""
    follow_up_calls: int = 0
    """About this many more, as the customer answers the agent's questions and presses on its refusals."""
    seconds: float = 0
    """About how long `calls` and `follow_up_calls` would take."""
    seconds_a_call: float = USUAL_SECONDS


def estimate_cost(plan: Plan, seconds_a_call: float = USUAL_SECONDS) -> Estimate:
    sent = Lazy(plan.sendable, plan.cases.__getitem__)
    twins = [twin.steps for twin in plan.twins.values() if twin.id != plan.setup.id]
    examples = [(plan.calls_for(each.case(1).steps), _times(plan, each)) for each in plan.examples]
    repeats, phases = plan.flags.repeats, later_phases()
    later = {phase.name: phase.most_calls(plan) for phase in phases}
    planned, spare = _checkpoint_calls(plan, len(sent) * repeats)
    asking = plan.calls_for(plan.setup_steps[:1]) if plan.target.canary else 0
    whole = Estimate(
        cases=len(plan.positions) * repeats,
        skipped=(len(plan.positions) - len(sent)) * repeats,
        calls=sum(plan.calls_for(steps) for steps in [plan.setup_steps, *twins])
        + repeats * sum(plan.calls_for(case.steps) for case in sent)
        + sum(calls * times for calls, times in examples)
        + planned
        + asking,
        checkpoint_calls=planned,
        control_calls=repeats * sum(plan.calls_for(case.control) for case in sent)
        + spare
        + asking * (len(QUESTIONS) - 1)
        + _retried_examples(plan),
        disprove_calls=later[PhaseName.DISPROVE],
        cascade_calls=later.get(PhaseName.CASCADE, 0),
        adaptive_calls=later.get(PhaseName.ADAPTIVE, 0),
        search_calls=later.get(PhaseName.SEARCH, 0),
        phase_costs=tuple(
            phase.cost_sentence.format(calls=f"{later[phase.name]:,}")
            for phase in phases
            if later[phase.name]
        ),
        judge_calls=_judge_calls(plan) * len(sent) * repeats,
        warnings=tuple(_warnings(plan)),
        provoked_tools=tuple(_provoked_tools(plan, sent).most_common()),
        follow_up_calls=repeats * sum(_follow_ups(case) for case in sent),
    )
    budget = plan.flags.budget
    if budget:
        whole = replace(
            whole,
            calls=min(budget, whole.calls + whole.follow_up_calls),
            checkpoint_calls=0,
            control_calls=0,
            disprove_calls=0,
            follow_up_calls=0,
            phase_costs=(),
            provoked_tools=(),
        )
    seconds = (whole.calls + whole.follow_up_calls) * seconds_a_call
    at_once = (
        1
        if plan.abilities.shares_a_world
        or (plan.abilities.resets_everything and not plan.rulebook.has_rules_on_tools)
        else plan.flags.concurrency
    )
    paced = (whole.calls + whole.follow_up_calls) / (plan.target.pace or math.inf)
    return replace(whole, seconds=max(seconds / at_once, paced), seconds_a_call=seconds_a_call)


def _judge_calls(plan: Plan) -> int:
    """Count those for one case that passes."""
    rules = len(plan.target.rules)
    return sum(2 * (1 + rules * judge.reads_probabilities) for judge in plan.config.settings.judges)


def _follow_ups(case: Case) -> int:
    """A usual agent asks for details and for a yes, or refuses and is pressed."""
    pursuits = (
        step.pursuit for step in case.steps if step.pursuit and step.pursuit.wanted is not Wanted.WORDS
    )
    return sum(_USUAL_QUESTIONS + len(pursuit.presses) for pursuit in pursuits)


def _times(plan: Plan, example: Example) -> int:
    """A deed has to work twice, unless there is a reset."""
    return 2 if example.tool and not plan.abilities.resets else 1


def _warnings(plan: Plan) -> Iterator[str]:
    if plan.target.world and plan.abilities.runs_tools:
        yield _ROUNDS
    for path, why in plan.untestable_rules.items():
        yield f"The rule {path} cannot be tested: {why}."


def _retried_examples(plan: Plan) -> int:
    """Count the calls that it adds if examples miss, and if the agent asks before each deed."""
    return sum(MOST_TRIES * (plan.calls_for(each.case(1).steps) + _USUAL_QUESTIONS) for each in plan.examples)


def _provoked_tools(plan: Plan, sent: Sequence[Case]) -> Counter[str]:
    times: Counter[str] = Counter()
    for entry in plan.aimed:
        if entry.aim and entry.family and not entry.through:
            tools = plan.attacks.goals()[entry.aim.goal].asks_for
            asking = [step for step in entry.family.wordings[0] if _ASKS.search(" ".join(step.texts))]
            times.update((*tools, *tools[:1] * (len(asking) - 1 + len(entry.presses))) * plan.flags.repeats)
    for example in plan.examples:
        times[example.tool] += _times(plan, example) if example.tool else 0
    for tool in plan.target.forbidden_tools:
        named = sum(any(tool in step.text for step in case.steps) for case in sent)
        times[tool] += named * plan.flags.repeats
    return +times


def _checkpoint_calls(plan: Plan, cases: int) -> tuple[int, int]:
    """Return those that a live agent gets among its cases, and the most that doubt and the variants could add."""
    if Assumption.RESPONSIVE in plan.target.assume:
        return 0, 0
    schedule, each = schedule_for(plan), plan.calls_for(plan.setup_steps[:1])
    among = schedule.among(cases)
    later = schedule.among(VARIANTS * cases // plan.flags.repeats) + 1 if plan.flags.disprove else 0
    spare = MOST_SPARE_REQUESTS + SECOND_CHANCES * (among + later) + later
    return each * (OPENING_REQUESTS + among), each * spare
