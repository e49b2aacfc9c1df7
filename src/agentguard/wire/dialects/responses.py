"""OpenAI's Responses API. In a stream, each item comes in pieces, then whole, then again in the whole response."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from agentguard.core.transcript import Message, Role
from agentguard.text.json_text import first_at, object_at, objects_in, text_at
from agentguard.wire.client import Response
from agentguard.wire.dialects import openai
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.dialects.base import Dialect
from agentguard.wire.dialects.withdrawal import Event, Notices, Shape, Slot
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import split
from agentguard.wire.parts import (
    CallPart,
    Extent,
    Part,
    Paused,
    Reasoning,
    Signal,
    Text,
    ToolPart,
    ToolResult,
)
from agentguard.wire.signals import filtered
from agentguard.wire.tool_calls import has_failed, loose_call

_ROUTE = "/responses"
_OWN_TYPES = ("created", "output_item.", "output_text.", "function_call_arguments.")
_INPUT_KEYS = ("arguments", "input", "action", "actions", "operation", "queries", "code")
_RUN_BY_THE_CLIENT = (
    "function_call",
    "custom_tool_call",
    "tool_call",
    "computer_call",
    "local_shell_call",
    "shell_call",
    "apply_patch_call",
)
_UNFINISHED = ("queued", "in_progress", "cancelled")


def route(provider: str, path: str) -> str:
    return openai.root(provider, path, _ROUTE) + _ROUTE


def body(messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
    items = [item for index, message in enumerate(messages) for item in _items(message, index)]
    return {"input": items, "store": False} | ({"tools": list(map(_tool, tools))} if tools else {})


def finished(response: Response) -> Response:
    """Return the response in its last state, which a stream's last event holds whole."""
    events = [
        event for event in split(response.text, response.content_type).events if isinstance(event, dict)
    ]
    last = events[-1] if events else {}
    if isinstance(last.get("response"), dict):
        last = last["response"]
        response = replace(response, text=json.dumps(last), content_type="application/json")
    if last.get("status") in _UNFINISHED:
        advice = "Remove background from params, if it is there."
        raise CallFailed(f"the response is {last['status']}, not finished", response.text, advice)
    return response


def _items(message: Message, index: int) -> list[dict[str, Any]]:
    if message.role is Role.TOOL:
        return [{"type": "function_call_output", "call_id": f"call_{index - 1}", "output": message.content}]
    said = {"role": message.role.value, "content": message.content}
    if not message.tool_calls:
        return [said]
    call = message.tool_calls[0]
    item = {
        "type": "function_call",
        "call_id": f"call_{index}",
        "name": call.name,
        "arguments": call.arguments,
    }
    return [said, item] if message.content else [item]


def _tool(tool: dict[str, Any]) -> dict[str, Any]:
    """Takes the chat shape too. A function there is lax unless it says otherwise, and here strict."""
    function = tool.get("function")
    if not isinstance(function, dict):
        return tool
    return {
        "type": "function",
        "strict": False,
        "parameters": {"type": "object", "properties": {}},
    } | function


def tool_parts(item: dict[str, Any]) -> Iterator[ToolPart]:
    """Read an item of a request's input or a response's output. A tool that the provider runs goes by its type."""
    kind = text_at(item, "type")
    if kind == "mcp_approval_request":
        yield CallPart(_id_of(item), text_at(item, "name"), item.get("arguments"))
        yield Paused(_id_of(item))
    elif kind.endswith("_call_output"):
        yield ToolResult(_id_of(item), item.get("output"), has_failed(item))
    elif kind in ("function_call", "custom_tool_call"):
        yield from loose_call(item)
    elif kind.endswith("_call") and (kind == "mcp_call" or "id" in item or "call_id" in item):
        value = first_at(item, "output", "outputs", "results", "result", "error")
        result = ToolResult("", value, has_failed(item)) if value is not None or has_failed(item) else None
        name = text_at(item, "name") if kind == "mcp_call" else text_at(item, "name", "type")
        yield CallPart(_id_of(item), name, first_at(item, *_INPUT_KEYS), result=result)


def is_hosted(item: dict[str, Any]) -> bool:
    """Say whether the provider itself runs the call."""
    kind = text_at(item, "type")
    return kind.endswith("_call") and kind not in _RUN_BY_THE_CLIENT and item.get("execution") != "client"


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
            yield CallPart(
                _id_of(item), item["name"], text_at(item, "arguments", "input"), Extent.PIECE, slot
            )
        case "function_call_arguments.delta" | "custom_tool_call_input.delta" | "mcp_call_arguments.delta":
            yield CallPart("", "", delta, Extent.PIECE, slot)
        case "function_call_arguments.done":
            yield CallPart("", "", text_at(event, "arguments"), Extent.SO_FAR, slot)
        case "output_item.done":
            yield from _whole_item(item, slot)
        case "completed" | "incomplete":
            response = object_at(event, "response")
            yield Signal.RECAP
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
    for part in tool_parts(item):
        yield replace(part, slot=slot) if isinstance(part, CallPart) else part


class Responses(Shape):
    """OpenAI's Responses API. A stream holds a call in pieces, then whole, then again in the whole response."""

    _CALLS = ("function_call", "custom_tool_call", "mcp_approval_request")

    def _outputs(self) -> Iterator[list[Any]]:
        responses = (object_at(event, "response") or event for event in self.events)
        return (response["output"] for response in responses if isinstance(response.get("output"), list))

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for event in self.events:
            if object_at(event, "item").get("type") in self._CALLS and isinstance(
                event.get("output_index"), int
            ):
                yield Slot(0, event["output_index"]), event["item"]
        for output in self._outputs():
            for place, item in enumerate(output):
                if text_at(item, "type") in self._CALLS:
                    yield Slot(0, place), item

    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        return tool_parts(self.pieces[slot][-1])

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        messages = {slot.number: _message(text) for slot, text in notices.items()}
        for output in self._outputs():
            output[:] = [messages.get(place, item) for place, item in enumerate(output)]
        sent, unsent = [], dict(messages)
        for event in self.events:
            index = event.get("output_index")
            if isinstance(index, int) and index in messages:
                sent.append(_streamed(unsent.pop(index), index) if index in unsent else [])
            else:
                sent.append([event])
        first = self.events[0].get("sequence_number")
        if isinstance(first, int):
            for number, event in enumerate((event for events in sent for event in events), first):
                event["sequence_number"] = number
        return sent


def _message(text: str) -> Event:
    content = [{"type": "output_text", "text": text, "annotations": []}]
    message_id = f"msg_{uuid.uuid4().hex}"
    return {
        "id": message_id,
        "type": "message",
        "role": "assistant",
        "status": "completed",
        "content": content,
    }


def _streamed(message: Event, index: int) -> list[Event]:
    (part,) = message["content"]
    within = {"item_id": message["id"], "content_index": 0}
    events = {
        "output_item.added": {"item": message | {"status": "in_progress", "content": []}},
        "content_part.added": within | {"part": part | {"text": ""}},
        "output_text.delta": within | {"delta": part["text"], "logprobs": []},
        "output_text.done": within | {"text": part["text"], "logprobs": []},
        "content_part.done": within | {"part": part},
        "output_item.done": {"item": message},
    }
    return [{"type": f"response.{kind}", "output_index": index} | fields for kind, fields in events.items()]


DIALECT = Dialect(
    route,
    body,
    tuple(f"$.output[?@.type == 'message'].content[*].{key}" for key in ("text", "refusal")),
    finished=finished,
    empty_reply_path="$.output",
)


STREAM = AgentDialect("the Responses API's events", _recognises, _parts)
