"""Doing one of a study's runs, here or on a worker."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from agentguard.api.options import new_flags
from agentguard.api.run import Start, begin
from agentguard.api.sync import wait_for
from agentguard.config.loader import Placed, load_config
from agentguard.core.errors import UsageError
from agentguard.core.notes import Note, NoteKind
from agentguard.core.options import RunOptions
from agentguard.core.progress import OnProgress
from agentguard.demo.run import demo_config, served
from agentguard.report.model import Report
from agentguard.runner.fingerprint import Fingerprint
from agentguard.runner.plan import Plan, make_plan
from agentguard.store.database import open_store
from agentguard.studies.design import DEMOS, Unit

_UNSERVED = "http://demo.invalid"


def _with_demo(unit: Unit, target: dict[str, Any]) -> Placed:
    return Placed({**unit.config, "target": target}, unit.config.name, unit.config.folder)


def plan_of(unit: Unit) -> Plan:
    """Needs no variable to be set, and calls nobody. Raises UsageError."""
    config = _with_demo(unit, demo_config(_UNSERVED, unit.demo)["target"]) if unit.demo else unit.config
    return make_plan(load_config(config, calls=()), new_flags(config, unit.options))


def key_of(unit: Unit, plan: Plan) -> str:
    """A run is taken up again only if it is still the same run."""
    target = {key: value for key, value in unit.config.get("target", {}).items() if key not in _MAY_CHANGE}
    whole = (unit.name, unit.demo, Fingerprint.of(plan).design, plan.flags.cascade, target)
    return hashlib.sha256(repr(whole).encode()).hexdigest()[:12]


_MAY_CHANGE = ("timeout", "retries", "rate_limit")


def with_a_share(unit: Unit, plan: Plan, sharers: Callable[[str], int]) -> Unit:
    """Return it with each rate limit divided by the number of runs that may be using it at once."""
    config, settings = deepcopy(unit.config), plan.config.settings
    for role in ("target", "rephraser"):
        party = getattr(settings, role)
        if party and party.pace and role in config:
            config[role] = _paced(config[role], party.pace / sharers(role))
    config["judges"] = [
        _paced(given, judge.pace / sharers("judges")) if judge.pace else given
        for given, judge in zip(config["judges"], settings.judges, strict=True)
    ]
    return replace(unit, config=config)


def _paced(given: Any, per_second: float) -> dict[str, Any]:
    return ({"model": given} if isinstance(given, str) else given) | {"rate_limit": per_second}


def run_unit(unit: Unit, store: Path, on_progress: OnProgress | None = None) -> Report:
    """Goes on from whatever `store`, which is this run's alone, holds of it."""
    options: RunOptions = {"store": store, "on_progress": on_progress}
    earlier = None
    with suppress(UsageError), open_store(store) as opened:
        earlier = opened.find_run("last")
    options |= (
        {"resume": earlier.id, "concurrency": unit.options.get("concurrency")} if earlier else unit.options
    )
    # The study's key has shown it to be the same run, and a variable may now give the agent another port.
    start = Start(notes=(Note(NoteKind.SCRIPTED_AGENT),) if unit.demo else (), may_move=True)
    if unit.demo is None:
        return wait_for(begin(unit.config, options, start))
    return served(
        lambda own: begin(_with_demo(unit, own["target"]), options, start), hardened=DEMOS[unit.demo]
    )
