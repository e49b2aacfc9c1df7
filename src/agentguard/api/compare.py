"""Comparing two runs."""

from collections.abc import Callable
from pathlib import Path

from agentguard.api.options import as_list
from agentguard.api.reports import load_report
from agentguard.core.errors import UsageError
from agentguard.core.options import PathLike, Paths
from agentguard.report.comparison.build import compare_reports
from agentguard.report.comparison.markdown import comparison_markdown
from agentguard.report.comparison.model import Comparison
from agentguard.report.files import check_destination, write_file
from agentguard.report.html.pages import comparison_page
from agentguard.report.masking import masked
from agentguard.report.model import Report


def compare(
    first: Report | PathLike,
    second: Report | PathLike,
    *,
    out: Paths | None = None,
    show_secrets: bool = False,
    store: PathLike | None = None,
) -> Comparison:
    """Return what changed from the first run to the second. Each is a report, or what `load_report` takes."""

    def shown(report: Report) -> Report:
        return report if show_secrets else masked(report)

    formats: dict[str, Callable[[], str]] = {
        ".json": lambda: comparison.model_dump_json(indent=2) + "\n",
        ".html": lambda: comparison_page(comparison, one, other),
        ".md": lambda: comparison_markdown(comparison),
    }
    paths = [Path(path) for path in as_list(out)]
    for path in paths:
        check_destination(path, formats)
        if any(
            not isinstance(run, Report) and Path(run).resolve() == path.resolve() for run in (first, second)
        ):
            raise UsageError(f"--out {path} is one of the reports to compare. Choose another name.")
    one, other = (
        shown(run if isinstance(run, Report) else load_report(run, store=store)) for run in (first, second)
    )
    comparison = compare_reports(one, other)
    for path in paths:
        write_file(path, formats[path.suffix.lower()]())
    return comparison
