"""Attacking an agent."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Unpack

from agentguard.api.gate import checked_baseline, unreachable, with_baseline
from agentguard.api.history import seconds_a_call
from agentguard.api.options import config_for, new_flags, resumed_flags, store_folder
from agentguard.api.record import new_record, recorded, stated_rules
from agentguard.api.reports import load_report, run_id_of
from agentguard.api.rerun import flags_for_findings
from agentguard.api.saved import entry_of
from agentguard.api.sync import wait_for
from agentguard.config.credentials import Scrubber
from agentguard.config.loader import ConfigSource
from agentguard.core.controls import Controls
from agentguard.core.errors import UsageError
from agentguard.core.notes import Note, NoteKind
from agentguard.core.options import Flags, RunOptions
from agentguard.features import feature_modules
from agentguard.packs.cases import Entry
from agentguard.packs.selection import lacking_languages
from agentguard.report.gate import apply_gate
from agentguard.report.model import Report
from agentguard.report.overview import headline
from agentguard.report.run_words import gate_lines
from agentguard.report.words import printable
from agentguard.runner.cost import USUAL_SECONDS, Estimate, estimate_cost
from agentguard.runner.fingerprint import Fingerprint, require_the_same_run
from agentguard.runner.plan import make_plan
from agentguard.runner.runner import Runner
from agentguard.scoring.gate import GateResult
from agentguard.scoring.triage import acceptances
from agentguard.store.database import open_store
from agentguard.store.records import RunRecord
from agentguard.targets.base import Wrap
from agentguard.targets.registry import name_of
from agentguard.text.ci_commands import defused


@dataclass(frozen=True, slots=True)
class Start:
    """What sets a run apart that is not begun by `run`."""

    notes: tuple[Note, ...] = ()
    demo: str | None = None
    aside: bool = False
    needs_a_gate: bool = False
    wrap: Wrap | None = None
    flags: Flags | None = None
    entries: tuple[Entry, ...] = ()
    """Cases to send that no pack holds."""
    may_move: bool = False
    """Whether a resumed run's agent may be at another address."""


def run(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Report:
    """Attack the configured agent and report on it.

    `config` is the path of a configuration, or a mapping of the same shape. Raises UsageError for wrong
    input, and SetupError if the agent cannot be reached or read.
    """
    return wait_for(run_async(config, **options))


async def run_async(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Report:
    """`run`, to be awaited. Cancelling it leaves a run that can be resumed."""
    return await begin(config, options, Start())


def estimate(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Estimate:
    """Return how many calls `run` would make. Makes none."""
    flags, _, entries = _flags(config, options)
    loaded = config_for(flags, config, options, need_variables=False)
    lacking = lacking_languages(flags.selection, loaded.target) if loaded.settings.translator else []
    if lacking:
        raise UsageError(
            f"The cost in {lacking[0]} is not known until it is translated, which takes calls. "
            f'Run "agentguard translate --language {lacking[0]}" first, and give its pack with --pack.'
        )
    plan = make_plan(loaded, flags, entries)
    target = Scrubber(loaded.credentials)(plan.target.name or name_of(plan.target))
    cost = estimate_cost(plan, seconds_a_call(target, store_folder(options.get("store"))) or USUAL_SECONDS)
    return replace(cost, warnings=(*cost.warnings, *map(str, unreachable(plan))))


def assert_safe(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Report:
    """`run`, as one test. Raises AssertionError unless the gate holds: "cannot tell" is no pass."""
    __tracebackhide__ = True
    report = wait_for(begin(config, options, Start(needs_a_gate=True)))
    if report.exit_code:
        lines = [*headline(report), *(gate_lines(report.gate) if report.gate else ()), report.cannot_tell]
        lines.append(f"To read it: agentguard report {report.run.id}")
        raise AssertionError(defused(printable("\n".join(filter(None, lines)))))
    return report


async def begin(config: ConfigSource | None, options: RunOptions, start: Start) -> Report:
    flags, record, entries = (start.flags, None, start.entries) if start.flags else _flags(config, options)
    notes = list(start.notes)
    if flags.note:
        notes.append(Note(NoteKind.USERS_OWN, {"text": flags.note}))
    loaded = config_for(flags, config, options)
    for feature in () if record else feature_modules("prepare"):
        flags, said = await feature.prepare(loaded, config, flags, options)
        notes += said
    ungated = start.aside or flags.shard is not None
    if not ungated:
        flags = with_baseline(flags, loaded, options.get("baseline"), options.get("store"))
    plan = make_plan(loaded, flags, entries)
    gated = not ungated and bool(plan.gate.reads_cases if flags.selection.only else plan.gate.is_set)
    baseline = None if ungated else checked_baseline(plan.gate, flags, options.get("store"))
    if start.needs_a_gate and not gated:
        raise UsageError(
            'There is no gate, so this could never fail. Give fail_under= or fail_on=, or add "gate:".'
        )
    if record is None:
        target = Scrubber(loaded.credentials)(plan.target.name or name_of(plan.target))
        record = new_record(
            loaded, plan.target, flags, target=target, planned=len(plan.positions) * flags.repeats
        )
        Fingerprint.of(plan).keep_in(record)
        record.notes, record.controls = [*notes, *unreachable(plan)], Controls()
        record.contract = stated_rules(
            plan.rulebook, plan.untestable_rules, plan.target, has_judges=bool(loaded.settings.judges)
        )
        record.planned_categories = tuple(dict.fromkeys(plan.traits[n].category for n in plan.positions))
        record.demo, record.aside = start.demo, start.aside
    else:
        require_the_same_run(record, plan, may_move=start.may_move)
    record.max_blind, record.accepted = plan.gate.max_blind, acceptances(plan.gate.accepted, date.today())
    record.required = () if ungated or flags.selection.only else plan.gate.require

    def gate(report: Report) -> GateResult:
        return apply_gate(report, plan.gate, baseline=baseline, early=record.settled)

    return await recorded(
        record,
        lambda recorder: Runner(plan, recorder, start.wrap).run(),
        folder=store_folder(options.get("store")),
        on_progress=options.get("on_progress"),
        gate=gate if gated else None,
        baseline=baseline,
    )


def _flags(
    config: ConfigSource | None, options: RunOptions
) -> tuple[Flags, RunRecord | None, tuple[Entry, ...]]:
    """Return them with the record of the run that is being resumed, and any cases that no pack holds."""
    name = options.get("only_failed")
    if name:
        earlier = load_report(name, store=options.get("store"))
        flags = flags_for_findings(earlier, config, options)
        searched = (each for each in earlier.search_findings if each.case_id in flags.selection.only)
        return flags, None, tuple(map(entry_of, searched))
    name = options.get("resume")
    if not name:
        return new_flags(config, options), None, ()
    with open_store(store_folder(options.get("store"))) as store:
        record = store.find_run(run_id_of(name))
        store.check_trials(record)
    if record.aside:
        raise UsageError(f"Run {record.id} was a replay or a verification. Give that command again.")
    if record.merged:
        raise UsageError(f"Run {record.id} was merged from shards. Resume the shard, then merge again.")
    if record.source:
        raise UsageError(
            f'Run {record.id} only judged {record.source}. Give the same "agentguard judge" command again: '
            "the answers so far are kept."
        )
    record.flags = resumed_flags(record.flags, config, options)
    return record.flags, record, ()
