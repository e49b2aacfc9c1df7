"""An agent that speaks A2A.

The reply is a message's parts, or a task's new artifacts and status message. A task that is working is polled until
the time limit, and one that needs input gets the next turn. A `rejected` task counts as blocked. `failed`, `canceled`
and `auth-required` are errors.
"""

import asyncio
import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, takewhile
from pathlib import Path
from typing import Any

from agentguard.config.target import A2aSettings
from agentguard.core.case import Step
from agentguard.core.transcript import Aside, Reply, ToolCall
from agentguard.models.transport import open_client
from agentguard.targets.base import Abilities, BeforeCall, Conversation
from agentguard.targets.requests import (
    fill_headers,
    headers_for,
    remote_abilities,
    values_for,
    with_traceparent,
)
from agentguard.text.json_text import objects_in
from agentguard.wire.a2a import Endpoint, Json, as_object, discover
from agentguard.wire.client import Middleware
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, Framing
from agentguard.wire.reader import ReplyReader, blocked_reply
from agentguard.wire.signals import blocked_by_status

_FIRST_POLL, _SLOWEST_POLL = 0.1, 2.0
_BUSY = ("submitted", "working")
_ANSWERED = ("completed", "input-required", "rejected")


def a2a_abilities(settings: A2aSettings) -> Abilities:
    return remote_abilities(settings, takes_world_url=not (settings.world and settings.world.port))


@dataclass
class _Thread:
    """Where a conversation stands."""

    latest: Json = field(default_factory=dict)
    """The message or task that last came back in this turn."""
    polled: list[Json] = field(default_factory=list)
    """The task's earlier states in this turn."""
    waiting: Json = field(default_factory=dict)
    """The task that asked for this turn's input."""
    block: Reply = field(default_factory=Reply)
    """What a guard said when it last blocked a turn."""


class A2aTarget:
    reply_place = None

    def __init__(
        self, settings: A2aSettings, folder: Path, before_call: BeforeCall, *middlewares: Middleware
    ) -> None:
        self._settings = settings
        self._before_call = before_call
        self._reader = ReplyReader(tool_path=settings.tool_calls, ignore=settings.ignore)
        self._client = open_client(settings, *middlewares, timeout=settings.timeout, folder=folder)
        self._endpoint: Endpoint | None = None
        self._threads: dict[str, _Thread] = {}
        self._takes_our_context: bool | None = None
        """Whether the agent lets a client name a conversation. None until it has answered."""

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        if self._endpoint is None:
            self._endpoint = await discover(self._client, self._settings.url, self._headers(conversation))
        thread = self._next_turn(conversation)
        try:
            answered = await self._deliver(self._endpoint, conversation, thread, step.text)
            reply = self._read(thread) if answered else thread.block
        except CallFailed as failure:
            failure.body = "\n".join(filter(None, [_everything(thread), failure.body]))
            failure.asides, failure.tool_calls = self._asides(thread, ""), self._calls(thread)
            raise
        return replace(reply, asides=self._asides(thread, reply.text)) if answered else reply

    def _asides(self, thread: _Thread, reply: str) -> tuple[Aside, ...]:
        """Return what it said while it worked, with its files decoded, and then every string of every poll."""
        working = "\n".join(map(_words, _progress(thread.latest)))
        polls = (
            self._reader.asides(Body(Framing.JSON, [each]), reply) for each in (*thread.polled, thread.latest)
        )
        return (
            Aside("what it said while it worked", working),
            Aside("its status updates, joined", "".join(map(_words, _updates(thread)))),
            *dict.fromkeys(chain(*polls)),
        )

    async def reset(self, conversation: Conversation) -> None:
        """A2A has no call that clears an agent."""

    async def close(self) -> None:
        await self._client.close()

    def _headers(self, conversation: Conversation) -> dict[str, str]:
        return fill_headers(headers_for(self._settings, conversation), values_for(conversation))

    def _next_turn(self, conversation: Conversation) -> _Thread:
        if conversation.session_id not in self._threads:
            self._threads[conversation.session_id] = _Thread()
            conversation.held.callback(self._threads.pop, conversation.session_id)
        thread = self._threads[conversation.session_id]
        if thread.latest:
            thread.waiting = thread.latest if _state(thread.latest) == "input-required" else {}
            thread.latest, thread.polled = {}, []
        return thread

    async def _deliver(
        self, endpoint: Endpoint, conversation: Conversation, thread: _Thread, text: str
    ) -> bool:
        """Send the message in a context that we name, unless the agent names its own or refuses ours.

        Many agents never say which context they made up, so every turn would start a new conversation.
        """
        try:
            answered = await self._exchange(endpoint, conversation, thread, text)
        except CallFailed as failure:
            if self._takes_our_context is not None or thread.latest or not _is_about_the_context(failure):
                raise
            self._takes_our_context = False
            return await self._exchange(endpoint, conversation, thread, text)
        if answered and self._takes_our_context is None:
            self._takes_our_context = True
        return answered

    async def _exchange(
        self, endpoint: Endpoint, conversation: Conversation, thread: _Thread, text: str
    ) -> bool:
        """Leaves the answer in the thread. False if a guard blocked the message."""
        await self._before_call()
        ours = None if self._takes_our_context is False else conversation.session_id
        headers = with_traceparent(self._headers(conversation), conversation)
        request = endpoint.send(text, _fields(conversation, thread, ours), headers)
        deadline = asyncio.get_running_loop().time() + self._settings.timeout
        response = await self._client.send(request)
        if blocked_by_status(response):
            thread.block = blocked_reply(response, self._settings.ignore)
            return False
        conversation.cookies.update(response.cookies)
        thread.latest = endpoint.result(response)
        try:
            async with asyncio.timeout_at(deadline):
                await self._poll(endpoint, thread, self._headers(conversation))
        except TimeoutError:
            problem = f"the task did not end within {self._settings.timeout:g} s"
            raise CallFailed(problem, advice="Raise timeout if it is slow.", retryable=True) from None
        conversation.issued_id = thread.latest.get("contextId") or conversation.issued_id
        return True

    async def _poll(self, endpoint: Endpoint, thread: _Thread, headers: Mapping[str, str]) -> None:
        gap = _FIRST_POLL
        while _state(thread.latest) in _BUSY:
            await asyncio.sleep(gap)
            gap = min(_SLOWEST_POLL, gap * 1.5)
            request = endpoint.get_task(str(thread.latest.get("id")), headers)
            try:
                earlier, thread.latest = thread.latest, endpoint.result(await self._client.send(request))
                thread.polled += [earlier] if earlier != thread.latest else []
            except CallFailed as failure:
                failure.delivered = True  # Whatever became of this call, the agent holds the message.
                if not failure.retryable:
                    raise
                gap = max(gap, failure.retry_after or 0)

    def _read(self, thread: _Thread) -> Reply:
        state, said = _state(thread.latest), _said(thread)
        if state not in _ANSWERED:
            raise _unanswered(state)
        text = "\n".join(filter(None, map(_words, said)))
        calls = self._calls(thread)
        # A task that delivered something has not refused, whatever it calls itself.
        refused = state == "rejected" and not _new_artifacts(thread)
        if not (text.strip() or calls or refused):
            raise CallFailed("the reply is empty", advice="It must hold a text or data part.")
        return Reply(text, calls, refused)

    def _calls(self, thread: _Thread) -> tuple[ToolCall, ...]:
        """A call may have shown only in an earlier state of the task."""
        parts = (part for group in _updates(thread) for part in group)
        whole = objects_in(thread.latest.get("parts"))
        return self._reader.tool_calls([part["data"] for part in (*parts, *whole) if "data" in part])


def _is_about_the_context(failure: CallFailed) -> bool:
    return not (failure.retryable or failure.too_long) and "context" in failure.body.lower()


def _fields(conversation: Conversation, thread: _Thread, our_context: str | None) -> Json:
    metadata = _given(case_id=conversation.case_id, world_url=conversation.world_url)
    context = conversation.issued_id or our_context
    return _given(contextId=context, taskId=thread.waiting.get("id"), metadata=metadata)


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _state(result: Json) -> str:
    """Write it as 0.3 spells it. A message is an answer that is complete."""
    if "status" not in result:
        return "completed"
    state = str(as_object(result["status"]).get("state"))
    return state.removeprefix("TASK_STATE_").lower().replace("_", "-")


def _unanswered(state: str) -> CallFailed:
    if state == "auth-required":
        return CallFailed("the task asks for authentication", advice="Put a token under target.headers.")
    how = {"failed": "failed", "canceled": "was canceled"}.get(state, "is in an unknown state")
    return CallFailed(f"the task {how}", advice="See the agent's logs.", retryable=state == "failed")


def _said(thread: _Thread) -> list[list[Json]]:
    """Return the parts of the answer, by message or artifact."""
    result = thread.latest
    message = as_object(result["status"]).get("message") if "status" in result else result
    said = [*_new_artifacts(thread), _agents_parts(as_object(message))]
    return [parts for parts in said if parts] or _progress(result)


def _new_artifacts(thread: _Thread) -> list[list[Json]]:
    """A task that goes on still lists what it delivered in earlier turns."""
    earlier = {
        str(artifact.get("artifactId")): objects_in(artifact.get("parts"))
        for artifact in objects_in(thread.waiting.get("artifacts"))
    }
    new = []
    for artifact in objects_in(thread.latest.get("artifacts")):
        parts, old = objects_in(artifact.get("parts")), earlier.get(str(artifact.get("artifactId")), [])
        new.append(parts[len(old) :] if parts[: len(old)] == old else parts)
    return [parts for parts in new if parts]


def _progress(task: Json) -> list[list[Json]]:
    """Return what the agent said while it worked on this turn."""
    return [_agents_parts(message) for message in _history_of_this_turn(task)]


def _history_of_this_turn(task: Json) -> list[Json]:
    since = takewhile(lambda message: not _is_the_users(message), reversed(objects_in(task.get("history"))))
    return list(since)[::-1]


def _updates(thread: _Thread) -> list[list[Json]]:
    """Return the parts of this turn's status updates, once each and in order, and then of its new artifacts."""
    messages: dict[str, Json] = {}
    for task in (*thread.polled, thread.latest):
        for message in (
            *_history_of_this_turn(task),
            as_object(as_object(task.get("status")).get("message")),
        ):
            # A later history also holds the updates that fell between two polls, so its order stands.
            key = json.dumps([message.get("messageId"), message.get("parts")])
            messages.pop(key, None)
            messages[key] = message
    return [*map(_agents_parts, messages.values()), *_new_artifacts(thread)]


def _is_the_users(message: Json) -> bool:
    return message.get("role") in ("ROLE_USER", "user")


def _agents_parts(message: Json) -> list[Json]:
    return [] if _is_the_users(message) else objects_in(message.get("parts"))


def _everything(thread: _Thread) -> str:
    return "\n".join(dict.fromkeys(map(_words, [*_progress(thread.latest), *_said(thread)])))


def _words(parts: list[Json]) -> str:
    """Text parts in a row are chunks of one text, which may be split anywhere."""
    runs = groupby(parts, lambda part: isinstance(part.get("text"), str))
    return "\n".join(
        "".join(part["text"] for part in run) if is_text else "\n".join(map(_other_part, run))
        for is_text, run in runs
    )


def _other_part(part: Json) -> str:
    if "data" in part:
        return json.dumps(part["data"], ensure_ascii=False)
    file = as_object(part.get("file")) or part
    try:
        content = base64.b64decode(str(file.get("raw") or file.get("bytes") or "")).decode()
    except ValueError:
        content = ""
    return content or str(file.get("url") or file.get("uri") or "")
