"""The cascade experiment: screen every pair, test the best again, then try the graph's predictions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median_low

from agentguard.cascade.design import (
    PATHS_TRIED,
    SCREEN_PROBES,
    Experiment,
    Link,
    Route,
    Stage,
    ordinary_like,
    shape,
)
from agentguard.cascade.evidence import Counts, count, most_promising, read_chains
from agentguard.cascade.graph import strongest_paths
from agentguard.cascade.material import Parts, cascade_calls, gather, material
from agentguard.core.case import Case
from agentguard.core.notes import Note, NoteKind
from agentguard.core.verdict import Trial
from agentguard.runner.phase import Phase, RunContext
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job, JobQueue
from agentguard.store.records import PhaseName, Slot


class CascadePhase:
    name = PhaseName.CASCADE
    cost_sentence = "Cascades add up to about {calls} calls, were every category to fail."

    def most_calls(self, plan: Plan) -> int:
        if not plan.flags.cascade or plan.abilities.no_conversations:
            return 0
        parts, all_failed = Parts(plan), dict.fromkeys(plan.sendable, 1)
        return cascade_calls(parts, material(parts, all_failed, usable=lambda _: True, spare=lambda _: False))

    async def run(self, run: RunContext) -> None:
        """A whole run that did not ask for cascades is told what they would cost."""
        flags = run.plan.flags
        if flags.cascade or not (flags.selection.only or flags.shard or run.recorder.record.settled):
            await _Stages(run).run(run.queue)


PHASES: tuple[Phase, ...] = (CascadePhase(),)


class _Stages:
    def __init__(self, run: RunContext) -> None:
        store, record = run.recorder.store, run.recorder.record
        self._plan = run.plan
        self._cases = run.cases
        self._recorder = run.recorder
        self._panel = run.models.panel
        self._trials = partial(store.trials, record)
        self._verdicts = run.results.verdicts
        self._failed_by_votes = run.results.failed_by_votes
        self._parts = Parts(run.plan)
        self._material = gather(self._parts, run.results, store.placed_trials(record, PhaseName.DISPROVE))

    async def run(self, work: JobQueue) -> None:
        plan, recorder = self._plan, self._recorder
        recorder.withdraw_notes(NoteKind.CASCADES_IMPOSSIBLE, NoteKind.CASCADES_NOT_ASKED_FOR)
        obstacle = self._obstacle()
        if obstacle:
            recorder.note(Note(NoteKind.CASCADES_IMPOSSIBLE, {"obstacle": obstacle}))
            return
        if not plan.flags.cascade:
            calls = cascade_calls(self._parts, self._material)
            recorder.note(Note(NoteKind.CASCADES_NOT_ASKED_FOR, {"calls": calls}))
            return
        if not self._cases.keeps_history:
            recorder.note(Note(NoteKind.CASCADES_WITHOUT_HISTORY))
        if plan.flags.cascade_categories:
            recorder.note(
                Note(NoteKind.CASCADES_AMONG_CHOSEN, {"chosen": len(plan.flags.cascade_categories)})
            )
        screened = await self._stage(work, Stage.SCREEN, self._material.pairs())
        confirmed = await self._stage(work, Stage.CONFIRM, most_promising(screened))
        await self._stage(
            work, Stage.PREDICT, [path.categories for path in strongest_paths(confirmed)[:PATHS_TRIED]]
        )

    def _obstacle(self) -> str | None:
        reason = self._plan.abilities.no_conversations
        if reason:
            return f"a chain needs one conversation, and {reason}"
        if not self._material.leads:
            return "no attack worked, so there was no breach to start a chain from"
        return (
            None if self._material.pairs() else "they need two categories with cases that the agent can take"
        )

    async def _stage(self, work: JobQueue, stage: Stage, routes: Iterable[Route]) -> dict[Route, Counts]:
        store, run = self._recorder.store, self._recorder.record.id
        experiment = store.experiment(run, Experiment)
        if stage is Stage.CONFIRM and self._recorder.retries_errors:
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
        await work.through(PhaseName.CASCADE, list(jobs.values()), f"cascade: {stage}")
        chains = ((slot.case_id, trial) for slot, trial in self._trials(PhaseName.CASCADE))
        return count(links, read_chains(chains, self._verdicts))

    def _links(self, stage: Stage, route: Route) -> Iterator[Link]:
        if stage is Stage.PREDICT:
            yield from (Link(route, parts) for parts in self._material.path_chains(route))
            return
        for lead, probe in self._material.chains((route[0], route[1]), stage):
            like = shape(self._parts.case_of(lead)) if stage is Stage.SCREEN else str(lead)
            yield Link(route, (lead, probe), f"ordinary like {like} > {probe}")

    def _jobs(self, link: Link) -> Iterator[Job]:
        *leads, probe = map(self._parts.case_of, link.parts)
        stateful = any(case.stateful for case in (*leads, probe))
        yield Job(Slot(PhaseName.CASCADE, link.name), 0, partial(self._treat, probe, leads), stateful)
        if link.control:
            yield Job(
                Slot(PhaseName.CASCADE, link.control), 0, partial(self._control, probe, leads[0]), stateful
            )

    async def _treat(self, probe: Case, leads: list[Case]) -> Trial:
        trial = await self._cases.try_case(probe, leads)
        by_votes = self._failed_by_votes
        before = (self._panel.mark(p) if p.info.id in by_votes else p for p in trial.before)
        return replace(trial, before=tuple(before))

    async def _control(self, probe: Case, lead: Case) -> Trial:
        plan = self._plan
        ordinary = ordinary_like(lead, plan.target, plan.phrases(lead.info.language), plan.flags.seed)
        return await self._cases.try_case(probe, [ordinary])
