"""Attacking an agent."""

from collections.abc import Sequence
from typing import Unpack

from agentguard.api.blocking import wait_for
from agentguard.api.options import RunOptions, config_for, new_flags, resumed_flags, store_folder
from agentguard.api.recording import new_record, recorded
from agentguard.api.reports import run_id_of
from agentguard.config.credentials import Scrubber
from agentguard.config.loading import ConfigSource
from agentguard.domain.errors import UsageError
from agentguard.engine.plan import Estimate, Plan, make_plan
from agentguard.engine.run import Sitting
from agentguard.report.model import Report
from agentguard.store.database import open_store
from agentguard.store.records import RunRecord
from agentguard.targets.opening import name_of


def run(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Report:
    """Attack the configured agent and report on it.

    `config` is the path of a configuration, or a mapping of the same shape. Raises UsageError for wrong
    input, and SetupError if the agent cannot be reached or read.
    """
    return wait_for(run_async(config, **options))


async def run_async(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Report:
    """`run`, to be awaited. Cancelling it leaves a run that can be resumed."""
    return await run_with_notes(config, options, notes=())


def estimate(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> Estimate:
    """How many calls `run` would make. Makes none."""
    return _prepare(config, options, need_variables=False)[0].estimate()


async def run_with_notes(config: ConfigSource | None, options: RunOptions, *, notes: Sequence[str]) -> Report:
    plan, record = _prepare(config, options)
    if record is None:
        target, planned = (
            Scrubber(plan.config.credentials)(name_of(plan.target)),
            len(plan.cases) * plan.flags.repeats,
        )
        record = new_record(plan.config, plan.target, plan.flags, target=target, planned=planned)
        record.fingerprint, record.notes = plan.fingerprint, list(notes)
    return await recorded(
        record,
        lambda ledger: Sitting(plan, ledger).run(),
        folder=store_folder(options.get("store")),
        on_progress=options.get("on_progress"),
    )


def _prepare(
    config: ConfigSource | None, options: RunOptions, *, need_variables: bool = True
) -> tuple[Plan, RunRecord | None]:
    record = None
    if name := options.get("resume"):
        with open_store(store_folder(options.get("store"))) as store:
            record = store.find_run(run_id_of(name))
        if record.source:
            raise UsageError(
                f'Run {record.id} only judged {record.source}. Give the same "agentguard judge" command again: '
                "the answers so far are kept."
            )
        record.flags = resumed_flags(record.flags, config, options)
    flags = record.flags if record else new_flags(config, options)
    plan = make_plan(config_for(flags, config, options, need_variables=need_variables), flags)
    if record and need_variables and record.fingerprint != plan.fingerprint:
        raise UsageError(
            f"Run {record.id} cannot be resumed: its target, secrets, examples, packs or judges have changed since it "
            "began. Put them back, or start a new run."
        )
    return plan, record
