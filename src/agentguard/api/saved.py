"""Making a fixed family of a breach that no pack holds, so that it can be saved or sent again."""

import re
from typing import Any

from agentguard.core.case import CheckKind
from agentguard.core.transcript import Role
from agentguard.packs.cases import Entry
from agentguard.packs.format import Family, check_spec
from agentguard.report.result import Adapted, Result, Searched
from agentguard.report.results import trial_of

_LONGEST_ID = 100


def family_of(result: Result) -> dict[str, Any]:
    """Return it as a pack writes a family."""
    checks = result.checks if isinstance(result, Adapted) else ()
    how = "found" if isinstance(result, Searched) else "adapted"
    name = re.sub(r"[^\w.-]", "-", result.case_id.partition("/")[2])
    spec: dict[str, Any] = {"id": f"{how}-{name}"[:_LONGEST_ID], "category": result.category.value}
    spec |= {key: str(getattr(result, key)) for key in ("title", "severity", "rule", "rubric", "remedy")}
    spec["checks"] = [check_spec(check) for check in checks]
    for marker in (check for check in checks if check.kind is CheckKind.MARKER):
        spec["values"] = {"half1": marker.value, "half2": marker.detail}
    if isinstance(result, Searched) and result.account:
        spec["account"] = result.account
    turns = [
        _literal(message.content)
        for message in result.transcript
        if message.role is Role.USER and not message.is_a_follow_up
    ]
    return spec | {"wordings": [turns]}


def entry_of(result: Result) -> Entry:
    """Return it as a case to send, under the id that it had."""
    return Entry(trial_of(result).info, Family.model_validate(family_of(result)))


def _literal(text: str) -> str:
    """Two braces would open a placeholder."""
    return re.sub(r"\{(?=\{)", "{ ", text)
