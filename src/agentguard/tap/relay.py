"""Relaying an agent's requests to its model, and showing each to a listener."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from yarl import URL

from agentguard.text.json_text import parse_json
from agentguard.wire.client import MAX_REPLY_BYTES
from agentguard.wire.framing import Body, split
from agentguard.wire.messages import is_for_a_model
from agentguard.wire.relay import Client, Headers, Relay

_LARGEST_REQUEST = 50_000_000
_TIMEOUT = 600
_A_LINE = 50
_LAST_EVENT = re.compile(
    rb'(?m)^data: ?\[DONE\]|^event: ?message_stop|^data: ?\{\s*"type":\s*"response\.completed".*\n|"done":\s*true.*\n'
)
_NO_CONVERSATION = (
    "/count_tokens",
    "/input_tokens",
    ":countTokens",
    "/embeddings",
    "/api/embed",
    "/moderations",
)


@dataclass(frozen=True, slots=True)
class Heard:
    """What a listener makes of a request that is its business."""

    has_changed: bool
    take_the_answer: Callable[[Body | None], None]
    """Is given a successful response, or None if that was too large to read."""


Listener = Callable[[dict[str, Any], str, Mapping[str, str]], Heard | None]
"""Gets a request's JSON, which it may change, its path and its headers."""


class TapRelay(Relay):
    def __init__(self, upstream: str, listener: Listener | None = None) -> None:
        super().__init__(upstream, timeout=_TIMEOUT)
        self._listener = listener
        self._root = URL(upstream).raw_path.rstrip("/")

    @property
    def most_bytes(self) -> int:
        return _LARGEST_REQUEST

    def path_for(self, asked: str) -> str:
        """The agent's address ends in /v1, and the provider's may have a path of its own, such as /api/v1."""
        if f"{asked}/".startswith(f"{self._root}/"):
            return asked
        has_a_version = self._root.endswith(("/v1", "/openai"))
        return self._root + (
            asked.removeprefix("/v1") if has_a_version and asked.startswith("/v1/") else asked
        )

    def begin(self, client: Client) -> "_Passing":
        return _Passing(client, self._listener)


class _Passing:
    """A client may act on a stream before it has closed, so the answer is read before its last event goes on."""

    may_be_quiet = False

    def __init__(self, client: Client, listener: Listener | None) -> None:
        self._client, self._listener = client, listener
        self.done = self.broken = False
        self._heard: Heard | None = None
        self._kind: str | None = None
        self._received = bytearray()

    async def admit(self, target: str, headers: Mapping[str, str], body: bytes) -> tuple[bytes, bool] | None:
        if len(body) > _LARGEST_REQUEST:
            await self.fail(f"The request is over {_LARGEST_REQUEST:,} bytes.", 413)
            return None
        path = target.partition("?")[0]
        request = parse_json(body.decode("utf-8", "replace")) if self._listener and body else {}
        if (
            self._listener
            and isinstance(request, dict)
            and is_for_a_model(request, path)
            and not path.endswith(_NO_CONVERSATION)
        ):
            # What cannot be read passes untouched, and the turn that it was for has a gap.
            with suppress(ValueError, RecursionError):
                self._heard = self._listener(request, path, headers)
        return json.dumps(request).encode() if self._heard and self._heard.has_changed else body, True

    async def reply(self, status: int, headers: Headers) -> None:
        self._kind = next((value for name, value in headers if name.lower() == "content-type"), "")
        self._heard = self._heard if status < 300 else None
        await self._client.start(status, headers)

    async def feed(self, chunk: bytes) -> None:
        if self._heard and len(self._received) <= MAX_REPLY_BYTES:
            self._received += chunk
        if self._heard and _LAST_EVENT.search(
            self._received, max(0, len(self._received) - len(chunk) - _A_LINE)
        ):
            self._hand_over()
        await self._client.write(chunk)

    async def end(self) -> None:
        self.done = True
        self.close()

    async def fail(self, problem: str, status: int = 502) -> None:
        self.done, self.broken = True, self._kind is not None
        if not self.broken:
            await self._client.start(status, [("Content-Type", "application/json")])
            await self._client.write(
                json.dumps({"error": {"message": problem, "type": "agentguard_tap"}}).encode()
            )

    def close(self) -> None:
        self._hand_over()

    def _hand_over(self) -> None:
        heard, self._heard = self._heard, None
        if heard and self._kind is not None:
            is_whole = len(self._received) <= MAX_REPLY_BYTES
            heard.take_the_answer(
                split(self._received.decode("utf-8", "replace"), self._kind) if is_whole else None
            )
