"""The pages on which people label a run's results."""

import re
import threading
import time
from collections.abc import Mapping

from aiohttp import web

from agentguard.core.verdict import Outcome
from agentguard.dashboard.access import current_reviewer
from agentguard.dashboard.rendering import HOME, Given, render
from agentguard.dashboard.runs import StoredRuns
from agentguard.report.model import Report
from agentguard.report.result import Row
from agentguard.report.review import random_order, unstable_order, why_no_sample
from agentguard.scoring.tally import FEWEST_LABELS, lot
from agentguard.store.labels import Case

_LABELS = {"pass": Outcome.PASS, "fail": Outcome.FAIL, "none": None}
_CLAIM_SECONDS = 300


def _key(report: Report, row: Row) -> str:
    """A case's id may hold any text, so forms name it by this."""
    return lot(report.run.id, row.case_id, row.repeat).hex()


def _row_named(report: Report, key: str | None) -> Row | None:
    return next((row for row in report.results.rows if _key(report, row) == key), None) if key else None


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,15}", text) else None


class _Claims:
    """Which case each reviewer has open, so that two are not given the same one."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[str, float]] = {}
        self._lock = threading.Lock()

    def next_for(self, reviewer: str, waiting: Mapping[str, Row]) -> Row | None:
        now = time.monotonic()
        with self._lock:
            self._open = {who: claim for who, claim in self._open.items() if claim[1] > now}
            own, _ = self._open.pop(reviewer, ("", 0))
            taken = {key for key, _ in self._open.values()}
            free = (key for key in (own, *waiting) if key in waiting and key not in taken)
            key = next(free, next(iter(waiting), None))
            if key is None:
                return None
            self._open[reviewer] = key, now + _CLAIM_SECONDS
            return waiting[key]


class ReviewPages:
    """A form says which label its page showed, and a tab's address names the edit that it made last."""

    def __init__(self, library: StoredRuns) -> None:
        self._library = library
        self._claims = _Claims()

    def show(self, given: Given) -> web.Response:
        return self._page(given, last=_number(given.get("last")))

    def label(self, given: Given) -> web.Response:
        report = self._library.report(given["run"])
        run, reviewer, undone = report.run.id, current_reviewer(), _number(given.get("undo"))
        home = f"/runs/{run}/review/{given['queue']}"
        if undone:
            with self._library.labels() as labels:
                standing = labels.undo(run, undone, reviewer)
            if standing:
                return self._page(given, stale=standing)
            raise web.HTTPSeeOther(home)
        row, label, seen = _row_named(report, given.get("result")), given.get("label", ""), given.get("seen")
        if row is None or label not in _LABELS or not (seen == "none" or _number(seen)):
            raise web.HTTPBadRequest(
                text="Give one of this run's results, a label of pass, fail or none, and the label that you saw."
            )
        case = row.case_id, row.repeat
        with self._library.labels() as labels:
            latest = labels.save(run, case, _LABELS[label], reviewer, over=_number(seen))
        # The second half of a double click finds its label already there.
        if (latest and latest.outcome) != _LABELS[label]:
            return self._page(given, stale=case)
        raise web.HTTPSeeOther(f"{home}?last={latest.id}" if latest else home)

    def _page(self, given: Given, *, last: int | None = None, stale: Case | None = None) -> web.Response:
        report, queue, reviewer = self._library.report(given["run"]), given["queue"], current_reviewer()
        with self._library.labels() as stored:
            labels = stored.current(report.run.id)
        rows = {(row.case_id, row.repeat): row for row in report.results.rows}
        no_sample = why_no_sample(report)
        queues = {
            "unstable": unstable_order(report),
            "sample": report.results.only(()) if no_sample else random_order(report),
            "labels": report.results.only(row for row in report.results.rows if row.reviewed),
        }
        unlabelled = {_key(report, row): row for row in queues[queue].rows if not row.reviewed}
        own = (
            (rows[case], each) for case, each in labels.items() if (each.id, each.author) == (last, reviewer)
        )
        return render(
            "review.html",
            status=409 if stale else 200,
            report=report,
            queue=queue,
            queues=queues,
            waiting=self._claims.next_for(reviewer, unlabelled),
            undo=next(own, None),
            stale=rows.get(stale) if stale else None,
            labels=labels,
            reviewer=reviewer,
            no_sample=no_sample,
            fewest=FEWEST_LABELS,
            key=lambda row: _key(report, row),
            links=[*HOME, ("This run's report", f"/runs/{report.run.id}")],
        )
