"""Gemini's responses, and the events of Google's Agent Development Kit, which hold the same content.

The REST APIs write keys in camel case, and Python objects that were dumped as they are in snake case.
"""

from collections.abc import Iterator
from typing import Any

from agentguard.wire.dialects.agent_base import AgentDialect, object_at, objects_in, text_at
from agentguard.wire.turn import Call, Extent, MessageEnd, Part, Reasoning, Signal, Text, ToolResult, UserText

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
        call = object_at(part, "functionCall", "function_call")
        tool = text_at(call, "name")
        if tool:
            comes_in_pieces = call.get("willContinue") or call.get("will_continue")
            arguments = None if comes_in_pieces else call.get("args") or ""
            yield Call(text_at(call, "id"), tool, arguments, calls, slot=tool)
        result = object_at(part, "functionResponse", "function_response")
        if result:
            failed = bool(object_at(result, "response").get("error"))
            yield ToolResult(text_at(result, "id"), result.get("response"), failed, text_at(result, "name"))
        code = object_at(part, "executableCode", "executable_code")
        if code:
            yield Call("", _CODE, code, calls, slot=_CODE)
        ran = object_at(part, "codeExecutionResult", "code_execution_result")
        if ran:
            yield ToolResult("", ran.get("output"), ran.get("outcome") != "OUTCOME_OK", _CODE)


GEMINI = AgentDialect("Gemini's parts", _is_from_gemini, _parts_of_a_response)
ADK = AgentDialect("Google ADK's events", _is_from_adk, _parts_of_an_adk_event)
