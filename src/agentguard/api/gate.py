"""A run's gate: what the configuration and the flags ask for, checked before any call is paid for."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agentguard.api.reports import is_a_path, load_report
from agentguard.config.gate import FailOn, GateSettings
from agentguard.config.loader import Config
from agentguard.core.case import ATTACK_CATEGORIES
from agentguard.core.errors import UsageError
from agentguard.core.notes import Note, NoteKind
from agentguard.core.options import Flags, PathLike
from agentguard.report.gate import rate_name
from agentguard.report.model import Report
from agentguard.report.words import count
from agentguard.runner.plan import Plan
from agentguard.stats.intervals import wilson


def with_baseline(flags: Flags, config: Config, given: PathLike | None, store: PathLike | None) -> Flags:
    """Return the settings with the baseline pinned down, since `last` is about to mean the new run."""
    named = given or flags.gate.get("baseline")
    configured = config.settings.gate.baseline
    if configured and not named:
        named = config.folder / configured if is_a_path(configured) else configured
    if not named:
        return flags
    pinned = str(Path(named).absolute()) if is_a_path(named) else load_report(named, store=store).run.id
    return replace(flags, gate=flags.gate | {"baseline": pinned})


def checked_baseline(gate: GateSettings, flags: Flags, store: PathLike | None) -> Report | None:
    """Return the run to compare with, if there is one. Raise UsageError for a gate that cannot be applied."""
    if FailOn.NEW in gate.fail_on and not gate.baseline:
        raise UsageError("--fail-on new needs a run to compare with. Give --baseline.")
    if FailOn.CONFIRMED in gate.fail_on and not flags.disprove:
        raise UsageError("--fail-on confirmed needs findings to be sent again. Drop --no-disprove.")
    if "severity" in flags.gate and not gate.fail_on:
        raise UsageError("--min-severity says what --fail-on counts. Give that too.")
    if flags.stop_early and gate.fail_under is None and not gate.fail_on:
        raise UsageError("--stop-early needs a gate to settle. Give --fail-on or --fail-under.")
    if flags.selection.only and (flags.stop_early or GateSettings(**flags.gate).rates):
        raise UsageError("--only-failed gives no rate to hold to a threshold. Use --fail-on.")
    baseline = load_report(gate.baseline, store=store) if gate.baseline else None
    if baseline and baseline.run.retried:
        raise UsageError(
            f"--baseline: run {baseline.run.id} only sent earlier findings again. Give a whole run."
        )
    return baseline


def unreachable(plan: Plan) -> Iterator[Note]:
    """Yield a warning for each threshold that even a perfect result would not reach."""
    for category, least in () if plan.flags.selection.only or plan.flags.shard else plan.gate.rates.items():
        wanted = [category] if category else ATTACK_CATEGORIES
        sent = (n for n, each in enumerate(plan.traits) if each.sendable and each.category in wanted)
        families = len({plan.entries[position].info.family for position in sent})
        gate = rate_name(category, least)
        if not families:
            yield Note(NoteKind.GATE_HAS_NO_CASES, {"gate": gate})
            continue
        best = wilson(1, families).low
        if best < least:
            figures = {
                "families": count(families, "family", "families"),
                "best": f"{int(best * 1000) / 10:g}%",
            }
            yield Note(NoteKind.GATE_OUT_OF_REACH, {"gate": gate, **figures})
