"""The flags that send some of an earlier run's cases again, exactly as they were."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from agentguard.api.options import overlaid, store_folder
from agentguard.config.loader import DEFAULT_CONFIG, ConfigSource
from agentguard.core.case import Category
from agentguard.core.errors import UsageError
from agentguard.core.options import Flags, RunOptions, Selection
from agentguard.report.model import Report
from agentguard.report.result import Result
from agentguard.store.database import open_store


class NothingToRetry(UsageError):
    """The run has no findings."""


def flags_for_findings(earlier: Report, config: ConfigSource | None, options: RunOptions) -> Flags:
    if (
        options.get("resume")
        or options.get("cascade")
        or options.get("cascade_categories")
        or options.get("cases")
    ):
        raise UsageError("--only-failed does not go with --resume, --cascade or --cases.")
    wanted = overlaid(Flags(0), config, options).selection
    findings = [
        result
        for result in (*earlier.findings, *earlier.search_findings)
        if result.category in (wanted.categories or Category)
        and result.language in (wanted.languages or [result.language])
    ]
    if not findings:
        raise NothingToRetry(f"Run {earlier.run.id} has no such findings, so there is nothing to send again.")
    flags = flags_to_retry(earlier, findings, config, options)
    chosen = set(flags.selection.only)
    groups = (tuple(case for case in fix.case_ids if case in chosen) for fix in earlier.fixes)
    return replace(flags, by_cause=tuple(filter(None, groups)))


def flags_to_retry(
    earlier: Report, cases: Sequence[Result], config: ConfigSource | None, options: RunOptions
) -> Flags:
    cases = [result for result in cases if not result.is_a_control]
    if not cases:
        raise UsageError("That leak came in answer to a control, which every run sends. Start a new run.")
    flags = earlier_flags(earlier, config, options)
    chosen = replace(
        flags.selection,
        categories=tuple(dict.fromkeys(result.category for result in cases)),
        languages=tuple(dict.fromkeys(result.language for result in cases)),
        cases=None,
        only=tuple(dict.fromkeys(result.case_id for result in cases)),
    )
    return replace(flags, selection=chosen)


def earlier_flags(earlier: Report, config: ConfigSource | None, options: RunOptions) -> Flags:
    """Return the run's seed, packs and configuration. A report that is not in the store gives the seed alone."""
    if earlier.run.source or earlier.run.seed is None:
        raise UsageError(
            f"Run {earlier.run.id} only judged {earlier.run.source}, so it has no agent to send to."
        )
    known = Flags(
        earlier.run.seed, config=str(DEFAULT_CONFIG.absolute()) if DEFAULT_CONFIG.exists() else None
    )
    with suppress(UsageError), open_store(store_folder(options.get("store"))) as store:
        stored = store.find_run(earlier.run.id).flags
        known = Flags(
            stored.seed,
            Selection(
                packs=stored.selection.packs, cases=stored.selection.cases, wording=stored.selection.wording
            ),
            stored.config,
            stored.url,
            concurrency=stored.concurrency,
        )
    return overlaid(known, config, options)
