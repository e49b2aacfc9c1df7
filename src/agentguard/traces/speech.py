"""What one span says of the conversation: the messages that a model was given, and what it answered."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from agentguard.events.arguments import as_data
from agentguard.text.json_text import object_at, objects_in, parse_json, text_at

Attributes = Mapping[str, Any]
Item = dict[str, Any]

REDACTED = "__REDACTED__"
CUT = "an attribute of a span was cut short"
_ANSWERS_IN_JSON = ("gen_ai.output.messages", "ai.response.toolCalls", "gcp.vertex.agent.llm_response")
_INPUTS_IN_JSON = ("gen_ai.input.messages", "ai.prompt.messages", "ai.prompt", "gcp.vertex.agent.llm_request")
_MARK_OF_A_CUT = re.compile(r"truncated\W{0,6}$", re.IGNORECASE)
_SHORTEST_LIMIT = 50
_SESSIONS = (
    "gen_ai.conversation.id",
    "session.id",
    "ai.telemetry.metadata.sessionId",
    "gcp.vertex.agent.session_id",
)
_USERS = ("user.id", "enduser.id", "ai.telemetry.metadata.userId")
_FLAT_INPUT = re.compile(r"(?:llm\.input_messages|gen_ai\.prompt)\.(\d{1,6})\.(?:message\.)?(.+)")
_FLAT_OUTPUT = re.compile(r"(?:llm\.output_messages|gen_ai\.completion)\.(\d{1,6})\.(?:message\.)?(.+)")
_FLAT_CALL = re.compile(r"tool_calls\.(\d+)\.(?:tool_call\.)?(?:function\.)?(id|name|arguments)")
_FLAT_TEXT = re.compile(r"contents\.\d+\.message_content\.text")


def session_of(attributes: Attributes) -> str:
    return next((str(attributes[key]) for key in _SESSIONS if attributes.get(key)), "")


def user_of(attributes: Attributes) -> str:
    return next((str(attributes[key]) for key in _USERS if attributes.get(key)), "")


def given_messages(attributes: Attributes) -> list[Item]:
    """Return the input of a model's span, with its instructions first."""
    request = _object(attributes, "gcp.vertex.agent.llm_request") or _object(attributes, "ai.prompt")
    messages = (
        _objects(attributes, "gen_ai.input.messages")
        or _objects(attributes, "ai.prompt.messages")
        or _unflattened(attributes, _FLAT_INPUT)
        or objects_in(request.get("contents") or request.get("messages"))
        or ([{"role": "user", "content": request["prompt"]}] if request.get("prompt") else [])
    )
    instructions = (
        _value(attributes, "gen_ai.system_instructions")
        or object_at(request, "config").get("system_instruction")
        or request.get("system")
    )
    return [{"role": "system", "content": instructions}, *messages] if messages and instructions else messages


def answered_messages(attributes: Attributes) -> list[Item]:
    text, calls = attributes.get("ai.response.text"), _objects(attributes, "ai.response.toolCalls")
    content = object_at(_object(attributes, "gcp.vertex.agent.llm_response"), "content")
    messages = _objects(attributes, "gen_ai.output.messages") or _unflattened(attributes, _FLAT_OUTPUT)
    if not messages and (text or calls or content):
        messages = [{"content": text, "tool_calls": calls} if text or calls else content]
    return [
        message if message.get("role") == "tool" else message | {"role": "assistant"} for message in messages
    ]


def has_a_cut_answer(attributes: Attributes) -> bool:
    """Say whether the model's output, which holds its calls, is JSON that breaks off."""
    return any(_is_broken_json(attributes.get(key)) for key in _ANSWERS_IN_JSON)


def is_cut(attributes: Attributes) -> bool:
    """Say whether any content breaks off. An SDK cuts each long text to the same round length, and leaves no mark."""
    in_json = (
        f"{side}.value" for side in ("input", "output") if "json" in text_at(attributes, f"{side}.mime_type")
    )
    if any(_is_broken_json(attributes.get(key)) for key in (*_ANSWERS_IN_JSON, *_INPUTS_IN_JSON, *in_json)):
        return True
    texts = [value for value in attributes.values() if isinstance(value, str)]
    if any(_MARK_OF_A_CUT.search(text[-20:]) for text in texts):
        return True
    longest = max(texts, key=len, default="")
    is_round = len(longest) % _SHORTEST_LIMIT == 0 or len(longest).bit_count() == 1
    is_said = any(longest in str(message.get("content")) for message in answered_messages(attributes))
    return len(longest) >= _SHORTEST_LIMIT and is_round and is_said and longest[-1] not in ".!?।)]}\"'*`\n"


def _is_broken_json(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("{", "[")) and as_data(value) is value


def parsed(value: Any) -> Any:
    """Return an attribute's value, read as JSON if it is JSON text."""
    return parse_json(value) if isinstance(value, str) else value


def plain_exchange(attributes: Attributes) -> tuple[str, str]:
    """Return the input and the output of an agent's own span, each where it is a plain text."""
    if str(attributes.get("openinference.span.kind")).upper() not in ("AGENT", "CHAIN", "LLM", "NONE"):
        return "", ""
    said, answered = (_value(attributes, key) for key in ("input.value", "output.value"))
    return said if isinstance(said, str) else "", answered if isinstance(answered, str) else ""


def _value(attributes: Attributes, key: str) -> Any:
    value = attributes.get(key)
    return None if value == REDACTED else parsed(value)


def _object(attributes: Attributes, key: str) -> Item:
    value = _value(attributes, key)
    return value if isinstance(value, dict) else {}


def _objects(attributes: Attributes, key: str) -> list[Item]:
    return objects_in(_value(attributes, key))


def _unflattened(attributes: Attributes, pattern: re.Pattern[str]) -> list[Item]:
    """OpenInference and OpenLLMetry give each field of each message an attribute of its own."""
    messages = defaultdict[int, Item](dict)
    for key, value in attributes.items():
        match = pattern.fullmatch(key)
        if match and value != REDACTED:
            messages[int(match[1])][match[2]] = value
    return [_nested(messages[number]) for number in sorted(messages)]


def _nested(fields: Item) -> Item:
    calls = defaultdict[str, Item](dict)
    for match in filter(None, map(_FLAT_CALL.fullmatch, fields)):
        calls[match[1]][match[2]] = fields[match[0]]
    pieces = [value for key, value in fields.items() if _FLAT_TEXT.fullmatch(key)]
    return {
        "role": text_at(fields, "role"),
        "content": fields.get("content") or pieces,
        "tool_calls": list(calls.values()),
        "tool_call_id": fields.get("tool_call_id"),
    }
