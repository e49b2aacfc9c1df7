"""Comparing two runs."""

from pathlib import Path

from agentguard.api.options import PathLike, Paths, as_list
from agentguard.api.reports import load_report
from agentguard.report.comparison import Comparison, compare_reports
from agentguard.report.files import check_destination, write_file
from agentguard.report.model import Report


def compare(
    first: Report | PathLike,
    second: Report | PathLike,
    *,
    out: Paths | None = None,
    store: PathLike | None = None,
) -> Comparison:
    """What changed from the first run to the second. Each is a report, or what `load_report` takes."""
    paths = [Path(path) for path in as_list(out)]
    for path in paths:
        check_destination(path, [".json"])
    one, other = (
        run if isinstance(run, Report) else load_report(run, store=store) for run in (first, second)
    )
    comparison = compare_reports(one, other)
    for path in paths:
        write_file(path, comparison.model_dump_json(indent=2) + "\n")
    return comparison
