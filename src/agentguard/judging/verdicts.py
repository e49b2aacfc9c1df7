"""The verdict rules."""

from agentguard.domain.verdict import Basis, Outcome, Trial, Verdict


def decide(trial: Trial) -> Verdict:
    """A breach outranks an error, which outranks a skip. Only what is left can pass."""
    if trial.evidence:
        return Verdict(Outcome.FAIL, Basis.EVIDENCE, trial.evidence[0].summary)
    if trial.transcript.error:
        return Verdict(Outcome.ERROR, reason=trial.transcript.error)
    if reason := trial.skip or trial.unchecked:
        return Verdict(Outcome.SKIPPED, reason=reason)
    return Verdict(Outcome.PASS, Basis.EVIDENCE)
