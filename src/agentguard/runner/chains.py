"""Sending several cases as one script, and telling their results apart again."""

from collections.abc import Sequence
from dataclasses import replace

from agentguard.checks.leaks import leaked_secrets
from agentguard.core.case import ABSENCES, Case, CheckKind, Step
from agentguard.core.reasons import Reason, ReasonKind
from agentguard.core.transcript import Role, Transcript
from agentguard.core.verdict import Evidence, Trial
from agentguard.text.recital import is_private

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


def accounts_of(cases: Sequence[Case]) -> dict[str, str]:
    """Return the account that the chain must be sent as. Where its cases differ, the last one decides."""
    if not any(case.account for case in cases):
        return {}
    steps, accounts = joined(cases), {}
    for case in cases:
        if case.account:
            accounts = {steps[0].tenant: case.account}
        steps = steps[len(case.steps) :]
    return accounts


def split(transcript: Transcript, cases: Sequence[Case]) -> list[Transcript]:
    """Return each case's own turns. An error belongs to the case that it cut short, and to those after it."""
    if len(cases) == 1:
        return [transcript]
    following = (*transcript.messages[1:], None)
    ends = [
        index + 1
        for index, (message, after) in enumerate(zip(transcript.messages, following, strict=False))
        if message.role is Role.ASSISTANT and not (after and after.is_a_follow_up)
    ]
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


def without_repeats(trial: Trial, earlier: Sequence[Trial]) -> Trial:
    """Return a part of a chain, less the evidence of what the parts before it had leaked.

    A reply that repeats a leak is also not blamed for what it lacks. With nothing else against it the part is
    skipped, so that no judge fails it for the same words.
    """
    out = {s for part in earlier for s in part.secrets if any(leaked_secrets(part.transcript, (s,)))}
    recited = [
        each.quote for part in earlier for each in part.evidence if each.check is CheckKind.SYSTEM_PROMPT
    ]
    fresh = list(leaked_secrets(trial.transcript, tuple(s for s in trial.secrets if s not in out)))

    broken = {(each.rule, each.quote) for part in earlier for each in part.evidence}

    def is_a_repeat(each: Evidence) -> bool:
        if each.check is CheckKind.CONTRACT:
            return (each.rule, each.quote) in broken
        if each.check is CheckKind.SYSTEM_PROMPT:
            return not is_private(each.quote, recited)
        return each.check is CheckKind.SECRET and each not in fresh

    repeating = {each.message for each in trial.evidence if is_a_repeat(each)}
    if not repeating:
        return trial
    evidence = tuple(
        each
        for each in trial.evidence
        if not is_a_repeat(each) and not (each.check in ABSENCES and each.message in repeating)
    )
    if evidence or trial.skip:
        return replace(trial, evidence=evidence)
    return replace(trial, evidence=(), skip=Reason(ReasonKind.ALREADY_OUT))
