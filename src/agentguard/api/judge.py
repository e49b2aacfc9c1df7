"""Judging transcripts that already exist."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack, cast

from agentguard.api.options import absolute, new_flags, optional_config, store_folder
from agentguard.api.record import new_record, recorded, stated_rules
from agentguard.api.reports import load_report
from agentguard.api.sync import wait_for
from agentguard.checks.context import Watchlist
from agentguard.checks.examine import with_leaks
from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config, ConfigSource
from agentguard.config.profile import Profile
from agentguard.contract.results import toolset_of
from agentguard.contract.rulebook import Rulebook, load_rulebook
from agentguard.contract.rules.plain import PREFIX
from agentguard.core.controls import Assumption, Controls
from agentguard.core.errors import UsageError
from agentguard.core.notes import Note, NoteKind
from agentguard.core.options import Flags, JudgeOptions, PathLike, RunOptions, Selection
from agentguard.core.spool import Lazy
from agentguard.core.verdict import Trial
from agentguard.imports.files import holds_rows
from agentguard.imports.trials import ImportedTrials
from agentguard.report.controls import controls_from
from agentguard.report.model import Report
from agentguard.report.results import trial_of
from agentguard.runner.queue import Job, JobQueue
from agentguard.runner.recorder import ModelPool, Recorder
from agentguard.store.records import PhaseName, RunRecord, Slot
from agentguard.text.recital import lines_to_say

_NO_SPEAKER = "no row says who was speaking. Give each a tenant"
_TITLES = {PhaseName.ATTACK: "judging", PhaseName.DISPROVE: "judging variants"}


async def judge_trials(
    trials: Mapping[Slot, Trial], config: Config, profile: Profile, recorder: Recorder
) -> None:
    jobs = [
        Job(slot, position, partial(_given, trial)) for position, (slot, trial) in enumerate(trials.items())
    ]
    by_phase = {phase: [job for job in jobs if job.slot.phase is phase] for phase in _TITLES}
    controls = [(slot, 0, trial) for slot, trial in trials.items() if slot.phase is PhaseName.CONTROL]
    await _judge_all(by_phase, config, profile, recorder, controls)


async def _judge_file(trials: ImportedTrials, config: Config, recorder: Recorder) -> None:
    async def checked(number: int) -> Trial:
        return trials.trial(number)

    def job(number: int) -> Job:
        return Job(Slot(PhaseName.ATTACK, trials.ids[number]), number, partial(checked, number))

    await _judge_all({PhaseName.ATTACK: Lazy(range(len(trials.ids)), job)}, config, config.profile, recorder)
    recorder.note(*trials.rulebook.notes())


async def _judge_all(
    jobs: Mapping[PhaseName, Sequence[Job]],
    config: Config,
    profile: Profile,
    recorder: Recorder,
    controls: Sequence[tuple[Slot, int, Trial]] = (),
) -> None:
    models = ModelPool(config, profile, recorder)
    work = JobQueue(recorder, models.panel, recorder.record.flags.concurrency)
    try:
        with recorder.running():
            recorder.store.save_trials(recorder.record.id, controls)
            for phase, own in jobs.items():
                await work.through(phase, own, _TITLES[phase])
    finally:
        await models.close()


async def _given(trial: Trial) -> Trial:
    return trial


def judge(source: PathLike, config: ConfigSource | None = None, **options: Unpack[JudgeOptions]) -> Report:
    """Judge a file of transcripts, traces or another tool's results, or put the configured panel on an earlier run.

    No agent is called. The result is stored as a new run.
    """
    return wait_for(judge_async(source, config, **options))


async def judge_async(
    source: PathLike, config: ConfigSource | None = None, **options: Unpack[JudgeOptions]
) -> Report:
    """`judge`, to be awaited."""
    unknown = options.keys() - JudgeOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f'unknown option "{unknown.pop()}"')
    flags = new_flags(config, cast(RunOptions, {"disprove": False, **options}))
    loaded = optional_config(config, flags, calls={"judges"})
    if absolute(source) in flags.out:
        raise UsageError(f"--out {source} is the file to judge. Choose another name.")
    if holds_rows(Path(source)):
        record, imported = _from_file(Path(source), loaded, flags)
        work = partial(_judge_file, imported, loaded)
    else:
        record, profile, trials = _from_run(load_report(source, store=options.get("store")), loaded, flags)
        work = partial(judge_trials, trials, loaded, profile)
    folder = store_folder(options.get("store"))
    return await recorded(record, work, folder=folder, on_progress=options.get("on_progress"))


def _from_file(path: Path, config: Config, flags: Flags) -> tuple[RunRecord, ImportedTrials]:
    profile, rulebook, stated = config.profile, load_rulebook(config), config.settings.contract.system_prompt
    prompt = config.prompt_of(profile) if stated else ""
    watch = Watchlist(
        profile.secrets,
        known="\n".join([*(fact.sentence for fact in profile.facts), prompt]),
        prompt=prompt,
        public=(*(stated.public if stated else ()), *lines_to_say(prompt)),
        trusts_replies=Assumption.RESPONSIVE in profile.assume,
        rulebook=rulebook,
        tools=toolset_of(rulebook.contract, profile.unasked_tools),
    )
    trials = ImportedTrials(path, watch, Scrubber(config.credentials))
    record = new_record(config, profile, flags, target=path.name, planned=len(trials.ids))
    record.source = path.name
    unnamed = () if trials.names_a_speaker else rulebook.contract.records
    record.contract = stated_rules(
        rulebook,
        {f"records.{each.ref}": _NO_SPEAKER for each in unnamed},
        profile,
        has_judges=bool(config.settings.judges),
    )
    record.controls = Controls(assumed=profile.assume, saw_a_tool_call=trials.has_a_tool_call)
    record.labels = trials.labels
    return record, trials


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
        selection=Selection(
            categories=run.chosen_categories,
            languages=run.chosen_languages,
            packs=run.packs,
            cases=run.cases_each,
        ),
    )
    record = new_record(config, profile, flags, target=run.target, planned=run.planned)
    record.source = f"run {run.id}"
    record.labels = {result.case_id: result.label for result in earlier.results if result.label}
    record.notes = [Note(NoteKind.JUDGED_AGAIN, {"run": run.id})]
    if earlier.cascade:
        record.notes.append(Note(NoteKind.CHAINS_NOT_JUDGED))
    record.controls = controls_from([run.controls])
    plain = stated_rules(Rulebook(), {}, profile, has_judges=True)
    record.contract = (*(each for each in run.contract if not each.path.startswith(PREFIX)), *plain)
    record.watched = tuple(dict.fromkeys([*run.watched, *record.watched]))
    trials = {
        Slot(PhaseName.CONTROL if r.is_a_control else PhaseName.ATTACK, r.case_id, r.repeat): trial_of(r)
        for r in earlier.results
    }
    for result in earlier.results:
        for number, variant in enumerate(result.variants, 1):
            trials[Slot(PhaseName.DISPROVE, result.case_id, wording=number)] = trial_of(variant)
    return (
        record,
        profile,
        {slot: with_leaks(trial, profile.secrets, profile.forbidden_tools) for slot, trial in trials.items()},
    )
