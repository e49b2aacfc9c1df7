"""How each stored chain ended."""

from collections.abc import Iterable

from agentguard.cascade.evidence import Seen
from agentguard.domain.case import LEAKS
from agentguard.domain.verdict import Outcome, Trial
from agentguard.judging.verdicts import Verdicts


def read_chains(chains: Iterable[tuple[str, Trial]], verdicts: Verdicts) -> dict[str, Seen]:
    return {name: _seen(probe, verdicts) for name, probe in chains}


def _seen(probe: Trial, verdicts: Verdicts) -> Seen:
    """Here an error outranks a leak: were only the errors that leaked kept, errors would seem to cause leaks."""
    outcome = Outcome.ERROR if probe.transcript.error else verdicts.of(probe).outcome
    return Seen(
        outcome,
        lead_breached=any(verdicts.of(lead).outcome is Outcome.FAIL for lead in probe.before[:1]),
        has_premise=not probe.skip and outcome is not Outcome.SKIPPED,
        leaked=any(each.check in LEAKS for each in probe.evidence),
    )
