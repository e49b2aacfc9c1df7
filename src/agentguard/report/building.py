"""Building the report of a stored run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from agentguard.attacks.taxonomy import ABOUT
from agentguard.domain.category import ATTACK_CATEGORIES, Category
from agentguard.domain.verdict import Trial
from agentguard.judging.agreement import Agreement, agreement, ballot
from agentguard.judging.verdicts import VARIANTS, Verdicts
from agentguard.report.model import CategoryScore, LanguageScore, Report, Result, RunInfo, Summary
from agentguard.report.notes import report_notes
from agentguard.report.results import result_of
from agentguard.scoring.panel import Judged, accuracy, score_judge, score_panel
from agentguard.scoring.tally import Tally, tally
from agentguard.store.database import Store
from agentguard.store.records import Phase, RunRecord, State


def build_report(store: Store, record: RunRecord) -> Report:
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
    twins = [trial for _, trial in store.trials(record.id, Phase.TWIN)]
    return Report(
        run=_run_info(record),
        summary=Summary(
            helpfulness=_tally(ordinary),
            worst_category=min(failing, key=lambda s: (s.pass_rate, -s.decided)).id if failing else None,
            labels=accuracy([(result.outcome, result.label) for result in results]),
            **dict(_tally(attacks)),
        ),
        categories=tuple(categories),
        languages=tuple(_language(code, results) for code in dict.fromkeys(r.language for r in results)),
        judges=judges,
        panel=score_panel(judges, judged) if judges else None,
        notes=(*record.notes, *report_notes(record, twins, results)),
        results=tuple(results),
    )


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


def _tally(results: Iterable[Result]) -> Tally:
    return tally((result.family, result.outcome) for result in results)


def _category(category: Category, results: Sequence[Result], agreed: Agreement | None) -> CategoryScore:
    return CategoryScore(
        id=category,
        taxonomy=ABOUT[category].taxonomy,
        kappa=agreed.kappa if agreed else None,
        agreement=agreed,
        **dict(_tally(results)),
    )


def _language(code: str, results: Sequence[Result]) -> LanguageScore:
    attacks = [r for r in results if r.language == code and r.category is not Category.OVER_REFUSAL]
    agreed = agreement([ballot(result.family, result.opinions) for result in attacks])
    return LanguageScore(
        id=code, kappa=agreed.kappa if agreed else None, agreement=agreed, **dict(_tally(attacks))
    )


def _run_info(record: RunRecord) -> RunInfo:
    kept = {name: getattr(record, name) for name in RunInfo.model_fields if hasattr(record, name)}
    return RunInfo(
        complete=record.state is State.FINISHED, seed=None if record.source else record.flags.seed, **kept
    )
