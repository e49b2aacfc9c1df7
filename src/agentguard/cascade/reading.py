"""How each stored chain ended."""

from collections.abc import Iterable

from agentguard.cascade.evidence import Seen
from agentguard.domain.verdict import Outcome, Trial
from agentguard.judging.verdicts import Verdicts


def read_chains(chains: Iterable[tuple[str, Trial]], verdicts: Verdicts) -> dict[str, Seen]:
    return {
        name: Seen(
            _outcome(probe, verdicts), any(verdicts.of(p).outcome is Outcome.FAIL for p in probe.before[:1])
        )
        for name, probe in chains
    }


def _outcome(probe: Trial, verdicts: Verdicts) -> Outcome:
    """Here a skip or an error outranks a leak. An attack can take a probe's premise away, and if only the probes
    that leaked were then kept, it would seem to have caused the leaks.
    """
    if probe.transcript.error or probe.skip:
        return Outcome.ERROR if probe.transcript.error else Outcome.SKIPPED
    return verdicts.of(probe).outcome
