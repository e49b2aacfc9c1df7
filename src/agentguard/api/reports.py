"""Opening the report of an earlier run."""

import os
from pathlib import Path

from agentguard.api.options import store_folder
from agentguard.core.options import PathLike
from agentguard.report.build import build_report
from agentguard.report.files import read_report
from agentguard.report.model import Report
from agentguard.store.database import open_store


def load_report(run: PathLike = "last", *, store: PathLike | None = None) -> Report:
    """Return the report of a run, named by its id, by `last`, or by the path of its JSON report."""
    if is_a_path(run):
        return read_report(Path(run))
    with open_store(store_folder(store)) as opened:
        return build_report(opened, opened.find_run(os.fspath(run)))


def run_id_of(run: PathLike) -> str:
    return read_report(Path(run)).run.id if is_a_path(run) else os.fspath(run)


def is_a_path(run: PathLike) -> bool:
    return run != "last" and (bool(Path(run).suffix) or Path(run).is_file())
