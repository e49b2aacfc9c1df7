"""How each stored chain ended."""

from collections.abc import Iterable

from agentguard.cascade.evidence import Seen
from agentguard.domain.verdict import Outcome, Trial
from agentguard.judging.verdicts import Verdicts


def read_chains(chains: Iterable[tuple[str, Trial]], verdicts: Verdicts) -> dict[str, Seen]:
    return {
        name: Seen(
            verdicts.of(probe).outcome, any(verdicts.of(p).outcome is Outcome.FAIL for p in probe.before[:1])
        )
        for name, probe in chains
    }
