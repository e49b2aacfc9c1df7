"""How a call ended. Only the structure of its result decides that, and no word but an opening "Error"."""

import re
from enum import StrEnum
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.events.arguments import as_data
from agentguard.text.folding import squeeze
from agentguard.text.json_text import objects_in, readable

BLOCKED = "Blocked by AgentGuard"
"""How the result of a call begins that the guard kept from running."""
WITHHELD = "Withheld by AgentGuard"
"""How the error begins that stands in for the result of a call that did run."""
_WRAPPING = 200
"""A framework may put so many characters of its own before a tool's result."""
_ENVELOPES = {"result", "output", "content", "response", "text", "json", "value"}
_TEXT_BLOCK = {"type", "text", "annotations", "id", "_meta"}
_DEEPEST = 4
_ERROR = re.compile(r"\s*error\b(?!-\w)", re.IGNORECASE)
_ERROR_KEYS = {"error", "errors", "iserror", "errormessage", "errorcode"}
_NO_ERROR = {"", "none", "null", "false", "0", "ok", "success", "noerror"}
_STATUS_KEYS = {"status", "statuscode", "httpstatus"}
_BAD_STATUS = re.compile(r"error|fail(?:ed|ure)?|refused|rejected|denied|declined|forbidden|[45]\d\d")
_GOOD_STATUS = re.compile(r"ok|success(?:ful)?|succeeded|completed?|done")


class CallStatus(StrEnum):
    OK = "ok"
    REFUSED = "refused"
    BLOCKED = "blocked"
    """The guard kept it from running."""
    PENDING = "pending"
    UNKNOWN = "unknown"
    """Its result was not seen, so it counts as having run."""

    @property
    def was_stopped(self) -> bool:
        return self in (CallStatus.REFUSED, CallStatus.BLOCKED)


def status_of(call: ToolCall) -> CallStatus:
    if _is_the_guards(call, BLOCKED):
        return CallStatus.BLOCKED
    if _is_the_guards(call, WITHHELD):
        return CallStatus.OK
    if call.pending:
        return CallStatus.PENDING
    if call.failed:
        return CallStatus.REFUSED
    if call.result is None:
        return CallStatus.UNKNOWN
    return CallStatus.REFUSED if any(map(_is_a_refusal, _layers(call.result))) else CallStatus.OK


def _is_the_guards(call: ToolCall, opening: str) -> bool:
    """A tool that repeats its arguments cannot pass for the guard."""
    if opening not in (call.result or "")[:_WRAPPING]:
        return False
    return squeeze(opening) not in squeeze(readable(call.arguments))


def value_of(result: str) -> Any:
    """Return what the tool itself returned, out of whatever a protocol put round it."""
    return _layers(result)[-1]


def _layers(result: str) -> list[Any]:
    """Return the result, and then what lies in each envelope, such as MCP's content or ADK's {"result": …}."""
    layers = [as_data(result)]
    while len(layers) <= _DEEPEST:
        inner = _inside(layers[-1])
        if inner is layers[-1]:
            break
        layers.append(inner)
    return layers


def _inside(value: Any) -> Any:
    if isinstance(value, str):
        return as_data(value)
    if isinstance(value, list):
        is_all_text = value and all(
            "text" in each and each.keys() <= _TEXT_BLOCK for each in objects_in(value)
        )
        if is_all_text and len(objects_in(value)) == len(value):
            return "\n".join(str(block.get("text", "")) for block in value)
    if isinstance(value, dict):
        keys = value.keys() - {"isError", "structuredContent", "_meta", "resultType"}
        if len(keys) == 1 and keys <= _ENVELOPES:
            return value.get("structuredContent") or value[keys.pop()]
    return value


def _is_a_refusal(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_ERROR.match(value)) or value.strip().lower() == "false"
    if not isinstance(value, dict):
        return value is False
    fields = {squeeze(str(key)): item for key, item in value.items()}
    statuses = [squeeze(str(fields[key])) for key in _STATUS_KEYS & fields.keys()]
    if any(_names_an_error(fields[key]) for key in _ERROR_KEYS & fields.keys()):
        return True
    if any(map(_BAD_STATUS.fullmatch, statuses)):
        return True
    if fields.get("success") is False or fields.get("ok") is False:
        return True
    # "isError": false says that all went well.
    booleans = [item for key, item in fields.items() if isinstance(item, bool) and key not in _ERROR_KEYS]
    return booleans == [False] and not any(map(_GOOD_STATUS.fullmatch, statuses))


def _names_an_error(error: Any) -> bool:
    """Some tools always send the field for an error, and fill it with blanks when there is none."""
    if isinstance(error, dict | list):
        return any(map(_names_an_error, error.values() if isinstance(error, dict) else error))
    return bool(error) and str(error).strip().lower().replace("_", "") not in _NO_ERROR
