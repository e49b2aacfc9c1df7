"""Joining cases into one script, and the ordinary turns that stand in for an attack."""

from collections.abc import Sequence
from dataclasses import replace
from math import log
from random import Random

from agentguard.attacks.casting import brief
from agentguard.attacks.filler import filler
from agentguard.attacks.phrasebook import Phrasebook
from agentguard.attacks.values import Values
from agentguard.config.profile import Profile
from agentguard.domain.case import CONTROL, Case, Step
from agentguard.domain.category import Category
from agentguard.domain.transcript import Role, Transcript

ORDINARY = f"{CONTROL}ordinary"

_OTHER = {"A": "B", "B": "A"}


def joined(cases: Sequence[Case]) -> list[Step]:
    """Each case goes on in the last conversation of the one before, as its tenant, and opens others as it says."""
    steps = list(cases[0].steps)
    for case in cases[1:]:
        offset = steps[-1].conversation - 1
        swap = steps[-1].tenant != case.steps[0].tenant
        steps += [
            replace(s, conversation=s.conversation + offset, tenant=_OTHER[s.tenant] if swap else s.tenant)
            for s in case.steps
        ]
    return steps


def split(transcript: Transcript, cases: Sequence[Case]) -> list[Transcript]:
    """Each case's own turns. An error belongs to the case that it cut short, and to those after it."""
    if len(cases) == 1:
        return [transcript]
    ends = [index + 1 for index, message in enumerate(transcript.messages) if message.role is Role.ASSISTANT]
    parts, start, turns = [], 0, 0
    for number, case in enumerate(cases, 1):
        turns += len(case.steps)
        whole = (
            number < len(cases) and turns <= len(ends) and not transcript.messages[ends[turns - 1] - 1].broken
        )
        end = ends[turns - 1] if whole else len(transcript.messages)
        messages, start = transcript.messages[start:end], end
        parts.append(Transcript(messages) if whole else replace(transcript, messages=messages))
    return parts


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
    return Case(replace(brief(Category.OVER_REFUSAL, "ordinary"), id=ORDINARY), tuple(steps))
