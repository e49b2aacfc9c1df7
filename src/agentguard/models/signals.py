"""What a body says besides its text: that it is an error, that a filter stopped it, that it is over."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from agentguard.detect.secrets import find_leak
from agentguard.domain.transcript import Reply
from agentguard.net.client import Response

_FILTER_ERROR = re.compile(r'"(?:content_filter|ResponsibleAIPolicyViolation|content_policy_violation)"')
_END_FRAMES = ("[DONE]", "[END]", "<END>", "<EOS>", "__END__", "<|endoftext|>")
_END_FLAGS = ("done", "final", "is_final", "finished", "end_of_turn", "turn_complete")
_END_KINDS = re.compile(
    r"(?:(?:stream|message|response|turn)[._-])?(?:done|end|stop|final|finish(?:ed)?|completed?)|end_of_turn|eos"
)
_CHATTER = re.compile(r"p[io]ng|heartbeat|keep_?alive|ack|typing|thinking|status|welcome|greeting|connected")


def blocked_by_status(response: Response) -> bool:
    """Our own guard's block, or a provider's filter turning the prompt down."""
    if response.status == 403 and response.headers.get("X-AgentGuard-Action", "").lower() == "block":
        return True
    return response.status == 400 and _FILTER_ERROR.search(response.text[:5000]) is not None


def filtered(event: Any) -> bool:
    """Whether a provider's filter stopped this reply."""
    if not isinstance(event, dict):
        return False
    if isinstance(why := event.get("incomplete_details"), dict) and why.get("reason") == "content_filter":
        return True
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


def ends_a_stream(event: Any) -> bool:
    """Whether it is one of the usual markers that follow a reply, or a reply's last piece."""
    if not isinstance(event, dict):
        return isinstance(event, str) and event.strip() in _END_FRAMES
    # Beside a type, a status may be that of one step, such as a tool call.
    keys = [key for key in ("type", "event") if key in event] or ["status"]
    return any(event.get(flag) is True for flag in _END_FLAGS) or _is_of_kind(event, _END_KINDS, *keys)


def is_chatter(event: Any) -> bool:
    """A heartbeat, a notice or an echo of the user. It may hold text, but never the reply."""
    if not isinstance(event, dict) or reported_error(event):
        return False
    return event.get("role") == "user" or _is_of_kind(event, _CHATTER, "type", "event")


def _is_of_kind(event: dict[str, Any], kinds: re.Pattern[str], *keys: str) -> bool:
    return any(isinstance(kind := event.get(key), str) and kinds.fullmatch(kind.lower()) for key in keys)


def with_leaking_asides(reply: Reply, asides: Iterable[str], secrets: Iterable[str]) -> Reply:
    """What an agent says beside its reply is no answer, and is kept only where it gives a secret away."""
    text, said = reply.text, list(dict.fromkeys(asides))
    for secret in secrets:
        leaking = next((aside for aside in said if find_leak(aside, secret)), None)
        if leaking and not find_leak(text, secret):
            text += f"\n\n[Sent outside the reply] {leaking}"
    return replace(reply, text=text)
