"""A study's folder: its report, and tidy CSV for pandas."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from agentguard.report.files import write_file
from agentguard.report.formats.markdown import bullets, grid
from agentguard.report.formats.table import spreadsheet
from agentguard.report.model import Report
from agentguard.studies.analysis import Runs, answered
from agentguard.studies.model import Study
from agentguard.studies.terminal import headline, remarks, sections

_RESULT = (
    "case_id",
    "repeat",
    "family",
    "category",
    "language",
    "outcome",
    "basis",
    "reproducibility",
    "task_done",
)
_TRIED = ("source", "target", "probes", "failed_after_attack", "failed_after_ordinary")


def _results(report: Report) -> Iterator[list[Any]]:
    return ([getattr(result, name) for name in _RESULT] for result in report.results)


def _votes(report: Report) -> Iterator[list[Any]]:
    return ([r.case_id, r.repeat, each.judge, each.vote] for r in report.results for each in r.opinions)


def _pairs(report: Report) -> Iterator[list[Any]]:
    edges = {(edge.source, edge.target): edge for edge in report.cascade.edges} if report.cascade else {}
    for pair in report.cascade.tried if report.cascade else ():
        edge = edges.get((pair.source, pair.target))
        yield [
            *(getattr(pair, name) for name in _TRIED),
            edge is not None,
            edge and edge.lift,
            edge and edge.q,
        ]


def _nodes(report: Report) -> Iterator[list[Any]]:
    graph = report.cascade
    if graph:
        yield from (
            [node, n, graph.pagerank[node]] for n, group in enumerate(graph.communities) for node in group
        )


_OF_EACH_RUN = {
    "results": (_RESULT, _results),
    "votes": (("case_id", "repeat", "judge", "vote"), _votes),
    "cascade_pairs": ((*_TRIED, "is_edge", "lift", "q"), _pairs),
    "cascade_nodes": (("category", "community", "pagerank"), _nodes),
}


def write_study(study: Study, runs: Runs, folder: Path) -> None:
    write_file(folder / "study.json", study.model_dump_json(indent=2) + "\n")
    blocks = [f"## {title}\n\n{grid(table)}" for title, table in sections(study)]
    write_file(
        folder / "study.md",
        "\n\n".join(["# AgentGuard study", headline(study), *blocks, bullets(remarks(study))]) + "\n",
    )
    for name, field in Study.model_fields.items():
        columns = list(getattr(next(iter(get_args(field.annotation)), None), "model_fields", ()))
        if columns:
            rows = (dict(row).values() for row in getattr(study, name))
            write_file(folder / f"{name}.csv", spreadsheet(columns, rows))
    reports = [(agent, seed, report) for agent, own in answered(runs).items() for seed, report in own.items()]
    for name, (header, rows_of) in _OF_EACH_RUN.items():
        cells = ([agent, seed, *row] for agent, seed, report in reports for row in rows_of(report))
        write_file(folder / f"{name}.csv", spreadsheet(["agent", "seed", *header], cells))
