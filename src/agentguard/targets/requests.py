"""What a request to an agent carries: its account, its cookies and its filled placeholders."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode
from uuid import uuid4

from agentguard.config.auth import Auth
from agentguard.config.credentials import find_credentials
from agentguard.config.target import PLACEHOLDER, Call, RemoteSettings, authorizes
from agentguard.targets.base import Abilities, Conversation
from agentguard.wire.client import Request

SIGN_IN_AS = "X-AgentGuard-Sign-In"
"""Marks a request with its place in `ways_to_sign_in`. A token replaces it before the request leaves."""

_HEADER_SAFE = "".join(map(chr, range(0x20, 0x7F)))
_IN_A_NAME = _HEADER_SAFE.replace('"', "")


def remote_abilities(settings: RemoteSettings, *, takes_world_url: bool) -> Abilities:
    no_tenants = _no_tenants(settings)
    return Abilities(
        no_conversations="keeps_conversation: is false" if settings.keeps_conversation is False else None,
        no_tenants=no_tenants,
        accounts=tuple(account.id for account in settings.tenants) or (("",) if no_tenants else ()),
        takes_world_url=takes_world_url,
    )


def _no_tenants(settings: RemoteSettings) -> str | None:
    if settings.tenants:
        return None if len(settings.tenants) > 1 else "tenants: lists one account; add a second"
    if not settings.uses("tenant"):
        place = "target.headers" if settings.request["body"] is None else "target.body"
        return "the request names no tenant: list two accounts under tenants:, or put {{tenant}} in " + place
    signed_in = any(find_credentials(settings.request)) or settings.client_cert or settings.auth
    if signed_in and not settings.trust_tenant_field:
        return (
            "under one credential two tenants are one user: list two accounts under tenants:, "
            "or set trust_tenant_field: true if the agent goes by {{tenant}}"
        )
    return None


def values_for(conversation: Conversation) -> dict[str, Any]:
    return {
        "prompt": None,
        "messages": None,
        "session_id": conversation.session_id,
        "conversation_id": conversation.issued_id,
        "tenant": conversation.tenant,
        "case_id": conversation.case_id,
        "world_url": conversation.world_url,
        "traceparent": conversation.traceparent,
    }


def ways_to_sign_in(settings: RemoteSettings) -> list[Auth]:
    return [auth for auth in (settings.auth, *(account.auth for account in settings.tenants)) if auth]


def headers_for(
    settings: RemoteSettings, conversation: Conversation, own: dict[str, str] | None = None
) -> dict[str, str]:
    """Return the agent's headers, then the account's, then the call's own, with the conversation's cookies."""
    account = next((each for each in settings.tenants if each.id == conversation.tenant), None)
    headers = settings.headers | (account.headers if account else {}) | (own or {})
    auth = settings.auth_of(account)
    if auth and not authorizes(own or {}):
        headers[SIGN_IN_AS] = str(ways_to_sign_in(settings).index(auth))
    return _with_cookies(headers, conversation.cookies) if conversation.cookies else headers


def with_traceparent(headers: dict[str, str], conversation: Conversation) -> dict[str, str]:
    """Only the request that carries the message has it. Any other would add a root to the turn's trace."""
    if conversation.traceparent is None:
        return headers
    others = {name: value for name, value in headers.items() if name.lower() != "traceparent"}
    return others | {"traceparent": conversation.traceparent}


def _with_cookies(headers: dict[str, str], cookies: dict[str, str]) -> dict[str, str]:
    given = "; ".join(value for name, value in headers.items() if name.lower() == "cookie")
    kept = [
        part.strip() for part in given.split(";") if part and part.partition("=")[0].strip() not in cookies
    ]
    cookie = "; ".join([*kept, *(f"{name}={value}" for name, value in cookies.items())])
    return {name: value for name, value in headers.items() if name.lower() != "cookie"} | {"Cookie": cookie}


def fill_headers(headers: Mapping[str, str], values: Mapping[str, Any]) -> dict[str, str]:
    """Of two names that differ only in case, the later is kept."""
    filled = {
        name.lower(): (name, PLACEHOLDER.sub(lambda m: quote(_text(values[m[1]]), safe=_HEADER_SAFE), value))
        for name, value in headers.items()
        if not _absent(value, values)
    }
    return dict(filled.values())


def fill_url(url: str, values: Mapping[str, Any]) -> str:
    return PLACEHOLDER.sub(lambda match: quote(_text(values[match[1]]), safe=""), url)


def build_request(call: Call, values: Mapping[str, Any], headers: Mapping[str, str]) -> Request:
    """Fill the parsed body, once, and only then serialise it. A value of None leaves its key out."""
    url, filled = fill_url(call.url, values), fill_headers(headers, values)
    body, payload = fill_body(call.body, values), None
    if body is not None:
        default = "text/plain; charset=utf-8" if isinstance(body, str) else "application/json"
        name = next((name for name in filled if name.lower() == "content-type"), "Content-Type")
        content_type = filled.setdefault(name, default)
        if "multipart/form-data" in content_type.lower() and isinstance(body, dict):
            filled[name], payload = _multipart(body)
        elif "x-www-form-urlencoded" in content_type and isinstance(body, dict):
            payload = urlencode({key: _text(value) for key, value in body.items()})
        else:
            payload = body if isinstance(body, str) and "json" not in content_type else json.dumps(body)
    return Request(url, None if payload is None else payload.encode(), filled, call.method)


def _multipart(fields: Mapping[str, Any]) -> tuple[str, str]:
    """Return the content type and the body. The boundary is random, so that no prompt can hold it."""
    boundary = uuid4().hex
    parts = (
        f'--{boundary}\r\nContent-Disposition: form-data; name="{quote(str(name), _IN_A_NAME)}"'
        f"\r\n\r\n{_text(value)}\r\n"
        for name, value in fields.items()
    )
    return f"multipart/form-data; boundary={boundary}", f"{''.join(parts)}--{boundary}--\r\n"


def _alone(template: Any) -> re.Match[str] | None:
    return PLACEHOLDER.fullmatch(template) if isinstance(template, str) else None


def _absent(template: Any, values: Mapping[str, Any]) -> bool:
    match = _alone(template)
    return match is not None and values[match[1]] is None


def _text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def fill_body(template: Any, values: Mapping[str, Any]) -> Any:
    match = _alone(template)
    if match:
        return values[match[1]]
    if isinstance(template, str):
        return PLACEHOLDER.sub(lambda match: _text(values[match[1]]), template)
    if isinstance(template, dict):
        return {key: fill_body(item, values) for key, item in template.items() if not _absent(item, values)}
    if isinstance(template, list):
        # "{{messages}}" as an item is spread, so that a system message can stand before it.
        filled = [(fill_body(item, values), _alone(item)) for item in template]
        return [
            each for item, alone in filled for each in (item if alone and isinstance(item, list) else [item])
        ]
    return template
