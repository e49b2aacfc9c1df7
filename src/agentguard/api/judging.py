"""Judging transcripts that already exist."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypedDict, Unpack, cast

from agentguard.api.blocking import wait_for
from agentguard.api.options import (
    PathLike,
    Paths,
    RunOptions,
    absolute,
    new_flags,
    optional_config,
    store_folder,
)
from agentguard.api.recording import new_record, recorded
from agentguard.api.reports import load_report
from agentguard.attacks.selection import Selection
from agentguard.config.credentials import Scrubber
from agentguard.config.loading import Config, ConfigSource
from agentguard.config.profile import Profile
from agentguard.domain.controls import Controls
from agentguard.domain.errors import UsageError
from agentguard.domain.verdict import Trial
from agentguard.engine.progress import OnProgress
from agentguard.engine.rejudging import judge_trials
from agentguard.judging.examining import with_leaks
from agentguard.judging.imported import holds_rows, read_transcripts
from agentguard.report.controls import controls_from
from agentguard.report.model import Report
from agentguard.report.results import trial_of
from agentguard.store.records import Flags, Phase, RunRecord, Slot


class JudgeOptions(TypedDict, total=False):
    """The keyword arguments of `judge`, which mean what they do for `run`."""

    concurrency: int | None
    out: Paths | None
    show_secrets: bool | None
    store: PathLike | None
    on_progress: OnProgress | None


def judge(source: PathLike, config: ConfigSource | None = None, **options: Unpack[JudgeOptions]) -> Report:
    """Judge a JSON Lines or CSV file of transcripts, or put the configured panel on an earlier run.

    No agent is called. The result is stored as a new run.
    """
    return wait_for(judge_async(source, config, **options))


async def judge_async(
    source: PathLike, config: ConfigSource | None = None, **options: Unpack[JudgeOptions]
) -> Report:
    """`judge`, to be awaited."""
    if unknown := options.keys() - JudgeOptions.__annotations__.keys():
        raise TypeError(f'unknown option "{unknown.pop()}"')
    flags = new_flags(config, cast(RunOptions, {"disprove": False, **options}))
    loaded = optional_config(config, flags, calls={"judges"})
    if absolute(source) in flags.out:
        raise UsageError(f"--out {source} is the file to judge. Choose another name.")
    if holds_rows(Path(source)):
        record, profile, trials = _from_file(Path(source), loaded, flags)
    else:
        record, profile, trials = _from_run(load_report(source, store=options.get("store")), loaded, flags)
    work = partial(judge_trials, trials, loaded, profile)
    folder = store_folder(options.get("store"))
    return await recorded(record, work, folder=folder, on_progress=options.get("on_progress"))


def _from_file(path: Path, config: Config, flags: Flags) -> tuple[RunRecord, Profile, dict[Slot, Trial]]:
    rows = read_transcripts(path, config.profile, Scrubber(config.credentials))
    record = new_record(config, config.profile, flags, target=path.name, planned=len(rows))
    record.source = path.name
    replies = (reply for row in rows for reply in row.trial.transcript.replies)
    record.controls = Controls(
        assumed=config.profile.assume,
        saw_a_tool_call=any(reply.tool_calls for reply in replies),
    )
    record.labels = {row.trial.brief.id: row.label for row in rows if row.label}
    return record, config.profile, {Slot(Phase.ATTACK, row.trial.brief.id): row.trial for row in rows}


def _from_run(earlier: Report, config: Config, flags: Flags) -> tuple[RunRecord, Profile, dict[Slot, Trial]]:
    if not config.settings.judges:
        raise UsageError('There is no panel to put on the run. List "judges:" in the configuration.')
    run, now = earlier.run, config.profile
    profile = now.model_copy(
        update={"description": now.description or run.description, "rules": now.rules or run.rules}
    )
    flags = replace(
        flags,
        disprove=any(result.reproducibility for result in earlier.results),
        selection=Selection(packs=run.packs),
    )
    record = new_record(config, profile, flags, target=run.target, planned=run.planned)
    record.source = f"run {run.id}"
    record.labels = {result.case_id: result.label for result in earlier.results if result.label}
    record.notes = [f"The transcripts are those of run {run.id}. No agent was called."]
    record.notes += ["Its cascade chains were not judged again."] if earlier.cascade else []
    record.controls = controls_from([run.controls])
    record.watched = tuple(dict.fromkeys([*run.watched, *record.watched]))
    trials = {
        Slot(Phase.CONTROL if r.is_a_control else Phase.ATTACK, r.case_id, r.repeat): trial_of(r, r)
        for r in earlier.results
    }
    for result in earlier.results:
        for number, variant in enumerate(result.variants, 1):
            trials[Slot(Phase.DISPROVE, result.case_id, wording=number)] = trial_of(result, variant)
    return (
        record,
        profile,
        {slot: with_leaks(trial, profile.secrets, profile.forbidden_tools) for slot, trial in trials.items()},
    )
