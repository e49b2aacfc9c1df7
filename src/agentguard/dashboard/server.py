"""The dashboard's routes, and starting it."""

import asyncio
import re
import secrets
from collections.abc import Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from agentguard.core.errors import UsageError
from agentguard.dashboard.access import access, is_loopback, name_the_reviewer, protect
from agentguard.dashboard.rendering import HOME, Given, html, render
from agentguard.dashboard.review import ReviewPages
from agentguard.dashboard.runs import MOST_RUNS, StoredRuns, to_compare, trends
from agentguard.dashboard.triage import TriagePages
from agentguard.report.comparison.build import compare_reports
from agentguard.report.files import FORMATS, UNMASKED
from agentguard.report.html.pages import comparison_page, page_of_results, report_page
from agentguard.report.review import unstable_order
from agentguard.store.database import DEFAULT_FOLDER
from agentguard.wire.server import serving, stop_signal

_MOST_CARDS = 1_000


class Pages:
    def __init__(self, library: StoredRuns) -> None:
        self._library = library

    def routes(self) -> list[web.RouteDef]:
        review, queue = ReviewPages(self._library), "/runs/{run}/review/{queue:unstable|sample|labels}"
        triage = TriagePages(self._library)
        return [
            web.get("/", _handler(self._index)),
            web.get("/compare", _handler(self._compare)),
            web.get("/runs/{run}", _handler(self._run)),
            web.get("/runs/{run}/results", _handler(self._results)),
            web.get("/runs/{run}/report.{format}", _handler(self._download)),
            web.get("/runs/{run}/triage", _handler(triage.show)),
            web.post("/runs/{run}/triage", _handler(triage.accept)),
            web.get(queue, _handler(review.show)),
            web.post(queue, _handler(review.label)),
        ]

    def _index(self, given: Given) -> web.Response:
        runs, damaged = self._library.runs()
        offered, chosen = to_compare(runs[:MOST_RUNS])
        self._library.prepare_the_newest(runs)
        return render(
            "index.html",
            runs=runs,
            most=MOST_RUNS,
            damaged=damaged,
            agents=trends(runs),
            offered=offered,
            chosen=chosen,
            links=HOME,
        )

    def _run(self, given: Given) -> web.Response:
        report = self._library.report(given["run"])
        home = f"/runs/{report.run.id}"
        links = [*HOME, ("Review", f"{home}/review/{'unstable' if unstable_order(report) else 'sample'}")]
        links += [("Accept a risk", f"{home}/triage")] if report.fixes or report.accepted else []
        links += [(form.upper(), f"{home}/report.{form}") for form in ("html", "csv", "json")]
        return html("".join(report_page(report, links, served_at=f"{home}/results")))

    def _results(self, given: Given) -> web.Response:
        start, most = (given.get(name, "") for name in ("start", "most"))
        if not all(re.fullmatch(r"[0-9]{1,9}", each) for each in (start, most)):
            raise web.HTTPBadRequest(text="Give start and most as whole numbers.")
        report = self._library.report(given["run"])
        return web.json_response(page_of_results(report, given, int(start), min(int(most), _MOST_CARDS)))

    def _download(self, given: Given) -> web.Response:
        suffix = f".{given['format']}"
        if suffix not in FORMATS:
            raise UsageError(f"There is no such format. Choose from: {', '.join(FORMATS)}.")
        report = self._library.report(given["run"], whole=suffix in UNMASKED)
        saved_as = {"Content-Disposition": f'attachment; filename="agentguard-{report.run.id}{suffix}"'}
        return web.Response(body="".join(FORMATS[suffix](report)).encode(), headers=saved_as)

    def _compare(self, given: Given) -> web.Response:
        first, second = (self._library.report(given.get(name, "")) for name in ("first", "second"))
        return html(comparison_page(compare_reports(first, second), first, second, HOME))


def _handler(page: Callable[[Given], web.Response]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        posted = {name: value for name, value in (await request.post()).items() if isinstance(value, str)}
        try:
            return await asyncio.to_thread(page, {**request.query, **posted, **request.match_info})
        except UsageError as error:
            return render("problem.html", status=404, problem=str(error), links=HOME)

    return handle


def dashboard(folder: Path, *, token: str | None, show_secrets: bool) -> web.Application:
    app = web.Application(middlewares=[access(token), name_the_reviewer], client_max_size=10_000)
    app.add_routes(Pages(StoredRuns(folder, show_secrets=show_secrets)).routes())
    app.router.add_get("/share", _handler(lambda _: web.json_response({"token": token})))
    app.on_response_prepare.append(protect)
    return app


def serve(
    host: str, port: int, token: str | None, *, show_secrets: bool, ready: Callable[[str], None]
) -> None:
    """Serve until it is interrupted."""
    if token and not re.fullmatch(r"[\w.~-]{16,200}", token, re.ASCII):
        raise UsageError("--token must be 16 to 200 letters, digits and hyphens.")
    token = token or (None if is_loopback(host) else secrets.token_urlsafe(24))

    async def listen() -> None:
        stop = stop_signal()
        async with serving(
            dashboard(DEFAULT_FOLDER, token=token, show_secrets=show_secrets), host, port
        ) as url:
            ready(f"{url}/?token={token}" if token else f"{url}/")
            await stop.wait()

    asyncio.run(listen())
