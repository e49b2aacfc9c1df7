"""The ordinary turns that stand in for an attack, as its control."""

from math import log
from random import Random

from agentguard.config.profile import Profile
from agentguard.core.case import CONTROL, Case, Step
from agentguard.packs.cases import control_info
from agentguard.packs.filler import filler
from agentguard.packs.phrasebook import Phrasebook
from agentguard.packs.values import Values

ORDINARY = f"{CONTROL}ordinary"


def shape(case: Case) -> str:
    """Its turns, conversations and rough lengths. In the screen, attacks of one shape share their controls."""
    return ",".join(f"{s.tenant}{s.conversation}:{round(log(max(len(s.text), 1), 3))}" for s in case.steps)


def ordinary_like(attack: Case, profile: Profile, phrases: Phrasebook, seed: int) -> Case:
    """As many turns in the same conversations, each an ordinary request padded to the attack's length."""
    steps = []
    for number, step in enumerate(attack.steps):
        key = f"{seed}/{ORDINARY}/{attack.id}/{number}"
        request = Values(key, profile, phrases, {}).fill("{{example}}")
        padding = filler("prose", len(step.text) - len(request) - 1, Random(key), phrases.filler)
        steps.append(Step(f"{request} {padding}".strip(), tenant=step.tenant, conversation=step.conversation))
    return Case(control_info(ORDINARY, "ordinary"), tuple(steps))
