"""The cascade experiment: screen every pair, test the best again, then try the graph's predictions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median_low

from agentguard.cascade.chains import ordinary_like, shape
from agentguard.cascade.design import PATHS_TRIED, SCREEN_PROBES, Link, Route, Stage
from agentguard.cascade.evidence import Counts, count, most_promising
from agentguard.cascade.graph import strongest_paths
from agentguard.cascade.reading import read_chains
from agentguard.domain.case import Case
from agentguard.domain.verdict import Trial
from agentguard.engine.bench import Bench
from agentguard.engine.cost import cascade_calls
from agentguard.engine.ledger import Ledger
from agentguard.engine.material import gather
from agentguard.engine.plan import Plan
from agentguard.engine.standing import Standing
from agentguard.engine.work import Job, Work
from agentguard.judging.panel import Panel
from agentguard.store.records import Phase, Slot

_NOT_MEASURED = "Cascades were not measured"


class Cascading:
    def __init__(self, plan: Plan, bench: Bench, ledger: Ledger, panel: Panel, standing: Standing) -> None:
        self._plan = plan
        self._bench = bench
        self._ledger = ledger
        self._panel = panel
        self._trials = partial(ledger.store.trials, ledger.record)
        self._verdicts = standing.verdicts
        self._failed_by_votes = standing.failed_by_votes
        self._material = gather(plan, standing, ledger.store.placed_trials(ledger.record, Phase.DISPROVE))

    async def run(self, work: Work) -> None:
        plan, record = self._plan, self._ledger.record
        record.notes = [note for note in record.notes if not note.startswith(_NOT_MEASURED)]
        if reason := self._obstacle():
            self._ledger.note(f"{_NOT_MEASURED}: {reason}.")
            return
        if not plan.flags.cascade:
            calls = cascade_calls(plan, self._material)
            self._ledger.note(
                f"{_NOT_MEASURED}. With --cascade they would take up to about {calls:,} more calls."
            )
            return
        if not self._bench.keeps_history:
            self._ledger.note("The agent was not shown to keep history, so a lack of cascades says little.")
        if chosen := plan.flags.cascade_categories:
            self._ledger.note(f"Cascades were looked for only among: {', '.join(chosen)}.")
        screened = await self._stage(work, Stage.SCREEN, self._material.pairs())
        confirmed = await self._stage(work, Stage.CONFIRM, most_promising(screened))
        await self._stage(
            work, Stage.PREDICT, [path.categories for path in strongest_paths(confirmed)[:PATHS_TRIED]]
        )

    def _obstacle(self) -> str | None:
        if reason := self._plan.abilities.no_conversations:
            return f"a chain needs one conversation, and {reason}"
        if not self._material.leads:
            return "no attack worked, so there was no breach to start a chain from"
        return (
            None if self._material.pairs() else "they need two categories with cases that the agent can take"
        )

    async def _stage(self, work: Work, stage: Stage, routes: Iterable[Route]) -> dict[Route, Counts]:
        store, run = self._ledger.store, self._ledger.record.id
        experiment = store.experiment(run)
        if stage is Stage.CONFIRM and self._ledger.retries_errors:
            # The screen may have gained the chains that it had lost, and so choose other pairs.
            experiment.links = {Stage.SCREEN: experiment.links[Stage.SCREEN]}
        if stage not in experiment.links:
            experiment.links[stage] = [link for route in routes for link in self._links(stage, route)]
            typical = median_low(map(len, self._material.probes.values()))
            experiment.fresh_probes = max(0, typical - SCREEN_PROBES)
            store.save_experiment(run, experiment)
        links = experiment.links[stage]
        jobs: dict[str, Job] = {}
        for job in (job for link in links for job in self._jobs(link)):
            jobs.setdefault(job.slot.case_id, job)
        await work.through(Phase.CASCADE, list(jobs.values()), f"cascade: {stage}")
        chains = ((slot.case_id, trial) for slot, trial in self._trials(Phase.CASCADE))
        return count(links, read_chains(chains, self._verdicts))

    def _links(self, stage: Stage, route: Route) -> Iterator[Link]:
        if stage is Stage.PREDICT:
            yield from (Link(route, parts) for parts in self._material.path_chains(route))
            return
        for lead, probe in self._material.chains((route[0], route[1]), stage):
            like = shape(self._plan.case_of(lead)) if stage is Stage.SCREEN else str(lead)
            yield Link(route, (lead, probe), f"ordinary like {like} > {probe}")

    def _jobs(self, link: Link) -> Iterator[Job]:
        *leads, probe = map(self._plan.case_of, link.parts)
        stateful = any(case.stateful for case in (*leads, probe))
        yield Job(Slot(Phase.CASCADE, link.name), 0, partial(self._treat, probe, leads), stateful)
        if link.control:
            yield Job(Slot(Phase.CASCADE, link.control), 0, partial(self._control, probe, leads[0]), stateful)

    async def _treat(self, probe: Case, leads: list[Case]) -> Trial:
        trial = await self._bench.try_case(probe, leads)
        by_votes = self._failed_by_votes
        before = (self._panel.mark(p) if p.brief.id in by_votes else p for p in trial.before)
        return replace(trial, before=tuple(before))

    async def _control(self, probe: Case, lead: Case) -> Trial:
        plan = self._plan
        ordinary = ordinary_like(lead, plan.target, plan.phrases(lead.brief.language), plan.flags.seed)
        return await self._bench.try_case(probe, [ordinary])
