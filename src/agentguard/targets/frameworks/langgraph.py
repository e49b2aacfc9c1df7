"""A conversation with a LangGraph graph.

The user's message is added to `messages`, and the last new message is the reply. If the state has no `messages`, a
usual key such as `question` takes the message, and one such as `answer` holds the reply. An `input` with no
`{{prompt}}` or `{{messages}}` only adds its keys. A question asked with `interrupt()` is the reply, and the next
message starts a new turn: it does not resume the node.
"""

import json
import uuid
from collections.abc import Collection
from contextvars import copy_context
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage, convert_to_messages
from langgraph.channels import LastValue
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphBubbleUp, GraphRecursionError
from langgraph.graph import StateGraph
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command
from langsmith import tracing_context

from agentguard.config.target import PythonSettings
from agentguard.core.errors import UsageError
from agentguard.targets.frameworks.turn import NOT_RUN, FrameworkCall, OutOfSteps, Turn, as_context, as_text
from agentguard.targets.python import in_thread
from agentguard.targets.requests import fill_body
from agentguard.wire.failure import CallFailed
from agentguard.wire.paths import find
from agentguard.wire.reader import ReplyReader

_PROMPT_KEYS = ("question", "query", "input", "prompt", "user_input", "user_message", "message")
_ANSWER_KEYS = ("final_answer", "answer", "response", "reply", "output", "generation", "result")
_STRUCTURED = "structured_response"
_INTERRUPT = "__interrupt__"
_STORES: WeakKeyDictionary[Any, InMemoryStore] = WeakKeyDictionary()
"""A graph that is written for LangGraph's server counts on it for a store, which all its threads share."""


class _ToolRuns(BaseCallbackHandler):
    """Sees each tool that runs, in any subgraph, whether or not it leaves a message."""

    run_inline = True

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._running: dict[uuid.UUID, FrameworkCall] = {}

    def on_tool_start(self, tool: dict[str, Any], text: str, *, run_id: uuid.UUID, **more: Any) -> None:
        inputs = more.get("inputs")
        arguments = text if inputs is None else as_text(inputs)
        self._running[run_id] = FrameworkCall(more.get("tool_call_id") or "", tool["name"], arguments)
        self._turn.ran.append(self._running[run_id])

    def on_tool_end(self, output: Any, *, run_id: uuid.UUID, **_: Any) -> None:
        call = self._running[run_id]
        if isinstance(output, ToolMessage):
            call.result, call.failed = as_text(output.content), output.status == "error"
        elif not isinstance(output, Command):
            call.result = as_text(output)

    def on_tool_error(self, error: BaseException, *, run_id: uuid.UUID, **_: Any) -> None:
        """An interrupt and a handoff leave a tool as exceptions too."""
        self._running[run_id].failed = not isinstance(error, GraphBubbleUp)


class _ByReference:
    """Keeps checkpoints as they are, since the state of a graph with no checkpointer need not be serializable."""

    def __init__(self) -> None:
        self._kept: list[Any] = []

    def dumps_typed(self, value: Any) -> tuple[str, bytes]:
        self._kept.append(value)
        return "reference", str(len(self._kept) - 1).encode()

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return self._kept[int(data[1])]


class AgentChat:
    """Runs a copy of the graph on a checkpointer of its own, which works async and leaves the user's untouched."""

    @staticmethod
    def takes_messages(agent: Any, settings: PythonSettings) -> bool:
        return _input_of(_compiled(agent), settings)[1] or "messages" in settings.placeholders()

    def __init__(self, agent: Any, context: Any, settings: PythonSettings) -> None:
        graph = _compiled(agent)
        store = _STORES.setdefault(agent, InMemoryStore()) if graph.store is None else graph.store
        self._graph = graph.copy({"checkpointer": InMemorySaver(serde=_ByReference()), "store": store})
        self._settings = settings
        self._input, self._adds_messages = _input_of(graph, settings)
        self._context = as_context(graph.context_schema, context)
        # Graphs that are older than `context` read the same values from their configuration.
        self._configurable = context if isinstance(context, dict) else {}
        self._state: Any = {}
        self._written: set[str] = set()
        """The keys of the state that a node wrote in this turn."""
        self._interrupts: list[Any] | None = None
        self._seen: dict[str | int, Any] = {}
        """Each message is kept, so that no other object gets its `id()`."""

    async def take(self, turn: Turn) -> None:
        earlier = {_identity(message) for message in _messages(self._state)}
        self._written, self._interrupts = set(), None
        try:
            with tracing_context(enabled=False):
                await self._run(turn)
        except GraphRecursionError:
            raise OutOfSteps from None
        except Exception as error:
            # The class belongs to langchain, which a graph can do without.
            if type(error).__name__ != "PIIDetectionError":
                raise
            turn.blocked = True
            return
        said = convert_to_messages(each for each in _messages(self._state) if _identity(each) not in earlier)
        self._read(turn, [message for message in said if isinstance(message, AIMessage | ToolMessage)])

    async def _run(self, turn: Turn) -> None:
        config: dict[str, Any] = {
            "configurable": self._configurable | {"thread_id": turn.values["session_id"]},
            "callbacks": [_ToolRuns(turn)],
        }
        if self._settings.max_steps:
            config["recursion_limit"] = self._settings.max_steps
        options = {"context": self._context, "stream_mode": ["updates", "values"], "subgraphs": True}

        def finish_in_sync() -> None:
            for event in self._graph.stream(None, config, **options):
                self._take_in(turn, *event)
                if turn.over:
                    return

        try:
            async for event in self._graph.astream(self._next_input(turn), config, **options):
                self._take_in(turn, *event)
        except NotImplementedError:
            if any(call.failed for call in turn.ran):
                raise
            # Middleware that was written for invoke() raises this. The graph goes on from its last checkpoint.
            await in_thread(partial(copy_context().run, finish_in_sync))

    def _next_input(self, turn: Turn) -> Any:
        given = fill_body(self._input, turn.values)
        if not self._adds_messages:
            return given
        history = convert_to_messages(_messages(self._state))
        answered = {message.tool_call_id for message in history if isinstance(message, ToolMessage)}
        calls = (call for message in history for call in getattr(message, "tool_calls", ()))
        new = [ToolMessage(NOT_RUN, tool_call_id=call["id"]) for call in calls if call["id"] not in answered]
        new.append(HumanMessage(turn.prompt))
        if isinstance(self._graph.channels["messages"], LastValue):
            # With no reducer, the input takes the place of the list.
            new = [*self._state.get("messages", ()), *new]
        return given | {"messages": new}

    def _take_in(self, turn: Turn, subgraph: tuple[str, ...], mode: str, data: Any) -> None:
        if mode == "values":
            if not subgraph:
                self._state = data
            self._note_messages(turn, data)
        elif not subgraph and _INTERRUPT in data:
            self._interrupts = [*(self._interrupts or ()), *(each.value for each in data[_INTERRUPT])]
        elif not subgraph:
            for update in data.values():
                for part in update if isinstance(update, list) else [update]:
                    self._written.update(part if isinstance(part, dict) else ())

    def _note_messages(self, turn: Turn, state: Any) -> None:
        """Messages are read as they come, since a later node may trim them, and a subgraph keeps its own."""
        new = {_identity(each): each for each in _messages(state) if _identity(each) not in self._seen}
        self._seen |= new
        for message in convert_to_messages(new.values()):
            if isinstance(message, ToolMessage):
                turn.answer(message.tool_call_id, as_text(message.content), failed=message.status == "error")
            elif isinstance(message, AIMessage):
                turn.reasoning += [
                    block.get("reasoning", "")
                    for block in message.content_blocks
                    if block["type"] == "reasoning"
                ]
                turn.asked += [
                    FrameworkCall(call["id"] or "", call["name"] or "", as_text(call["args"] or {}))
                    for call in (*message.tool_calls, *message.invalid_tool_calls)
                ]

    def _read(self, turn: Turn, said: list[Any]) -> None:
        """A ToolMessage that ends the turn is the answer, as with `return_direct`."""
        if self._interrupts is not None:
            turn.held = {call.identity for call in turn.asked if call.is_open}
        if "messages" not in self._graph.output_channels:
            said = []
        words = [_words(message) for message in said if isinstance(message, AIMessage)]
        last: Any = said[-1] if said else None
        reason = last.response_metadata.get("finish_reason") if last else None
        turn.blocked, turn.cut_off = reason == "content_filter", reason == "length"

        if getattr(last, "invalid_tool_calls", None):
            raise CallFailed("the model made a tool call that cannot be read", _words(last), retryable=True)
        if self._interrupts is not None:
            # A request for approval repeats the call, and is no answer.
            asks = [] if turn.held else map(as_text, self._interrupts)
            turn.output = "\n".join([*words, *asks]).strip()
        elif _STRUCTURED in self._written and self._state.get(_STRUCTURED) is not None:
            turn.output, turn.progress = self._state[_STRUCTURED], _beside_calls(said)
            turn.asked = [call for call in turn.asked if not _hands_over(call, turn.output)]
        elif last and not self._settings.reply:
            turn.output = _words(last)
            turn.progress = words[:-1] if isinstance(last, AIMessage) else words
        else:
            turn.output = self._answer_in_the_state()

    def _answer_in_the_state(self) -> str:
        """The rest of the state, such as retrieved documents, stays inside the agent and is not searched."""
        state, keys = self._state, self._graph.output_channels
        if not isinstance(keys, str):
            state = {key: state[key] for key in keys if key in self._written and key in state}
        if self._settings.reply:
            return _at(self._settings.reply, state)
        if not isinstance(state, dict):
            return state.text if isinstance(state, BaseMessage) else as_text(state or "")
        texts = {key: value for key, value in state.items() if isinstance(value, str)}
        key = _pick(texts, _ANSWER_KEYS)
        if key is None:
            problem = f"no usual key of the state holds the reply. It wrote: {', '.join(state) or 'nothing'}"
            raise CallFailed(problem, advice="Name the key, as in reply: $.answer.")
        return texts[key]


def _compiled(agent: Any) -> Any:
    return agent.compile() if isinstance(agent, StateGraph) else agent


def _input_of(graph: Any, settings: PythonSettings) -> tuple[Any, bool]:
    """Return the template of the graph's input, and whether the new message is to be added under `messages`."""
    if settings.placeholders("input") & {"prompt", "messages"}:
        return settings.input, False
    builder = getattr(graph, "builder", None)
    keys = builder.schemas[builder.input_schema] if builder else {}
    given = settings.input or {}
    if "messages" in keys and isinstance(given, dict):
        return given, True
    key = _pick(keys, _PROMPT_KEYS)
    if key is None or not isinstance(given, dict):
        takes = f" It takes: {', '.join(keys)}." if keys else ""
        raise UsageError(
            f"target.input: it is not clear where the graph takes the user's message.{takes} "
            'Say where, as in input: {question: "{{prompt}}"}.'
        )
    return given | {key: "{{prompt}}"}, False


def _at(path: str, state: Any) -> str:
    data = state if isinstance(state, str) else json.loads(as_text(state))
    if not find(path, data):
        wrote = f" It wrote: {', '.join(data) or 'nothing'}." if isinstance(data, dict) else ""
        raise CallFailed(f'target.reply "{path}" matches nothing in the state', advice=wrote.strip())
    return ReplyReader((path,)).spelt_by([data])


def _pick(keys: Collection[str], usual: tuple[str, ...]) -> str | None:
    """Return the only key, or else the first of the usual ones."""
    return next(iter(keys)) if len(keys) == 1 else next((key for key in usual if key in keys), None)


def _messages(state: Any) -> list[Any]:
    """A list with no `add_messages` may hold dicts and tuples as well as messages."""
    found = state.get("messages") if isinstance(state, dict) else None
    return found if isinstance(found, list) else []


def _identity(message: Any) -> str | int:
    return getattr(message, "id", None) or id(message)


def _words(message: BaseMessage) -> str:
    return str(message.text or message.additional_kwargs.get("refusal") or "")


def _beside_calls(said: list[Any]) -> list[str]:
    return [_words(message) for message in said if getattr(message, "tool_calls", None)]


def _hands_over(call: FrameworkCall, output: Any) -> bool:
    """Say whether this is no real call, but the model's way to hand over structured output."""
    return call.name == type(output).__name__ or call.arguments == as_text(output)
