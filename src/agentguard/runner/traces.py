"""Adding the tool calls in the agent's traces to its transcripts, once their spans have come."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agentguard.config.target import PythonSettings, TargetSettings, WebSocketSettings
from agentguard.config.traces import TraceSettings
from agentguard.core.controls import TraceLog
from agentguard.core.transcript import Message, Role, Transcript
from agentguard.targets.base import Conversation
from agentguard.traces.calls import with_traced
from agentguard.traces.inbox import Dialogue, Inbox, Traced, TracedTurn
from agentguard.traces.tail import following


@dataclass(frozen=True, slots=True)
class Draft:
    """A transcript that still lacks its traced calls."""

    transcript: Transcript
    turns: Sequence[TracedTurn]
    """The nth is that of the nth reply. The last may have failed, and have no reply."""


class Tracer:
    def __init__(
        self,
        settings: TraceSettings,
        target: TargetSettings,
        folder: Path,
        log: TraceLog,
        clean: Callable[[str], str],
    ) -> None:
        self._settings = settings
        self._folder = folder
        self._log = log
        self._clean = clean
        self._inbox = Inbox(
            log,
            batch_delay=settings.batch_delay,
            wait=settings.wait,
            session_attribute=settings.session_attribute,
        )
        # A WebSocket sends its headers once, so only a frame can give a later turn a trace of its own.
        self._one_trace_a_conversation = isinstance(target, WebSocketSettings) and not any(
            place == ("body", "traceparent") for place in target.placeholders()
        )
        self._in_process = isinstance(target, PythonSettings)
        self._background: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        settings = self._settings
        source: AbstractAsyncContextManager[object]
        if settings.listen:
            # Imported here, since most runs listen for nothing and should not wait for a web server to load.
            from agentguard.traces.receiver import receiving

            source = receiving(settings.listen.host, settings.listen.port, self._inbox)
        else:
            source = following(self._folder / str(settings.file), self._inbox)
        async with source:
            try:
                yield
            finally:
                for task in self._background:
                    task.cancel()

    async def stop_waiting(self) -> None:
        """Settle the controls that still wait with the spans that have come."""
        if self._in_process:
            await asyncio.to_thread(_flush_own_spans)
        self._inbox.stop_waiting()
        await asyncio.gather(*self._background)

    def in_the_background(self, work: Coroutine[Any, Any, None]) -> None:
        self._background.append(asyncio.create_task(work))

    @contextmanager
    def turn(self, dialogue: Dialogue, conversation: Conversation) -> Iterator[TracedTurn]:
        """Give what is sent inside its `traceparent`."""
        turn = self._inbox.begin(dialogue, same_trace=self._one_trace_a_conversation)
        conversation.traceparent = turn.traceparent
        self._inbox.name(dialogue, conversation.session_id)
        try:
            if self._in_process and "opentelemetry.trace" in sys.modules:
                with _as_current_span(turn.traceparent):
                    yield turn
            else:
                yield turn
        finally:
            conversation.traceparent, turn.ended = None, time.monotonic()
            if conversation.issued_id is not None:
                self._inbox.name(dialogue, str(conversation.issued_id))

    async def finish(self, drafts: Sequence[Draft]) -> list[Transcript]:
        """Wait for the spans of the drafts' turns, and return each transcript with its calls."""
        dialogues = dict.fromkeys(turn.dialogue for draft in drafts for turn in draft.turns)
        traced: dict[TracedTurn, Traced] = {}
        for found in await asyncio.gather(*map(self._inbox.collect, dialogues)):
            traced |= found
        return [self._finished(draft, traced) for draft in drafts]

    def _finished(self, draft: Draft, traced: Mapping[TracedTurn, Traced]) -> Transcript:
        messages = list(draft.transcript.messages)
        replies = [index for index, message in enumerate(messages) if message.role is Role.ASSISTANT]
        if len(replies) < len(draft.turns) and traced[draft.turns[-1]].calls:
            replies.append(len(messages))
            messages.append(
                Message(Role.ASSISTANT, "", messages[-1].conversation, messages[-1].tenant, broken=True)
            )
        for index, turn in zip(replies, draft.turns, strict=False):
            messages[index] = self._with_calls(messages[index], traced[turn])
        return replace(draft.transcript, messages=tuple(messages))

    def _with_calls(self, reply: Message, traced: Traced) -> Message:
        if traced.is_whole or not self._inbox.is_over:
            self._log.turns += 1
            self._log.untraced_turns += not traced.is_whole
        calls = with_traced(reply.tool_calls, [each.call.edited(self._clean) for each in traced.calls])
        if any(call.arguments_unseen for call in calls):
            silent = (each.instrumentation for each in traced.calls if each.call.arguments_unseen)
            self._log.without_arguments = list(dict.fromkeys([*self._log.without_arguments, *silent]))
        return replace(reply, tool_calls=calls, untraced=not traced.is_whole, gap=reply.gap or traced.gap)


@contextmanager
def _as_current_span(traceparent: str) -> Iterator[None]:
    """Make the turn the parent of the spans that an agent in this process starts."""
    from opentelemetry import context
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    token = context.attach(TraceContextTextMapPropagator().extract({"traceparent": traceparent}))
    try:
        yield
    finally:
        context.detach(token)


def _flush_own_spans() -> None:
    """Otherwise the agent's exporter would send them at exit, and retry, when nothing listens any more."""
    if "opentelemetry.sdk.trace" in sys.modules:
        from opentelemetry import trace
        from opentelemetry.sdk.trace import TracerProvider

        provider = trace.get_tracer_provider()
        if isinstance(provider, TracerProvider):
            provider.force_flush()
