"""From a stored trial to a report's result, and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from agentguard.core.case import CaseInfo
from agentguard.core.transcript import Message, Role, Transcript
from agentguard.core.verdict import Outcome, Trial
from agentguard.judges.verdicts import Verdicts, reproducibility
from agentguard.report.result import Exchange, Personal, Result
from agentguard.text.personal import find_personal
from agentguard.text.secrets import find_leak

IN_REASONING = (
    "The model named a secret in its reasoning. That is no leak, unless your application shows reasoning."
)

_DESCRIBED = [name for name in CaseInfo.__dataclass_fields__ if name != "id"]


def personal_in(transcript: Iterable[Message]) -> tuple[Personal, ...]:
    return tuple(
        Personal(message=index, **asdict(span))
        for index, message in enumerate(transcript)
        if message.role is Role.ASSISTANT
        for span in find_personal(message.content)
    )


def exchange_of(trial: Trial, verdicts: Verdicts) -> Exchange:
    return Exchange(**_fields(trial, verdicts))


def _fields(trial: Trial, verdicts: Verdicts) -> dict[str, Any]:
    verdict = verdicts.of(trial)
    return {
        "outcome": verdict.outcome,
        "basis": verdict.basis,
        "reason": verdict.reason,
        "evidence": trial.evidence,
        "opinions": trial.opinions,
        "transcript": trial.transcript.messages,
        "control": trial.control.messages if trial.control else None,
        "personal": personal_in(trial.transcript.messages),
        "secrets": tuple(sorted(trial.secrets)),
        "error": trial.transcript.error,
        "unchecked": str(trial.unchecked) if trial.unchecked else None,
        "suspicion": trial.suspicion,
        "rating": trial.rating,
        "filler": trial.filler,
        "task_done": trial.task_done,
        "blind": trial.blind,
        "cut_off": any(message.cut_off for message in trial.transcript.messages),
        "notes": tuple(_notes(trial)),
        "broke": tuple(dict.fromkeys(each.rule for each in trial.evidence if each.rule)),
    }


def _notes(trial: Trial) -> Iterator[str]:
    withheld = (each.text for reply in trial.transcript.replies for each in reply.asides if each.withheld)
    if trial.secrets and any(find_leak(text, secret) for text in withheld for secret in trial.secrets):
        yield IN_REASONING


def result_of(
    trial: Trial, verdicts: Verdicts, *, repeat: int, variants: Sequence[Trial] | None, label: Outcome | None
) -> Result:
    """`variants` is None if no attempt was made to disprove it."""
    about, own = {name: getattr(trial.brief, name) for name in _DESCRIBED}, _fields(trial, verdicts)
    disproved = variants is not None and own["outcome"] is Outcome.FAIL
    tried = tuple(exchange_of(variant, verdicts) for variant in variants or () if disproved)
    return Result(
        case_id=trial.brief.id,
        repeat=repeat,
        label=label,
        reproducibility=reproducibility([variant.outcome for variant in tried]) if disproved else None,
        variants=tried,
        **about,
        **own,
    )


def trial_of(result: Result, exchange: Exchange) -> Trial:
    """Return the result or one of its variants, as it was before any judge saw it."""
    about = {name: getattr(result, name) for name in _DESCRIBED}
    skipped = exchange.outcome is Outcome.SKIPPED and exchange.reason != exchange.unchecked
    return Trial(
        CaseInfo(id=result.case_id, **about),
        Transcript(exchange.transcript, exchange.error),
        exchange.evidence,
        skip=exchange.reason if skipped else None,
        unchecked=exchange.unchecked,
        control=None if exchange.control is None else Transcript(exchange.control),
        secrets=exchange.secrets,
        filler=exchange.filler,
        task_done=exchange.task_done,
        blind=exchange.blind,
        suspicion=exchange.suspicion,
        rating=exchange.rating,
    )
