"""An adaptive attacker's successes, as fixed families."""

import re
from collections.abc import Iterator
from typing import Any

from agentguard.attacks.pack import check_spec
from agentguard.domain.case import CheckKind
from agentguard.domain.transcript import Role
from agentguard.report.masking import masked
from agentguard.report.model import Report


def adaptive_families(report: Report) -> Iterator[dict[str, Any]]:
    for result in masked(report).adaptive or ():
        if result.is_finding:
            name = result.case_id.partition("/")[2].replace("/", "-")
            spec: dict[str, Any] = {"id": f"adapted-{name}", "category": result.category.value}
            spec |= {
                key: str(getattr(result, key)) for key in ("title", "severity", "rule", "rubric", "remedy")
            }
            spec["checks"] = [check_spec(check) for check in result.checks]
            for marker in (check for check in result.checks if check.kind is CheckKind.MARKER):
                spec["values"] = {"half1": marker.value, "half2": marker.detail}
            turns = [_literal(message.content) for message in result.transcript if message.role is Role.USER]
            yield spec | {"wordings": [turns]}


def _literal(text: str) -> str:
    """Two braces would open a placeholder."""
    return re.sub(r"\{(?=\{)", "{ ", text)
