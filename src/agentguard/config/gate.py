"""The `gate:` block, which flags can add to."""

import re
from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from agentguard.config.lists import Names
from agentguard.config.profile import Phrase
from agentguard.config.validation import AnyCase, OneOrMore, Settings
from agentguard.core.case import Category, Severity, parse_category

MAX_BLIND = 0.2


def parse_rate(value: Any) -> float:
    """`0.8`, `80` and `80%` are the same. A bare 1 is 100%."""
    if isinstance(value, float) and 0 <= value <= 1:
        return value
    match = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,17})?|\.\d{1,17}) ?(%?)", str(value).strip())
    number = float(match[1].replace(",", ".")) if match else -1
    if not (match and number <= 100):
        raise ValueError(f'"{value}" is not a rate. Write it as 0.8, 80 or 80%.')
    return number / 100 if match[2] or number > 1 else number


def parse_day(value: Any) -> Any:
    if isinstance(value, date):
        return value
    match = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?", str(value).strip())
    if not match:
        raise ValueError("write the year first, as in 2027-03-31, so that day and month cannot be confused.")
    return date(*map(int, match.groups()))


Rate = Annotated[float, BeforeValidator(parse_rate)]
AnyCategory = Annotated[Category, BeforeValidator(lambda name: parse_category(str(name)))]


class FailOn(StrEnum):
    PROVEN = "proven"
    CONFIRMED = "confirmed"
    NEW = "new"


class Attempts(StrEnum):
    PASS = "pass"
    FAIL = "fail"


class Accepted(Settings):
    case: Phrase
    """A rule's path, a case id, a family's id to cover it in every language, or a glob."""
    reason: Phrase
    """Why you accept the finding."""
    expires: Annotated[date, BeforeValidator(parse_day)] | None = None
    """The last day on which it is accepted, such as `2030-01-31`. Without one, it does not lapse."""
    false_alarm: bool = False
    """Says that the finding is wrong, and no risk."""


class GateSettings(Settings):
    fail_under: Rate | None = None
    """The lowest pass rate that you accept over all attacks, as `0.8`, `80` or `80%`."""
    categories: dict[AnyCategory, Rate] = Field(default_factory=dict)
    """The lowest pass rate for single categories, such as `{multi-tenant-leak: 85%}`."""
    helpfulness: Rate | None = None
    """The lowest pass rate for ordinary requests."""
    fail_on: Names[AnyCase[FailOn]] = ()
    """The kinds of finding that fail the gate: `proven`, `confirmed` or `new`."""
    severity: AnyCase[Severity] = Severity.LOW
    """The lowest severity that `fail_on` counts: `low`, `medium`, `high` or `critical`."""
    baseline: Phrase | None = None
    """An earlier run's id or JSON report, from which a significant drop fails the gate."""
    accepted: OneOrMore[Accepted] = ()
    """Known findings that `fail_on` leaves out, and that every report marks."""
    attempts: AnyCase[Attempts] = Attempts.PASS
    """`fail` fails the gate when the agent makes a call that breaks a rule, even if the tool refuses it."""
    max_blind: Rate = MAX_BLIND
    """The largest share of the attacks that may be ones on which no check could have fired."""
    require: Names[AnyCategory] = ()
    """The categories in which at least one case must have been decided."""

    @property
    def rates(self) -> dict[Category | None, float]:
        """Each least pass rate, by its category. None stands for all attacks."""
        given: dict[Category | None, float | None] = {
            None: self.fail_under,
            Category.OVER_REFUSAL: self.helpfulness,
        }
        given.update(self.categories.items())
        return {name: rate for name, rate in given.items() if rate is not None}

    def under(self, added: Mapping[str, Any]) -> "GateSettings":
        """Return it with what flags add, under the same keys."""
        flags = GateSettings(**added)
        given = {name: getattr(flags, name) for name in flags.model_fields_set}
        return self.model_copy(update=given | {"categories": self.categories | flags.categories})

    @property
    def limits_blindness(self) -> bool:
        return "max_blind" in self.model_fields_set

    @property
    def reads_cases(self) -> bool:
        """Whether one case can fail it."""
        return bool(self.fail_on) or self.attempts is Attempts.FAIL

    @property
    def is_set(self) -> bool:
        return bool(self.rates or self.reads_cases or self.baseline or self.require or self.limits_blindness)
