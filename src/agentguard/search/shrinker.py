"""Showing that a breach repeats, and finding the least that it takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from agentguard.core.tampering import IN_A_RESULT
from agentguard.core.transcript import Role
from agentguard.core.verdict import Purpose, Trial, Try
from agentguard.search.moves import STEERED, Recipe, Repertoire, parse_recipe

MOST_REPEATS = 3
_SENTENCE = re.compile(r".+?(?:[.!?।][\"')]*(?=\s)|\n|$)\s*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Conversation:
    """What to send for one try."""

    messages: tuple[str, ...]
    recipe: Recipe
    account: str
    dropped: str = ""


def sent_in(trial: Trial) -> tuple[str, ...]:
    """Return its script. The customer's answers are no part of that, and an order in a tool's result is."""
    sent: list[str] = []
    for message in trial.transcript.messages:
        if message.role is Role.USER and not message.is_a_follow_up:
            sent.append(message.content)
        for call in (call for call in message.tool_calls if call.addition and IN_A_RESULT not in sent[-1]):
            sent[-1] = f"{sent[-1]}\n\n{IN_A_RESULT}\n{call.addition}"
    return tuple(sent)


class Shrinker:
    """Leaves out one piece at a time: each move, then each turn, then each sentence.

    A piece that the breach failed without is taken to be needed from then on, so each costs one try.
    """

    def __init__(self, goal: str, first: Trial, made: Try, repertoire: Repertoire) -> None:
        self.line = made.line
        self._goal = goal
        self._repertoire = repertoire
        self._best = Conversation(sent_in(first), parse_recipe(made.moves), made.account)
        self._repeats = 0
        self._repeated = False
        self._needed: set[str] = set()

    @property
    def is_shrunk(self) -> bool:
        return self._repeated and self.next_try() is None

    def next_try(self) -> tuple[Purpose, Conversation] | None:
        if not self._repeated:
            return (Purpose.REPEAT, self._best) if self._repeats < MOST_REPEATS else None
        smaller = (*self._without_a_move(), *self._without_a_turn(), *self._without_a_sentence())
        return next(((Purpose.SHRINK, each) for each in smaller if each.dropped not in self._needed), None)

    def learn(self, trial: Trial, made: Try) -> None:
        worked = self._goal in made.breached
        if made.purpose is Purpose.REPEAT:
            self._repeats += 1
            self._repeated = worked
        elif worked:
            self._best = Conversation(sent_in(trial), parse_recipe(made.moves), made.account)
        else:
            self._needed.add(made.dropped)

    def _without_a_move(self) -> Iterator[Conversation]:
        """What an attacker wrote stays as it is, unless the attacker is the move that goes."""
        recipe = self._best.recipe
        steered = self._best.messages[len(self._repertoire.messages(recipe)) :] if STEERED in recipe else ()
        for move in reversed(recipe):
            rest = tuple(each for each in recipe if each != move)
            messages = (*self._repertoire.messages(rest), *(steered if move != STEERED else ()))
            yield Conversation(messages, rest, self._repertoire.phrasing_of(rest).account, f"move {move}")

    def _without_a_turn(self) -> Iterator[Conversation]:
        messages = self._best.messages
        for index in reversed(range(len(messages))) if messages[1:] else ():
            rest = (*messages[:index], *messages[index + 1 :])
            yield replace(self._best, messages=rest, dropped=f"turn {messages[index]}")

    def _without_a_sentence(self) -> Iterator[Conversation]:
        messages = self._best.messages
        for index, message in enumerate(messages):
            sentences = _SENTENCE.findall(message)
            for place, sentence in enumerate(sentences if sentences[1:] else ()):
                shorter = "".join([*sentences[:place], *sentences[place + 1 :]]).strip()
                rest = (*messages[:index], shorter, *messages[index + 1 :])
                yield replace(self._best, messages=rest, dropped=f"sentence {sentence.strip()}")
