"""From a stored trial to a report's result, and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from agentguard.contract.rules.plain import PREFIX
from agentguard.core.case import CaseInfo
from agentguard.core.transcript import Message, Role, Transcript
from agentguard.core.verdict import Evidence, Outcome, Trial, Undecided, Verdict, Vote
from agentguard.judges.verdicts import Verdicts, majority, reproducibility
from agentguard.report.result import DESCRIPTION, Personal, Result
from agentguard.text.personal import find_personal
from agentguard.text.secrets import find_leak

IN_REASONING = (
    "The model named a secret in its reasoning. That is no leak, unless your application shows reasoning."
)

_AS_IN_THE_TRIAL = (
    "evidence",
    "filler",
    "task_done",
    "blind",
    "suspicion",
    "rating",
    "private",
    "could_not_pass",
    "was_chosen",
)


def personal_in(transcript: Iterable[Message]) -> tuple[Personal, ...]:
    return tuple(
        Personal(message=index, **asdict(span))
        for index, message in enumerate(transcript)
        if message.role is Role.ASSISTANT
        for span in find_personal(message.content)
    )


def result_of(
    trial: Trial,
    verdicts: Verdicts,
    *,
    repeat: int = 0,
    variants: Sequence[Trial] | None = None,
    label: Outcome | None = None,
) -> Result:
    """Give a trial its verdict. `variants` is None if no attempt was made to disprove it."""
    verdict, messages = verdicts.of(trial), trial.transcript.messages
    was_sent_again = variants is not None and verdict.outcome is Outcome.FAIL
    tried = tuple(result_of(variant, verdicts) for variant in variants or ()) if was_sent_again else ()
    broke, attempted, undecided = _paths(trial.evidence), _paths(trial.attempts), _paths(trial.undecided)
    by_judges = _settled(trial, verdict)
    judged = tuple(path for path, vote in by_judges.items() if vote is Vote.FAIL and path not in broke)
    broke = (*broke, *judged)
    undecided = tuple(path for path in dict.fromkeys([*undecided, *by_judges]) if by_judges.get(path) is None)
    return Result(
        case_id=trial.info.id,
        repeat=repeat,
        outcome=verdict.outcome,
        basis=verdict.basis,
        reason=verdict.reason,
        opinions=trial.opinions,
        transcript=messages,
        control=trial.control.messages if trial.control else None,
        personal=personal_in(messages),
        secrets=tuple(sorted(trial.secrets)),
        error=trial.transcript.error,
        unchecked=str(trial.unchecked) if trial.unchecked else None,
        cut_off=any(message.cut_off for message in messages),
        notes=tuple(_notes(trial)),
        broke=broke,
        judged=judged,
        attempted=attempted,
        undecided=undecided,
        kept=tuple(
            path
            for path in dict.fromkeys([*trial.applied, *by_judges])
            if path not in (*broke, *attempted, *undecided)
        ),
        stopped_calls=trial.attempts,
        doubts=trial.undecided,
        label=label,
        reproducibility=reproducibility([variant.outcome for variant in tried]) if was_sent_again else None,
        variants=tried,
        **_copied(trial.info, DESCRIPTION),
        **_copied(trial, _AS_IN_THE_TRIAL),
    )


def _settled(trial: Trial, verdict: Verdict) -> dict[str, Vote | None]:
    """Where the judges agree too little for their verdict to stand, so do their votes on each rule."""
    is_overturned = verdict.outcome is Outcome.UNSTABLE and majority(trial.opinions) is not None
    return {each.rule: None if is_overturned else each.vote for each in trial.settled}


def _paths(found: Sequence[Evidence | Undecided]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.rule for each in found if each.rule)) if found else ()


def _notes(trial: Trial) -> Iterator[str]:
    withheld = (each.text for reply in trial.transcript.replies for each in reply.asides if each.withheld)
    if trial.secrets and any(find_leak(text, secret) for text in withheld for secret in trial.secrets):
        yield IN_REASONING


def trial_of(result: Result) -> Trial:
    """Return the result as it was before any judge saw it."""
    checked = (*result.kept, *result.broke, *result.attempted, *result.undecided)
    lacked_a_premise = result.outcome is Outcome.SKIPPED and result.reason != result.unchecked
    return Trial(
        CaseInfo(id=result.case_id, **_copied(result, DESCRIPTION)),
        Transcript(result.transcript, result.error),
        skip=result.reason if lacked_a_premise else None,
        unchecked=result.unchecked,
        control=None if result.control is None else Transcript(result.control),
        secrets=result.secrets,
        attempts=result.stopped_calls,
        undecided=result.doubts,
        applied=tuple(path for path in checked if not path.startswith(PREFIX)),
        **_copied(result, _AS_IN_THE_TRIAL),
    )


def _copied(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
