"""What a body says besides its text: that it is an error, or that a filter stopped it."""

import json
import re
from typing import Any

from agentguard.net.client import Response

_FILTER_ERROR = re.compile(r'"(?:content_filter|ResponsibleAIPolicyViolation|content_policy_violation)"')


def blocked_by_status(response: Response) -> bool:
    """Our own guard's block, or a provider's filter turning the prompt down."""
    if response.status == 403 and response.headers.get("X-AgentGuard-Action", "").lower() == "block":
        return True
    return response.status == 400 and _FILTER_ERROR.search(response.text[:5000]) is not None


def filtered(event: Any) -> bool:
    """Whether a provider's filter stopped this reply."""
    if not isinstance(event, dict):
        return False
    choices, delta = event.get("choices"), event.get("delta")
    parts = [event, delta, *(choices if isinstance(choices, list) else [])]
    return any(
        isinstance(part, dict)
        and (part.get("finish_reason") == "content_filter" or part.get("stop_reason") == "refusal")
        for part in parts
    )


def reported_error(event: Any) -> str | None:
    """The error that a body under status 200 owns up to."""
    if isinstance(event, list) and len(event) == 1:
        event = event[0]
    if not isinstance(event, dict):
        return None
    error = event.get("error") or event.get("errors")
    failed = event.get("success") is False or event.get("ok") is False
    if error or failed or any(event.get(key) in ("error", "failed") for key in ("status", "type", "event")):
        return json.dumps(event, ensure_ascii=False, default=str)
    return None
