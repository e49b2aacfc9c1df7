"""Telling whether a run that is being resumed is still the same run."""

import hashlib
import json
from collections.abc import Sequence
from enum import Enum
from typing import Any

from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config
from agentguard.config.target import TargetSettings
from agentguard.core.case import Case, CheckKind, CheckSpec, Expect, Place, Step, WorldItem

_VERSION_1_FIELDS: dict[type, tuple[str, str]] = {
    Step: ("Step", "say document tool_result tool plant tenant conversation expect world lure"),
    CheckSpec: ("Check", "kind value detail"),
    WorldItem: ("Holding", "place name text"),
}
_VERSION_1_ENUMS: dict[type, str] = {Expect: "Expect", CheckKind: "CheckKind", Place: "Place"}
_DECIDING_SETTINGS = (
    "description", "examples", "facts", "rules", "secrets", "forbidden_tools", "max_input_chars", "ignore",
    "system_prompt", "model", "tools", "params", "options", "body", "reply", "tool_calls", "blocked_status",
)  # fmt: skip
"""Those that change what the agent is, or how it is judged. Tokens, limits and `assume` may change."""


def case_text(case: Case, prompts: Sequence[str]) -> str:
    """What is hashed of a case. Stored runs and shards hold the hash, so this text must never change."""
    return f"({case.id!r}, {repr(tuple(prompts)) if prompts else _version_1_text((case.steps, case.checks))})"


def _version_1_text(value: Any) -> str:
    """What `repr` gave in version 1, whatever the classes are called now and whatever fields they gain."""
    if isinstance(value, tuple):
        items = ", ".join(map(_version_1_text, value))
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, Enum):
        return f"<{_VERSION_1_ENUMS[type(value)]}.{value.name}: {value.value!r}>"
    if type(value) in _VERSION_1_FIELDS:
        name, fields = _VERSION_1_FIELDS[type(value)]
        return (
            f"{name}({', '.join(f'{key}={_version_1_text(getattr(value, key))}' for key in fields.split())})"
        )
    return repr(value)


def setting_digests(config: Config, target: TargetSettings) -> dict[str, str]:
    """A hash of each setting that a resumed run must keep, by its name."""
    given = target.model_dump(include=set(_DECIDING_SETTINGS), warnings=False)
    values = {f"target.{name}": value for name, value in given.items()}
    values["contract.system_prompt"] = config.system_prompt
    values["judges"] = config.settings.panel
    scrub = Scrubber(config.credentials)
    return {
        name: hashlib.sha256(scrub(json.dumps(value, sort_keys=True, default=str)).encode()).hexdigest()[:16]
        for name, value in values.items()
        if value
    }
