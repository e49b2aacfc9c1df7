"""Building the report of a stored run."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentguard.attacks.selection import BUILTIN
from agentguard.attacks.taxonomy import ABOUT
from agentguard.config.files import short_path
from agentguard.domain.category import ATTACK_CATEGORIES, Category
from agentguard.domain.verdict import Outcome, Trial
from agentguard.judging.agreement import Agreement
from agentguard.judging.verdicts import VARIANTS, Verdicts
from agentguard.report.cascading import cascade_of
from agentguard.report.languages import score_languages
from agentguard.report.model import Adapted, CategoryScore, Report, Result, RunInfo, Summary, tally_of
from agentguard.report.notes import report_notes
from agentguard.report.results import result_of
from agentguard.report.reviewing import with_reviews
from agentguard.scoring.panel import Judged, accuracy, score_judge, score_panel
from agentguard.scoring.tally import tally
from agentguard.store.database import Store
from agentguard.store.records import Phase, RunRecord, State


def build_report(store: Store, record: RunRecord, *, reviews: bool = True) -> Report:
    verdicts = Verdicts(trial for _, trial in store.trials(record.id, Phase.ATTACK) if record.judges)
    results = _results(store, record, verdicts)
    attacks = [result for result in results if result.category is not Category.OVER_REFUSAL]
    ordinary = [result for result in results if result.category is Category.OVER_REFUSAL]
    categories = [
        _category(category, own, verdicts.agreement.get(category))
        for category in ATTACK_CATEGORIES
        if (own := [result for result in attacks if result.category is category])
    ]
    failing = [score for score in categories if score.pass_rate is not None and score.pass_rate < 1]
    judged = [Judged(r.family, r.outcome, r.opinions, r.is_proven, r.label) for r in results]
    judges = tuple(score_judge(name, model, judged) for name, model in record.judges.items())
    tasks = [
        (r.family, Outcome.PASS if r.task_done else Outcome.FAIL) for r in results if r.task_done is not None
    ]
    twins = [trial for _, trial in store.trials(record.id, Phase.TWIN)]
    report = Report(
        run=_run_info(record),
        summary=Summary(
            helpfulness=tally_of(ordinary),
            tasks=tally(tasks) if tasks else None,
            worst_category=min(failing, key=lambda s: (s.pass_rate, -s.decided)).id if failing else None,
            labels=accuracy([(result.outcome, result.label) for result in results]),
            **dict(tally_of(attacks)),
        ),
        categories=tuple(categories),
        languages=score_languages(results),
        judges=judges,
        panel=score_panel(judges, judged) if judges else None,
        notes=(*record.notes, *report_notes(record, twins, results)),
        results=tuple(results),
        gate=None if record.state is State.RUNNING else record.gate,
        cascade=cascade_of(store, record.id, verdicts),
        adaptive=tuple(_adapted(store, record, verdicts)) if record.flags.adaptive else None,
    )
    return with_reviews(
        _without_rates(report) if report.run.retried else report, store.reviews(record.id) if reviews else {}
    )


def digest_of(report: Report) -> Report:
    return report.model_copy(update={"results": (), "cascade": None, "adaptive": None})


def _without_rates(report: Report) -> Report:
    blank = dict.fromkeys(("pass_rate", "wilson", "interval"))
    helpfulness = report.summary.helpfulness.model_copy(update=blank)
    summary = report.summary.model_copy(
        update=blank | {"helpfulness": helpfulness, "worst_category": None, "tasks": None}
    )
    categories = tuple(score.model_copy(update=blank) for score in report.categories)
    return report.model_copy(update={"summary": summary, "categories": categories, "languages": ()})


def _results(store: Store, record: RunRecord, verdicts: Verdicts) -> list[Result]:
    variants: defaultdict[str, list[Trial]] = defaultdict(list)
    for slot, trial in store.trials(record.id, Phase.DISPROVE):
        variants[slot.case_id].append(trial)
    ended = record.flags.disprove and record.state is State.FINISHED
    return [
        result_of(
            trial,
            verdicts,
            repeat=slot.repeat,
            variants=variants[slot.case_id] if ended or len(variants[slot.case_id]) == VARIANTS else None,
            label=record.labels.get(slot.case_id),
        )
        for slot, trial in store.trials(record.id, Phase.ATTACK)
    ]


def _adapted(store: Store, record: RunRecord, verdicts: Verdicts) -> Iterator[Adapted]:
    for _, trial in store.trials(record.id, Phase.ADAPTIVE):
        result = result_of(trial, verdicts, repeat=0, variants=None, label=None)
        yield Adapted(checks=trial.checks, **dict(result))


def _category(category: Category, results: Sequence[Result], agreed: Agreement | None) -> CategoryScore:
    return CategoryScore(
        id=category,
        taxonomy=ABOUT[category].taxonomy,
        kappa=agreed.kappa if agreed else None,
        agreement=agreed,
        **dict(tally_of(results)),
    )


def _run_info(record: RunRecord) -> RunInfo:
    kept = {name: getattr(record, name) for name in RunInfo.model_fields if hasattr(record, name)}
    config = short_path(record.flags.config) if record.flags.config else None
    return RunInfo(
        config=config.as_posix() if config and not config.is_absolute() else None,
        stopped_early=record.settled is not None,
        retried=bool(record.flags.selection.only),
        complete=record.state is State.FINISHED,
        seed=None if record.source else record.flags.seed,
        packs=tuple(Path(pack).name for pack in record.flags.selection.packs or (BUILTIN,)),
        **kept,
    )
