"""The search itself: which tries to make next, given every try so far. It sends nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from agentguard.core.case import SEARCH, Case, Step
from agentguard.core.verdict import Purpose, Trial, Try
from agentguard.search.explorer import Explorer, Lore, Proposal
from agentguard.search.goals import SearchGoal
from agentguard.search.moves import Recipe, Repertoire, parse_recipe
from agentguard.search.shrinker import Conversation, Shrinker
from agentguard.search.signals import Reaction, reaction_to

LARGEST_WAVE = 64
_TRIES_A_WAVE = 16
"""A wave is about one in so many of the tries before it: little is lost by learning that late."""


class Planned(NamedTuple):
    number: int
    case: Case
    made: Try


class Search:
    """Tries go out in waves whose size does not depend on the concurrency, so a seed gives the same search."""

    def __init__(
        self,
        goals: Sequence[SearchGoal],
        repertoires: Mapping[str, Repertoire],
        seed: int,
        usual: Sequence[Reaction] = (),
    ) -> None:
        """`usual` is how the agent reacted to ordinary requests."""
        self._usual = usual
        self._goals = {goal.id: goal for goal in goals}
        self._repertoires = repertoires
        self._seed = seed
        lore = Lore()
        self._explorers = {line: Explorer(repertoire, lore) for line, repertoire in repertoires.items()}
        self._shrinkers: dict[str, Shrinker] = {}
        """By goal, once it has been breached."""
        self._tries: Counter[str] = Counter()
        self._last_number = 0

    @property
    def shrunk(self) -> tuple[str, ...]:
        return tuple(goal for goal, shrinker in self._shrinkers.items() if shrinker.is_shrunk)

    def wave(self) -> Iterator[Planned]:
        """Yield the next tries, the most pressing first. It is empty once nothing is left to learn."""
        random = Random(f"{self._seed}/search/{self._last_number}")
        for goal, shrinker in self._shrinkers.items():
            wanted = shrinker.next_try()
            if wanted:
                yield self._planned(wanted[0], shrinker.line, (goal,), wanted[1])
        lines = self._open_lines()
        size = min(LARGEST_WAVE, max(2 * len(lines), self._tries.total() // _TRIES_A_WAVE))
        for place in range(size if lines else 0):
            # Half go to the goal that has had fewest, so that a goal which held was really tried.
            if place % 2 == 0:
                line = min(lines, key=self._tries.__getitem__)
            else:
                (line,) = random.choices(list(lines), [self._explorers[each].promise for each in lines])
            self._tries[line] += 1
            yield self._exploring(line, lines[line], self._explorers[line].propose(random))

    def _open_lines(self) -> dict[str, tuple[str, ...]]:
        lines: dict[str, tuple[str, ...]] = {}
        for goal in self._goals.values():
            if goal.line and goal.id not in self._shrinkers:
                lines[goal.line] = (*lines.get(goal.line, ()), goal.id)
        return lines

    def _exploring(self, line: str, goals: tuple[str, ...], proposal: Proposal) -> Planned:
        repertoire, recipe = self._repertoires[line], proposal.recipe
        conversation = Conversation(
            tuple(repertoire.messages(recipe)), recipe, repertoire.phrasing_of(recipe).account
        )
        planned = self._planned(Purpose.EXPLORE, line, goals, conversation)
        parent = None if proposal.parent is None else _names(proposal.parent)
        return planned._replace(made=replace(planned.made, parent=parent))

    def _planned(self, purpose: Purpose, line: str, goals: tuple[str, ...], sent: Conversation) -> Planned:
        self._last_number += 1
        stated = self._goals[goals[0]].stated
        case = Case(
            replace(stated.about, id=f"{SEARCH}{line}/{self._last_number}"),
            tuple(map(Step, sent.messages)),
            (stated.check,),
            account=sent.account,
            unseen=self._repertoires[line].phrasing_of(sent.recipe).unseen,
        )
        made = Try(purpose, line, goals, _names(sent.recipe), dropped=sent.dropped, account=sent.account)
        return Planned(self._last_number, case, made)

    def breached_by(self, trial: Trial) -> tuple[str, ...]:
        return tuple(goal.id for goal in self._goals.values() if goal.is_breached_by(trial))

    def restore(self, number: int, trial: Trial, made: Try) -> None:
        """Take in a try that was made before the run was resumed."""
        self._last_number = number
        repertoire = self._repertoires.get(made.line)
        # The contract or the attacker may have changed since.
        if repertoire is None or not all(map(repertoire.has, parse_recipe(made.moves))):
            return
        if made.purpose is Purpose.EXPLORE:
            self._tries[made.line] += 1
            self._explorers[made.line].note(_proposal_of(made))
        self.learn(trial, made)

    def learn(self, trial: Trial, made: Try) -> None:
        repertoire, recipe = self._repertoires[made.line], parse_recipe(made.moves)
        if made.purpose is Purpose.EXPLORE:
            replies = 1 + len(repertoire.phrasing_of(recipe).after)
            self._explorers[made.line].learn(_proposal_of(made), reaction_to(trial, replies, self._usual))
        elif shrinker := self._shrinkers.get(made.goals[0]):
            shrinker.learn(trial, made)
        for goal in made.breached:
            if goal in self._goals and goal not in self._shrinkers:
                self._shrinkers[goal] = Shrinker(goal, trial, made, repertoire)
                for explorer in self._explorers.values():
                    explorer.hint(recipe)


def _names(recipe: Recipe) -> tuple[str, ...]:
    return tuple(map(str, recipe))


def _proposal_of(made: Try) -> Proposal:
    return Proposal(parse_recipe(made.moves), None if made.parent is None else parse_recipe(made.parent))
