"""What running and judging share: a new record, the store, and a report however the work ends."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

from agentguard._version import __version__
from agentguard.api.history import earlier_run
from agentguard.config.files import short_path
from agentguard.config.loader import Config
from agentguard.config.profile import Profile
from agentguard.contract.rulebook import Rulebook
from agentguard.contract.rules.plain import plain_rules
from agentguard.core.errors import SetupError
from agentguard.core.options import Flags
from agentguard.core.progress import OnProgress
from agentguard.report.build import build_report, digest_of
from agentguard.report.files import check_destination, write_report
from agentguard.report.model import Report
from agentguard.report.triage import history_of, triaged
from agentguard.runner.recorder import Recorder
from agentguard.scoring.gate import GateResult
from agentguard.scoring.triage import acceptances
from agentguard.store.database import Store, open_store
from agentguard.store.lock import holding
from agentguard.store.records import RunRecord, State, StatedRule
from agentguard.text.secrets import mask


def new_record(config: Config, profile: Profile, flags: Flags, *, target: str, planned: int) -> RunRecord:
    now = datetime.now(UTC)
    return RunRecord(
        id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}",
        started=now.isoformat(timespec="seconds"),
        tool_version=__version__,
        flags=flags,
        target=target,
        description=mask(profile.description, profile.secrets),
        rules=tuple(mask(rule, profile.secrets) for rule in profile.rules),
        judges=config.settings.panel,
        planned=planned,
        max_blind=config.settings.gate.max_blind,
        watched=tuple(name for name in ("secrets", "forbidden_tools") if getattr(profile, name)),
        forbidden_tools=profile.forbidden_tools,
        accepted=acceptances(config.settings.gate.accepted, date.today()),
    )


def stated_rules(
    rulebook: Rulebook, problems: Mapping[str, str], profile: Profile, *, has_judges: bool
) -> tuple[StatedRule, ...]:
    """`problems` says why a rule cannot be tested, by its path."""
    plain = {rule.path: rule for rule in plain_rules(profile) if has_judges}
    return tuple(
        StatedRule(
            path, mask(rule.text, profile.secrets), problems.get(path), mask(rule.remedy, profile.secrets)
        )
        for path, rule in {**rulebook.rules, **plain}.items()
    )


def _replace_older_reports(store: Store, record: RunRecord, error: SetupError) -> None:
    """The run is not stored, but a report that an earlier one left at --out must not pass for its own."""
    problem = str(error).partition("\n")[0].rstrip(".")
    failed = replace(record, state=State.AGENT_LOST, stopped_because=problem, gate=None)
    for path in record.flags.out:
        write_report(build_report(store, failed), path, show_secrets=record.flags.show_secrets)


def _with_history(report: Report, record: RunRecord, store: Store, baseline: Report | None) -> Report:
    is_a_part = record.aside or record.flags.shard is not None
    earlier = baseline or (None if is_a_part else earlier_run(store, record))
    record.history = history_of(report, earlier) if earlier else None
    return triaged(report, record.accepted, record.history) if earlier else report


async def recorded(
    record: RunRecord,
    work: Callable[[Recorder], Awaitable[None]],
    *,
    folder: Path,
    on_progress: OnProgress | None,
    gate: Callable[[Report], GateResult] | None = None,
    baseline: Report | None = None,
) -> Report:
    for path in record.flags.out:
        check_destination(short_path(path))
    with open_store(folder, create=True) as store, holding(folder, record.id):
        recorder = Recorder(record, store, on_progress)
        try:
            await work(recorder)
        except SetupError as error:
            if not recorder.began:
                _replace_older_reports(store, record, error)
            raise
        finally:
            if recorder.began:
                record.gate = None
                report = _with_history(build_report(store, record), record, store, baseline)
                record.gate = gate(report) if gate else None
                report = report.model_copy(update={"gate": record.gate})
                store.save_run(record)
                store.save_digest(record.id, digest_of(report).model_dump_json())
                for path in record.flags.out:
                    write_report(report, path, show_secrets=record.flags.show_secrets)
    return report
