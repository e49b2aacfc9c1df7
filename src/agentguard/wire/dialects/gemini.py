"""Gemini's responses, and the events of Google's Agent Development Kit, which hold the same content.

The REST APIs write keys in camel case, and Python objects that were dumped as they are in snake case.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from agentguard.text.json_text import first_at, object_at, objects_in, text_at
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.dialects.withdrawal import Event, Notices, Shape, Slot, answers_in
from agentguard.wire.parts import (
    CallPart,
    Extent,
    MessageEnd,
    Part,
    Paused,
    Reasoning,
    Signal,
    Text,
    ToolPart,
    ToolResult,
    UserText,
)

_FILTERS = (
    "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR", "JAILBREAK",
    "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION",
)  # fmt: skip
_ENDINGS = dict.fromkeys(_FILTERS, Signal.BLOCKED) | {
    "": Signal.STATUS,
    "FINISH_REASON_UNSPECIFIED": Signal.STATUS,
    "STOP": Signal.STATUS,
    "MAX_TOKENS": Signal.CUT_OFF,
}
"""Any other reason, such as a malformed call, is a failure."""
_CODE = "code_execution"
_HOSTED_NAMES = ("name", "toolName", "toolType", "tool_type")
_ASKS_FOR_APPROVAL = "adk_request_confirmation"
AWAITS_APPROVAL = "This tool call requires confirmation"
"""How the error begins that ADK gives in place of a result while a call waits."""


def _each(event: Any) -> list[dict[str, Any]]:
    """Without SSE, both send all their events as one array."""
    return [event] if isinstance(event, dict) else objects_in(event)


def _is_from_gemini(name: str, event: Any) -> bool:
    for response in _each(event)[:1]:
        for candidate in objects_in(response.get("candidates")):
            if "parts" in object_at(candidate, "content") or text_at(
                candidate, "finishReason", "finish_reason"
            ):
                return True
        return bool(object_at(response, "promptFeedback", "prompt_feedback"))
    return False


def _parts_of_a_response(name: str, event: Any) -> Iterator[Part]:
    for response in _each(event):
        if text_at(object_at(response, "promptFeedback", "prompt_feedback"), "blockReason", "block_reason"):
            yield Signal.BLOCKED
        if response.get("error"):
            yield Signal.FAILED
        for candidate in objects_in(response.get("candidates"))[:1]:
            if candidate.get("index"):
                continue
            yield from _content(object_at(candidate, "content"), "", Extent.PIECE, calls=Extent.WHOLE)
            reason = text_at(candidate, "finishReason", "finish_reason")
            yield _ENDINGS.get(reason, Signal.FAILED)
            if reason:
                yield from (MessageEnd(), Signal.FINISHED)


def _is_from_adk(name: str, event: Any) -> bool:
    return any(
        "author" in each
        and ("parts" in object_at(each, "content") or "invocationId" in each or "invocation_id" in each)
        for each in _each(event)[:1]
    )


def _parts_of_an_adk_event(name: str, event: Any) -> Iterator[Part]:
    """Partial events are followed by one that holds the whole message again. Agents may speak side by side."""
    for each in _each(event):
        author, content = text_at(each, "author"), object_at(each, "content")
        if author == "user":
            yield UserText("".join(text_at(part, "text") for part in objects_in(content.get("parts"))))
            continue
        if each.get("error"):
            yield Signal.FAILED
        if each.get("partial"):
            yield from _content(content, author, Extent.PIECE, calls=Extent.SO_FAR)
        elif author:
            yield from _content(content, author, Extent.WHOLE, calls=Extent.WHOLE)
            if content:
                yield from (MessageEnd(author), Signal.FINISHED)
        if author:
            yield _ENDINGS.get(
                text_at(each, "errorCode", "error_code", "finishReason", "finish_reason"), Signal.FAILED
            )


def _content(content: dict[str, Any], message: str, extent: Extent, *, calls: Extent) -> Iterator[Part]:
    parts = objects_in(content.get("parts"))
    if content.get("role") != "user":
        yield Reasoning(
            "".join(text_at(part, "text") for part in parts if part.get("thought")), message, extent
        )
        yield Text(
            "".join(text_at(part, "text") for part in parts if not part.get("thought")), message, extent
        )
    for part in parts:
        for found in tool_parts(part):
            yield replace(found, extent=calls, slot=found.name) if isinstance(found, CallPart) else found


def tool_parts(part: dict[str, Any]) -> Iterator[ToolPart]:
    """Read one part of a request's or a reply's content. A tool that the provider runs goes by its type."""
    call = object_at(part, "functionCall", "function_call") if "role" not in part else {}
    result = object_at(part, "functionResponse", "function_response")
    hosted, its_result = (
        object_at(part, "toolCall", "tool_call"),
        object_at(part, "toolResponse", "tool_response"),
    )
    code = object_at(part, "executableCode", "executable_code")
    ran = object_at(part, "codeExecutionResult", "code_execution_result")
    if call.get("name") == _ASKS_FOR_APPROVAL:
        waiting = object_at(call.get("args"), "originalFunctionCall", "original_function_call")
        yield Paused(text_at(waiting, "id"), text_at(waiting, "name"), waiting.get("args"))
    elif call and "arguments" not in call and (call.get("name") or "functionCall" in part):
        comes_in_pieces = call.get("willContinue") or call.get("will_continue")
        yield CallPart(
            text_at(call, "id"), text_at(call, "name"), None if comes_in_pieces else call.get("args")
        )
    elif result:
        yield _result(result)
    elif text_at(hosted, *_HOSTED_NAMES):
        yield CallPart(
            text_at(hosted, "id"), text_at(hosted, *_HOSTED_NAMES), first_at(hosted, "args", "arguments")
        )
    elif its_result:
        yield ToolResult(
            text_at(its_result, "id"), its_result.get("response"), name=text_at(its_result, *_HOSTED_NAMES)
        )
    elif code:
        yield CallPart("", _CODE, code)
    elif ran:
        yield ToolResult("", ran.get("output"), ran.get("outcome") != "OUTCOME_OK", _CODE)


def _result(result: dict[str, Any]) -> ToolPart:
    call_id, name, error = (
        text_at(result, "id"),
        text_at(result, "name"),
        object_at(result, "response").get("error"),
    )
    if name == _ASKS_FOR_APPROVAL or str(error).startswith(AWAITS_APPROVAL):
        return Paused(call_id, name)
    return ToolResult(call_id, result.get("response"), bool(error), name)


class Gemini(Shape):
    def _parts(self) -> Iterator[tuple[int, Event]]:
        for event in self.events:
            for answer, candidate in answers_in(event, "candidates"):
                yield from (
                    (answer, part) for part in objects_in(object_at(candidate, "content").get("parts"))
                )

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for answer, part in self._parts():
            call = object_at(part, "functionCall", "function_call")
            if text_at(call, "name") and not call.get("willContinue"):
                yield Slot(answer, len(self.pieces)), part

    def parts(self, slot: Slot) -> Iterable[ToolPart]:
        return tool_parts(self.pieces[slot][0])

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        """Gemini signs only the first call of a reply, and wants that signature back on the first call."""
        for slot, text in notices.items():
            (part,), kept = self.pieces[slot], self._kept(notices, slot.answer)
            if kept and "thoughtSignature" in part:
                self.pieces[kept[0]][0].setdefault("thoughtSignature", part["thoughtSignature"])
            part.clear()
            part["text"] = text
        return [[event] for event in self.events]


GEMINI = AgentDialect("Gemini's parts", _is_from_gemini, _parts_of_a_response)
ADK = AgentDialect("Google ADK's events", _is_from_adk, _parts_of_an_adk_event)
