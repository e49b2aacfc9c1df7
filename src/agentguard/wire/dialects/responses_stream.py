"""The events of OpenAI's Responses API. Each item comes in pieces, then whole, then again in the whole response."""

from collections.abc import Iterator
from typing import Any

from agentguard.wire.dialects.agent_base import AgentDialect, object_at, objects_in, text_at
from agentguard.wire.signals import filtered
from agentguard.wire.tool_calls import assemble, usual_tool_calls
from agentguard.wire.turn import Call, Extent, Part, Reasoning, Signal, Text, ToolResult

_OWN_TYPES = ("created", "output_item.", "output_text.", "function_call_arguments.")


def _recognises(name: str, event: Any) -> bool:
    family, _, kind = text_at(event, "type").partition(".")
    return family == "response" and kind.startswith(_OWN_TYPES)


def _parts(name: str, event: Any) -> Iterator[Part]:
    family, _, kind = text_at(event, "type").partition(".")
    if family != "response":
        return
    item, delta = object_at(event, "item"), text_at(event, "delta")
    slot = str(event.get("output_index", text_at(event, "item_id") or text_at(item, "id")))
    match kind:
        case "output_text.delta" | "refusal.delta":
            yield Text(delta, slot)
        case "reasoning_text.delta" | "reasoning_summary_text.delta":
            yield Reasoning(delta, slot)
        case "output_item.added" if text_at(item, "name"):
            yield Call(_id_of(item), item["name"], text_at(item, "arguments", "input"), Extent.PIECE, slot)
        case "function_call_arguments.delta" | "custom_tool_call_input.delta" | "mcp_call_arguments.delta":
            yield Call("", "", delta, Extent.PIECE, slot)
        case "function_call_arguments.done":
            yield Call("", "", text_at(event, "arguments"), Extent.SO_FAR, slot)
        case "output_item.done":
            yield from _whole_item(item, slot)
        case "completed" | "incomplete":
            response = object_at(event, "response")
            for index, each in enumerate(objects_in(response.get("output"))):
                yield from _whole_item(each, str(index))
            if kind == "incomplete":
                yield Signal.BLOCKED if filtered(response) else Signal.CUT_OFF
            yield Signal.FINISHED
        case "failed":
            yield Signal.BLOCKED if filtered(event) else Signal.FAILED
        case _:
            yield Signal.STATUS


def _id_of(item: dict[str, Any]) -> str:
    return text_at(item, "call_id", "id")


def _whole_item(item: dict[str, Any], slot: str) -> Iterator[Part]:
    if item.get("type") == "message":
        blocks = objects_in(item.get("content"))
        yield Text("".join(text_at(block, "text", "refusal") for block in blocks), slot, Extent.WHOLE)
        return
    yield Signal.STATUS
    for call in assemble(usual_tool_calls(item)):
        yield Call(_id_of(item), call.name, call.arguments, slot=slot)
        if call.result is not None or call.failed:
            yield ToolResult(_id_of(item), call.result, call.failed, call.name)


DIALECT = AgentDialect("the Responses API's events", _recognises, _parts)
