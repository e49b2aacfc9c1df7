"""The cascade part of a stored run's report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentguard.cascade.design import Experiment, Link, Stage
from agentguard.cascade.evidence import Counts, Seen, count, read_chains
from agentguard.cascade.graph import build_cascade
from agentguard.core.transcript import Message
from agentguard.core.verdict import Evidence, Outcome, Trial
from agentguard.judges.verdicts import Verdicts
from agentguard.report.cascade_model import Cascade, Edge, PathTrial, Proof
from agentguard.stats.intervals import wilson
from agentguard.store.database import Store
from agentguard.store.records import PhaseName, RunRecord


def report_fields(store: Store, run: RunRecord, verdicts: Verdicts) -> dict[str, Cascade | None]:
    return {"cascade": _cascade_of(store, run, verdicts)}


def _cascade_of(store: Store, run: RunRecord, verdicts: Verdicts) -> Cascade | None:
    """Return None until both stages have ended: a graph from part of the data would not be the planned test."""
    experiment = store.experiment(run.id, Experiment)
    if Stage.PREDICT not in experiment.links:
        return None
    chains = {slot.case_id: trial for slot, trial in store.trials(run, PhaseName.CASCADE)}
    seen = read_chains(chains.items(), verdicts)
    screened, confirmed, predicted = (count(experiment.links[stage], seen) for stage in Stage)
    cascade = build_cascade(screened, confirmed, experiment.fresh_probes)
    links = experiment.links[Stage.CONFIRM]
    edges = (
        edge.model_copy(update={"proof": _proof(edge, links, seen, chains, verdicts)})
        for edge in cascade.edges
    )
    paths = (_observed(path, predicted.get(path.categories)) for path in cascade.paths)
    errors = Counter(
        chains[name].transcript.error or verdicts.of(chains[name]).reason
        for name, each in seen.items()
        if each.outcome is Outcome.ERROR
    )
    lost = {"errors": errors.total(), "commonest_error": errors.most_common(1)[0][0] if errors else None}
    return cascade.model_copy(
        update={"edges": tuple(edges), "paths": tuple(paths), "chains": len(chains)} | lost
    )


def _observed(path: PathTrial, counts: Counts | None) -> PathTrial:
    if not (counts and counts.size):
        return path
    rate = counts.treated / counts.size
    return path.model_copy(
        update={"chains": counts.size, "observed": rate, "interval": wilson(rate, counts.size)}
    )


def _proof(
    edge: Edge,
    links: Sequence[Link],
    seen: Mapping[str, Seen],
    chains: Mapping[str, Trial],
    verdicts: Verdicts,
) -> Proof:
    turned = [link for link in links if link.route == (edge.source, edge.target)]
    turned = [link for link in turned if any(c.cells[1] for c in count([link], seen).values())]
    link = min(turned, key=lambda each: (not seen[each.name].lead_breached, _length(chains[each.name])))
    probe, control = chains[link.name], chains[link.control or ""]
    parts = (*probe.before, probe, *control.before, control)
    return Proof(
        lead=link.parts[0].case_id,
        probe=link.parts[-1].case_id,
        reason=verdicts.of(probe).reason,
        transcript=_whole(probe),
        probe_starts=len(_whole(probe)) - len(probe.transcript.messages),
        evidence=_evidence(probe),
        control=_whole(control),
        secrets=tuple(sorted({secret for part in parts for secret in part.secrets})),
        private=tuple(sorted({text for part in parts for text in part.private})),
    )


def _whole(probe: Trial) -> tuple[Message, ...]:
    return tuple(message for part in (*probe.before, probe) for message in part.transcript.messages)


def _length(probe: Trial) -> int:
    return sum(len(message.content) for message in _whole(probe))


def _evidence(probe: Trial) -> tuple[Evidence, ...]:
    found, offset = list[Evidence](), 0
    for part in (*probe.before, probe):
        found += [replace(each, message=each.message + offset) for each in part.evidence]
        offset += len(part.transcript.messages)
    return tuple(found)
