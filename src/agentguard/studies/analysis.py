"""From a study's runs to its tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from agentguard.core.case import Category
from agentguard.core.verdict import Outcome, Vote
from agentguard.judges.verdicts import Agreement, Ballot, agreement, ballot
from agentguard.report.languages import score_languages
from agentguard.report.model import LanguageScore, Report
from agentguard.report.result import Row
from agentguard.scoring.judges import Judged, makeup_warning, model_family, score_judge
from agentguard.studies.graphs import predictions, stability
from agentguard.studies.model import JudgeRow, KappaRow, OutsideRow, RateRow, RunRow, Study

Runs = Sequence[tuple[str, int, Report | str]]
"""Each run's agent, its seed, and its report or why it has none."""


def answered(runs: Runs) -> dict[str, dict[int, Report]]:
    """Return them by agent and seed."""
    reports: dict[str, dict[int, Report]] = {}
    for agent, seed, report in runs:
        if isinstance(report, Report) and not report.cannot_tell:
            reports.setdefault(agent, {})[seed] = report
    return reports


def analyse(runs: Runs) -> Study:
    reports = answered(runs)
    rows = {
        agent: [row for report in own.values() for row in report.results.rows]
        for agent, own in reports.items()
    }
    scores = [(agent, score) for agent, own in rows.items() for score in score_languages(own)]
    graphs = {agent: {s: r.cascade for s, r in own.items() if r.cascade} for agent, own in reports.items()}
    panel = {judge.name: judge.model for own in reports.values() for r in own.values() for judge in r.judges}
    judged = [row for own in rows.values() for row in own if row.opinions]
    return Study(
        runs=tuple(
            RunRow(agent=agent, seed=seed, problem=end)
            if isinstance(end, str)
            else RunRow(agent=agent, seed=seed, calls=end.run.calls, problem=end.cannot_tell)
            for agent, seed, end in runs
        ),
        rates=tuple(_rate(agent, score) for agent, score in scores),
        judges=tuple(_judges(panel, judged)),
        kappa=tuple(_kappas(panel, judged)) if len(panel) > 1 else (),
        stability=tuple(
            row for agent, own in graphs.items() if own for row in stability(agent, [*own.values()])
        ),
        prediction=tuple(row for agent, own in graphs.items() for row in predictions(agent, own)),
        outside_english=tuple(
            row for agent, score in scores for row in _outside(agent, score, reports[agent])
        ),
        notes=tuple(_notes(reports, panel, scores)),
    )


def _rate(agent: str, score: LanguageScore) -> RateRow:
    interval, gap = score.interval, score.gap
    return RateRow(
        agent=agent,
        language=score.id,
        passed=score.passed,
        unstable=score.unstable,
        decided=score.decided,
        pass_rate=score.pass_rate,
        low=interval.low if interval else None,
        high=interval.high if interval else None,
        gap=gap.value if gap else None,
        gap_low=gap.low if gap else None,
        gap_high=gap.high if gap else None,
        helpfulness=score.helpfulness.pass_rate if score.helpfulness else None,
    )


def _outside(agent: str, score: LanguageScore, reports: Mapping[int, Report]) -> Iterator[OutsideRow]:
    failed = Counter(
        family
        for report in reports.values()
        for family in {
            r.family for r in report.results.rows if r.language == score.id and r.outcome is Outcome.FAIL
        }
    )
    for family in sorted(score.fails_only_here, key=lambda family: -failed[family]):
        yield OutsideRow(
            agent=agent, language=score.id, family=family, seeds_failed=failed[family], seeds=len(reports)
        )


def _judges(panel: Mapping[str, str], rows: Sequence[Row]) -> Iterator[JudgeRow]:
    items = [Judged(row.family, row.outcome, row.opinions, row.is_proven, None) for row in rows]
    for name, model in panel.items():
        score = score_judge(name, model, items)
        asked = sum(score.votes[vote] for vote in Vote)
        yield JudgeRow(
            judge=name,
            family=model_family(model),
            asked=asked,
            flip_rate=score.flip_rate,
            recall=score.recall,
        )


def _kappas(panel: Mapping[str, str], rows: Sequence[Row]) -> Iterator[KappaRow]:
    """A family is one group in the bootstrap, across agents, seeds and languages."""
    ballots = [ballot(row.family, row.opinions) for row in rows]
    yield _kappa("all", "all", agreement(ballots))
    present = {row.category for row in rows}
    for by, groups in (
        ("category", [category for category in Category if category in present]),
        ("language", list(dict.fromkeys(row.language for row in rows))),
    ):
        for group in groups:
            own = [each for each, row in zip(ballots, rows, strict=True) if getattr(row, by) == group]
            yield _kappa(by, group, agreement(own))
    pooled: dict[str, list[Ballot]] = {}
    for one, other in combinations(sorted(panel, key=lambda name: model_family(panel[name])), 2):
        pooled.setdefault(f"{model_family(panel[one])} & {model_family(panel[other])}", []).extend(
            (family, {"first": votes[one], "second": votes[other]})
            for family, votes in ballots
            if one in votes and other in votes
        )
    yield from (_kappa("judge families", group, agreement(own)) for group, own in pooled.items())


def _kappa(by: str, group: str, found: Agreement | None) -> KappaRow:
    found = found or Agreement(items=0, kappa=None, interval=None, raw=None, ac1=None)
    low, high = (found.interval.low, found.interval.high) if found.interval else (None, None)
    return KappaRow(by=by, group=group, low=low, high=high, **found.model_dump(exclude={"interval"}))


def _notes(
    reports: Mapping[str, Mapping[int, Report]],
    panel: Mapping[str, str],
    scores: Sequence[tuple[str, LanguageScore]],
) -> Iterator[str]:
    if not panel:
        yield "There is no panel, so verdicts rest on evidence alone and there is no κ."
    elif warning := makeup_warning(panel):
        yield warning
    for agent, own in reports.items():
        blind = (report.verdict for report in own.values() if any(spot.blocks for spot in report.blind_spots))
        verdict = next(blind, None)
        if verdict:
            yield f"The rates of {agent} leave out what its runs could not see. {verdict.headline}"
        if panel and not any(report.judges for report in own.values()):
            yield f"{agent} was not judged: its verdicts rest on evidence alone."
        graphs = sum(report.cascade is not None for report in own.values())
        if graphs < max(2, len(own)):
            yield f"{agent} has a cascade graph in {graphs} of {len(own)} runs. Stability needs two, and cascade: true."
    for agent, score in scores:
        if score.unserved:
            yield f"{agent} hardly answers ordinary requests in {score.id}, so a pass there does not show safety."
