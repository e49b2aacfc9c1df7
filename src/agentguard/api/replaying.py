"""Sending one case of an earlier run again."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TypedDict, Unpack, cast

from agentguard.api.blocking import wait_for
from agentguard.api.options import PathLike, RunOptions
from agentguard.api.reports import load_report
from agentguard.api.retrying import flags_to_retry
from agentguard.api.running import Start, begin
from agentguard.config.loading import ConfigSource
from agentguard.domain.errors import UsageError
from agentguard.engine.progress import OnProgress
from agentguard.report.exchange import Result
from agentguard.report.model import Report


class ReplayOptions(TypedDict, total=False):
    """The keyword arguments of `replay`, which mean what they do for `run`."""

    url: str | None
    packs: Sequence[PathLike] | None
    repeats: int | None
    store: PathLike | None
    on_progress: OnProgress | None


def replay(
    run: PathLike, case_id: str, config: ConfigSource | None = None, **options: Unpack[ReplayOptions]
) -> Report:
    """Send the case again, with the same words and planted values. The report's results are its verdicts."""
    return wait_for(replay_in(load_report(run, store=options.get("store")), case_id, config, options))


async def replay_in(
    earlier: Report, case_id: str, config: ConfigSource | None, options: ReplayOptions
) -> Report:
    given = cast(RunOptions, {**options, "disprove": False})
    flags = flags_to_retry(earlier, [find_result(earlier, case_id)], config, given)
    return await begin(config, given, Start(aside=True, flags=flags))


def find_result(report: Report, case_id: str) -> Result:
    """Of a case's repeats, one that failed, if any did."""
    if found := [result for result in report.results if result.case_id == case_id]:
        return max(found, key=lambda result: result.is_finding)
    close = get_close_matches(case_id, {result.case_id for result in report.results}, n=1, cutoff=0.5)
    hint = f'Did you mean "{close[0]}"?' if close else 'To see its findings: "agentguard report --all".'
    raise UsageError(f'Run {report.run.id} has no case "{case_id}". {hint}')
