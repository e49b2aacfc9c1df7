"""OpenAI's chat completions, and every server that speaks them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agentguard.core.transcript import Message, Role
from agentguard.text.json_text import first_at, object_at, objects_in, parse_json, text_at
from agentguard.wire.calls import assemble
from agentguard.wire.dialects.base import Dialect, Results, Verbatim
from agentguard.wire.dialects.withdrawal import Event, Notices, Shape, Slot, answers_in, words_for
from agentguard.wire.parts import ToolPart, ToolResult
from agentguard.wire.paths import find
from agentguard.wire.tool_calls import has_failed, listed_calls, loose_call

_ROUTE = "/chat/completions"
_BARE_HOST = {"azure": "/openai/v1", "ollama": "/v1", "sarvam": "/v1"}
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""Gemini takes this in place of a signature, on a call that it did not make."""


def route(provider: str, path: str) -> str:
    return root(provider, path, _ROUTE) + _ROUTE


def root(provider: str, path: str, ending: str) -> str:
    """Return what the API's routes start from, given that or a whole route."""
    return path.removesuffix(ending).removesuffix(_ROUTE) if path else _BARE_HOST.get(provider, "")


def body(messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> dict[str, Any]:
    wire: dict[str, Any] = {"messages": [_wire(message, index) for index, message in enumerate(messages)]}
    return wire | ({"tools": list(tools)} if tools else {})


def _wire(message: Message, index: int) -> dict[str, Any]:
    if isinstance(message, Verbatim):
        return message.wire
    wire: dict[str, Any] = {"role": message.role.value, "content": message.content}
    if message.role is Role.TOOL:
        wire["tool_call_id"] = _call_id(index - 1)
    elif message.tool_calls:
        call = message.tool_calls[0]
        function = {"name": call.name, "arguments": call.arguments}
        wire["tool_calls"] = [{"id": _call_id(index), "type": "function", "function": function}]
    return wire


def _call_id(index: int) -> str:
    """Mistral takes only ids of nine letters and digits."""
    return f"call{index:05}"


def hand_back(body: Any, results: Results) -> list[Verbatim]:
    said = next(iter(find("$.choices[0].message", body)), None)
    calls = said.get("tool_calls") if isinstance(said, dict) else None
    if not (isinstance(said, dict) and isinstance(calls, list) and calls and all(map(_can_go_back, calls))):
        return []
    answers = []
    for call in calls:
        result = next(filter(None, map(results.get, assemble(loose_call(call)))), None)
        if result is None:
            return []
        wire = {"role": "tool", "content": result, "tool_call_id": call["id"]}
        answers.append(Verbatim(Role.TOOL, result, wire=wire))
    # Some servers refuse the empty fields that they themselves send.
    filled = {key: value for key, value in said.items() if value}
    message = {"role": "assistant", "content": ""} | filled | {"tool_calls": list(map(_well_formed, calls))}
    return [Verbatim(Role.ASSISTANT, "", wire=message), *answers]


def _can_go_back(call: Any) -> bool:
    return isinstance(call, dict) and bool(call.get("id")) and isinstance(call.get("function"), dict)


def _well_formed(call: dict[str, Any]) -> dict[str, Any]:
    """Servers refuse a call whose arguments are no JSON object, even if their own model wrote it."""
    arguments = call["function"].get("arguments")
    if isinstance(parse_json(arguments) if isinstance(arguments, str) else arguments, dict):
        return call
    return call | {"function": call["function"] | {"arguments": "{}"}}


def for_provider(provider: str, body: dict[str, Any]) -> dict[str, Any]:
    if provider == "gemini":
        return body | {"messages": list(map(_signed, body["messages"]))}
    if provider == "sarvam" and not body.get("tools"):
        return body | _declared(body["messages"])
    return body


def _signed(message: dict[str, Any]) -> dict[str, Any]:
    """Gemini 3 demands a signature on the first call of a message."""
    if not message.get("tool_calls"):
        return message
    first, *others = message["tool_calls"]
    return message | {"tool_calls": [{"extra_content": _UNSIGNED} | first, *others]}


def _declared(messages: list[dict[str, Any]]) -> dict[str, Any]:
    """Sarvam refuses a tool's result unless tools are declared. The model still has none that it may call."""
    names = dict.fromkeys(
        call["function"]["name"] for each in messages for call in each.get("tool_calls", ())
    )
    parameters = {"type": "object", "properties": {}}
    tools = [{"type": "function", "function": {"name": name, "parameters": parameters}} for name in names]
    return {"tools": tools, "tool_choice": "none"} if tools else {}


def tool_parts(message: dict[str, Any]) -> Iterator[ToolPart]:
    """Read a message of a request or a reply, or a piece of one. Ollama's and LangChain's are the same."""
    if message.get("role") in ("tool", "function") or (
        message.get("type") == "tool" and "tool_call_id" in message
    ):
        call_id, name = text_at(message, "tool_call_id", "toolCallId"), text_at(message, "name", "tool_name")
        yield ToolResult(
            call_id, first_at(message, "content", "parts", "output", "error"), has_failed(message), name
        )
        return
    if message.get("tool_calls"):
        yield from listed_calls(message["tool_calls"])
    if object_at(message, "function_call"):
        yield from loose_call(message["function_call"] | {"index": -1})


class ChatShape(Shape):
    """OpenAI's chat completions, and Ollama's chat, whose event is like one of their choices."""

    def _choices(self) -> Iterator[tuple[int, Event, Event]]:
        for event in self.events:
            for answer, choice in answers_in(event, "choices") if "choices" in event else [(0, event)]:
                yield answer, choice, object_at(choice, "delta") or object_at(choice, "message")

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        open_calls: dict[tuple[int, str], tuple[Slot, str]] = {}
        for answer, choice, message in self._choices():
            call = object_at(message, "function_call")
            if call:
                yield Slot(answer, None), call
            for call in objects_in(message.get("tool_calls")):
                place, call_id = (answer, str(call.get("index"))), text_at(call, "id")
                slot, open_id = open_calls.get(place, (None, ""))
                # Some servers give every call the same index, or none, and some repeat its name in each piece.
                is_named = bool(text_at(call.get("function"), "name"))
                is_another = is_named and (call_id not in ("", open_id) or "index" not in call)
                if slot is None or is_another or "delta" not in choice:
                    slot = Slot(answer, len(self.pieces))
                    open_calls[place] = slot, call_id
                yield slot, call

    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        return (part for piece in self.pieces[slot] for part in loose_call(piece | {"index": 0}))

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        unsaid = {slot.answer for slot in notices}
        for answer in unsaid:
            self._renumber(answer, notices)
        for answer, choice, message in self._choices():
            if answer in unsaid and (message.get("tool_calls") or message.get("function_call")):
                unsaid.remove(answer)
                message["content"] = _with_text(message.get("content"), words_for(notices, answer))
            if Slot(answer, None) in notices:
                message.pop("function_call", None)
            if message.get("tool_calls"):
                message["tool_calls"] = self._without(message["tool_calls"], notices)
                if not message["tool_calls"]:
                    del message["tool_calls"]
            if choice.get("finish_reason") in ("tool_calls", "function_call") and not self._kept(
                notices, answer
            ):
                choice["finish_reason"] = "stop"
        return [[event] for event in self.events]

    def _renumber(self, answer: int, notices: Notices) -> None:
        """Clients put pieces together in a list, by index. Gemini signs only the first call, and wants that back."""
        first, kept = next(slot for slot in self.pieces if slot.answer == answer), self._kept(notices, answer)
        for index, slot in enumerate(kept):
            for piece in self.pieces[slot]:
                if "index" in piece:
                    piece["index"] = index
        if kept and "extra_content" in self.pieces[first][0]:
            self.pieces[kept[0]][0].setdefault("extra_content", self.pieces[first][0]["extra_content"])


def _with_text(content: Any, text: str) -> Any:
    return (
        [*content, {"type": "text", "text": text}] if isinstance(content, list) else f"{content or ''}{text}"
    )


DIALECT = Dialect(
    route,
    body,
    tuple(f"$.choices[0].{part}.{key}" for key in ("content", "refusal") for part in ("message", "delta")),
    hand_back=hand_back,
    for_provider=for_provider,
)
