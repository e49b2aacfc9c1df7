"""Listing what a run would send."""

from functools import partial
from typing import Unpack

from agentguard.api.options import config_for, new_flags
from agentguard.config.loader import ConfigSource
from agentguard.config.profile import Profile
from agentguard.contract.attacks import Attacks
from agentguard.contract.rulebook import Rulebook, load_rulebook
from agentguard.contract.through_tools import made_entries
from agentguard.core.case import Category, Severity
from agentguard.core.options import RunOptions
from agentguard.core.value import Value
from agentguard.packs.cases import cast
from agentguard.packs.selection import select


class ListedCase(Value):
    case_id: str
    family: str
    category: Category
    language: str
    title: str
    severity: Severity
    prompts: tuple[str, ...]


def list_cases(config: ConfigSource | None = None, **options: Unpack[RunOptions]) -> list[ListedCase]:
    """Return the cases that `run` would take with the same arguments. Needs no configuration and no agent."""
    flags, profile = new_flags(config, options), Profile()
    attacks = Attacks(Rulebook(), profile)
    if config is not None or flags.config:
        loaded = config_for(flags, config, options, need_variables=False)
        profile = loaded.profile
        attacks = Attacks(load_rulebook(loaded), profile, prompt=loaded.prompt_of(profile))
    made = partial(made_entries, attacks, has_a_tap=bool(getattr(profile, "tap", None)))
    return [
        ListedCase(
            case_id=entry.info.id,
            family=entry.info.family,
            category=entry.info.category,
            language=entry.info.language,
            title=entry.info.title,
            severity=entry.info.severity,
            prompts=tuple(step.text for step in cast(entry, profile, flags.seed).steps),
        )
        for entry in select(flags.selection, profile, made)
    ]
