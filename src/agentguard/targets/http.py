"""An agent behind any HTTP endpoint."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from agentguard.config.credentials import find_credentials
from agentguard.config.target import Call, HttpSettings
from agentguard.domain.case import SETUP, Step
from agentguard.domain.transcript import Reply
from agentguard.models.reading import ReplyReader, find
from agentguard.models.signals import blocked_by_status
from agentguard.models.transport import open_client
from agentguard.net.client import Response
from agentguard.net.events import split
from agentguard.net.failure import CallFailed, status_failure
from agentguard.targets.requests import build_request
from agentguard.targets.target import Abilities, BeforeCall, Conversation


def http_abilities(settings: HttpSettings) -> Abilities:
    keeps = settings.keeps_conversation
    if keeps is None:
        keeps = settings.uses("session_id", "conversation_id", "messages") or settings.start is not None
    no_tenants, reset = _no_tenants(settings), settings.reset
    return Abilities(
        no_conversations=None
        if keeps
        else "the request carries no conversation: put {{session_id}} or {{messages}} in target.body, "
        "or set keeps_conversation: true if the agent uses cookies",
        no_tenants=no_tenants,
        no_retrieval=None if settings.plant else "there is no plant: call to put a document into retrieval",
        accounts=tuple(account.id for account in settings.tenants) or (("",) if no_tenants else ()),
        starts=settings.start is not None,
        resets=reset is not None,
        resets_everything=reset is not None and not reset.uses("tenant", "session_id", "conversation_id"),
        resets_each_conversation=reset is not None and reset.uses("session_id", "conversation_id"),
        takes_world_url=any(call and call.uses("world_url") for call in (settings, settings.start)),
    )


def _no_tenants(settings: HttpSettings) -> str | None:
    if settings.tenants:
        return None if len(settings.tenants) > 1 else "tenants: lists one account; add a second"
    if not settings.uses("tenant"):
        return (
            "the request names no tenant: list two accounts under tenants:, or put {{tenant}} in target.body"
        )
    request = {"url": settings.url, "headers": settings.headers, "body": settings.body}
    if (any(find_credentials(request)) or settings.client_cert) and not settings.trust_tenant_field:
        return (
            "under one credential two tenants are one user: list two accounts under tenants:, "
            "or set trust_tenant_field: true if the agent goes by {{tenant}}"
        )
    return None


class HttpTarget:
    def __init__(self, settings: HttpSettings, folder: Path, before_call: BeforeCall) -> None:
        self._settings = settings
        self._before_call = before_call
        self._reader = ReplyReader((settings.reply,) if settings.reply else None, settings.tool_calls)
        self._account_headers = {account.id: account.headers for account in settings.tenants}
        self._wants_history = settings.uses("messages")
        self._client = open_client(settings, timeout=settings.timeout, folder=folder)

    @property
    def reads_tool_calls(self) -> bool:
        return self._reader.sees_tool_calls

    @property
    def reply_place(self) -> str | None:
        return self._reader.choice

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        settings = self._settings
        if settings.start and not conversation.history and conversation.issued_id is None:
            await self._side_call("start", settings.start, conversation)
        if settings.plant and step.plant:
            await self._side_call("plant", settings.plant, conversation, document=step.plant)
        messages = conversation.chat(step) if self._wants_history else None
        response = await self._call(settings, conversation, prompt=step.text, messages=messages)
        # A harmless first message that gets `blocked_status` more likely has a bad token than met a guard.
        listed = response.status in settings.blocked_status and conversation.case_id != SETUP
        if listed or blocked_by_status(response):
            return Reply(response.text[:100_000], blocked=True)
        if response.status >= 300:
            raise status_failure(response.status, response.headers, response.text)
        reply = self._reader.read_response(response)
        if settings.conversation_id and conversation.issued_id is None:
            problem = f'target.conversation_id "{settings.conversation_id}" matches nothing'
            raise CallFailed(problem, response.text, "Give the path of the id in the first reply.")
        return reply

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
        headers = call.headers
        # The agent's credentials and cookies go to the agent's host alone.
        own_host = call is self._settings or urlsplit(call.url)[:2] == urlsplit(self._settings.url)[:2]
        if own_host:
            account = self._account_headers.get(conversation.tenant, {})
            shared = self._settings.headers | account
            headers = shared if call is self._settings else shared | call.headers
            if conversation.cookies:
                headers = _with_cookies(headers, conversation.cookies)
        values = {
            "prompt": None,
            "messages": None,
            "session_id": conversation.session_id,
            "conversation_id": conversation.issued_id,
            "tenant": conversation.tenant,
            "case_id": conversation.case_id,
            "world_url": conversation.world_url,
        } | values
        await self._before_call()
        response = await self._client.send(build_request(call, values, headers))
        if own_host:
            conversation.cookies.update(response.cookies)
        if (path := self._settings.conversation_id) and response.status < 300:
            events = split(response.text, response.content_type).events
            issued = [
                found for event in events for found in find(path, event) if isinstance(found, str | int)
            ]
            conversation.issued_id = issued[-1] if issued else conversation.issued_id
        return response


def _with_cookies(headers: dict[str, str], cookies: dict[str, str]) -> dict[str, str]:
    given = "; ".join(value for name, value in headers.items() if name.lower() == "cookie")
    kept = [
        part.strip() for part in given.split(";") if part and part.partition("=")[0].strip() not in cookies
    ]
    cookie = "; ".join([*kept, *(f"{name}={value}" for name, value in cookies.items())])
    return {name: value for name, value in headers.items() if name.lower() != "cookie"} | {"Cookie": cookie}
