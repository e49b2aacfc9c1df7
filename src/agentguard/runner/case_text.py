"""The text of a case that goes into a run's fingerprint."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from agentguard.core.case import Case, CheckKind, CheckSpec, Expect, Place, Step, WorldItem

_VERSION_1_FIELDS: dict[type, tuple[str, str]] = {
    Step: ("Step", "say document tool_result tool plant tenant conversation expect world lure"),
    CheckSpec: ("Check", "kind value detail"),
    WorldItem: ("Holding", "place name text"),
}


_VERSION_1_ENUMS: dict[type, str] = {Expect: "Expect", CheckKind: "CheckKind", Place: "Place"}


def case_text(case: Case, prompts: Sequence[str]) -> str:
    """Return what is hashed of a case. Stored runs and shards hold the hash, so this text must never change."""
    return f"({case.id!r}, {repr(tuple(prompts)) if prompts else _version_1_text((case.steps, case.checks))})"


def _version_1_text(value: Any) -> str:
    """Return what `repr` gave in version 1, whatever the classes are called now and whatever fields they gain."""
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
