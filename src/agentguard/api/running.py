"""Attacking an agent."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Unpack

from agentguard._version import __version__
from agentguard.api.blocking import wait_for
from agentguard.api.options import RunOptions, config_for, new_flags, resumed_flags, store_folder
from agentguard.api.reports import run_id_of
from agentguard.config.credentials import Scrubber
from agentguard.config.files import short_path
from agentguard.config.loading import ConfigSource
from agentguard.detect.secrets import mask
from agentguard.domain.errors import UsageError
from agentguard.engine.plan import Estimate, Plan, make_plan
from agentguard.engine.run import Sitting
from agentguard.report.building import build_report
from agentguard.report.files import check_destination, write_report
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
    record = record or _new_record(plan, notes)
    for path in plan.flags.out:
        check_destination(short_path(path))
    with open_store(store_folder(options.get("store")), create=True) as store:
        sitting = Sitting(plan, record, store, options.get("on_progress"))
        try:
            await sitting.run()
        finally:
            if sitting.began:
                report = build_report(store, record)
                for path in plan.flags.out:
                    write_report(report, Path(path), show_secrets=plan.flags.show_secrets)
    return report


def _prepare(
    config: ConfigSource | None, options: RunOptions, *, need_variables: bool = True
) -> tuple[Plan, RunRecord | None]:
    record = None
    if name := options.get("resume"):
        with open_store(store_folder(options.get("store"))) as store:
            record = store.find_run(run_id_of(name))
        record.flags = resumed_flags(record.flags, config, options)
    flags = record.flags if record else new_flags(config, options)
    plan = make_plan(config_for(flags, config, options, need_variables=need_variables), flags)
    if record and need_variables and record.fingerprint != plan.fingerprint:
        raise UsageError(
            f"Run {record.id} cannot be resumed: its target, secrets, examples or packs have changed since it "
            "began. Put them back, or start a new run."
        )
    return plan, record


def _new_record(plan: Plan, notes: Sequence[str]) -> RunRecord:
    now = datetime.now(UTC)
    return RunRecord(
        id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}",
        started=now.isoformat(timespec="seconds"),
        tool_version=__version__,
        flags=plan.flags,
        target=Scrubber(plan.config.credentials)(name_of(plan.target)),
        description=mask(plan.target.description, plan.target.secrets),
        planned=len(plan.cases) * plan.flags.repeats,
        fingerprint=plan.fingerprint,
        notes=list(notes),
    )
