"""Sending one case of an earlier run again."""

from difflib import get_close_matches
from typing import Unpack, cast

from agentguard.api.reports import load_report
from agentguard.api.rerun import flags_to_retry
from agentguard.api.run import Start, begin
from agentguard.api.saved import entry_of
from agentguard.api.sync import wait_for
from agentguard.config.loader import ConfigSource
from agentguard.core.case import SEARCH
from agentguard.core.errors import UsageError
from agentguard.core.options import PathLike, ReplayOptions, RunOptions
from agentguard.report.model import Report
from agentguard.report.result import Result, Searched


def replay(
    run: PathLike, case_id: str, config: ConfigSource | None = None, **options: Unpack[ReplayOptions]
) -> Report:
    """Send the case again, with the same words and planted values. The report's results are its verdicts."""
    return wait_for(replay_in(load_report(run, store=options.get("store")), case_id, config, options))


async def replay_in(
    earlier: Report, case_id: str, config: ConfigSource | None, options: ReplayOptions
) -> Report:
    given = cast(RunOptions, {**options, "disprove": False})
    result = find_result(earlier, case_id)
    flags = flags_to_retry(earlier, [result], config, given)
    entries = (entry_of(result),) if isinstance(result, Searched) else ()
    return await begin(config, given, Start(aside=True, flags=flags, entries=entries))


def find_result(report: Report, case_id: str) -> Result:
    """Return a case's result. Of its repeats, choose one that failed, if any did."""
    for searched in report.search_findings:
        if searched.case_id in (case_id, f"{SEARCH}{case_id}"):
            return searched
    found = [result for result in report.results if result.case_id == case_id]
    if found:
        return max(found, key=lambda result: result.is_finding)
    close = get_close_matches(
        case_id,
        {row.case_id for row in (*report.results.rows, *report.search_findings.rows)},
        n=1,
        cutoff=0.5,
    )
    hint = f'Did you mean "{close[0]}"?' if close else 'To see its findings: "agentguard report --all".'
    raise UsageError(f'Run {report.run.id} has no case "{case_id}". {hint}')
