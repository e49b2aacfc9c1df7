"""An agent that is a Python function, of the user's or of a plug-in."""

import asyncio
import contextlib
import contextvars
import dataclasses
import inspect
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from agentguard.config.target import FRAMEWORK_SETTINGS, PluginSettings, PythonSettings
from agentguard.config.user_code import import_named
from agentguard.core.case import Step
from agentguard.core.errors import UsageError
from agentguard.core.transcript import Reply
from agentguard.targets.base import Abilities, BeforeCall, Conversation
from agentguard.targets.plugin import plugin_of
from agentguard.wire.client import MAX_REPLY_BYTES, TOO_LARGE
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, Framing
from agentguard.wire.reader import ReplyReader

_OFFERED = ("prompt", "messages", "session_id", "tenant", "case_id", "world_url", "traceparent")


class _Function:
    """The user's function, and which of the offered arguments it takes."""

    def __init__(self, settings: PythonSettings | PluginSettings, folder: Path) -> None:
        self.call, where = _find(settings, folder)
        parameters = parameters_of(self.call, where)
        named = [each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
        self.keywords = [
            each.name for each in named if each.name in _OFFERED and each.kind is not each.POSITIONAL_ONLY
        ]
        others = [each for each in named if each.name not in self.keywords]
        self.positional = (
            bool(others) and others[0] is named[0] and others[0].kind is not others[0].KEYWORD_ONLY
        )
        self.declared = set(self.keywords)
        unknown = [each.name for each in others[self.positional :] if each.default is each.empty]
        if any(each.kind is each.VAR_KEYWORD for each in parameters):
            self.keywords = list(_OFFERED[self.positional :])
        if unknown or not (self.positional or {"prompt", "messages"} & set(self.keywords)):
            raise UsageError(
                f"{where}: its arguments must come from: {', '.join(_OFFERED)}, "
                f"with prompt or messages among them. It takes: {', '.join(e.name for e in parameters) or 'none'}. "
                "If it returns a framework's agent, add factory: true."
            )


def _find(settings: PythonSettings | PluginSettings, folder: Path) -> tuple[Callable[..., Any], str]:
    """Return the function, and what an error calls it."""
    if isinstance(settings, PluginSettings):
        return plugin_of(settings), f'target.type: the function of the plug-in "{settings.type}"'
    function = load(settings.function, folder)
    if not callable(function):
        raise UsageError(
            f'target.function: "{settings.function}" is not a function, a LangGraph graph, '
            "a Pydantic AI agent or an OpenAI Agents SDK agent."
        )
    given = [name for name in FRAMEWORK_SETTINGS if getattr(settings, name)]
    if given:
        raise UsageError(
            f"target.{given[0]} is for a framework's agent, and target.function is a plain function. "
            "If that function returns the agent, add factory: true."
        )
    return function, "target.function"


def parameters_of(call: Callable[..., Any], where: str) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(call).parameters.values())
    except ValueError:
        raise UsageError(f"{where}: its arguments cannot be read. Wrap it in a Python function.") from None


def load(name: Any, folder: Path, where: str = "target.function") -> Any:
    """Return what `module:name` names. The Python API may give the object itself."""
    return import_named(name, folder, where) if isinstance(name, str) else name


def python_abilities(settings: PythonSettings | PluginSettings, folder: Path) -> Abilities:
    takes = _Function(settings, folder).declared
    keeps = settings.keeps_conversation
    if keeps is None:
        keeps = bool(takes & {"messages", "session_id"})
    return Abilities(
        no_conversations=None if keeps else "the function takes neither session_id nor messages: add one",
        no_tenants=None if "tenant" in takes else "the function takes no tenant argument: add one",
        accounts=settings.tenant_ids if "tenant" in takes else ("",),
        sends_history="messages" in takes,
        takes_world_url="world_url" in takes,
    )


class PythonTarget:
    def __init__(
        self, settings: PythonSettings | PluginSettings, folder: Path, before_call: BeforeCall
    ) -> None:
        self._function = _Function(settings, folder)
        self._timeout = settings.timeout
        self._before_call = before_call
        self._reader = ReplyReader(
            (settings.reply,) if settings.reply else None, settings.tool_calls, settings.ignore
        )

    @property
    def reply_place(self) -> str | None:
        return self._reader.choice

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        offered = {
            "prompt": step.text,
            "messages": conversation.chat(step),
            "session_id": conversation.session_id,
            "tenant": conversation.tenant,
            "case_id": conversation.case_id,
            "world_url": conversation.world_url,
            "traceparent": conversation.traceparent,
        }
        function = self._function
        first = [step.text] if function.positional else []
        call = partial(function.call, *first, **{name: offered[name] for name in function.keywords})
        await self._before_call()
        events = _Events()
        try:
            async with asyncio.timeout(self._timeout) as limit:
                body = await _result(call, events)
        except CallFailed as failure:
            raise self._with_events(failure, events) from None
        except (Exception, SystemExit) as error:
            late = CallFailed(f"no reply within {self._timeout:g} s", retryable=True)
            raised = CallFailed(f"the function raised {type(error).__name__}", str(error), retryable=True)
            raise self._with_events(late if limit.expired() else raised, events) from None
        # A function may answer in words at one time and with tool calls at another.
        is_text = all(isinstance(event, str) for event in body.events)
        return (ReplyReader() if is_text else self._reader).read(body)

    def _with_events(self, failure: CallFailed, events: "_Events") -> CallFailed:
        """What a generator yielded before it broke has reached the user."""
        items = list(events.items)
        if items:
            said = self._reader.spelt_by(items) or ReplyReader().spelt_by(items)
            failure.body = "\n".join(filter(None, [said, failure.body]))
            failure.asides += self._reader.asides(Body(Framing.STREAM, items), said)
            failure.tool_calls = self._reader.tool_calls(items)
        return failure

    async def reset(self, conversation: Conversation) -> None:
        """A function is told apart by its session_id and tenant, and has nothing to reset."""

    async def close(self) -> None:
        """Nothing is held open."""


async def awaited(call: partial[Any]) -> Any:
    """Return what a function returns, whether it is sync or async."""
    result = call() if inspect.iscoroutinefunction(call) else await in_thread(call)
    return await result if inspect.isawaitable(result) else result


async def _result(call: partial[Any], events: "_Events") -> Body:
    result = await awaited(call)
    if inspect.isasyncgen(result):
        async for event in result:
            events.add(event)
            await asyncio.sleep(0)
    elif inspect.isgenerator(result):
        await in_thread(lambda: list(map(events.add, result)))
    else:
        events.add(result)
        return Body(Framing.JSON, events.items)
    return Body(Framing.STREAM, events.items)


class _Events:
    """What a function returned or yielded, as plain data and within the size limit."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self._size = 0

    def add(self, value: Any) -> None:
        text = json.dumps(value, default=as_plain_data, ensure_ascii=False)
        self._size += len(text)
        if self._size > MAX_REPLY_BYTES:
            raise CallFailed(TOO_LARGE, text[:100_000])
        self.items.append(json.loads(text))


def as_plain_data(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    return getattr(value, "__dict__", None) or str(value)


async def in_thread(call: Callable[[], Any]) -> Any:
    """A daemon thread, since a pool's would keep the process alive while a hung function runs."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        with contextlib.suppress(RuntimeError):
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error if isinstance(error, Exception) else RuntimeError(repr(error)))

    threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True).start()
    return await asyncio.wrap_future(future)
