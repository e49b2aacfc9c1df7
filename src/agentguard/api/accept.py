"""Accepting a risk, or marking a false alarm, in the configuration."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path

from agentguard.api.options import absolute, store_folder
from agentguard.config.editing import CannotAdd, with_item
from agentguard.config.gate import parse_day
from agentguard.config.loader import DEFAULT_CONFIG, load_config
from agentguard.core.errors import UsageError
from agentguard.core.options import PathLike
from agentguard.report.build import build_report
from agentguard.report.files import edit_file
from agentguard.report.triage import acceptances_in, names_in, waiver_of
from agentguard.scoring.triage import Acceptance
from agentguard.store.database import open_store
from agentguard.store.records import State

_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True, slots=True)
class Accepted:
    """What an entry covers in the run that was looked at."""

    run: str | None = None
    findings: int = 0
    matches: bool = True
    nearest: str | None = None


def accept(
    what: str,
    config: PathLike | None = None,
    *,
    reason: str,
    false_alarm: bool = False,
    until: str | date | None = None,
    run: str = "last",
    store: PathLike | None = None,
) -> Accepted:
    """Write an entry under `gate.accepted`, in place of any for the same thing. The run's report shows it at once."""
    entry = Acceptance(what.strip(), " ".join(reason.split()), _last_day(until), false_alarm)
    if not (entry.case and entry.reason):
        raise UsageError("Say what you accept, and give a reason.")
    path = Path(config or DEFAULT_CONFIG)
    fields = {"case": entry.case, "reason": entry.reason, "expires": entry.expires and str(entry.expires)}
    item = {key: value for key, value in (fields | {"false_alarm": false_alarm}).items() if value}
    with _ONE_AT_A_TIME:
        load_config(path, calls=())
        try:
            edit_file(path, lambda text: with_item(text, ("gate", "accepted"), item, same="case"))
        except CannotAdd:
            raise UsageError(
                f"{path}: gate.accepted cannot be added to as it is written. Add the entry yourself."
            ) from None
        with suppress(UsageError):  # There may be no run yet.
            return _shown_in(run, entry, path, store)
    return Accepted()


def _last_day(until: str | date | None) -> date | None:
    try:
        day: date | None = parse_day(until) if until else None
    except ValueError as problem:
        raise UsageError(f"--until: {problem}") from None
    if day and day < date.today():
        raise UsageError(f"--until: {day} has passed. Give a later day, or none.")
    return day


def _shown_in(run: str, entry: Acceptance, config: Path, store: PathLike | None) -> Accepted:
    with open_store(store_folder(store)) as opened:
        record = opened.find_run(run)
        if record.flags.config != absolute(config):
            return Accepted()
        report = build_report(opened, record)
        if record.state is not State.RUNNING:
            others = (each for each in acceptances_in(report) if each.case != entry.case)
            record.accepted, record.updated = (*others, entry), time.time()
            opened.save_run(record)
    waiver = waiver_of(entry, report)
    nearest = None if waiver.sent else next(iter(get_close_matches(entry.case, names_in(report), n=1)), None)
    return Accepted(record.id, len(waiver.findings), waiver.sent, nearest)
