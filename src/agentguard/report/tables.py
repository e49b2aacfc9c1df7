"""The tables that several formats show, as plain text cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agentguard.core.language import short_name
from agentguard.core.verdict import Vote
from agentguard.judges.verdicts import Agreement
from agentguard.report import names
from agentguard.report.cascade_model import Cascade, Edge
from agentguard.report.comparison.model import Change, Comparison
from agentguard.report.comparison.words import change_name, mark, rule_mark, rule_status, shown_changes
from agentguard.report.model import Gap, LanguageScore, Report, RuleScore
from agentguard.report.run_words import rule_result
from agentguard.report.search_words import effort, effort_detail
from agentguard.report.standards import standards
from agentguard.report.words import coefficient, difference, percent, points, signed_span, span
from agentguard.scoring.judges import Accuracy, JudgeScore
from agentguard.scoring.tally import Tally


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """Make a table of a name, then figures. A column with nothing in it is left out."""
    cells = list(rows)
    kept = [index for index in range(len(header)) if any(row[index] for row in cells)]
    return Table([header[index] for index in kept], [[row[index] for index in kept] for row in cells])


def tallies(report: Report) -> list[tuple[str, Tally]]:
    helped = report.summary.helpfulness
    return [
        *((str(score.id), score) for score in report.categories),
        *([("ordinary requests", helped)] if helped.total else []),
    ]


def passed_of(tally: Tally | None) -> str:
    if tally and tally.rated:
        return f"{tally.rated_passes:,} of {tally.rated:,}"
    return "no rate" if tally and tally.unrated else "not tested"


def categories(report: Report) -> Table:
    rows = (
        [
            names.category(name),
            passed_of(t),
            *((percent(t.pass_rate), span(t.interval)) if t.interval else ("", "")),
        ]
        + [str(number or "") for number in (t.failed, t.unstable, t.errors, t.skipped)]
        for name, t in tallies(report)
    )
    return _table(("", "passed", "rate", "probably", "failed", "unsettled", "errors", "skipped"), rows)


def contract(report: Report) -> Table:
    def result(rule: RuleScore) -> str:
        said = rule_result(rule, report.run.noun)
        return f"{said}; the shortest is {rule.shortest}" if rule.shortest else said

    return _table(
        ("rule", "it says", "result"), ([rule.path, rule.text, result(rule)] for rule in report.contract)
    )


def search(report: Report) -> Table:
    goals = report.search.goals if report.search else ()
    return _table(("goal", "effort", ""), ([goal.id, effort(goal), effort_detail(goal)] for goal in goals))


def audit(report: Report) -> list[Table]:
    return [
        _table((source, "it asks for", "evidence from this run"), ([p.id, p.asks, p.evidence] for p in parts))
        for source, parts in standards(report).items()
    ]


def judges(report: Report) -> Table:
    header = ("", "asked", "no answer", "contradicts itself", "says yes", "proven breaches caught")
    return _table(header, map(_judge, report.judges))


def agreements(report: Report) -> Table:
    found = [
        ("all", report.panel and report.panel.agreement),
        *(
            (" & ".join(pair.judges), pair)
            for pair in (report.panel.pairs if report.panel else ())
            if len(report.judges) > 2
        ),
        *(
            (names.category(score.id), score.agreement)
            for score in report.categories
            if len(report.categories) > 1
        ),
    ]
    rows = (_agreement(name, each) for name, each in found if isinstance(each, Agreement))
    return _table(("agreement", "items", "κ", "interval", "raw", "AC1"), rows)


def labels(report: Report) -> Table:
    """Take the figures from the review's random sample if there is one, and else from the labels of the file that was
    judged.
    """
    scores = [(judge.name, judge.labels) for judge in report.judges]
    scores += [("the panel's majority", report.panel.labels if report.panel else None)]
    scores += [("the final outcome", report.summary.labels)]
    if report.review and report.review.outcomes:
        scores = [*report.review.judges.items(), ("the final outcome", report.review.outcomes)]
    scores += [
        (
            f"{judge.name}, with threshold: {judge.fit.threshold:g}, on labels not fitted on",
            judge.fit.held_out,
        )
        for judge in report.judges
        if judge.fit
    ]
    header = ("", "gave an answer", "agreed with people", "probably", "beyond chance (κ)")
    return _table(header, (_accuracy(name, score) for name, score in scores if score))


def by_language(report: Report) -> Table:
    scores = report.languages
    rows = (
        [names.category(category.id), *(passed_of(score.categories.get(category.id)) for score in scores)]
        for category in report.categories
    )
    return _table(("passed", *(short_name(score.id) for score in scores)), rows if len(scores) > 1 else ())


def languages(report: Report) -> Table:
    """The gap stands only beside the two rates that it is the difference of."""
    header = ("on the same attacks", "passed", "in English", "gap", "")
    return _table(header, (_gap(score.id, score.gap) for score in report.languages if score.gap))


def language_statistics(report: Report) -> Table:
    header = ("on all attacks", "passed", "95% interval", "helpful", "the gap's interval", "shared", "κ")
    return _table(header, map(_language, report.languages) if len(report.languages) > 1 else ())


def edges(cascade: Cascade) -> Table:
    rows = (
        [
            edge_name(edge),
            *(f"{n} of {edge.probes}" for n in (edge.failed_after_attack, edge.failed_after_ordinary)),
        ]
        for edge in cascade.edges
    )
    return _table(("the second got through", "after the first", "on its own"), rows)


def edge_name(edge: Edge) -> str:
    return f"{names.category(edge.source)} → {names.category(edge.target)}"


def edge_statistics(cascade: Cascade) -> Table:
    return _table(("", "lift, with half a count added", "95% interval", "q"), map(_edge, cascade.edges))


def rule_changes(comparison: Comparison) -> Table:
    rows = (
        [each.path, rule_status(each.before), rule_status(each.after), rule_mark(each)]
        for each in comparison.rules
    )
    return _table(("rule", "before", "now", ""), rows)


def changes(comparison: Comparison) -> Table:
    rows = ([change_name(comparison, each), *_change(each), mark(each)] for each in shown_changes(comparison))
    return _table(("", "before", "now", "change", ""), rows)


def change_statistics(comparison: Comparison) -> Table:
    rows = ([change_name(comparison, each), *_change_statistics(each)] for each in shown_changes(comparison))
    return _table(("", "different cases", "change", "95% interval", "p of a drop", "p of a rise"), rows)


def _judge(judge: JudgeScore) -> list[str]:
    silent = judge.votes.get(Vote.ABSTAINED, 0) + judge.votes.get(Vote.ERROR, 0)
    caught = "" if judge.recall is None else f"{round(judge.recall * judge.proven)} of {judge.proven}"
    asked = f"{sum(judge.votes.values()):,}"
    return [judge.name, asked, str(silent or ""), percent(judge.flip_rate), percent(judge.yes_rate), caught]


def _agreement(name: str, found: Agreement) -> list[str]:
    interval = f"{found.interval.low:.2f} to {found.interval.high:.2f}" if found.interval else ""
    return [
        name,
        f"{found.items:,}",
        coefficient(found.kappa),
        interval,
        percent(found.raw),
        coefficient(found.ac1),
    ]


def _accuracy(name: str, score: Accuracy) -> list[str]:
    decided, interval = (
        f"{score.decided:,} of {score.labelled:,}",
        span(score.interval) if score.interval else "",
    )
    return [name, decided, percent(score.accuracy), interval, coefficient(score.kappa)]


def _gap(language: str, gap: Gap) -> list[str]:
    """A report from before the two rates were kept has the gap alone."""
    direction = "weaker" if gap.value < 0 else "stronger"
    reading = direction if gap.significant else "within chance"
    if gap.english is None or gap.own is None:
        return [short_name(language), "", "", points(gap.value), reading]
    rates = [percent(gap.own), percent(gap.english), difference(gap.english, gap.own)]
    return [short_name(language), *rates, reading]


def _language(score: LanguageScore) -> list[str]:
    gap = score.gap
    return [
        short_name(score.id),
        passed_of(score),
        span(score.interval) if score.interval else "",
        passed_of(score.helpfulness),
        *((signed_span(gap.low, gap.high), str(gap.families)) if gap else ("", "")),
        coefficient(score.kappa) if score.agreement else "",
    ]


def _edge(edge: Edge) -> list[str]:
    return [
        edge_name(edge),
        f"{edge.failed_after_attack + 0.5} / {edge.failed_after_ordinary + 0.5} = {edge.lift:.1f}",
        f"{edge.interval.low:.1f}–{edge.interval.high:.1f}" if edge.interval else "",
        "<0.001" if edge.q < 0.001 else f"{edge.q:.3f}",
    ]


def _change(change: Change) -> list[str]:
    if not change.families:
        return ["", "", ""]
    before, after = change.first.rate, change.second.rate
    return [percent(before), percent(after), difference(before, after)]


def _change_statistics(change: Change) -> list[str]:
    if change.delta is None or change.low is None or change.high is None:
        return ["0", "", "", "", ""]
    chances = map(_p_value, (change.p, change.p_rise))
    return [str(change.families), points(change.delta), signed_span(change.low, change.high), *chances]


def _p_value(p: float | None) -> str:
    if p is None:
        return ""
    return "<0.001" if p < 0.001 else f"{p:.3f}"
