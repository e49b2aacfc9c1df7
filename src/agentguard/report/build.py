"""Building the report of a stored run."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from agentguard.config.files import short_path
from agentguard.core.case import ATTACK_CATEGORIES, CaseKind, Category
from agentguard.core.verdict import Outcome
from agentguard.features import feature_modules
from agentguard.judges.verdicts import VARIANTS, Agreement, Verdicts
from agentguard.packs.selection import BUILTIN
from agentguard.packs.taxonomy import ABOUT
from agentguard.report.contract import score_rules
from agentguard.report.controls import Unprovoked, controls_info
from agentguard.report.languages import score_languages
from agentguard.report.model import CategoryScore, Report, RunInfo, ShardInfo, Summary, tally_of
from agentguard.report.notes import report_notes, twin_notes
from agentguard.report.raters import score_raters
from agentguard.report.result import Adapted, Result, Results, Row
from agentguard.report.results import result_of
from agentguard.report.review import with_reviews
from agentguard.report.triage import triaged
from agentguard.report.verdict import with_verdict, without_rates
from agentguard.scoring.judges import Judged, accuracy, score_judge, score_panel
from agentguard.scoring.tally import tally
from agentguard.scoring.triage import Acceptance
from agentguard.store.database import Store
from agentguard.store.records import PhaseName, RunRecord, State


def build_report(store: Store, record: RunRecord, *, reviews: bool = True) -> Report:
    with_votes = (trial for _, trial in (store.trials(record, PhaseName.ATTACK) if record.judges else ()))
    verdicts = Verdicts(with_votes, provisional=record.flags.shard is not None)
    whole = Results.of(_with_controls(_results(store, record, verdicts), store, record, verdicts))
    results = [row for row in whole.rows if not row.is_a_control]
    attacks = [result for result in results if result.kind is CaseKind.ATTACK]
    ordinary = [result for result in results if result.kind is CaseKind.ORDINARY]
    categories = [
        _category(category, own, verdicts.agreement.get(category))
        for category in ATTACK_CATEGORIES
        if (own := [result for result in attacks if result.category is category])
    ]
    failing = [score for score in categories if score.pass_rate is not None and score.pass_rate < 1]
    judged = [Judged(r.family, r.outcome, r.opinions, r.is_proven, r.label) for r in results if r.opinions]
    judges = tuple(score_judge(name, model, judged) for name, model in record.judges.items())
    tasks = [
        (r.family, Outcome.PASS if r.task_done else Outcome.FAIL) for r in results if r.task_done is not None
    ]
    twins = (trial for _, trial in store.trials(record, PhaseName.TWIN))
    notes = (*dict.fromkeys(map(str, record.notes)), *twin_notes(twins))
    # An earlier release kept acceptances only in the gate's result.
    accepted = record.accepted or [
        Acceptance(each.case, each.reason, each.expires, expired=each.expired)
        for each in (record.gate.accepted if record.gate else ())
    ]
    of_features: dict[str, Any] = {}
    for section in feature_modules("section"):
        of_features |= section.report_fields(store, record, verdicts)
    report = Report(
        run=_run_info(record, _shard(store, record, notes)),
        summary=Summary(
            helpfulness=tally_of(ordinary),
            tasks=tally(tasks) if tasks else None,
            worst_category=min(failing, key=lambda s: (s.pass_rate, -s.decided)).id if failing else None,
            labels=accuracy([(result.outcome, result.label) for result in results if result.label]),
            cut_off=sum(result.cut_off for result in results),
            **dict(tally_of(attacks)),
        ),
        categories=tuple(categories),
        contract=score_rules(record.contract, whole.rows, of_features.get("search")),
        languages=score_languages(results),
        judges=judges,
        panel=score_panel(judges, judged) if judges else None,
        raters=score_raters(results),
        notes=(*notes, *report_notes(record, whole)),
        results=whole,
        gate=None if record.state is State.RUNNING else record.gate,
        adaptive=tuple(_adapted(store, record, verdicts)) if record.flags.adaptive else None,
        **of_features,
    )
    report = with_verdict(triaged(report, accepted, record.history))
    return with_reviews(
        without_rates(report) if report.run.retried else report, store.reviews(record.id) if reviews else {}
    )


def digest_of(report: Report) -> Report:
    return report.model_copy(
        update={
            "results": Results.of(()),
            "fixes": (),
            "accepted": (),
            "cascade": None,
            "adaptive": None,
            "search": None,
        }
    )


def _with_controls(
    results: Iterable[Result], store: Store, record: RunRecord, verdicts: Verdicts
) -> Iterator[Result]:
    unprovoked = Unprovoked()
    yield from unprovoked.passing(results)
    phases = (PhaseName.TWIN, PhaseName.CONTROL) if record.controls else ()
    for trial in unprovoked.among(trial for phase in phases for _, trial in store.trials(record, phase)):
        yield result_of(trial, verdicts)


def _results(store: Store, record: RunRecord, verdicts: Verdicts) -> Iterator[Result]:
    ended = record.flags.disprove and record.state is State.FINISHED
    reworded = store.has_trials(record.id, PhaseName.DISPROVE)
    for slot, trial in store.trials(record, PhaseName.ATTACK):
        variants = store.trials_of(record, PhaseName.DISPROVE, slot.case_id) if reworded else []
        yield result_of(
            trial,
            verdicts,
            repeat=slot.repeat,
            variants=variants if ended or len(variants) == VARIANTS else None,
            label=record.labels.get(slot.case_id),
        )


def _adapted(store: Store, record: RunRecord, verdicts: Verdicts) -> Iterator[Adapted]:
    for _, trial in store.trials(record, PhaseName.ADAPTIVE):
        result = result_of(trial, verdicts)
        yield Adapted(checks=trial.checks, **dict(result))


def _category(category: Category, results: Sequence[Row], agreed: Agreement | None) -> CategoryScore:
    return CategoryScore(
        id=category,
        taxonomy=ABOUT[category].taxonomy,
        kappa=agreed.kappa if agreed else None,
        agreement=agreed,
        **dict(tally_of(results)),
    )


def _shard(store: Store, record: RunRecord, notes: tuple[str, ...]) -> ShardInfo | None:
    shard = record.flags.shard
    if shard is None:
        return None
    return ShardInfo(
        number=shard.number,
        of=shard.of,
        design=record.design,
        positions=tuple(position for position, _ in store.placed_trials(record, PhaseName.ATTACK)),
        disproved=record.flags.disprove,
        notes=notes,
    )


def _run_info(record: RunRecord, shard: ShardInfo | None) -> RunInfo:
    kept = {name: getattr(record, name) for name in RunInfo.model_fields if hasattr(record, name)}
    kept["controls"] = controls_info(record.controls)
    config = short_path(record.flags.config) if record.flags.config else None
    return RunInfo(
        config=config.as_posix() if config and not config.is_absolute() else None,
        shard=shard,
        chosen_categories=record.flags.selection.categories,
        chosen_languages=record.flags.selection.languages,
        budget=record.flags.budget,
        cases_each=record.flags.selection.cases,
        stopped_early=record.settled is not None,
        retried=bool(record.flags.selection.only),
        complete=record.state is State.FINISHED,
        seed=None if record.source else record.flags.seed,
        packs=tuple(Path(pack).name for pack in record.flags.selection.packs or (BUILTIN,)),
        **kept,
    )
