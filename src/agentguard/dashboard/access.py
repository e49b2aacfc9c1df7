"""Who may talk to the dashboard. Its pages hold transcripts, and its forms write labels."""

import hashlib
import hmac
import ipaddress
import secrets
from contextvars import ContextVar
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from agentguard.dashboard.rendering import policy_for_every_page

_COOKIE = "agentguard_view"
_REVIEWERS_COOKIE = "agentguard_reviewer"
_A_YEAR = 365 * 24 * 3600
_REVIEWER = ContextVar[str]("reviewer")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def access(token: str | None) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if token is None:
            _require_a_local_name(request)
        else:
            _require_the_token(request, token)
        if not _is_from_its_own_page(request):
            raise web.HTTPForbidden(
                text="This request did not come from the dashboard's own pages. "
                "If it came through a proxy, have that send X-Forwarded-Host."
            )
        return await handler(request)

    return check


def _is_from_its_own_page(request: web.Request) -> bool:
    """A proxy may have rewritten Host. Another site's page can set neither of the two headers that then tell."""
    origin = request.headers.get("Origin")
    if not origin:
        return request.method in ("GET", "HEAD")
    forwarded = request.headers.get("X-Forwarded-Host", "").partition(",")[0].strip()
    is_its_host = origin.partition("://")[2] in (request.host, forwarded or request.host)
    return is_its_host or request.headers.get("Sec-Fetch-Site") == "same-origin"


def _require_a_local_name(request: web.Request) -> None:
    """Another site's name, pointed at this machine, would let its scripts read the pages."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        host = ""
    if not is_loopback(host) or "@" in request.host:
        raise web.HTTPForbidden(text="Open the dashboard as 127.0.0.1 or localhost.")


def _require_the_token(request: web.Request, token: str) -> None:
    def fits(given: str | None) -> bool:
        return hmac.compare_digest((given or "").encode("utf-8", "replace"), token.encode())

    if fits(request.query.get("token")):
        # It moves into a cookie, and so out of the address bar and the history.
        asked = request.rel_url.without_query_params("token")
        onward = web.HTTPSeeOther("/" + asked.raw_path_qs.lstrip("/\\"))
        # A browser shares cookies among a host's ports, so each token has a cookie of its own.
        name = f"{_COOKIE}_{hashlib.sha256(token.encode()).hexdigest()[:8]}"
        onward.set_cookie(name, token, httponly=True, samesite="Lax")
        raise onward
    cookies = (value for name, value in request.cookies.items() if name.startswith(_COOKIE))
    if not any(map(fits, [*cookies, request.headers.get("Authorization", "").removeprefix("Bearer ")])):
        raise web.HTTPUnauthorized(text="Open the address that the dashboard printed: it holds the token.")


@web.middleware
async def name_the_reviewer(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Each browser gets a key. A label's author is its digest, so that no page shows the key."""
    key = request.cookies.get(_REVIEWERS_COOKIE) or secrets.token_urlsafe(16)
    _REVIEWER.set(hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()[:16])

    def remember(response: web.StreamResponse) -> None:
        if _REVIEWERS_COOKIE not in request.cookies:
            response.set_cookie(_REVIEWERS_COOKIE, key, max_age=_A_YEAR, httponly=True, samesite="Lax")

    try:
        response = await handler(request)
    except web.HTTPSeeOther as onward:
        remember(onward)
        raise
    remember(response)
    return response


def current_reviewer() -> str:
    return _REVIEWER.get()


async def protect(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Content-Security-Policy"] = policy_for_every_page()
    response.headers.update(
        {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}
    )
