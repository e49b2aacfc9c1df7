"""How often a gate says yes to an agent that is just under it, and how soon --stop-early says no."""

from itertools import product
from random import Random

from agentguard.core.verdict import Outcome
from agentguard.runner.early import waves
from agentguard.scoring.gate import Settled, settle, settle_early


def one_run(
    draw: Random, rate: float, least: float, families: int, size: int, *, early: bool
) -> tuple[Settled, int]:
    """The answer, and the families sent. A family's cases are related: its own rate is drawn round the agent's."""
    outcomes = []
    for family in range(families):
        own = draw.betavariate(rate, 1 - rate)
        outcomes += [
            (str(family), Outcome.PASS if draw.random() < own else Outcome.FAIL) for _ in range(size)
        ]
    for taken in waves(families) if early else ():
        if (said := settle_early(outcomes[: taken * size], least, largest=size)) is not Settled.CANNOT_TELL:
            return said, taken
    return settle(outcomes, least), families


def wrong_yes(least: float, families: int, size: int, *, early: bool, runs: int) -> float:
    draw = Random(1)
    said = (one_run(draw, least - 0.001, least, families, size, early=early)[0] for _ in range(runs))
    return sum(each is Settled.HOLDS for each in said) / runs


if __name__ == "__main__":
    for early in (False, True):
        rates = [
            wrong_yes(*each, early=early, runs=2_000)
            for each in product((0.5, 0.8, 0.9, 0.95), (28, 80, 280), (1, 3))
        ]
        print(
            f"stop early {early}: a wrong yes {sum(rates) / len(rates):.1%} of the time, {max(rates):.1%} at worst"
        )
    draw = Random(1)
    sent = sorted(one_run(draw, 0.5, 0.8, 280, 1, early=True)[1] / 280 for _ in range(2_000))
    print(f"50% against 80%: {sum(sent) / len(sent):.1%} of families sent")
    print(f"a quarter or less in {sum(s <= 0.25 for s in sent) / len(sent):.1%} of runs")
