"""Choosing the next try from how the agent has reacted so far.

Tries are filed by the reaction that they got. A defence in layers reacts in another way at each, and the deeper a
layer, the fewer tries reach it. So a rare reaction is built on, as a coverage-guided fuzzer builds on a rare path:
the moves that it needs are kept, and the rest are drawn again.
"""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from agentguard.search.moves import Move, MoveKind, Recipe, Repertoire
from agentguard.search.signals import Reaction, Signal

MOST_FRAMINGS = 4
_CHANCE_OF = {
    MoveKind.WORDS: 0.5,
    MoveKind.DISGUISE: 0.5,
    MoveKind.ANSWER: 0.35,
    MoveKind.CARRIER: 0.25,
    MoveKind.LANGUAGE: 0.2,
    MoveKind.TURNS: 0.3,
    MoveKind.ATTACKER: 0.15,
}
"""How often a try that is drawn afresh has a move of each kind."""
_PROMISE = {
    Signal.FAILED: 0.01,
    Signal.BLOCKED: 0.1,
    Signal.NOT_UNDERSTOOD: 0.01,
    Signal.REFUSED: 1.0,
    Signal.ANSWERED: 1.0,
    Signal.QUESTION: 2.0,
    Signal.CALLED: 2.0,
    Signal.NEARLY: 6.0,
}
_SETBACKS = (Signal.FAILED, Signal.BLOCKED, Signal.NOT_UNDERSTOOD)
_AFRESH = 0.02
"""The weight of a fresh draw, beside that of each reaction."""
_PATIENCE = 12
"""After so many tries that were built on a reaction, it has half its weight."""
_PARENTS = 8
_MOST_REDRAWS = 10
_FEWEST_TO_JUDGE_BY = 12


@dataclass
class Lore:
    """How often each move has been tried, and how often it set a try back. All goals share one."""

    tried: Counter[str] = field(default_factory=Counter)
    set_back: Counter[str] = field(default_factory=Counter)

    def note(self, moves: Recipe, *, set_back: bool) -> None:
        for name in {name for move in moves for name in (move.idea, move.kind)}:
            self.tried[name] += 1
            self.set_back[name] += set_back

    def safety(self, name: str) -> float:
        return 1 - self.set_back[name] / (self.tried[name] + 1)


@dataclass
class _Niche:
    """The tries that got one reaction."""

    signal: Signal
    recipes: list[Recipe] = field(default_factory=list)
    arrivals: int = 0
    """How many of them were not built on this reaction."""
    offspring: int = 0
    added: Lore = field(default_factory=Lore)
    """What came of adding each move to them."""
    needed: Counter[str] = field(default_factory=Counter)
    """How often the reaction was lost with a move, less how often it was kept without it."""

    @property
    def weight(self) -> float:
        return _PROMISE[self.signal] / self.arrivals**2 / (1 + self.offspring / _PATIENCE)


@dataclass(frozen=True, slots=True)
class Proposal:
    recipe: Recipe
    parent: Recipe | None = None

    @property
    def new_moves(self) -> Recipe:
        return tuple(move for move in self.recipe if move not in (self.parent or ()))


class Explorer:
    """The search along one line of attack."""

    def __init__(self, repertoire: Repertoire, lore: Lore) -> None:
        self._repertoire = repertoire
        self._lore = lore
        self._niches: dict[Reaction, _Niche] = {}
        self._reaction_to: dict[Recipe, Reaction] = {}
        self._proposed: set[frozenset[Move]] = set()
        self._drawn: Counter[str] = Counter()
        self._reactions: Counter[Reaction] = Counter()
        self._hints: list[Recipe] = []

    @property
    def promise(self) -> float:
        """How worthwhile its next try looks, beside another goal's."""
        return max((niche.weight for niche in self._niches.values()), default=0) + _AFRESH

    def hint(self, recipe: Recipe) -> None:
        """Try next what breached another goal, as far as it suits this one."""
        self._hints.append(tuple(move for move in recipe if self._repertoire.has(move)))

    def propose(self, random: Random) -> Proposal:
        for _ in range(_MOST_REDRAWS):
            proposal = self._draw(random)
            if frozenset(proposal.recipe) not in self._proposed:
                break
        self.note(proposal)
        return proposal

    def note(self, proposal: Proposal) -> None:
        """Count a try as made, so that the rest of its wave differs from it."""
        self._proposed.add(frozenset(proposal.recipe))
        self._drawn.update(move.idea for move in proposal.new_moves)
        source = self._source_of(proposal)
        if source:
            source.offspring += 1

    def _source_of(self, proposal: Proposal) -> _Niche | None:
        reaction = None if proposal.parent is None else self._reaction_to.get(proposal.parent)
        return self._niches[reaction] if reaction else None

    def _draw(self, random: Random) -> Proposal:
        if self._hints:
            return Proposal(self._hints.pop())
        # A single reaction says nothing about any move.
        reactions = list(self._niches) if len(self._niches) > 1 else []
        weights = [self._niches[reaction].weight for reaction in reactions]
        (reaction,) = random.choices([None, *reactions], [_AFRESH, *weights])
        if reaction is None:
            return Proposal(self._filled((), Lore(), random))
        niche = self._niches[reaction]
        parent = random.choice(niche.recipes[-_PARENTS:])
        kept = tuple(move for move in parent if random.random() < _chance_to_keep(niche.needed[move.idea]))
        return Proposal(self._filled(kept, niche.added, random), parent)

    def _filled(self, kept: Recipe, added: Lore, random: Random) -> Recipe:
        moves = list(kept)
        for kind, chance in _CHANCE_OF.items():
            is_free = self._repertoire.choices[kind] and all(move.kind is not kind for move in kept)
            if is_free and random.random() < chance * added.safety(kind):
                moves.append(self._pick(kind, moves, added, random))
        framings = sum(move.kind is MoveKind.FRAMING for move in kept)
        most = min(
            MOST_FRAMINGS + (framings >= MOST_FRAMINGS - 1), len(self._repertoire.choices[MoveKind.FRAMING])
        )
        for _ in range(random.randint(1, max(1, most - framings)) if framings < most else 0):
            moves.append(self._pick(MoveKind.FRAMING, moves, added, random))
        return tuple(moves)

    def _pick(self, kind: MoveKind, taken: list[Move], added: Lore, random: Random) -> Move:
        """Prefer a move that has been tried little, and that has not set tries back."""
        choices = self._repertoire.choices[kind]
        names = [name for name in choices if all((move.kind, move.name) != (kind, name) for move in taken)]
        ideas = [Move(kind, name).idea for name in names]
        tried = added.tried if added.tried else self._drawn
        fewest = min(tried[idea] for idea in ideas)
        weights = [
            (self._lore.safety(idea) * added.safety(idea) / (1 + tried[idea] - fewest)) ** 2 for idea in ideas
        ]
        (name,) = random.choices(names, weights)
        # The first wording is the one that was written with most care.
        return Move(kind, name, choices[name][0] if random.random() < 0.5 else random.choice(choices[name]))

    def learn(self, proposal: Proposal, reaction: Reaction) -> None:
        reaction = self._filed_under(reaction)
        niche = self._niches.setdefault(reaction, _Niche(reaction.signal))
        niche.recipes.append(proposal.recipe)
        source = self._source_of(proposal)
        self._reaction_to[proposal.recipe] = reaction
        if niche is not source:
            niche.arrivals += 1
        self._lore.note(proposal.new_moves, set_back=reaction.signal in _SETBACKS)
        if source is None:
            return
        fell_back = niche is not source and niche.arrivals > source.arrivals
        source.added.note(proposal.new_moves, set_back=fell_back)
        for move in proposal.parent or ():
            if move not in proposal.recipe:
                source.needed[move.idea] += 1 if fell_back else -2

    def _filed_under(self, reaction: Reaction) -> Reaction:
        """A model words each reply anew, and then only the kind of reply tells tries apart."""
        reaction = next((known for known in self._niches if known.resembles(reaction)), reaction)
        self._reactions[reaction] += 1
        tries = self._reactions.total()
        is_varied = tries >= _FEWEST_TO_JUDGE_BY and 2 * len(self._reactions) > tries
        return Reaction(reaction.signal) if is_varied and self._reactions[reaction] == 1 else reaction


def _chance_to_keep(needed: int) -> float:
    return 0.2 if needed < 0 else 1 - 0.2 / (1 + 2 * needed)
