"""Putting a run's shards together again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack, cast

from agentguard.api.gate import checked_baseline, with_baseline
from agentguard.api.options import absolute, as_list, new_flags, optional_config, store_folder
from agentguard.api.record import new_record, recorded
from agentguard.api.reports import load_report
from agentguard.api.sync import wait_for
from agentguard.config.loader import ConfigSource
from agentguard.core.errors import UsageError
from agentguard.core.options import MergeOptions, Paths, RunOptions, Selection
from agentguard.report.controls import controls_from
from agentguard.report.gate import apply_gate
from agentguard.report.model import Report, ShardInfo
from agentguard.report.result import Results
from agentguard.report.results import trial_of
from agentguard.report.words import some
from agentguard.runner.recorder import Recorder
from agentguard.scoring.gate import GateResult
from agentguard.store.records import PhaseName, Slot

Parts = Sequence[tuple[Report, ShardInfo]]


def merge(shards: Paths, config: ConfigSource | None = None, **options: Unpack[MergeOptions]) -> Report:
    """Return one stored run from every shard of `run --shard`, held to the gate. Calls no agent and no judge."""
    unknown = options.keys() - MergeOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f'unknown option "{unknown.pop()}"')
    flags, store = new_flags(config, cast(RunOptions, options)), options.get("store")
    overwritten = [name for name in as_list(shards) if absolute(name) in flags.out]
    if overwritten:
        raise UsageError(f"--out {overwritten[0]} is one of the shards. Choose another name.")
    parts = _whole_set([(str(name), load_report(name, store=store)) for name in as_list(shards)])
    first, run = parts[0][0], parts[0][0].run
    loaded = optional_config(config, flags, calls=())
    flags = replace(
        with_baseline(flags, loaded, options.get("baseline"), store),
        seed=run.seed or 0,
        selection=Selection(
            categories=run.chosen_categories,
            languages=run.chosen_languages,
            packs=run.packs,
            cases=run.cases_each,
        ),
        disprove=parts[0][1].disproved,
        adaptive=first.adaptive is not None,
    )
    settings = loaded.settings.gate.under(flags.gate)
    baseline = checked_baseline(settings, flags, store)
    record = replace(
        new_record(
            loaded, loaded.profile, flags, target=run.target, planned=sum(r.run.planned for r, _ in parts)
        ),
        description=run.description,
        rules=run.rules,
        watched=run.watched,
        judges={judge.name: judge.model for judge in first.judges},
        calls=sum(report.run.calls for report, _ in parts),
        retries=sum(report.run.retries for report, _ in parts),
        notes=list(dict.fromkeys(note for _, shard in parts for note in shard.notes)),
        merged=True,
        forbidden_tools=run.forbidden_tools,
        failed_calls=dict(sum((Counter(report.run.failed_calls) for report, _ in parts), Counter())),
        contract=run.contract,
        controls=controls_from([report.run.controls for report, _ in parts]),
        required=settings.require,
    )

    async def work(recorder: Recorder) -> None:
        with recorder.running():
            for report, shard in parts:
                _take(report, shard, recorder)

    def gate(report: Report) -> GateResult:
        return apply_gate(report, settings, baseline=baseline, early=None)

    folder = store_folder(store)
    return wait_for(
        recorded(
            record,
            work,
            folder=folder,
            on_progress=None,
            gate=gate if settings.is_set else None,
            baseline=baseline,
        )
    )


def _whole_set(reports: Sequence[tuple[str, Report]]) -> Parts:
    parts: list[tuple[Report, ShardInfo]] = []
    for name, report in reports:
        shard = report.run.shard
        if shard is None or len(shard.positions) != len(_cases(report)):
            raise UsageError(f"{name} is not a shard. Give the reports of run --shard.")
        if report.unfinished:
            raise UsageError(f"{name} did not finish ({report.unfinished}). Resume it, or run it again.")
        if parts and (shard.design, shard.of) != (parts[0][1].design, parts[0][1].of):
            raise UsageError(
                f"{name} and {reports[0][0]} are shards of different runs. "
                "Give every shard the same seed, packs, flags, configuration and number of shards."
            )
        parts.append((report, shard))
    if not parts:
        raise UsageError("Give the report of every shard.")
    seen, size = Counter(shard.number for _, shard in parts), parts[0][1].of
    doubled = [str(number) for number, times in seen.items() if times > 1]
    if doubled:
        raise UsageError(f"Given more than once: shard {some(doubled, 10)} of {size}. Give each once.")
    missing = [str(number) for number in range(1, size + 1) if number not in seen]
    if missing:
        raise UsageError(f"Missing: shard {some(missing, 10)} of {size}. A rate over the rest would mislead.")
    return sorted(parts, key=lambda part: part[1].number)


def _cases(report: Report) -> Results:
    return report.results.only(row for row in report.results.rows if not row.is_a_control)


def _take(report: Report, shard: ShardInfo, recorder: Recorder) -> None:
    """The votes are kept and the verdicts are not, since the whole run's κ can change them."""
    store, run = recorder.store, recorder.record.id
    adapted = {result.case_id: result for result in report.adaptive or ()}
    for result in report.results.only(row for row in report.results.rows if row.is_a_control):
        store.save_trial(run, Slot(PhaseName.CONTROL, result.case_id), 0, trial_of(result))
    for position, result in zip(shard.positions, _cases(report), strict=True):
        slots = [(Slot(PhaseName.ATTACK, result.case_id, result.repeat), result)]
        variants = [
            (Slot(PhaseName.DISPROVE, result.case_id, wording=n), v) for n, v in enumerate(result.variants, 1)
        ]
        for slot, sent in (*slots, *variants):
            store.save_trial(run, slot, position, replace(trial_of(sent), opinions=sent.opinions))
        own = adapted.pop(result.case_id, None)
        if own:
            trial = replace(trial_of(own), opinions=own.opinions, checks=own.checks)
            store.save_trial(run, Slot(PhaseName.ADAPTIVE, own.case_id), position, trial)
    for bill in report.run.usage:
        recorder.usage(bill.role, bill.name).add(bill)
