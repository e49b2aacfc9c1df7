"""Drafting a contract from one conversation that passes the tap."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

from agentguard.config.tap import TapSettings
from agentguard.contract.tool_list import ToolList, read_tool_list
from agentguard.core.transcript import Role
from agentguard.events.status import value_of
from agentguard.tap.answers import read_answer
from agentguard.tap.listening import listening
from agentguard.tap.relay import Heard
from agentguard.wire.framing import Body
from agentguard.wire.messages import messages_of_a_request

T = TypeVar("T")

_QUIET = 3
"""A conversation has ended once the model has answered in words, and so many seconds have passed."""
_MOST_FIELDS = 20


class Overheard:
    """It keeps the tools, the names of their results' fields, and a message that drew a call."""

    def __init__(self) -> None:
        self.tools = ToolList()
        self.requests = 0
        self.example = ""
        self._answered_at: float | None = None

    def hear(self, request: dict[str, Any], path: str, headers: Mapping[str, str]) -> Heard:
        self.requests, self._answered_at = self.requests + 1, None
        known = self.tools.tools
        listed = read_tool_list(
            {key: request[key] for key in ("tools", "functions", "toolConfig") if key in request}
        )
        known |= {name: tool for name, tool in listed.tools.items() if name not in known}
        messages = messages_of_a_request(request)
        for asked, answer in pairwise(messages):
            if asked.role is Role.USER and answer.tool_calls:
                self.example = self.example or asked.content
        for call in (call for message in messages for call in message.tool_calls):
            value = value_of(call.result or "")
            record = next(iter(value), None) if isinstance(value, list) else value
            if call.name in known and isinstance(record, dict):
                known[call.name] = replace(known[call.name], returns=tuple(record)[:_MOST_FIELDS])
        return Heard(False, self._take)

    def _take(self, body: Body | None) -> None:
        if body and not read_answer(body).tool_calls:
            self._answered_at = time.monotonic()

    async def until_it_ends(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            if self._answered_at is not None and time.monotonic() - self._answered_at >= _QUIET:
                return


async def overhear(settings: TapSettings, overheard: Overheard, talk: Callable[[], Awaitable[T]]) -> T:
    async with listening(settings, overheard.hear):
        return await talk()
