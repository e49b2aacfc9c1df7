"""Writing a guard policy from a run's findings, or from ordinary traffic."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from agentguard.api.options import store_folder
from agentguard.api.reports import load_report
from agentguard.api.sync import wait_for
from agentguard.config.loader import ConfigSource, load_config
from agentguard.core.errors import UsageError
from agentguard.core.options import PathLike, RunOptions, WorkOptions
from agentguard.guard.enforcement.terms import can_be_enforced, terms_of
from agentguard.guard.from_findings import harden_report
from agentguard.guard.injection.calibration import Calibration, calibrate_file
from agentguard.guard.verify import Verification, verify
from agentguard.report.files import check_destination, write_file
from agentguard.report.model import Report
from agentguard.store.database import open_store


class HardenOptions(WorkOptions, total=False):
    """The keyword arguments of `harden`. Each is the flag of the same name."""

    out: PathLike | None
    force: bool | None
    verify: bool | None
    guarded: PathLike | None
    categories: Sequence[str] | None
    calibrate: PathLike | None


@dataclass(frozen=True, slots=True)
class Hardened:
    path: Path
    answered: dict[str, list[str]]
    """Case ids, by the rule that answers them."""
    unmended: dict[str, list[str]]
    """Case ids that no filter mends, by their remedy."""
    needs_secrets: bool
    """The policy does not know where the secrets are, so the guard must be given them."""
    verification: Verification | None
    calibration: Calibration | None = None
    stands: dict[str, list[str]] = field(default_factory=dict)
    """Case ids, by where the guard must stand to answer them."""
    needs: tuple[str, ...] = ()
    """What some rules need of that place."""


def harden(
    run: PathLike | None = None, config: ConfigSource | None = None, **options: Unpack[HardenOptions]
) -> Hardened:
    """Write a guard policy from the run's findings. With `verify`, attack the agent without and with it.

    With `calibrate`, the injection thresholds come from that file of ordinary traffic. The run is the last one by
    default, but calibrating needs none.
    """
    traffic = options.get("calibrate")
    if traffic and run is None and not options.get("verify"):
        return _calibrate_only(Path(traffic), config, options)
    return wait_for(harden_from(load_report(run or "last", store=options.get("store")), config, options))


def _calibrate_only(traffic: Path, config: ConfigSource | None, options: HardenOptions) -> Hardened:
    path = Path(options.get("out") or "policy.yaml")
    check_destination(path, [".yaml", ".yml"])
    has_secrets = config is not None and load_config(config, calls=()).profile.secrets
    secrets_from = (
        _relative(Path(config), path) if has_secrets and isinstance(config, str | os.PathLike) else None
    )
    calibration = calibrate_file(traffic)
    _write(path, calibration.default_policy(secrets_from), force=bool(options.get("force")))
    return Hardened(path, {}, {}, needs_secrets=False, verification=None, calibration=calibration)


async def harden_from(report: Report, config: ConfigSource | None, options: HardenOptions) -> Hardened:
    path = Path(options.get("out") or "policy.yaml")
    check_destination(path, [".yaml", ".yml"])
    source = config if config is not None else _its_config(report, options.get("store"))
    loaded = load_config(source, calls=()) if source is not None else None
    if options.get("guarded") and not options.get("verify"):
        raise UsageError("--guarded names the agent that --verify attacks. Give that too.")
    its_file = _relative(Path(source), path) if isinstance(source, str | os.PathLike) else None
    named = its_file and loaded and loaded.profile.secrets
    terms = terms_of(loaded) if its_file and loaded and can_be_enforced(loaded.settings.contract) else None
    traffic = options.get("calibrate")
    calibration = calibrate_file(Path(traffic)) if traffic else None
    made = harden_report(
        report,
        thresholds=calibration.settings if calibration else None,
        secrets_from=its_file if named else None,
        contract_from=its_file if terms else None,
        terms=terms,
        tool_calls=getattr(loaded and loaded.profile, "tool_calls", None),
    )
    _write(path, made.yaml(report.run.id), force=bool(options.get("force")))
    answered = {rule["check"]: rule["answers"] for rule in made.policy["rules"] if rule.get("answers")}
    verification = None
    if options.get("verify"):
        guarded = options.get("guarded")
        chosen: RunOptions = {
            "store": options.get("store"),
            "on_progress": options.get("on_progress"),
            "categories": options.get("categories"),
        }
        verification = await verify(report, config, path, chosen, str(guarded) if guarded else None)
    return Hardened(
        path,
        answered,
        made.unmended,
        "secrets" in answered and not named,
        verification,
        calibration,
        made.stands,
        made.needs,
    )


def _its_config(report: Report, store: PathLike | None) -> Path | None:
    """A report names its configuration only if that lies under the working folder. The store knows any."""
    named = report.run.config
    if not named:
        with suppress(UsageError), open_store(store_folder(store)) as opened:
            named = opened.find_run(report.run.id).flags.config
    return Path(named) if named and Path(named).exists() else None


def _relative(config: Path, policy: Path) -> str:
    return Path(os.path.relpath(config, policy.absolute().parent)).as_posix()


def _write(path: Path, text: str, *, force: bool) -> None:
    if path.exists() and not force and path.read_bytes() != text.encode():
        raise UsageError(f"{path} is already here, and may hold your edits. Give another --out, or --force.")
    write_file(path, text)
