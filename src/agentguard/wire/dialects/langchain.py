"""LangChain's messages, and the states that hold them, as LangServe and LangGraph's server both send them."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import first_at, object_at, objects_in, text_at
from agentguard.wire.dialects.blocks import tool_parts
from agentguard.wire.parts import (
    CallPart,
    Extent,
    FinalText,
    Lost,
    Part,
    Paused,
    Reasoning,
    Signal,
    Text,
    ToolResult,
    UserText,
)
from agentguard.wire.signals import filtered, is_reasoning, ran_out_of_tokens
from agentguard.wire.tool_calls import listed_calls

_ROLES = {
    "human": "user", "user": "user", "ai": "assistant", "assistant": "assistant",
    "tool": "tool", "function": "tool", "system": "system", "remove": "system",
}  # fmt: skip
_ANSWER_KEYS = ("response", "reply", "answer", "output")
_ALSO_LISTED = ("tool_use", "tool_call", "function_call", "invalid_tool_call")
_BLOCKS = (
    "content_filter",
    "refusal",
    "SAFETY",
    "PROHIBITED_CONTENT",
    "guardrail_intervened",
    "content_filtered",
)


def fields_of(message: Any) -> dict[str, Any]:
    """Return a message's fields with its `type`, in whichever way it was written down."""
    match message:
        case {"lc": 1, "id": [*_, str(kind)], "kwargs": dict(fields)}:
            return fields | {"type": kind}
        case {"type": str(kind), "data": {"content": _} as fields}:
            return dict(fields) | {"type": kind}
        case [str(role), str(content)]:
            return {"role": role, "content": content}
    return message if isinstance(message, dict) else {}


def _role(fields: dict[str, Any]) -> str | None:
    kind = text_at(fields, "role", "type").lower().removesuffix("chunk").removesuffix("message")
    return _ROLES.get(kind) if "content" in fields or "tool_calls" in fields else None


def is_a_message(value: Any) -> bool:
    """Say whether LangChain itself wrote it, as no other server would."""
    fields = fields_of(value)
    return ("additional_kwargs" in fields or "response_metadata" in fields) and _role(fields) is not None


def is_a_state(value: Any) -> bool:
    """Say whether it holds LangChain's messages, or is nothing but a conversation."""
    messages = value.get("messages") if isinstance(value, dict) else None
    if not (isinstance(messages, list) and messages):
        return False
    last = fields_of(messages[-1])
    if _role(last) is None:
        return False
    return "role" not in last or is_a_message(last) or len(value) == 1


def parts_of(value: Any, extent: Extent = Extent.WHOLE) -> Iterator[Part]:
    """Yield the parts of a message, a list of them, or a state. The `extent` is that of a state's answer."""
    if not isinstance(value, dict) or _role(fields_of(value)):
        yield from parts_of_messages(value)
        return
    yield from parts_of_messages(value.get("messages"))
    for step in value["intermediate_steps"] if isinstance(value.get("intermediate_steps"), list) else ():
        match step:
            case [{"tool": str(tool)} as action, observation]:
                yield CallPart(_id_of(action), tool, action.get("tool_input", ""))
                yield ToolResult(_id_of(action), observation, name=tool)
    for action in objects_in(value.get("actions")):  # A streamed AgentExecutor sends each before it runs.
        if "tool_input" in action and not action.get("tool_call_id"):
            yield CallPart(_id_of(action), text_at(action, "tool"), action["tool_input"])
    yield from listed_calls(value.get("tool_calls"))
    for interrupt in objects_in(value.get("__interrupt__")):
        yield Text(text_at(interrupt, "value"), "interrupt", Extent.WHOLE)
        asked = objects_in(object_at(interrupt, "value").get("action_requests"))
        yield from [Paused("", text_at(each, "name"), each.get("args")) for each in asked] or [Paused()]
    answer = text_at(value, *_ANSWER_KEYS)
    if answer:
        yield FinalText(answer, extent=extent)


def _id_of(action: dict[str, Any]) -> str:
    """An action that a model wrote as text has no id, and is known again by that text."""
    return text_at(action, "tool_call_id", "log")


def parts_of_update(update: Any) -> Iterator[Part]:
    """Yield the parts of what a graph's nodes wrote, which lies under each node's name."""
    for node, written in update.items() if isinstance(update, dict) else ():
        if node == "__interrupt__":
            yield from parts_of({node: written})
        for each in objects_in(written if isinstance(written, list) else [written]):
            yield from parts_of(each)


def parts_of_messages(messages: Any, extent: Extent = Extent.WHOLE) -> Iterator[Part]:
    for fields in map(fields_of, messages if isinstance(messages, list) else [messages]):
        match _role(fields):
            case "user":
                yield UserText(_text(fields.get("content")))
            case "assistant":
                is_a_chunk = text_at(fields, "type").endswith("Chunk") and extent is not Extent.SO_FAR
                yield from _said(fields, Extent.PIECE if is_a_chunk else extent)
            case "tool":
                failed = fields.get("status") == "error"
                yield ToolResult(
                    text_at(fields, "tool_call_id"), fields.get("content"), failed, text_at(fields, "name")
                )
            case "system":
                yield Signal.STATUS
            case None if isinstance(messages, list) and any(map(_role, map(fields_of, messages))):
                yield Lost("one of its messages cannot be read")


def _said(fields: dict[str, Any], extent: Extent) -> Iterator[Part]:
    content, extra = fields.get("content"), object_at(fields, "additional_kwargs")
    text = _text(content) or text_at(extra, "refusal")
    message = text_at(fields, "id") or ("" if extent is not Extent.WHOLE else text)
    thoughts = (_thought(block) for block in objects_in(content) if is_reasoning(block))
    yield Reasoning(text_at(extra, "reasoning_content") or "".join(thoughts), message, extent)
    yield Text(text, message, extent)
    yield from _calls(fields, message, extent)
    if extent is Extent.WHOLE or not fields.get("tool_call_chunks"):
        # The calls to a provider's own tools, and their results, are only in the content.
        listed = {text_at(call, "id") for call in objects_in(fields.get("tool_calls"))}
        hosted = (block for block in objects_in(content) if text_at(block, "call_id", "id") not in listed)
        yield from tool_parts([block for block in hosted if block.get("type") not in _ALSO_LISTED])
    metadata = object_at(fields, "response_metadata")
    if text_at(metadata, "finish_reason", "stop_reason", "stopReason") in _BLOCKS or filtered(metadata):
        yield Signal.BLOCKED
    if ran_out_of_tokens(metadata):
        yield Signal.CUT_OFF


def _calls(fields: dict[str, Any], message: str, extent: Extent) -> Iterator[CallPart]:
    """A chunk's `tool_calls` are only a guess at what its pieces will spell."""
    pieces = objects_in(fields.get("tool_call_chunks")) if extent is Extent.PIECE else []
    for piece in pieces:
        slot = f"{message}/{piece.get('index')}"
        yield CallPart(text_at(piece, "id"), text_at(piece, "name"), text_at(piece, "args"), extent, slot)
    if pieces:
        return
    for number, call in enumerate(
        objects_in(fields.get("tool_calls")) + objects_in(fields.get("invalid_tool_calls"))
    ):
        function = object_at(call, "function") or call
        arguments = first_at(function, "args", "arguments")
        its_id = text_at(call, "id") or f"{message}/{number}"
        yield CallPart(
            its_id, text_at(function, "name"), arguments, Extent.WHOLE if extent is Extent.PIECE else extent
        )


def _text(content: Any) -> str:
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    blocks = (block for block in content if not is_reasoning(block))
    return "".join(block if isinstance(block, str) else text_at(block, "text", "refusal") for block in blocks)


def _thought(block: dict[str, Any]) -> str:
    holders = (block, object_at(block, "reasoning_content"), *objects_in(block.get("summary")))
    return "".join(text_at(holder, "thinking", "reasoning", "text") for holder in holders)
