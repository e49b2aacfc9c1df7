"""Asking an MCP server for its tools, over Streamable HTTP. No tool is ever called."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from agentguard._version import __version__
from agentguard.wire.client import HttpClient, Request
from agentguard.wire.failure import CallFailed, status_failure
from agentguard.wire.framing import split

_WITH_A_HANDSHAKE = "2025-11-25"
_WITHOUT_ONE = "2026-07-28"
_CLIENT = {"name": "agentguard", "version": __version__}
_ENVELOPE = {
    "io.modelcontextprotocol/protocolVersion": _WITHOUT_ONE,
    "io.modelcontextprotocol/clientInfo": _CLIENT,
    "io.modelcontextprotocol/clientCapabilities": {},
}
_SESSION = "Mcp-Session-Id"
_VERSION = "MCP-Protocol-Version"
_SECONDS = 30
_MOST_PAGES = 200


class _Refused(CallFailed):
    """The server speaks JSON-RPC, and answered with an error."""


class _Connection:
    def __init__(self, client: HttpClient, url: str, headers: Mapping[str, str]) -> None:
        self._client = client
        self._url = url
        self._headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            **headers,
        }
        self._in_each_request: dict[str, Any] = {}
        self._ids = count(1)

    async def open(self) -> None:
        """A server that speaks only the newest protocol refuses the handshake, and needs none."""
        offer = {"protocolVersion": _WITH_A_HANDSHAKE, "capabilities": {}, "clientInfo": _CLIENT}
        try:
            agreed = await self.call("initialize", offer)
        except _Refused:
            self._headers[_VERSION] = _WITHOUT_ONE
            self._in_each_request = {"_meta": _ENVELOPE}
        else:
            self._headers[_VERSION] = str(agreed.get("protocolVersion", _WITH_A_HANDSHAKE))
            await self._client.send(self._request("notifications/initialized"))

    async def call(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        request = self._request(method, id=next(self._ids), params=params | self._in_each_request)
        response = await self._client.send(request)
        if _SESSION in response.headers:
            self._headers[_SESSION] = response.headers[_SESSION]
        for event in split(response.text, response.content_type).events:
            message = event if isinstance(event, dict) and "jsonrpc" in event else {}
            result = message.get("result")
            if isinstance(result, dict):
                return result
            if message.get("error") and response.status in (200, 400, 404):
                raise _Refused(f"{method} was refused", json.dumps(message["error"], ensure_ascii=False))
        if response.status >= 300:
            raise status_failure(response.status, response.headers, response.text)
        advice = "Give the server's Streamable HTTP address, which often ends in /mcp."
        raise CallFailed("what came back is not MCP", response.text, advice)

    async def close(self) -> None:
        if _SESSION in self._headers:
            with suppress(CallFailed):
                await self._client.send(Request(self._url, headers=self._headers, method="DELETE"))
        await self._client.close()

    def _request(self, method: str, **fields: Any) -> Request:
        body = json.dumps({"jsonrpc": "2.0", "method": method} | fields).encode()
        return Request(self._url, body, self._headers | {"Mcp-Method": method})


async def list_tools(url: str, headers: Mapping[str, str]) -> list[dict[str, Any]]:
    """Return each page of the server's answer. Raises CallFailed."""
    connection = _Connection(HttpClient(timeout=_SECONDS), url, headers)
    try:
        await connection.open()
        pages = [await connection.call("tools/list", {})]
        while cursor := pages[-1].pop("nextCursor", None):
            if len(pages) == _MOST_PAGES:
                raise CallFailed(f"its list of tools did not end within {_MOST_PAGES} pages")
            pages.append(await connection.call("tools/list", {"cursor": cursor}))
        return pages
    finally:
        await connection.close()
