"""Reading a list of messages, as a request to a model, a log or a span holds them, in any provider's shape."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from agentguard.core.transcript import REASONING, Aside, Message, Role
from agentguard.text.json_text import as_text, first_at, object_at, objects_in, text_at
from agentguard.text.reasoning import split_reasoning
from agentguard.wire.calls import CallAssembler, gap_in, shows_something
from agentguard.wire.dialects.blocks import own_parts, tool_parts
from agentguard.wire.dialects.langchain import fields_of
from agentguard.wire.parts import CallPart, ToolResult

_ROLES = {role.value: role for role in Role} | {
    "human": Role.USER,
    "customer": Role.USER,
    "developer": Role.SYSTEM,
    "function": Role.TOOL,
    **dict.fromkeys(("ai", "agent", "bot", "model", "reasoning"), Role.ASSISTANT),
}
_THOUGHT_TYPES = ("thinking", "redacted_thinking", "reasoning")
_BOOKKEEPING = (
    "mcp_list_tools",
    "mcp_approval_response",
    "item_reference",
    "compaction",
    "tool_search_output",
)
"""Items of the Responses API that are no message."""
_LISTS = ("messages", "contents", "input")
_KEPT_ELSEWHERE = ("previous_response_id", "previous_interaction_id", "conversation", "cachedContent")
_MODEL_ROUTE = re.compile(
    r"(?:/chat/completions(?:/[^/]+)?|/responses(?:/[^/]+(?:/cancel)?)?|/v1/messages|:(?:streamG|g)enerateContent"
    r"|/model/.+/(?:converse|invoke))/?$"
)
NO_ROLE = "each message needs a role: system, user, assistant or tool."


def role_of(item: Any) -> Role | None:
    """The Responses API gives calls and results no role, and LangChain calls a role a type."""
    fields = fields_of(item)
    written = text_at(fields, "role", "type").strip().lower().removesuffix("chunk").removesuffix("message")
    if written in _ROLES:
        return _ROLES[written]
    if "role" in fields:
        return None
    parts = own_parts(fields) if "type" in fields else []
    if parts or fields.get("type") in _BOOKKEEPING:
        return Role.TOOL if parts and isinstance(parts[0], ToolResult) else Role.ASSISTANT
    return None


def read_messages(items: Iterable[Any]) -> list[tuple[dict[str, Any], Message]]:
    """Return each message with the item that it was read from. A result is given to its call, and is no message.

    Raises ValueError if an item has no role.
    """
    read: list[tuple[dict[str, Any], Message, range]] = []
    assembler, asked, last_role = CallAssembler(), "", None
    for item in items:
        role, fields = role_of(item), fields_of(item)
        if role is None:
            raise ValueError(NO_ROLE)
        parts = list(
            tool_parts(fields if "type" in fields and own_parts(fields) else fields | {"role": role})
        )
        if role is not Role.ASSISTANT:
            parts = [part for part in parts if not isinstance(part, CallPart)]  # Only the model makes calls.
        # The Responses API gives each call of one round an item of its own.
        assembler.begin_a_message(is_a_new_round=role is Role.ASSISTANT and last_role is not Role.ASSISTANT)
        first, last_role = len(assembler), role
        assembler.take(parts)
        message, own = _message(role, fields, asked), range(first, len(assembler))
        asked = message.content if role is Role.USER and message.content else asked
        if own and role is not Role.ASSISTANT:
            read.append(
                (fields, Message(Role.ASSISTANT, ""), own)
            )  # These results answer no call that is shown.
            own = range(0)
        is_only_results = role is Role.TOOL or (parts and not (own or message.content or gap_in(parts)))
        if not is_only_results and fields.get("type") not in _BOOKKEEPING:
            read.append((fields, replace(message, gap=gap_in(parts)), own))
    calls = assembler.calls()
    return [
        (fields, replace(message, tool_calls=tuple(filter(shows_something, calls[own.start : own.stop]))))
        for fields, message, own in read
    ]


def messages_in(items: Iterable[Any]) -> list[Message]:
    return [message for _, message in read_messages(items)]


def _message(role: Role, item: dict[str, Any], asked: str) -> Message:
    content = (
        item.get("content") or item.get("parts") or item.get("refusal") or first_at(item, "content", "text")
    )
    blocks = content if isinstance(content, list) else [content]
    if _is_a_thought(item) or item.get("role") == "reasoning":
        blocks = [
            {"type": "reasoning", "text": _words(each)}
            for each in (*objects_in(item.get("summary")), *blocks)
        ]
    text = "\n".join(filter(None, (_words(block) for block in blocks if not _is_a_thought(block))))
    if role is not Role.ASSISTANT:
        return Message(role, text)
    answer, inline = split_reasoning(text, asked)
    asides = [Aside(REASONING, inline)] if inline else []
    asides += [Aside(REASONING, thought, withheld=True) for thought in _thoughts(item, blocks) if thought]
    return Message(role, answer, asides=tuple(asides))


def _is_a_thought(block: Any) -> bool:
    if not isinstance(block, dict):
        return False
    return block.get("type") in _THOUGHT_TYPES or block.get("thought") is True or "reasoningContent" in block


def _thoughts(item: dict[str, Any], blocks: list[Any]) -> Iterator[str]:
    """A log keeps these apart from the answer, so no user is taken to have seen them."""
    yield text_at(item, "reasoning_content", "reasoning", "thinking")
    yield from (
        text_at(each, "thinking", "reasoning", "text", "content") for each in filter(_is_a_thought, blocks)
    )


def _words(block: Any) -> str:
    if not isinstance(block, dict):
        return as_text(block)
    if own_parts(block):
        return ""
    if "type" in block or isinstance(block.get("text"), str):
        return as_text(first_at(block, "text", "content", "refusal"))
    return as_text(block)


def is_for_a_model(request: Any, path: str = "") -> bool:
    """Say whether the calls in the reply are still to be run. An agent's reply reports calls that it has run itself.

    An agent may take a list of messages too, so that alone is no sign.
    """
    if _MODEL_ROUTE.search(path):
        return True
    if not isinstance(request, dict) or "threadId" in request:
        return False
    has_a_model = "model" in request and not request.keys().isdisjoint((*_LISTS, *_KEPT_ELSEWHERE))
    has_a_stored_prompt = "id" in object_at(request, "prompt")
    has_tools = any(request.get(key) for key in ("tools", "functions", "toolConfig"))
    return has_a_model or has_a_stored_prompt or has_tools or isinstance(request.get("contents"), list)


def items_of(request: dict[str, Any]) -> list[dict[str, Any]]:
    return [item for key in _LISTS for item in objects_in(request.get(key))]


def messages_of_a_request(request: dict[str, Any]) -> list[Message]:
    """Return the conversation that a request to a model holds. Its first message has a gap if that is only a part."""
    instructions = first_at(request, "system", "instructions") or object_at(
        request, "systemInstruction", "system_instruction"
    ).get("parts")
    items = items_of(request)
    if isinstance(request.get("input"), str):
        items.append({"role": "user", "content": request["input"]})
    # Gemini takes content with no role as the user's.
    items = [item if role_of(item) or "parts" not in item else item | {"role": "user"} for item in items]
    is_partial = (
        request.keys().isdisjoint(_LISTS)
        or any(request.get(key) for key in _KEPT_ELSEWHERE)
        or any(item.get("type") in ("item_reference", "compaction") or not role_of(item) for item in items)
    )
    system, *others = messages_in([{"role": "system", "content": instructions}, *filter(role_of, items)])
    return [
        replace(system, gap="the request does not hold the whole conversation" if is_partial else ""),
        *others,
    ]
