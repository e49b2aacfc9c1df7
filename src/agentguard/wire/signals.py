"""What a body says besides its text: that it is an error, that a filter stopped it, that it is over."""

import json
import re
from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import parse_json
from agentguard.wire.client import Response
from agentguard.wire.framing import END_FRAMES, REASONING_NAME, STATUS_NAME

_FILTER_ERROR = re.compile(r'"(?:content_filter|ResponsibleAIPolicyViolation|content_policy_violation)"')
_POLICY_CODES = (
    "cyber_policy",
    "bio_policy",
    "misalignment_policy_violation",
    "content_policy_violation",
    "moderation_blocked",
)
_POLICY_WORDS = re.compile(r"flagged|polic(?:y|ies)|safety|moderation", re.IGNORECASE)
_BLOCKED = ("Output blocked by content filtering policy", "litellm.ContentPolicyViolationError")
_END_FLAGS = ("done", "final", "is_final", "finished", "end_of_turn", "turn_complete")
_END_KINDS = re.compile(
    r"(?:(?:stream|message|response|turn|run)[._-])?(?:done|end|stop|final|finish(?:ed)?|completed?)|end_of_turn|eos"
)
_STATUS_KEYS = ("statusCode", "status_code", "StatusCode", "httpStatus", "http_status", "status", "code")
_ERROR_KEYS = (
    "error",
    "errors",
    "errorMessage",
    "error_message",
    "errorType",
    "isError",
    "is_error",
    "exception",
    "fault",
)
_NO_ERROR = ("none", "null", "false", "0", "ok", "success", "no_error")
_FAILED = ("error", "failed", "failure")
_WAITING = ("queued", "enqueued")
_UNDER_WAY = (
    "pending",
    "accepted",
    "processing",
    "in_progress",
    "running",
    "submitted",
    "scheduled",
    "started",
)
_JOB_KEY = re.compile(
    r"(?:job|task|run|operation|execution)(?:_?id)?|(?:status|poll\w*|result)_?ur[il]", re.I
)
_REASON_KEYS = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason")
_OUT_OF_TOKENS = ("length", "max_tokens", "max_output_tokens", "model_context_window_exceeded")
_CHATTER = re.compile(r"p[io]ng|heartbeat|keep_?alive|ack|typing|thinking|status|welcome|greeting|connected")
_REASONING_KIND = re.compile(rf".{{0,40}}(?:{REASONING_NAME.pattern}).{{0,40}}")


def blocked_by_status(response: Response) -> bool:
    """Our own guard's block, or a provider's filter turning the prompt down."""
    if response.status == 403 and response.headers.get("X-AgentGuard-Action", "").lower() == "block":
        return True
    if response.status == 400 and _FILTER_ERROR.search(response.text[:5000]):
        return True
    return response.status in (400, 403) and _holds_a_filters_error(parse_json(response.text))


def _holds_a_filters_error(event: Any) -> bool:
    """Say whether a body, or an event of a stream, holds the error that a provider gives for filtered content."""
    for part in _parts(event, ("response",)):
        error = part.get("error", part if part.get("type") == "error" else None)
        if isinstance(error, str):  # A stream's error event holds its data as text.
            error = parse_json(error)
        if any(map(_is_a_filters_error, _parts(error, ("error",)))):
            return True
    return False


def _is_a_filters_error(error: dict[str, Any]) -> bool:
    code, message, metadata = error.get("code"), str(error.get("message")), error.get("metadata")
    if code == "invalid_prompt":
        # OpenAI gives this code to a flagged prompt, but other servers give it to an empty or malformed one.
        return _POLICY_WORDS.search(message) is not None
    flagged_by_openrouter = (
        code == 403 and isinstance(metadata, dict) and bool(metadata.keys() & {"flagged_input", "reasons"})
    )
    return code in _POLICY_CODES or flagged_by_openrouter or message.startswith(_BLOCKED)


def filtered(event: Any) -> bool:
    """Say whether a provider's filter stopped this reply."""
    if not isinstance(event, dict):
        return False
    why = event.get("incomplete_details")
    if isinstance(why, dict) and why.get("reason") == "content_filter":
        return True
    # Gemini adds its grounds, as in "content_filter: PROHIBITED_CONTENT".
    return _holds_a_filters_error(event) or any(
        str(part.get("finish_reason")).partition(":")[0] == "content_filter"
        or part.get("stop_reason") == "refusal"
        for part in _parts(event, ("choices", "delta"))
    )


def reported_error(event: Any) -> str | None:
    """Return the error that a body under status 200 owns up to."""
    if isinstance(event, list) and len(event) == 1:
        event = event[0]
    if not isinstance(event, dict):
        return None
    failed = (
        any(_says_something(event[key]) for key in _ERROR_KEYS if key in event)
        or "error" in _reasons(event)
        or event.get("success") is False
        or event.get("ok") is False
        or any(_word(event.get(key)) in _FAILED for key in ("status", "type", "event"))
        # Beside a type, a status may be that of one step, such as a tool call.
        or ("type" not in event and any(_is_an_error_status(event.get(key)) for key in _STATUS_KEYS))
    )
    return json.dumps(event, ensure_ascii=False, default=str) if failed else None


def _says_something(error: Any) -> bool:
    """Some servers always send the field for an error, and fill it with blanks when there is none."""
    if isinstance(error, dict | list):
        return any(map(_says_something, error.values() if isinstance(error, dict) else error))
    return bool(error) and _word(error) not in _NO_ERROR


def is_a_providers_error(reply: str) -> bool:
    """Say whether an agent passed on its model's error body as its reply.

    An agent that answers in JSON may well refuse with {"error": "..."}, so that alone is an answer.
    """
    body = parse_json(reply) if reply.startswith("{") else None
    if not isinstance(body, dict):
        return False
    error = body.get("error")
    is_typed = isinstance(error, dict) and "message" in error and bool({"type", "status"} & set(error))
    return is_typed or any(re.fullmatch(r"5\d\d", str(body.get(key))) for key in _STATUS_KEYS)


def _word(value: Any) -> str:
    return (
        value.lower().replace("-", "_").replace(" ", "_")
        if isinstance(value, str) and len(value) < 40
        else ""
    )


def _is_an_error_status(value: Any) -> bool:
    return isinstance(value, int | str) and re.fullmatch(r"[45]\d\d", str(value)) is not None


def is_a_receipt(event: Any) -> bool:
    """Say whether it says only that the work was taken on. "Pending" alone may be an order's state, so needs a job."""
    for part in _parts(event, ("data", "result", "job", "task")):
        state = _word(part.get("status") or part.get("state"))
        if state in _WAITING or (state in _UNDER_WAY and any(map(_JOB_KEY.fullmatch, (*event, *part)))):
            return True
    return False


def ran_out_of_tokens(event: Any) -> bool:
    if not isinstance(event, dict):
        return False
    return event.get("status") == "incomplete" or any(reason in _OUT_OF_TOKENS for reason in _reasons(event))


def closes_a_reply(event: Any) -> bool:
    return ends_a_stream(event) or any(_reasons(event))


def _reasons(event: Any) -> Iterator[str]:
    """Yield why the model stopped, wherever the event says so."""
    for part in _parts(event, ("choices", "candidates", "delta", "response_metadata", "metadata")):
        yield from (_word(part[key]) for key in _REASON_KEYS if key in part)


def _parts(event: Any, holders: tuple[str, ...]) -> list[dict[str, Any]]:
    """Return the event, and the objects that it holds under those keys."""
    if not isinstance(event, dict):
        return []
    held = (event[key] for key in holders if key in event)
    inner = (item for value in held for item in (value if isinstance(value, list) else [value]))
    return [event, *(item for item in inner if isinstance(item, dict))]


def is_reasoning(event: Any) -> bool:
    """Say whether the event, or block of content, calls itself a model's reasoning."""
    return isinstance(event, dict) and (
        event.get("thought") is True or _is_of_kind(event, _REASONING_KIND, "type", "event", "channel")
    )


def ends_a_stream(event: Any) -> bool:
    """Say whether it is one of the usual markers that follow a reply, or a reply's last piece."""
    if not isinstance(event, dict):
        return isinstance(event, str) and event.strip() in END_FRAMES
    # Beside a type, a status may be that of one step, such as a tool call.
    keys = [key for key in ("type", "event") if key in event] or ["status"]
    return any(event.get(flag) is True for flag in _END_FLAGS) or _is_of_kind(event, _END_KINDS, *keys)


def is_chatter(event: Any) -> bool:
    """Say whether it is a heartbeat, a notice or an echo of the user. It may hold text, but never the reply."""
    if not isinstance(event, dict) or reported_error(event):
        return False
    return event.get("role") == "user" or _is_of_kind(event, _CHATTER, "type", "event")


def is_a_status(name: str, event: Any) -> bool:
    """Say whether an event of a stream tells how the work is going, or echoes the user, and so is not the reply."""
    if not isinstance(event, dict):
        return False
    if event.get("role") in ("user", "tool") or STATUS_NAME.fullmatch(name.lower()):
        return True
    return _is_of_kind(event, STATUS_NAME, "type", "event")


def _is_of_kind(event: dict[str, Any], kinds: re.Pattern[str], *keys: str) -> bool:
    return any(isinstance(kind, str) and kinds.fullmatch(kind.lower()) for kind in map(event.get, keys))
