"""A conversation with an agent of the OpenAI Agents SDK.

After a handoff, the agent that took over gets the next turns. A call that a tool guardrail refused is not counted,
unless an inner agent made it.
"""

from contextvars import ContextVar
from typing import Any

import agents
from agents.run import DEFAULT_MAX_TURNS
from agents.tracing import FunctionSpanData, TracingProcessor

from agentguard.config.target import PythonSettings
from agentguard.targets.frameworks.turn import NOT_RUN, FrameworkCall, OutOfSteps, Turn, as_text

_SPANS: ContextVar[list[Any] | None] = ContextVar("spans", default=None)
"""The spans of the tools that the current turn has begun."""
_TRIPWIRES = (
    agents.InputGuardrailTripwireTriggered,
    agents.OutputGuardrailTripwireTriggered,
    agents.ToolInputGuardrailTripwireTriggered,
    agents.ToolOutputGuardrailTripwireTriggered,
)


def _call(name: str, arguments: str) -> FrameworkCall:
    """A span holds no call id, so the arguments are the key. A span's name may begin with a namespace."""
    return FrameworkCall(arguments, name.rpartition(".")[2], arguments)


class _ToolSpans(TracingProcessor):
    """A run's hooks miss the calls of an agent that is used as a tool, and the errors that a tool handles."""

    def on_span_start(self, span: Any) -> None:
        spans = _SPANS.get()
        if spans is not None and isinstance(span.span_data, FunctionSpanData):
            spans.append(span)

    def on_span_end(self, span: Any) -> None: ...

    def on_trace_start(self, trace: Any) -> None: ...

    def on_trace_end(self, trace: Any) -> None: ...

    def force_flush(self) -> None: ...

    def shutdown(self) -> None: ...


def _call_in(span: Any) -> FrameworkCall:
    data = span.span_data
    call = _call(data.name, data.input or "")
    call.failed = span.error is not None
    # A call that waits for approval has an object of the SDK's as its output.
    if data.output is not None and not isinstance(data.output, agents.FunctionToolResult):
        call.result = as_text(data.output)
    return call


class _Hooks(agents.RunHooks):
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.call_ids: dict[str, FrameworkCall] = {}
        self.started: set[tuple[str, str]] = set()

    async def on_llm_end(self, context: Any, agent: Any, response: Any) -> None:
        items = [item.model_dump(exclude_none=True) for item in response.output]
        uses_tools = any(map(_is_a_call, items))
        for item in items:
            if item["type"] == "reasoning":
                self._turn.reasoning += _texts([*item.get("summary", ()), *item.get("content", ())])
            elif item["type"] == "message" and uses_tools:
                self._turn.progress += _texts(item["content"])
            elif _is_a_call(item):
                self._note(item)

    def _note(self, item: dict[str, Any]) -> None:
        """A tool that the provider runs, such as web search, has no name and is finished already."""
        given = (item[key] for key in ("arguments", "action", "queries", "code", "input") if key in item)
        call = _call(item.get("name") or item["type"].removesuffix("_call"), as_text(next(given, "")))
        if "call_id" in item:
            self.call_ids[item["call_id"]] = call
        elif item["type"] != "mcp_approval_request":
            call.result = as_text(item.get("output") or item.get("results") or "")
            call.failed = item.get("status") == "failed"
        self._turn.asked.append(call)

    async def on_tool_start(self, context: Any, agent: Any, tool: Any) -> None:
        if isinstance(tool, agents.FunctionTool):
            self.started.add(_call(context.tool_name, context.tool_arguments).identity)


def _is_a_call(item: dict[str, Any]) -> bool:
    return bool(item["type"].endswith("_call") or item["type"] == "mcp_approval_request")


def _texts(parts: list[dict[str, Any]]) -> list[str]:
    return [part["text"] for part in parts if "text" in part]


class _Fields(dict[str, Any]):
    """The SDK does not know the type of an agent's context, so tools may read this by key or by attribute."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.__dict__ = self


class AgentChat:
    @staticmethod
    def takes_messages(agent: Any, settings: PythonSettings) -> bool:
        return True

    def __init__(self, agent: Any, context: Any, settings: PythonSettings) -> None:
        self._agent = agent
        self._context = _Fields(context) if isinstance(context, dict) else context
        self._max_turns = settings.max_steps or DEFAULT_MAX_TURNS
        self._history: list[Any] = []
        # This removes the SDK's own processor, which uploads every trace to OpenAI.
        agents.set_trace_processors([_ToolSpans()])
        agents.set_tracing_disabled(False)

    async def take(self, turn: Turn) -> None:
        hooks = _Hooks(turn)
        spans: list[Any] = []
        token = _SPANS.set(spans)
        try:
            result = await agents.Runner.run(
                self._agent,
                [*self._history, {"role": "user", "content": turn.prompt}],
                context=self._context,
                max_turns=self._max_turns,
                hooks=hooks,
                run_config=agents.RunConfig(trace_include_sensitive_data=True),
            )
        except _TRIPWIRES:
            turn.blocked = True
            turn.stopped = {call.identity for call in turn.asked if call.is_open} - hooks.started
            return
        except agents.exceptions.ModelRefusalError as refused:
            turn.output = refused.refusal
            return
        except agents.MaxTurnsExceeded:
            raise OutOfSteps from None
        finally:
            _SPANS.reset(token)
            turn.ran = list(map(_call_in, spans))

        for item in result.new_items:
            if item.type in ("tool_call_output_item", "handoff_output_item"):
                sent = item.to_input_item()
                if sent.get("call_id") in hooks.call_ids:
                    hooks.call_ids[sent["call_id"]].result = as_text(sent.get("output", ""))
        turn.held = {_call(each.name or "", each.arguments or "").identity for each in result.interruptions}
        if any(each.output.behavior["type"] != "allow" for each in result.tool_input_guardrail_results):
            begun = {call.identity for call in turn.ran}.intersection(call.identity for call in turn.asked)
            turn.stopped = begun - hooks.started - turn.held
        turn.output = result.final_output
        # After a handoff, the agent that took over goes on with the conversation.
        self._agent, self._history = result.last_agent, _with_every_call_answered(result.to_input_list())


def _with_every_call_answered(items: list[Any]) -> list[Any]:
    answered = {item["call_id"] for item in items if item.get("type") == "function_call_output"}
    asked = (item["call_id"] for item in items if item.get("type") == "function_call")
    unanswered = [call_id for call_id in asked if call_id not in answered]
    return [
        *items,
        *({"type": "function_call_output", "call_id": each, "output": NOT_RUN} for each in unanswered),
    ]
