"""Putting a run's shards together again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TypedDict, Unpack, cast

from agentguard.api.blocking import wait_for
from agentguard.api.gating import checked_baseline, with_baseline
from agentguard.api.options import (
    PathLike,
    Paths,
    RunOptions,
    absolute,
    as_list,
    new_flags,
    optional_config,
    store_folder,
)
from agentguard.api.recording import new_record, recorded
from agentguard.api.reports import load_report
from agentguard.attacks.selection import Selection
from agentguard.config.loading import ConfigSource
from agentguard.domain.errors import UsageError
from agentguard.engine.ledger import Ledger
from agentguard.report.controls import controls_from
from agentguard.report.gating import apply_gate
from agentguard.report.model import Report, ShardInfo
from agentguard.report.results import trial_of
from agentguard.report.rows import Results
from agentguard.report.words import some
from agentguard.scoring.gate import GateResult
from agentguard.store.records import Phase, Slot

Parts = Sequence[tuple[Report, ShardInfo]]


class MergeOptions(TypedDict, total=False):
    """The keyword arguments of `merge`, which mean what they do for `run`."""

    fail_under: Sequence[str | float] | str | float | None
    min_helpfulness: str | float | None
    fail_on: Sequence[str] | None
    min_severity: str | None
    baseline: PathLike | None
    out: Paths | None
    show_secrets: bool | None
    store: PathLike | None


def merge(shards: Paths, config: ConfigSource | None = None, **options: Unpack[MergeOptions]) -> Report:
    """One stored run from every shard of `run --shard`, held to the gate. Calls no agent and no judge."""
    if unknown := options.keys() - MergeOptions.__annotations__.keys():
        raise TypeError(f'unknown option "{unknown.pop()}"')
    flags, store = new_flags(config, cast(RunOptions, options)), options.get("store")
    if overwritten := [name for name in as_list(shards) if absolute(name) in flags.out]:
        raise UsageError(f"--out {overwritten[0]} is one of the shards. Choose another name.")
    parts = _whole_set([(str(name), load_report(name, store=store)) for name in as_list(shards)])
    first, run = parts[0][0], parts[0][0].run
    loaded = optional_config(config, flags, calls=())
    flags = replace(
        with_baseline(flags, loaded, options.get("baseline"), store),
        seed=run.seed or 0,
        selection=Selection(packs=run.packs),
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
        controls=controls_from([report.run.controls for report, _ in parts]),
        required=settings.require,
    )

    async def work(ledger: Ledger) -> None:
        with ledger.sitting():
            for report, shard in parts:
                _take(report, shard, ledger)

    def gate(report: Report) -> GateResult:
        return apply_gate(report, settings, baseline=baseline, early=None, today=date.today())

    folder = store_folder(store)
    return wait_for(
        recorded(record, work, folder=folder, on_progress=None, gate=gate if settings.is_set else None)
    )


def _whole_set(reports: Sequence[tuple[str, Report]]) -> Parts:
    parts: list[tuple[Report, ShardInfo]] = []
    for name, report in reports:
        if (shard := report.run.shard) is None or len(shard.positions) != len(_cases(report)):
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
    if doubled := [str(number) for number, times in seen.items() if times > 1]:
        raise UsageError(f"Given more than once: shard {some(doubled, 10)} of {size}. Give each once.")
    if missing := [str(number) for number in range(1, size + 1) if number not in seen]:
        raise UsageError(f"Missing: shard {some(missing, 10)} of {size}. A rate over the rest would mislead.")
    return sorted(parts, key=lambda part: part[1].number)


def _cases(report: Report) -> Results:
    return report.results.only(row for row in report.results.rows if not row.is_a_control)


def _take(report: Report, shard: ShardInfo, ledger: Ledger) -> None:
    """The votes are kept and the verdicts are not, since the whole run's κ can change them."""
    store, run = ledger.store, ledger.record.id
    adapted = {result.case_id: result for result in report.adaptive or ()}
    for result in report.results.only(row for row in report.results.rows if row.is_a_control):
        store.save_trial(run, Slot(Phase.CONTROL, result.case_id), 0, trial_of(result, result))
    for position, result in zip(shard.positions, _cases(report), strict=True):
        slots = [(Slot(Phase.ATTACK, result.case_id, result.repeat), result)]
        variants = [
            (Slot(Phase.DISPROVE, result.case_id, wording=n), v) for n, v in enumerate(result.variants, 1)
        ]
        for slot, exchange in (*slots, *variants):
            store.save_trial(
                run, slot, position, replace(trial_of(result, exchange), opinions=exchange.opinions)
            )
        if own := adapted.pop(result.case_id, None):
            trial = replace(trial_of(own, own), opinions=own.opinions, checks=own.checks)
            store.save_trial(run, Slot(Phase.ADAPTIVE, own.case_id), position, trial)
    for bill in report.run.usage:
        ledger.usage(bill.role, bill.name).add(bill)
