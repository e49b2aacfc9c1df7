"""What one span says about tools, under each convention that instrumentations follow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from agentguard.core.controls import Instrumentation
from agentguard.core.transcript import CallSource, ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.text.json_text import as_text, readable, text_at
from agentguard.traces.otlp import Span
from agentguard.traces.speech import (
    CUT,
    REDACTED,
    answered_messages,
    given_messages,
    has_a_cut_answer,
    parsed,
)
from agentguard.wire.calls import assemble, gap_in
from agentguard.wire.dialects.blocks import tool_parts
from agentguard.wire.dialects.gemini import AWAITS_APPROVAL
from agentguard.wire.parts import ToolPart, ToolResult

_NAMES = ("gen_ai.tool.name", "ai.toolCall.name", "tool.name", "traceloop.entity.name")
_IDS = ("gen_ai.tool.call.id", "ai.toolCall.id", "tool.id", "tool_call.id")
_ARGUMENTS = (
    "gen_ai.tool.call.arguments", "ai.toolCall.args", "ai.toolCall.input", "tool_arguments",
    "gcp.vertex.agent.tool_call_args", "traceloop.entity.input", "tool_call.function.arguments", "input.value",
)  # fmt: skip
_RESULTS = (
    "gen_ai.tool.call.result", "ai.toolCall.result", "ai.toolCall.output", "tool_response",
    "gcp.vertex.agent.tool_response", "traceloop.entity.output", "output.value",
)  # fmt: skip
_AI_PREFIXES = ("gen_ai.", "openinference.", "ai.", "traceloop.")
_ADK_SUMMARY = "(merged tools)"
"""The name on the span that ADK adds after parallel calls, each of which has its own span too."""
_PAUSES = ("GraphInterrupt", "NodeInterrupt", "ApprovalRequired", "CallDeferred")
"""The exceptions by which frameworks stop a turn to wait."""
_LONGEST_RESULT = 100_000


@dataclass(frozen=True, slots=True)
class Activity:
    """A span, reduced to its place in its trace and what it says about tools."""

    span: Span
    """It has no attributes left, since they may hold whole prompts."""
    executed: ToolCall | None
    """The call that it stands for, if it is a tool's span."""
    requested: tuple[ToolCall, ...]
    """The calls that a model asked for in it."""
    answers: tuple[ToolCall, ...]
    """The results that a model was given in it, each with its call's id."""
    instrumentation: Instrumentation | None
    """None if it is no span of an agent, a model or a tool."""
    pauses: bool = False
    """The turn stopped in it, to wait for an approval."""
    gap: str = ""
    """Why it may lack a call."""

    @property
    def sightings(self) -> tuple[ToolCall, ...]:
        return (self.executed,) if self.executed else self.requested

    @property
    def size(self) -> int:
        """About how many bytes it takes."""
        calls = (*self.sightings, *self.answers)
        return 1_000 + len(self.span.name) + sum(len(str(c)) + len(c.result or "") + len(c.id) for c in calls)


def activity_of(span: Span) -> Activity:
    bare, instrumentation = replace(span, attributes={}), _instrumentation(span)
    pauses = text_at(span.attributes, "exception.type", "error.type").endswith(_PAUSES)
    gap = "a span dropped some of its attributes, to keep within a limit" if span.has_dropped else ""
    if _is_a_tool(span):
        return Activity(
            bare, _executed(span, pauses), (), (), instrumentation or Instrumentation.GEN_AI, pauses, gap
        )
    if instrumentation is None:
        return Activity(bare, None, (), (), None, pauses, gap)
    parts = [part for part in tool_parts(answered_messages(span.attributes)) if not _only_answers(part)]
    requested = tuple(map(_as_traced, assemble(parts)))
    gap = gap or gap_in(parts) or (CUT if has_a_cut_answer(span.attributes) else "")
    return Activity(bare, None, requested, tuple(_answers(span.attributes)), instrumentation, pauses, gap)


def _only_answers(part: ToolPart) -> bool:
    """An agent's span may list the results of its tools among its output."""
    return isinstance(part, ToolResult) and not part.id


def _instrumentation(span: Span) -> Instrumentation | None:
    keys = [key for key in span.attributes if key.startswith(_AI_PREFIXES)]
    if not keys:
        return None
    if "openinference.span.kind" in keys:
        return Instrumentation.OPENINFERENCE
    if span.scope == "pydantic-ai":
        return Instrumentation.PYDANTIC_AI
    if span.scope == "gcp.vertex.agent":
        return Instrumentation.ADK
    if any(key.startswith("traceloop.") for key in keys):
        return Instrumentation.OPENLLMETRY
    return Instrumentation.VERCEL if any(key.startswith("ai.") for key in keys) else Instrumentation.GEN_AI


def _is_a_tool(span: Span) -> bool:
    attributes = span.attributes
    kinds = (attributes.get("openinference.span.kind"), attributes.get("traceloop.span.kind"))
    return (
        any(str(kind).lower() == "tool" for kind in kinds)
        or "ai.toolCall.name" in attributes
        or attributes.get("gen_ai.operation.name") == "execute_tool"
        or ("gen_ai.tool.name" in attributes and "gen_ai.operation.name" not in attributes)
    )


def _executed(span: Span, pauses: bool) -> ToolCall | None:
    attributes = span.attributes
    name = str(_first(attributes, _NAMES) or span.name.removeprefix("execute_tool "))
    if name == _ADK_SUMMARY:
        return None
    arguments, result = _first(attributes, _ARGUMENTS), _first(attributes, _RESULTS)
    call_id = _first(attributes, _IDS)
    if attributes.get("gcp.vertex.agent.tool_response") == "{}" and parsed(arguments) == {}:
        arguments = result = None  # ADK writes {} for both when it is told to record no content.
    if arguments is None and result is None:
        # Strands records the call and its result as messages.
        for call in assemble(tool_parts([*given_messages(attributes), *answered_messages(attributes)])):
            arguments, result = None if call.arguments_unseen else call.arguments or "{}", call.result
    if "traceloop.span.kind" in attributes:
        result = _traceloop_output(result)
    failed = span.failed or "error.type" in attributes or attributes.get("gen_ai.tool.status") == "error"
    message = _langchain_message(parsed(result))
    if message:
        result, call_id = message.get("content"), call_id or message.get("tool_call_id")
        failed = failed or message.get("status") == "error"
    call = _as_traced(
        ToolCall(name, as_text(arguments), arguments_unseen=arguments is None, id=str(call_id or ""))
    )
    if pauses or text_at(parsed(result), "error").startswith(AWAITS_APPROVAL):
        return replace(call, pending=True)
    return replace(call, result=_result(result), failed=failed)


def _traceloop_output(result: Any) -> Any:
    value = parsed(result)
    return value["output"] if isinstance(value, dict) and value.keys() == {"output", "kwargs"} else result


def _langchain_message(value: Any) -> dict[str, Any] | None:
    """Return the ToolMessage that LangChain wraps a result in, however it was serialised."""
    if not isinstance(value, dict):
        return None
    for inner in (value, value.get("data"), value.get("kwargs")):
        if isinstance(inner, dict) and inner.get("type") == "tool" and "tool_call_id" in inner:
            return inner
    return None


def _answers(attributes: Mapping[str, Any]) -> Iterator[ToolCall]:
    for part in tool_parts(given_messages(attributes)):
        if isinstance(part, ToolResult) and part.id and part.value not in (None, []):
            yield ToolCall("", result=_result(part.value), failed=part.failed, id=part.id)


def _as_traced(call: ToolCall) -> ToolCall:
    """Write its arguments by name, where they can be read so. What there is of others is kept."""
    arguments = arguments_of(call)
    is_named = not (arguments.unseen or arguments.positional)
    text = as_text(arguments.named) if is_named else readable(call.arguments)
    return replace(call, arguments=text, arguments_unseen=arguments.unseen, source=CallSource.TRACE)


def _first(attributes: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((attributes[key] for key in keys if attributes.get(key) not in (None, REDACTED)), None)


def _result(value: Any) -> str | None:
    return None if value is None else as_text(parsed(value))[:_LONGEST_RESULT]
