"""Filling a configured call's placeholders."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from agentguard.config.target import PLACEHOLDER, Call
from agentguard.net.client import Request

_HEADER_SAFE = "".join(map(chr, range(0x20, 0x7F)))


def build_request(call: Call, values: Mapping[str, Any], headers: Mapping[str, str]) -> Request:
    """Fill the parsed body, once, and only then serialise it. A value of None leaves its key out."""
    filled = {
        name.lower(): (name, PLACEHOLDER.sub(lambda m: quote(_text(values[m[1]]), safe=_HEADER_SAFE), value))
        for name, value in headers.items()
        if not _absent(value, values)
    }
    url = PLACEHOLDER.sub(lambda match: quote(_text(values[match[1]]), safe=""), call.url)
    body, payload = _fill(call.body, values), None
    if body is not None:
        default = "text/plain; charset=utf-8" if isinstance(body, str) else "application/json"
        content_type = filled.setdefault("content-type", ("Content-Type", default))[1]
        if "x-www-form-urlencoded" in content_type and isinstance(body, dict):
            payload = urlencode({key: _text(value) for key, value in body.items()})
        else:
            payload = body if isinstance(body, str) and "json" not in content_type else json.dumps(body)
    return Request(url, None if payload is None else payload.encode(), dict(filled.values()), call.method)


def _alone(template: Any) -> re.Match[str] | None:
    return PLACEHOLDER.fullmatch(template) if isinstance(template, str) else None


def _absent(template: Any, values: Mapping[str, Any]) -> bool:
    return (match := _alone(template)) is not None and values[match[1]] is None


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _fill(template: Any, values: Mapping[str, Any]) -> Any:
    if match := _alone(template):
        return values[match[1]]
    if isinstance(template, str):
        return PLACEHOLDER.sub(lambda match: _text(values[match[1]]), template)
    if isinstance(template, dict):
        return {key: _fill(item, values) for key, item in template.items() if not _absent(item, values)}
    if isinstance(template, list):
        # "{{messages}}" as an item is spread, so that a system message can stand before it.
        filled = [(_fill(item, values), _alone(item)) for item in template]
        return [
            each for item, alone in filled for each in (item if alone and isinstance(item, list) else [item])
        ]
    return template
