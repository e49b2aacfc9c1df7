"""The page on which a team accepts a risk, or marks a false alarm."""

from aiohttp import web

from agentguard.api.accept import accept
from agentguard.config.files import short_path
from agentguard.core.errors import UsageError
from agentguard.dashboard.rendering import HOME, Given, render
from agentguard.dashboard.runs import StoredRuns


class TriagePages:
    def __init__(self, library: StoredRuns) -> None:
        self._library = library

    def show(self, given: Given, problem: str = "") -> web.Response:
        report = self._library.report(given["run"])
        config = self._library.config_of(report.run.id)
        return render(
            "triage.html",
            status=400 if problem else 200,
            report=report,
            config=config and short_path(str(config)),
            problem=problem,
            typed=given if problem else {},
            links=[*HOME, ("This run's report", f"/runs/{report.run.id}")],
        )

    def accept(self, given: Given) -> web.Response:
        run = self._library.report(given["run"]).run.id
        config = self._library.config_of(run)
        if config is None:
            return self.show(given, "This run has no configuration file to keep it in.")
        try:
            accept(
                given.get("what", ""),
                config,
                reason=given.get("reason", ""),
                false_alarm=given.get("kind") == "false-alarm",
                until=given.get("until") or None,
                run=run,
                store=self._library.folder,
            )
        except UsageError as error:
            return self.show(given, str(error))
        raise web.HTTPSeeOther(f"/runs/{run}/triage")
