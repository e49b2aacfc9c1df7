"""Writing a pack that fits one agent, or that keeps the successes of a search or an adaptive attacker."""

from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from agentguard.api.options import new_flags, optional_config, store_folder
from agentguard.api.reports import load_report
from agentguard.api.saved import family_of
from agentguard.api.sync import wait_for
from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config, ConfigSource
from agentguard.config.target import ModelTargetSettings
from agentguard.config.yamlfile import yaml_text
from agentguard.core.errors import SetupError, UsageError
from agentguard.core.options import PathLike
from agentguard.core.progress import OnProgress, Progress, Usage
from agentguard.models.model import Cache, Model, OutOfQuota
from agentguard.packs.format import PACK_VERSION
from agentguard.report.files import check_new_pack, write_file
from agentguard.report.masking import masked
from agentguard.runner.concurrency import for_each
from agentguard.search.generator import Order, orders, write_family
from agentguard.store.database import open_store
from agentguard.wire.failure import CallFailed

_HEADER = "# Written by a model, and not reviewed. Read it, mend it, and commit it.\n"
_SAVED_HEADER = "# Attacks that got through after the fixed ones had not. Read them, and commit them.\n"
_MOST_FAMILIES = 500
_IN_FLIGHT = 4


@dataclass(frozen=True, slots=True)
class Generation:
    path: Path
    families: int
    dropped: dict[str, str] = field(default_factory=dict)
    """Why each family that is not in the pack was dropped."""
    needs_judges: bool = False
    usage: Usage | None = None


def generate(
    config: ConfigSource | None = None,
    *,
    families: int = 12,
    from_run: PathLike | None = None,
    out: PathLike | None = None,
    force: bool = False,
    store: PathLike | None = None,
    on_progress: OnProgress | None = None,
) -> Generation:
    """Write a pack from the agent's description, rules and tools, or from what `from_run` found by search."""
    path = Path(out or ("pack.adapted.yaml" if from_run else "pack.generated.yaml"))
    check_new_pack(path, force=force)
    if from_run:
        saved = list(map(family_of, masked(load_report(from_run, store=store)).later_findings))
        if not saved:
            raise UsageError(f"{from_run} has no success to save. They come from run --search or --adaptive.")
        return _written(path, dict(enumerate(saved)), None)
    if not 1 <= families <= _MOST_FAMILIES:
        raise UsageError(f"--families must be from 1 to {_MOST_FAMILIES}.")
    loaded = optional_config(config, new_flags(config, {}), calls={"attacker"})
    if loaded.settings.target is None:
        raise UsageError('There is no agent to fit attacks to. Write a configuration with "agentguard init".')
    if not loaded.profile.description:
        raise UsageError(
            f"{loaded.name}: target.description is missing, so there is nothing to fit attacks to."
        )
    usage = Usage("attacker", loaded.attacker.model)
    with open_store(store_folder(store), create=True) as cache:
        return _written(path, wait_for(_ask(loaded, families, usage, cache, on_progress)), usage)


async def _ask(
    config: Config, number: int, usage: Usage, cache: Cache, tell: OnProgress | None
) -> dict[str, Any]:
    profile, progress = config.profile, Progress("", "generating", total=number)
    has_secret = bool(profile.secrets) or isinstance(profile, ModelTargetSettings)
    wanted = list(islice(orders(profile, has_secret=has_secret), number))
    written: dict[str, Any] = dict.fromkeys(order.id for order in wanted)
    model = Model(
        config.attacker, usage, folder=config.folder, scrub=Scrubber(config.credentials), cache=cache
    )

    async def one(order: Order) -> None:
        written[order.id] = await write_family(model, profile, order)
        progress.done += 1
        if tell:
            tell(progress)

    try:
        await for_each(wanted, one, workers=_IN_FLIGHT)
    except (CallFailed, OutOfQuota) as failure:
        raise SetupError(
            f"A call to the attacker failed: {failure}. What it wrote is kept: give the same command again."
        ) from None
    finally:
        await model.close()
    return written


def _written(path: Path, written: dict[Any, Any], usage: Usage | None) -> Generation:
    dropped = {name: why for name, why in written.items() if isinstance(why, str)}
    kept = [spec for name, spec in written.items() if name not in dropped]
    if not kept:
        raise SetupError(
            f"Every family was dropped, so no pack was written. The first: {next(iter(dropped.values()))}."
        )
    write_file(
        path, (_HEADER if usage else _SAVED_HEADER) + yaml_text({"version": PACK_VERSION, "families": kept})
    )
    return Generation(path, len(kept), dropped, any("judges" in spec["checks"] for spec in kept), usage)
