"""Putting a proxy's own address where its upstream names itself, so that no client is sent round the proxy."""

import re
from urllib.parse import quote

from aiohttp import web
from yarl import URL

_WITH_AN_ADDRESS = ("location", "content-location", "www-authenticate", "link", "refresh")
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class Readdresser:
    def __init__(self, upstream: URL, request: web.Request) -> None:
        self._upstream, self._request = upstream, request

    def headers(self, headers: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [
            (name, self._text(value) if name.lower() in _WITH_AN_ADDRESS else value)
            for name, value in headers
        ]

    def body(self, body: bytes) -> bytes:
        return body and self._text(body.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")

    def _text(self, text: str) -> str:
        """An address may stand as it is, escaped in JSON, or inside another's query."""
        upstream, request = self._upstream, self._request
        is_secure = request.secure or request.headers.get("X-Forwarded-Proto") == "https"
        own = f"{'https' if is_secure else 'http'}://{request.host}"
        hosts = _LOOPBACK if upstream.host_subcomponent in _LOOPBACK else (upstream.host_subcomponent,)
        ports = (f":{upstream.port}", *[""] * upstream.is_default_port())
        theirs = [
            f"{scheme}://{host}{port}" for scheme in ("http", "https") for host in hosts for port in ports
        ]
        for written in (str, lambda each: each.replace("/", "\\/"), lambda each: quote(each, safe="")):
            pattern = rf"(?:{'|'.join(re.escape(written(each)) for each in theirs)})(?![\w.:-]|%3A)"
            text = re.sub(pattern, written(own).replace("\\", "\\\\"), text, flags=re.IGNORECASE)
        return text
