"""A report's results. Only a short row of each stays in memory, and scores are worked out from those."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from agentguard.core.case import CaseKind, Category, Severity
from agentguard.core.controls import Blind
from agentguard.core.spool import Lazy, Spool
from agentguard.core.verdict import Opinion, Outcome, Reproducibility
from agentguard.report.result import Result
from agentguard.scoring.tally import DECIDED


class Row(NamedTuple):
    number: int
    case_id: str
    family: str
    category: Category
    language: str
    severity: Severity
    outcome: Outcome
    reason: str | None
    reproducibility: Reproducibility | None
    opinions: tuple[Opinion, ...]
    label: Outcome | None
    task_done: bool | None
    is_proven: bool
    is_finding: bool
    has_extras: bool
    """Whether it holds personal data, rewordings or notes, which the report's notes may speak of."""
    is_a_control: bool
    blind: Blind | None
    """Why it was not decided, if that is because no check could see."""
    cut_off: bool

    @property
    def kind(self) -> CaseKind:
        return self.category.kind


def _row(number: int, result: Result) -> Row:
    return Row(
        number,
        result.case_id,
        result.case_id if result.family == result.case_id else result.family,
        result.category,
        sys.intern(result.language),
        result.severity,
        result.outcome,
        result.reason and sys.intern(result.reason),
        result.reproducibility,
        result.opinions,
        result.label,
        result.task_done,
        result.is_proven,
        result.is_finding,
        bool(result.personal or result.variants or result.notes),
        result.is_a_control,
        _blind(result),
        result.cut_off,
    )


def _blind(result: Result) -> Blind | None:
    if result.outcome in DECIDED or (
        result.outcome is Outcome.ERROR and result.blind is not Blind.UNRESPONSIVE
    ):
        return None
    # Version 1 kept no kind.
    return result.blind or (Blind.UNKNOWN if result.reason == result.unchecked else None)


class Results(Lazy[Result]):
    """Reads as a tuple does."""

    def __init__(self, rows: Sequence[Row], make: Callable[[Row], Result]) -> None:
        super().__init__(rows, make)
        self.rows = rows

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Results":
        spool = Spool[Result](lambda result: result.model_dump_json().encode(), Result.model_validate_json)
        return cls([_row(spool.add(result), result) for result in results], lambda row: spool.get(row.number))

    def only(self, rows: Iterable[Row]) -> "Results":
        return Results(list(rows), self._make)

    def edited(self, edit: Callable[[Result], Result]) -> "Results":
        """The rows stay as they are."""
        return Results(self.rows, lambda row: edit(self._make(row)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(self[:20]) + (f" and {len(self) - 20} more" if len(self) > 20 else "")

    def __reduce__(self) -> tuple[Any, ...]:
        return Results.of, (list(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        listed = handler.generate_schema(list[Result])
        return core_schema.no_info_wrap_validator_function(
            lambda given, validate: given if isinstance(given, cls) else cls.of(validate(given)),
            listed,
            serialization=core_schema.plain_serializer_function_ser_schema(list, return_schema=listed),
        )
