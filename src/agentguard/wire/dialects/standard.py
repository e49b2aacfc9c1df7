"""The blocks that LangChain and OpenTelemetry's GenAI conventions use for any provider's calls and results."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import first_at, object_at, text_at
from agentguard.wire.parts import CallPart, ToolPart, ToolResult
from agentguard.wire.tool_calls import has_failed, id_of, loose_call


def tool_parts(block: dict[str, Any]) -> Iterator[ToolPart]:
    match block.get("type"):
        case "tool_call" | "invalid_tool_call":
            yield from loose_call(block)
        case "server_tool_call":
            details = object_at(block, "server_tool_call")
            arguments = first_at(details | block, "args", "arguments", "input") or details or None
            name = text_at(object_at(block, "extras"), "tool_name") or text_at(block, "name")
            yield CallPart(id_of(block), name, arguments)
        case "tool_call_response" | "server_tool_call_response" | "server_tool_result":
            value = first_at(block, "response", "result", "output", "server_tool_call_response")
            yield ToolResult(id_of(block), value, has_failed(block), text_at(block, "name"))
