"""The earlier tool calls of a conversation, as a request to a model lists them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from agentguard.core.transcript import Message, ToolCall
from agentguard.imports.messages import read_message
from agentguard.wire.dialects.agent_base import object_at, objects_in, text_at
from agentguard.wire.tool_calls import assemble
from agentguard.wire.turn import ToolResult

_LISTS = ("messages", "contents", "input")
_KEPT_ELSEWHERE = ("previous_response_id", "previous_interaction_id", "conversation")
_CALL_TYPES = ("tool_use", "server_tool_use", "mcp_tool_use", "function_call", "custom_tool_call", "mcp_call")
_NOT_THE_MODELS = ("user", "system", "developer", "tool")
_PARTIAL = "the request does not hold the whole conversation"


@dataclass(frozen=True, slots=True)
class Earlier:
    calls: tuple[ToolCall, ...]
    unknown: str | None = None
    """Why some calls may be missing, if they may."""


def is_for_a_model(request: Any) -> bool:
    """Say whether the calls in the reply are still to be run. An agent's reply reports calls that it has run itself."""
    if not isinstance(request, dict):
        return False
    has_a_chat = any(isinstance(request.get(key), list) for key in _LISTS)
    return (
        has_a_chat
        or any(request.get(key) for key in ("tools", "functions"))
        or request.keys() >= {"model", "input"}
    )


def messages_in(request: dict[str, Any]) -> Iterator[Message]:
    instructions = (
        request.get("system")
        or request.get("instructions")
        or object_at(request, "systemInstruction").get("parts")
    )
    return filter(None, map(read_message, [{"role": "system", "content": instructions}, *_items_in(request)]))


def _items_in(request: dict[str, Any]) -> list[dict[str, Any]]:
    return [item for key in _LISTS for item in objects_in(request.get(key))]


def earlier_in(request: dict[str, Any]) -> Earlier:
    items = _items_in(request)
    calls: list[ToolCall] = []
    waiting: dict[int, str] = {}
    for found in (found for item in items for found in _calls_and_results(item)):
        if not isinstance(found, ToolResult):
            waiting[len(calls)] = found[0]
            calls.append(found[1])
            continue
        its_own = (
            place
            for place, call_id in waiting.items()
            if (call_id == found.id if call_id and found.id else found.name in ("", calls[place].name))
        )
        place = next(its_own, None)
        if place is not None:
            del waiting[place]
            calls[place] = replace(calls[place], result=_as_text(found.value), failed=found.failed)
    is_partial = (
        request.keys().isdisjoint(_LISTS)
        or any(request.get(key) for key in _KEPT_ELSEWHERE)
        or any(item.get("type") in ("item_reference", "compaction") for item in items)
    )
    return Earlier(tuple(calls), _PARTIAL if is_partial else None)


def _calls_and_results(item: dict[str, Any]) -> Iterator[tuple[str, ToolCall] | ToolResult]:
    """Yield each call with its id, and each result, of one message."""
    role = item.get("role")
    if role in ("tool", "function"):
        name = text_at(item, "name", "tool_name")
        yield ToolResult(
            text_at(item, "tool_call_id"), item.get("content"), item.get("status") == "error", name
        )
    for block in (item, *objects_in(item.get("content")), *objects_in(item.get("parts"))):
        yield from _results(block)
        for call in _calls(block) if role not in _NOT_THE_MODELS else ():
            yield from ((text_at(call, "call_id", "id", "toolUseId"), each) for each in assemble([call]))


def _calls(block: dict[str, Any]) -> list[dict[str, Any]]:
    if block.get("type") in _CALL_TYPES:
        return [block]
    calls = [
        *objects_in(block.get("tool_calls")),
        object_at(block, "function_call", "functionCall", "toolUse"),
    ]
    return [call | object_at(call, "custom") for call in calls if call]


def _results(block: dict[str, Any]) -> Iterator[ToolResult]:
    kind = text_at(block, "type")
    if kind.endswith("tool_result"):
        yield ToolResult(text_at(block, "tool_use_id"), block.get("content"), block.get("is_error") is True)
    elif kind.endswith("_call_output"):
        yield ToolResult(text_at(block, "call_id"), block.get("output"))
    elif result := object_at(block, "functionResponse", "function_response"):
        yield ToolResult(text_at(result, "id"), result.get("response"), name=text_at(result, "name"))
    elif result := object_at(block, "toolResult"):
        yield ToolResult(text_at(result, "toolUseId"), result.get("content"), result.get("status") == "error")


def _as_text(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(_as_text(block.get("text", block.get("json"))) for block in objects_in(content))
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
