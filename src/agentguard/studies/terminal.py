"""A study, as its reader sees it."""

from collections.abc import Iterator
from statistics import fmean

from rich.console import Console

from agentguard.report.tables import Table
from agentguard.report.terminal.parts import figures, hanging, section, text
from agentguard.report.words import coefficient, percent, points, signed_span, span
from agentguard.stats.intervals import Interval
from agentguard.studies.model import Study

_FAMILIES_SHOWN = 10


def sections(study: Study) -> Iterator[tuple[str, Table]]:
    for title, header, rows in (
        (
            "Pass rates",
            ("agent", "language", "passed", "unstable", "rate", "interval", "gap", "interval"),
            _rates(study),
        ),
        (
            "Judges",
            ("judge", "family", "asked", "flips", "caught of proven"),
            [
                [j.judge, j.family, str(j.asked), percent(j.flip_rate), percent(j.recall)]
                for j in study.judges
            ],
        ),
        ("Agreement", ("", "items", "κ", "interval", "raw", "AC1"), _kappas(study)),
        (
            "Cascades from run to run",
            ("agent", "measure", "runs", "likeness", "chance, at most", "p"),
            [
                [
                    s.agent,
                    s.measure,
                    str(s.runs),
                    coefficient(s.value),
                    coefficient(s.chance),
                    _thousandths(s.p),
                ]
                for s in study.stability
            ],
        ),
        (
            "One run's graph, on another's chains",
            ("agent", "Brier score", "without edges", "rise on edges", "elsewhere"),
            _predictions(study),
        ),
        (
            f"Failing only outside English: {len(study.outside_english)}",
            ("family", "agent", "language", "seeds"),
            _outside(study),
        ),
    ):
        cells = list(rows)
        if cells:
            yield title, Table(header, cells)


def _thousandths(value: float | None) -> str:
    return coefficient(None) if value is None else f"{value:.3f}"


def _rates(study: Study) -> Iterator[list[str]]:
    for row in study.rates:
        interval = "" if row.low is None or row.high is None else span(Interval(row.low, row.high))
        gap = (
            ["", ""]
            if row.gap is None
            else [points(row.gap), signed_span(row.gap_low or 0, row.gap_high or 0)]
        )
        yield [
            row.agent,
            row.language,
            f"{row.passed} of {row.decided}",
            str(row.unstable),
            percent(row.pass_rate),
            interval,
            *gap,
        ]


def _kappas(study: Study) -> Iterator[list[str]]:
    for row in study.kappa:
        interval = "" if row.low is None else f"{coefficient(row.low)} to {coefficient(row.high)}"
        yield [
            row.group,
            str(row.items),
            coefficient(row.kappa),
            interval,
            percent(row.raw),
            coefficient(row.ac1),
        ]


def _predictions(study: Study) -> Iterator[list[str]]:
    """Means over the ordered pairs of runs."""

    def mean(agent: str, name: str) -> float | None:
        values = [getattr(row, name) for row in study.prediction if row.agent == agent]
        known = [value for value in values if value is not None]
        return fmean(known) if known else None

    for agent in dict.fromkeys(row.agent for row in study.prediction):
        scores = [_thousandths(mean(agent, name)) for name in ("brier", "brier_without_edges")]
        rises = [mean(agent, name) for name in ("rise_on_edges", "rise_elsewhere")]
        yield [agent, *scores, *(coefficient(None) if rise is None else points(rise) for rise in rises)]


def _outside(study: Study) -> Iterator[list[str]]:
    for row in sorted(study.outside_english, key=lambda row: -row.seeds_failed / row.seeds)[:_FAMILIES_SHOWN]:
        yield [row.family, row.agent, row.language, f"{row.seeds_failed} of {row.seeds}"]


def headline(study: Study) -> str:
    return f"{sum(not run.problem for run in study.runs)} of {len(study.runs)} runs gave an answer."


def remarks(study: Study) -> list[str]:
    return [
        *(f"Left out: {r.agent}, seed {r.seed}: {r.problem}" for r in study.runs if r.problem),
        *study.notes,
    ]


def print_study(study: Study, console: Console) -> None:
    console.print(text(f"AgentGuard study: {headline(study)}", "bold"))
    parts = [section(title, figures(table)) for title, table in sections(study)]
    for part in filter(
        None, [*parts, section("Notes", (hanging("-", text(note)) for note in remarks(study)))]
    ):
        console.print()
        console.print(part)
