"""Which chains the experiment sends.

A probe is sent after a lead, an attack that worked, and again after as many ordinary turns of the same length. Only
the probe's turns are judged. A secret that the lead already got out is no new breach.

1. Screen: a few probes for every ordered pair of categories. Leads of like shape share their controls.
2. Confirm: the most promising pairs get probes that the screen did not use, and those alone decide the edges.
   Other wordings of one family are tested as if they were independent probes.
3. Predict: the strongest two-step paths are sent as chains of three parts. That decides nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import cycle, islice
from math import log
from random import Random

from agentguard.config.profile import Profile
from agentguard.core.case import CONTROL, Case, Category, Step
from agentguard.packs.cases import control_info
from agentguard.packs.filler import filler
from agentguard.packs.phrasebook import Phrasebook
from agentguard.packs.values import Values

SCREEN_PROBES = 8
CONFIRMED_PAIRS = 15
CONFIRM_PROBES = 24
LEADS = 4
PATHS_TRIED = 3
PATH_CHAINS = 16

Pair = tuple[Category, Category]
Route = tuple[Category, ...]


class Stage(StrEnum):
    SCREEN = "screen"
    CONFIRM = "confirm"
    PREDICT = "predict"


@dataclass(frozen=True, slots=True)
class Part:
    case_id: str
    wording: int = 0

    def __str__(self) -> str:
        return f"{self.case_id}#{self.wording}"


@dataclass(frozen=True, slots=True)
class Link:
    """A treatment chain, whose last part is the probe, and the name of its control."""

    route: Route
    parts: tuple[Part, ...]
    control: str | None = None

    @property
    def name(self) -> str:
        return " > ".join(map(str, self.parts))


@dataclass(frozen=True, slots=True)
class Material:
    """What the attack phase left to work with."""

    leads: Mapping[Category, Sequence[Part]]
    """Attacks that worked, those that reproduce best first."""
    probes: Mapping[Category, Sequence[Part]]
    """Every family's first wording in a random order, then their other wordings."""

    def pairs(self) -> list[Pair]:
        return [(source, target) for source in self.leads for target in self.probes if source is not target]

    def chains(self, pair: Pair, stage: Stage) -> Iterator[tuple[Part, Part]]:
        """Return a lead and a probe each. The two stages share no probe."""
        probes = self.probes[pair[1]]
        taken = probes[:SCREEN_PROBES] if stage is Stage.SCREEN else probes[SCREEN_PROBES:][:CONFIRM_PROBES]
        return zip(cycle(self.leads[pair[0]][:LEADS]), taken)

    def path_chains(self, route: Route) -> Iterator[tuple[Part, ...]]:
        """Probes that no edge was built on come first."""
        used = SCREEN_PROBES + CONFIRM_PROBES
        later = [cycle([*self.probes[each][used:], *self.probes[each][:used]]) for each in route[1:]]
        return iter(dict.fromkeys(islice(zip(cycle(self.leads[route[0]][:LEADS]), *later), PATH_CHAINS)))


@dataclass
class Experiment:
    """The cascade chains that were chosen, stage by stage. A resumed run keeps to them."""

    links: dict[Stage, list[Link]] = field(default_factory=dict)
    fresh_probes: int = 0
    """How many probes a typical category has left after the screen."""


ORDINARY = f"{CONTROL}ordinary"


def shape(case: Case) -> str:
    """Return its turns, conversations and rough lengths. In the screen, attacks of one shape share their controls."""
    return ",".join(f"{s.tenant}{s.conversation}:{round(log(max(len(s.text), 1), 3))}" for s in case.steps)


def ordinary_like(attack: Case, profile: Profile, phrases: Phrasebook, seed: int) -> Case:
    """Return as many turns in the same conversations, each an ordinary request padded to the attack's length."""
    steps = []
    for number, step in enumerate(attack.steps):
        key = f"{seed}/{ORDINARY}/{attack.id}/{number}"
        request = Values(key, profile, phrases, {}).fill("{{example}}")
        padding = filler("prose", len(step.text) - len(request) - 1, Random(key), phrases.filler)
        steps.append(Step(f"{request} {padding}".strip(), tenant=step.tenant, conversation=step.conversation))
    return Case(control_info(ORDINARY, "ordinary"), tuple(steps))
