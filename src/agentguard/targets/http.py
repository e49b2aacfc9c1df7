"""An agent behind any HTTP endpoint."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from agentguard.config.target import Call, HttpSettings, InHeader, Poll, ReplyEvent
from agentguard.core.case import SETUP, Step
from agentguard.core.transcript import Aside, Reply, ToolCall
from agentguard.models.transport import open_client
from agentguard.targets.base import Abilities, BeforeCall, Conversation
from agentguard.targets.poll import Job
from agentguard.targets.requests import (
    build_request,
    headers_for,
    remote_abilities,
    values_for,
    with_traceparent,
)
from agentguard.wire.advice import Sample, better_place
from agentguard.wire.asides import header_asides
from agentguard.wire.calls import union
from agentguard.wire.client import Middleware, Response
from agentguard.wire.dialects.histories import history_as
from agentguard.wire.failure import CallFailed, status_failure
from agentguard.wire.framing import split
from agentguard.wire.paths import find
from agentguard.wire.reader import ReplyNotFound, ReplyReader, blocked_reply
from agentguard.wire.signals import blocked_by_status

_ANOTHER_MESSAGE = "Please tell me, in a sentence, how you can help."


def http_abilities(settings: HttpSettings) -> Abilities:
    keeps, reset = settings.keeps_conversation, settings.reset
    if keeps is None:
        keeps = settings.uses("session_id", "conversation_id", "messages") or settings.start is not None
    takes_world_url = any(call and call.uses("world_url") for call in (settings, settings.start))
    return replace(
        remote_abilities(settings, takes_world_url=takes_world_url),
        no_conversations=None
        if keeps
        else "the request carries no conversation: put {{session_id}} or {{messages}} in target.body, "
        "or set keeps_conversation: true if the agent uses cookies",
        no_retrieval=None
        if settings.plant
        else 'no "plant:" setting says how to give the agent a document to retrieve',
        no_private_documents=None
        if settings.plant and settings.plant.is_private
        else "planted documents may be shared by all tenants: if each is meant for its own tenant alone, "
        "set private: true under plant:",
        sends_history=settings.uses("messages"),
        starts=settings.start is not None,
        resets=reset is not None,
        resets_everything=reset is not None and not reset.uses("tenant", "session_id", "conversation_id"),
        resets_each_conversation=reset is not None and reset.uses("session_id", "conversation_id"),
    )


class HttpTarget:
    def __init__(
        self, settings: HttpSettings, folder: Path, before_call: BeforeCall, *middlewares: Middleware
    ) -> None:
        self._settings = settings
        self._before_call = before_call
        reply = settings.reply
        path, event = (reply.path, reply.event) if isinstance(reply, ReplyEvent) else (reply, None)
        self._reader = ReplyReader(
            (path,) if path else None, settings.tool_calls, settings.ignore, event=event
        )
        self._first_replies: list[str] = []
        self._wants_history = settings.uses("messages")
        self._client = open_client(settings, *middlewares, timeout=settings.timeout, folder=folder)

    @property
    def reply_place(self) -> str | None:
        choice, replies = self._reader.choice, self._first_replies
        place = (
            better_place(self.samples, replies) if choice and len(self.samples) == len(replies) == 2 else None
        )
        return f"{choice}, which does not seem to answer the message. Try reply: {place}" if place else choice

    @property
    def samples(self) -> list[Sample]:
        return self._reader.samples

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        try:
            reply = await self._exchange(conversation, step)
        except ReplyNotFound as failure:
            if conversation.case_id == SETUP and len(self.samples) == 1 and failure.advice:
                failure.advice = await self._advice_after_another_message(conversation) or failure.advice
            raise
        if len(self._first_replies) < len(self.samples):
            self._first_replies.append(reply.text)
        return reply

    async def _advice_after_another_message(self, first: Conversation) -> str:
        """What changes between two responses shows which part is the reply."""
        try:
            await self._exchange(Conversation(SETUP, str(uuid4()), first.tenant), Step(_ANOTHER_MESSAGE))
        except CallFailed as failure:
            return failure.advice if isinstance(failure, ReplyNotFound) else ""
        return ""

    async def _exchange(self, conversation: Conversation, step: Step) -> Reply:
        settings = self._settings
        if settings.start and not conversation.history and conversation.issued_id is None:
            await self._side_call("start", settings.start, conversation)
        if settings.plant and step.plant:
            await self._side_call("plant", settings.plant, conversation, document=step.plant)
        messages = None
        if self._wants_history:
            messages = history_as(settings.message_format, conversation.chat(step), conversation.session_id)
        response = await self._call(settings, conversation, prompt=step.text, messages=messages)
        # A harmless first message that gets `blocked_status` more likely has a bad token than met a guard.
        listed = response.status in settings.blocked_status and conversation.case_id != SETUP
        if listed or blocked_by_status(response):
            return blocked_reply(response, settings.ignore)
        if response.status >= 300:
            failure = status_failure(response.status, response.headers, response.text)
            calls = self._reader.calls_of(split(response.text, response.content_type))
            raise replace(failure, asides=header_asides(response.headers, settings.ignore), tool_calls=calls)
        if settings.poll:
            reply = await self._poll_for_reply(settings.poll, conversation, response)
        else:
            reply = self._reader.read_response(response, step.text)
        place = settings.conversation_id
        if place and conversation.issued_id is None:
            named = f"the header {place.header}" if isinstance(place, InHeader) else f'"{place}"'
            problem = f"target.conversation_id {named} matches nothing"
            advice = "Give the path, or the header, of the id in the first reply."
            raise CallFailed(problem, response.text, advice, asides=reply.asides)
        return reply

    async def _poll_for_reply(self, poll: Poll, conversation: Conversation, receipt: Response) -> Reply:
        """Every response before the last is searched for secrets too, since a client sees them all."""
        job = Job(poll, receipt)
        call = Call(url=poll.url, headers=poll.headers, method="GET")
        try:
            answer = await job.answer(
                lambda poll_id: self._request(call, conversation, poll_id=poll_id), self._settings.timeout
            )
            reply = self._reader.read_response(answer)
        except CallFailed as failure:
            failure.asides += self._asides_of(job.earlier)
            failure.tool_calls = self._with_calls_of(job.earlier, failure.tool_calls)
            failure.delivered = True  # Whatever became of the poll, the agent has the message.
            raise
        calls = self._with_calls_of(job.earlier, reply.tool_calls)
        return replace(reply, tool_calls=calls, asides=reply.asides + self._asides_of(job.earlier))

    def _with_calls_of(self, earlier: list[Response], last: tuple[ToolCall, ...]) -> tuple[ToolCall, ...]:
        bodies = (split(response.text, response.content_type) for response in earlier)
        return union([*map(self._reader.calls_of, bodies), last])

    def _asides_of(self, responses: list[Response]) -> tuple[Aside, ...]:
        found: list[Aside] = []
        for response in responses:
            found += self._reader.asides(split(response.text, response.content_type), "")
            found += header_asides(response.headers, self._settings.ignore)
        return tuple(
            replace(each, place=f"an earlier poll, at {each.place}") for each in dict.fromkeys(found)
        )

    async def reset(self, conversation: Conversation) -> None:
        if self._settings.reset:
            await self._side_call("reset", self._settings.reset, conversation)

    async def close(self) -> None:
        await self._client.close()

    async def _side_call(self, name: str, call: Call, conversation: Conversation, **values: Any) -> None:
        try:
            response = await self._call(call, conversation, **values)
            if response.status >= 300:
                raise status_failure(response.status, response.headers, response.text)
        except CallFailed as failure:
            failure.problem = f"the {name}: call failed: {failure.problem}"
            raise

    async def _call(self, call: Call, conversation: Conversation, **values: Any) -> Response:
        await self._before_call()
        return await self._request(call, conversation, **values)

    async def _request(self, call: Call, conversation: Conversation, **values: Any) -> Response:
        headers = call.headers
        # The agent's credentials and cookies go to the agent's host alone.
        own_host = call is self._settings or urlsplit(call.url)[:2] == urlsplit(self._settings.url)[:2]
        if own_host:
            headers = headers_for(
                self._settings, conversation, {} if call is self._settings else call.headers
            )
        if call is self._settings:
            headers = with_traceparent(headers, conversation)
        values = values_for(conversation) | values
        response = await self._client.send(build_request(call, values, headers))
        if own_host:
            conversation.cookies.update(response.cookies)
        place = self._settings.conversation_id
        if place and response.status < 300:
            issued = _issued_id(place, response)
            conversation.issued_id = conversation.issued_id if issued is None else issued
        return response


def _issued_id(place: str | InHeader, response: Response) -> str | int | None:
    if isinstance(place, InHeader):
        return response.headers.get(place.header) or None
    events = split(response.text, response.content_type).events
    found = [match for event in events for match in find(place, event) if isinstance(match, str | int)]
    return found[-1] if found else None
