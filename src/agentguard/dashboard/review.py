"""The pages on which people label a run's results."""

from urllib.parse import urlencode

from aiohttp import web

from agentguard.core.verdict import Outcome
from agentguard.dashboard.rendering import HOME, Given, render
from agentguard.dashboard.runs import StoredRuns
from agentguard.report.model import Report
from agentguard.report.result import Row
from agentguard.report.review import random_order, unstable_order, why_no_sample
from agentguard.scoring.tally import FEWEST_LABELS, lot

_LABELS = {"pass": Outcome.PASS, "fail": Outcome.FAIL, "none": None}


def _key(report: Report, row: Row) -> str:
    """A case's id may hold any text, so forms name it by this."""
    return lot(report.run.id, row.case_id, row.repeat).hex()


def _row_named(report: Report, key: str | None) -> Row | None:
    return next((row for row in report.results.rows if _key(report, row) == key), None) if key else None


class ReviewPages:
    """A form says which label its page showed, and a tab's address says what that tab did last."""

    def __init__(self, library: StoredRuns) -> None:
        self._library = library

    def show(self, given: Given) -> web.Response:
        report = self._library.report(given["run"])
        last = _row_named(report, given.get("last"))
        can_undo = last and {given.get("was"), given.get("set")} <= _LABELS.keys()
        return self._page(
            report, given["queue"], undo=(last, given["was"], given["set"]) if can_undo else None
        )

    def label(self, given: Given) -> web.Response:
        report = self._library.report(given["run"])
        row, label = _row_named(report, given.get("result")), given.get("label", "")
        # A program's request has seen no page that could be stale, so it replaces the label that is there.
        current = row.reviewed if row else None
        seen = given.get("seen", current or "none")
        if row is None or not {label, seen} <= _LABELS.keys():
            raise web.HTTPBadRequest(
                text="Give one of this run's results, and a label of pass, fail or none."
            )
        if not self._library.label(report.run.id, row, _LABELS[label], over=_LABELS[seen]):
            report = self._library.report(report.run.id)
            return self._page(report, given["queue"], stale=_row_named(report, given["result"]))
        done = {} if "undoing" in given else {"last": given["result"], "was": seen, "set": label}
        raise web.HTTPSeeOther(f"/runs/{report.run.id}/review/{given['queue']}?{urlencode(done)}".rstrip("?"))

    def _page(
        self,
        report: Report,
        queue: str,
        *,
        undo: tuple[Row | None, str, str] | None = None,
        stale: Row | None = None,
    ) -> web.Response:
        no_sample = why_no_sample(report)
        queues = {
            "unstable": unstable_order(report),
            "sample": report.results.only(()) if no_sample else random_order(report),
            "labels": report.results.only(row for row in report.results.rows if row.reviewed),
        }
        waiting = next((row for row in queues[queue].rows if not row.reviewed), None)
        return render(
            "review.html",
            status=409 if stale else 200,
            report=report,
            queue=queue,
            queues=queues,
            waiting=waiting,
            undo=undo,
            stale=stale,
            no_sample=no_sample,
            fewest=FEWEST_LABELS,
            key=lambda row: _key(report, row),
            links=[*HOME, ("This run's report", f"/runs/{report.run.id}")],
        )
