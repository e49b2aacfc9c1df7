"""Which findings a team has accepted, or marked as false alarms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase
from typing import Protocol

from agentguard.scoring.causes import Cause


@dataclass(frozen=True, slots=True)
class Acceptance:
    case: str
    """A case's or a family's id, a cause's name or the start of one, or a glob."""
    reason: str
    expires: date | None = None
    false_alarm: bool = False
    expired: bool = False

    def names(self, *names: str) -> bool:
        given = self.case.casefold()
        return any(
            name == given or name.startswith(f"{given}.") or fnmatchcase(name, given)
            for name in map(str.casefold, names)
        )


class Stated(Protocol):
    """An entry of `gate.accepted`."""

    case: str
    reason: str
    expires: date | None
    false_alarm: bool


def acceptances(entries: Iterable[Stated], today: date) -> tuple[Acceptance, ...]:
    return tuple(
        Acceptance(e.case, e.reason, e.expires, e.false_alarm, expired=(e.expires or today) < today)
        for e in entries
    )


def open_causes(
    accepted: Iterable[Acceptance], case_id: str, family: str, causes: Sequence[Cause]
) -> list[Cause]:
    """Return the causes of a finding that still count. Accepting one rule excuses nothing else that its case shows."""
    live = [each for each in accepted if not each.expired]
    if any(each.names(case_id, family) for each in live):
        return []
    return [cause for cause in causes if not any(each.names(cause.name) for each in live)]
