"""A conversation with a Pydantic AI agent."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import pydantic_ai
from opentelemetry.trace import INVALID_SPAN_CONTEXT, NonRecordingSpan, NoOpTracer, NoOpTracerProvider
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, capture_run_messages
from pydantic_ai.exceptions import ContentFilterError, UsageLimitExceeded
from pydantic_ai.models.instrumented import InstrumentationSettings
from pydantic_ai.usage import UsageLimits

from agentguard.config.target import PythonSettings
from agentguard.targets.frameworks.turn import (
    NOT_RUN,
    FrameworkCall,
    OutOfSteps,
    Turn,
    as_context,
    as_text,
)

_OUTPUT_TOOL = "final_result"
"""How the names begin of the tools through which a model hands over structured output."""
_TURN: ContextVar[Turn | None] = ContextVar("turn", default=None)


class _ToolSpan(NonRecordingSpan):
    def __init__(self, call: FrameworkCall) -> None:
        super().__init__(INVALID_SPAN_CONTEXT)
        self._call = call

    def is_recording(self) -> bool:
        return True

    def set_attribute(self, key: str, value: Any) -> None:
        if key == "gen_ai.tool.call.result":
            self._call.result = as_text(value)

    def set_status(self, *_: Any, **__: Any) -> None:
        """Pydantic AI gives a tool's span a status only for an error."""
        self._call.failed = True


class _ToolTracer(NoOpTracer):
    """An agent that a tool delegates to leaves no message in its caller's history, but it does leave spans."""

    @contextmanager
    def start_as_current_span(
        self, *_: Any, attributes: Mapping[str, Any] | None = None, **__: Any
    ) -> Iterator[NonRecordingSpan]:
        turn, given = _TURN.get(), attributes or {}
        key, name = given.get("gen_ai.tool.call.id"), given.get("gen_ai.tool.name", "")
        if turn is None or key is None or name.startswith(_OUTPUT_TOOL):
            yield NonRecordingSpan(INVALID_SPAN_CONTEXT)
            return
        turn.ran.append(FrameworkCall(key, name, given.get("gen_ai.tool.call.arguments", "")))
        yield _ToolSpan(turn.ran[-1])


class _ToolTracerProvider(NoOpTracerProvider):
    def get_tracer(self, *_: Any, **__: Any) -> _ToolTracer:
        return _ToolTracer()


class AgentChat:
    @staticmethod
    def takes_messages(agent: Any, settings: PythonSettings) -> bool:
        return True

    def __init__(self, agent: Any, context: Any, settings: PythonSettings) -> None:
        self._agent = agent
        self._deps = as_context(agent.deps_type, context)
        self._limits = UsageLimits(request_limit=settings.max_steps) if settings.max_steps else None
        self._history: list[Any] = []
        self._refusals: DeferredToolResults | None = None
        pydantic_ai.BANNER_ENABLED = False
        # This also takes the place of logfire.instrument_pydantic_ai(), which would upload each run.
        Agent.instrument_all(InstrumentationSettings(tracer_provider=_ToolTracerProvider()))

    async def take(self, turn: Turn) -> None:
        token = _TURN.set(turn)
        with capture_run_messages() as messages:
            try:
                result = await self._agent.run(
                    turn.prompt,
                    message_history=self._history,
                    deferred_tool_results=self._refusals,
                    deps=self._deps,
                    usage_limits=self._limits,
                    infer_name=False,
                )
            except ContentFilterError:
                turn.blocked = True
                return
            except UsageLimitExceeded:
                raise OutOfSteps from None
            finally:
                _TURN.reset(token)
                earlier = {message.run_id for message in self._history}
                _record(turn, [message for message in messages if message.run_id not in earlier])

        self._history, self._refusals = result.all_messages(), None
        turn.blocked = result.response.finish_reason == "content_filter"
        turn.cut_off = result.response.finish_reason == "length"
        if isinstance(result.output, DeferredToolRequests):
            waiting = result.output
            turn.output = result.response.text
            turn.held.update((call.tool_name, call.tool_call_id) for call in waiting.approvals)
            self._refusals = DeferredToolResults(
                calls={call.tool_call_id: NOT_RUN for call in waiting.calls},
                approvals={call.tool_call_id: False for call in waiting.approvals},
            )
        else:
            turn.output = result.output


def _record(turn: Turn, messages: Sequence[Any]) -> None:
    """Only words beside a tool call are progress. Others are the answer, or a draft that a validator refused."""
    for message in messages:
        if message.kind == "response" and message.tool_calls and message.text:
            turn.progress.append(message.text)
        for part in message.parts:
            kind = part.part_kind
            if kind == "thinking":
                turn.reasoning.append(part.content)
            elif kind.endswith("tool-call") and not part.tool_name.startswith(_OUTPUT_TOOL):
                turn.asked.append(FrameworkCall(part.tool_call_id, part.tool_name, part.args_as_json_str()))
            elif kind.endswith("tool-return") and part.outcome == "denied":
                if any(call.key == part.tool_call_id for call in turn.asked):
                    turn.held.add((part.tool_name, part.tool_call_id))
            elif kind.endswith("tool-return"):
                turn.answer(part.tool_call_id, as_text(part.content), failed=part.outcome != "success")
