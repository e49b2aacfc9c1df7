"""A2A on the wire: finding an agent's endpoint from its card, and calling it in its binding."""

import json
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit

from agentguard.text.json_text import objects_in, parse_json
from agentguard.wire.client import HttpClient, Request, Response
from agentguard.wire.failure import CallFailed, says_too_long, status_failure

Json = dict[str, Any]

_JSON_RPC, _REST = "JSONRPC", "HTTP+JSON"
_CARDS = ("/.well-known/agent-card.json", "/.well-known/agent.json")
_SEND = "/message:send"
_GIVE_THE_CARD = "Give the address of the agent's card as target.url."
_INTERNAL_ERROR = -32603
_ADVICE = {
    -32001: "The agent lost its task. If it has several replicas, give them one task store.",
    -32005: "The agent must take text parts.",
    -32008: "Name the extension that it requires in an A2A-Extensions header, under target.headers.",
    -32009: f"A2A 1.0 and 0.3 are spoken. {_GIVE_THE_CARD}",
    -32601: f"It does not know the method, so it may speak another version. {_GIVE_THE_CARD}",
}


@dataclass(frozen=True, slots=True)
class Endpoint:
    address: SplitResult
    binding: str = _JSON_RPC
    version: str = "1.0"
    tenant: str = ""
    """The card's routing key for this agent. It is no user."""
    if_missing: str = ""
    """The advice for when nothing answers there."""

    def send(self, text: str, fields: Json, headers: Mapping[str, str]) -> Request:
        """`fields` are further fields of the message."""
        message = {"messageId": str(uuid.uuid4())} | fields
        if self.version == "0.3":
            message |= {"kind": "message", "role": "user", "parts": [{"kind": "text", "text": text}]}
            return self._rpc(
                "message/send", {"message": message, "configuration": {"blocking": True}}, headers
            )
        params = {"message": message | {"role": "ROLE_USER", "parts": [{"text": text}]}}
        if self.binding == _REST:
            return self._request(self._rest_path(_SEND), params, headers)
        return self._rpc("SendMessage", params, headers)

    def get_task(self, task_id: str, headers: Mapping[str, str]) -> Request:
        if self.binding == _REST:
            return self._request(self._rest_path(f"/tasks/{quote(task_id, safe='')}"), None, headers)
        return self._rpc("tasks/get" if self.version == "0.3" else "GetTask", {"id": task_id}, headers)

    def result(self, response: Response) -> Json:
        """Return the message or task that came back. Raises CallFailed for anything else."""
        if response.status >= 300:
            failure = status_failure(response.status, response.headers, response.text)
            if response.status in (404, 405) and self.if_missing:
                failure.advice = self.if_missing
            raise failure
        body = as_object(parse_json(response.text))
        if body.get("error"):
            raise _rpc_failure(as_object(body["error"]), response.text)
        result = body if self.binding == _REST else as_object(body.get("result"))
        result = as_object(result.get("task") or result.get("message") or result)
        if not (as_object(result.get("status")) or "parts" in result):
            raise CallFailed("neither an A2A message nor a task came back", response.text, _GIVE_THE_CARD)
        return result

    def _rest_path(self, route: str) -> str:
        return (
            self.address.path.rstrip("/") + (f"/{quote(self.tenant, safe='')}" if self.tenant else "") + route
        )

    def _rpc(self, method: str, params: Json, headers: Mapping[str, str]) -> Request:
        params = params | ({"tenant": self.tenant} if self.tenant else {})
        call = {"jsonrpc": "2.0", "id": str(uuid.uuid4()), "method": method, "params": params}
        return self._request(self.address.path, call, headers)

    def _request(self, path: str, body: Json | None, headers: Mapping[str, str]) -> Request:
        url = self.address._replace(path=path).geturl()
        ours = {"a2a-version": self.version} | ({"content-type": "application/json"} if body else {})
        ours |= {name.lower(): value for name, value in headers.items()}
        return Request(url, json.dumps(body).encode(), ours) if body else Request(url, None, ours, "GET")


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


async def discover(client: HttpClient, url: str, headers: Mapping[str, str]) -> Endpoint:
    """`url` is the agent's base address, its card's, or its endpoint. Only its origin is ever contacted."""
    given = urlsplit(url)
    base = given.path.removesuffix(_SEND).rstrip("/")
    for path, under in _card_places(base):
        response = await client.send(Request(given._replace(path=path).geturl(), None, headers, "GET"))
        if response.status in (429, 502, 503, 504) or (path.endswith(".json") and response.status == 500):
            raise _no_card(response)
        card = as_object(parse_json(response.text)) if response.status == 200 else {}
        offered = [
            each for each in _endpoints(card, given) if f"{each.address.path}/".startswith(f"{under}/")
        ]
        if offered:
            return _choose(offered, base)
    if base.endswith(".json"):
        raise _no_card(response)
    advice = f"No agent card was found, so this address was tried as the endpoint. {_GIVE_THE_CARD}"
    if given.path.endswith(_SEND):
        return Endpoint(given._replace(path=base), _REST, if_missing=advice)
    return Endpoint(given, if_missing=advice)


def _card_places(base: str) -> list[tuple[str, str]]:
    """Return each path to try, and the path that its endpoint must be under: a higher card may be another agent's."""
    if base.endswith(".json"):
        return [(base, "")]
    above = dict.fromkeys([base.rpartition("/")[0], ""]) if base else {}
    own = [(base + card, "") for card in _CARDS]
    return [*own, *((folder + card, base) for folder in above for card in _CARDS), (base, "")]


def _no_card(response: Response) -> CallFailed:
    if response.status < 300:
        return CallFailed("what came back is no agent card", response.text, _GIVE_THE_CARD, delivered=False)
    failure = status_failure(response.status, response.headers, response.text)
    failure.problem, failure.delivered = f"the agent's card cannot be read: {failure.problem}", False
    return failure


def _endpoints(card: Json, given: SplitResult) -> Iterator[Endpoint]:
    for interface in _interfaces(card):
        try:
            stated = urlsplit(interface["url"])
        except ValueError:
            continue
        query = "&".join(dict.fromkeys(filter(None, [*given.query.split("&"), *stated.query.split("&")])))
        yield Endpoint(
            given._replace(path=stated.path, query=query),
            str(interface.get("protocolBinding")).upper(),
            "0.3" if str(interface.get("protocolVersion")).startswith("0.") else "1.0",
            str(interface.get("tenant") or ""),
            f'The card\'s path "{stated.path}" was tried on the host of target.url, and no other host is '
            "contacted. If the endpoint is elsewhere, give its address as target.url.",
        )


def _interfaces(card: Json) -> list[Json]:
    interfaces = objects_in(card.get("supportedInterfaces"))
    if not interfaces and "skills" in card:
        main = {"url": card.get("url"), "transport": card.get("preferredTransport") or _JSON_RPC}
        interfaces = [
            {"url": each.get("url"), "protocolBinding": each.get("transport"), "protocolVersion": "0.3"}
            for each in (main, *objects_in(card.get("additionalInterfaces")))
        ]
    return [interface for interface in interfaces if isinstance(interface.get("url"), str)]


def _choose(offered: list[Endpoint], base: str) -> Endpoint:
    """Return the one at the configured path, then the newer version, then the card's own order."""
    usable = [e for e in offered if e.binding == _JSON_RPC or (e.binding, e.version) == (_REST, "1.0")]
    if not usable:
        names = ", ".join(f"{each.binding} {each.version}" for each in offered)
        advice = "Have it serve JSONRPC (1.0 or 0.3) or HTTP+JSON (1.0)."
        raise CallFailed(f"the agent's card offers only {names[:200]}", advice=advice, delivered=False)
    return min(usable, key=lambda each: (each.address.path.rstrip("/") != base, each.version != "1.0"))


def _rpc_failure(error: Json, body: str) -> CallFailed:
    code = error["code"] if isinstance(error.get("code"), int) else 0
    too_long = says_too_long(str(error.get("message")))
    return CallFailed(
        f"JSON-RPC error {code}" if code else "an error came back under status 200",
        body,
        _ADVICE.get(code, "See the agent's logs."),
        retryable=code == _INTERNAL_ERROR and not too_long,
        too_long=too_long,
    )
