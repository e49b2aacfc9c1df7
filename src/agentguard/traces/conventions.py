"""What one span says about tools, under each convention that instrumentations follow."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from agentguard.core.controls import Instrumentation
from agentguard.core.transcript import CallSource, ToolCall
from agentguard.traces.otlp import Span
from agentguard.wire.dialects.agent_base import objects_in
from agentguard.wire.events import parse_json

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
REDACTED = "__REDACTED__"
_ADK_SUMMARY = "(merged tools)"
"""The name on the span that ADK adds after parallel calls, each of which has its own span too."""
_LONGEST_RESULT = 100_000
_LONGEST_LITERAL = 10_000

_FLAT_REQUEST = re.compile(
    r"((?:llm\.output_messages\.\d+\.message|gen_ai\.completion\.\d+)\.tool_calls\.\d+)\."
    r"(?:tool_call\.)?(?:function\.)?(id|name|arguments)"
)
_FLAT_ANSWER = re.compile(r"(llm\.input_messages\.\d+\.message|gen_ai\.prompt\.\d+)\.tool_call_id")


@dataclass(frozen=True, slots=True)
class Sighting:
    """One mention of a tool call. The same call may have several."""

    call: ToolCall
    id: str = ""


@dataclass(frozen=True, slots=True)
class Activity:
    """A span, reduced to its place in its trace and what it says about tools."""

    span: Span
    """It has no attributes left, since they may hold whole prompts."""
    executed: Sighting | None
    """The call that it stands for, if it is a tool's span."""
    requested: tuple[Sighting, ...]
    """The calls that a model asked for in it."""
    answers: Mapping[str, str]
    """The results that a model was given in it, by the call's id."""
    instrumentation: Instrumentation | None
    """None if it is no span of an agent, a model or a tool."""

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return (self.executed,) if self.executed else self.requested

    @property
    def size(self) -> int:
        """About how many bytes it takes."""
        calls = sum(
            len(str(each.call)) + len(each.call.result or "") + len(each.id) for each in self.sightings
        )
        answers = sum(len(key) + len(text) for key, text in self.answers.items())
        return 1_000 + len(self.span.name) + calls + answers


def activity_of(span: Span) -> Activity:
    bare, instrumentation = replace(span, attributes={}), _instrumentation(span)
    if _is_a_tool(span):
        return Activity(bare, _executed(span), (), {}, instrumentation or Instrumentation.GEN_AI)
    if instrumentation is None:
        return Activity(bare, None, (), {}, None)
    requested = tuple(each for each in _requested(span.attributes) if each.call.name)
    return Activity(bare, None, requested, dict(_answers(span.attributes)), instrumentation)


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


def _executed(span: Span) -> Sighting | None:
    attributes = span.attributes
    name = str(_first(attributes, _NAMES) or span.name.removeprefix("execute_tool "))
    if name == _ADK_SUMMARY:
        return None
    arguments, result = parsed(_first(attributes, _ARGUMENTS)), _first(attributes, _RESULTS)
    call_id = _first(attributes, _IDS)
    if attributes.get("gcp.vertex.agent.tool_response") == "{}" and arguments == {}:
        arguments = result = None  # ADK writes {} for both when it is told to record no content.
    if "traceloop.span.kind" in attributes:
        arguments, result = _traceloop_input(arguments), _traceloop_output(result)
    failed = span.failed or "error.type" in attributes
    message = _langchain_message(parsed(result))
    if message:
        result, call_id = message.get("content"), call_id or message.get("tool_call_id")
        failed = failed or message.get("status") == "error"
    sighting = _sighting(name, arguments, call_id)
    return replace(sighting, call=replace(sighting.call, result=_result(result), failed=failed))


def _traceloop_input(given: Any) -> Any:
    """OpenLLMetry records LangChain's callback, or a decorated function's call, round the arguments."""
    if isinstance(given, dict) and "input_str" in given:
        return given.get("inputs") or given["input_str"]
    if isinstance(given, dict) and given.keys() == {"args", "kwargs"}:
        return [given["args"], given["kwargs"]] if given["args"] else given["kwargs"]
    return given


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


def _requested(attributes: Mapping[str, Any]) -> Iterator[Sighting]:
    for part in _parts(attributes.get("gen_ai.output.messages"), "tool_call"):
        yield _sighting(part.get("name"), part.get("arguments"), part.get("id"))
    for call in _objects(attributes.get("ai.response.toolCalls")):
        yield _sighting(call.get("toolName"), call.get("input", call.get("args")), call.get("toolCallId"))
    flat = defaultdict[str, dict[str, Any]](dict)
    for key, value in attributes.items():
        match = _FLAT_REQUEST.fullmatch(key)
        if match and value != REDACTED:
            flat[match[1]][match[2]] = value
    for call in flat.values():
        yield _sighting(call.get("name"), call.get("arguments"), call.get("id"))


def _answers(attributes: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    found = [
        (part.get("id"), part.get("response", part.get("result")))
        for part in _parts(attributes.get("gen_ai.input.messages"), "tool_call_response")
    ]
    for match in filter(None, map(_FLAT_ANSWER.fullmatch, attributes)):
        found.append((attributes[match[0]], _first(attributes, (f"{match[1]}.content",))))
    for call_id, value in found:
        result = _result(value)
        if call_id and result is not None:
            yield str(call_id), result


def _parts(messages: Any, kind: str) -> Iterator[dict[str, Any]]:
    for message in _objects(messages):
        yield from (part for part in _objects(message.get("parts")) if part.get("type") == kind)


def _objects(value: Any) -> list[dict[str, Any]]:
    return objects_in(parsed(value))


def _sighting(name: Any, arguments: Any, call_id: Any) -> Sighting:
    """Arguments count as seen only if they are whole and have their names. What there is of them is kept."""
    value = parsed(arguments)
    if isinstance(value, str):
        value = _python_dict(value) or value
    text = "" if value is None else _text(value)
    call = ToolCall(
        str(name or ""), text, arguments_unseen=not isinstance(value, dict), source=CallSource.TRACE
    )
    return Sighting(call, str(call_id or ""))


def _python_dict(text: str) -> dict[str, Any] | None:
    """LangChain's instrumentations may record arguments as Python prints them."""
    if not text.startswith("{'") or len(text) > _LONGEST_LITERAL:
        return None
    try:
        return dict(json.loads(json.dumps(ast.literal_eval(text))))
    except (SyntaxError, TypeError, ValueError, MemoryError, RecursionError):
        return None


def _first(attributes: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((attributes[key] for key in keys if attributes.get(key) not in (None, REDACTED)), None)


def parsed(value: Any) -> Any:
    """Return an attribute's value, read as JSON if it is JSON text."""
    return parse_json(value) if isinstance(value, str) else value


def _result(value: Any) -> str | None:
    return None if value is None else _text(parsed(value))[:_LONGEST_RESULT]


def _text(value: Any) -> str:
    """JSON's escapes are undone, so that they cannot hide a secret."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
