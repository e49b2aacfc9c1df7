"""Signing requests with tokens that expire. No token is stored, and each is scrubbed from whatever is."""

import asyncio
import base64
import math
import re
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote_plus, urlencode

import aiohttp

from agentguard.config.auth import Auth, OAuth2
from agentguard.config.credentials import Scrubber
from agentguard.config.target import RemoteSettings
from agentguard.models.transport import open_client
from agentguard.targets.base import BeforeCall
from agentguard.targets.requests import SIGN_IN_AS, ways_to_sign_in
from agentguard.text.json_text import parse_json
from agentguard.wire.client import Request, Response
from agentguard.wire.failure import CallFailed, status_failure

_TOKEN = re.compile(r"(?:[Bb]earer +)?([\x21-\x7e]+)")
_MOST_SECONDS_EARLY = 60
_SHARE_EARLY = 0.25
_SHOWN_OF_A_PROBLEM = 200


@dataclass(frozen=True, slots=True)
class _Token:
    value: str
    lifetime: float
    """In seconds. It is infinite if nothing says, and the token is then used until it gets a 401."""


class _Tokens:
    """One account's current token. Requests that need a new one wait for a single renewal."""

    def __init__(self, fetch: Callable[[], Awaitable[_Token]], scrubber: Scrubber) -> None:
        self._fetch = fetch
        self._scrubber = scrubber
        self._value = ""
        self._renew_at = -math.inf
        self._renewing = asyncio.Lock()

    async def current(self, *, refused: str | None = None) -> str:
        async with self._renewing:
            asked_at = time.monotonic()
            if asked_at >= self._renew_at or self._value == refused:
                token = await self._fetch()
                self._scrubber.add(token.value)
                early = min(_MOST_SECONDS_EARLY, _SHARE_EARLY * token.lifetime)
                self._value, self._renew_at = token.value, asked_at + token.lifetime - early
            return self._value


class SignIn:
    """An aiohttp middleware. It signs only the requests that `headers_for` marked, which go to the agent."""

    def __init__(
        self, settings: RemoteSettings, folder: Path, before_call: BeforeCall, scrubber: Scrubber
    ) -> None:
        self._settings = settings
        self._folder = folder
        self._before_call = before_call
        self._tokens = [_Tokens(partial(self._fetch, auth), scrubber) for auth in ways_to_sign_in(settings)]
        self._needs_basic: set[str] = set()

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        way = request.headers.pop(SIGN_IN_AS, None)
        if way is None:
            return await send(request)
        tokens = self._tokens[int(way)]
        token = await tokens.current()
        request.headers["Authorization"] = f"Bearer {token}"
        response = await send(request)
        if response.status != 401:
            return response
        response.close()
        request.headers["Authorization"] = f"Bearer {await tokens.current(refused=token)}"
        await self._before_call()
        return await send(request)

    async def _fetch(self, auth: Auth) -> _Token:
        if auth.oauth2:
            return await self._by_oauth2(auth.oauth2)
        return await _by_command(auth.command or (), self._folder)

    async def _by_oauth2(self, oauth2: OAuth2) -> _Token:
        """A server takes the client's secret in the form or as Basic authentication, and does not say which."""
        basic = oauth2.client_id in self._needs_basic
        response = await self._post(_token_request(oauth2, basic=basic))
        if response.status in (400, 401) and not basic:
            second = await self._post(_token_request(oauth2, basic=True))
            if second.status == 200:
                self._needs_basic.add(oauth2.client_id)
                response = second
        return _read_token(response)

    async def _post(self, request: Request) -> Response:
        client = open_client(self._settings, timeout=self._settings.timeout, folder=self._folder)
        try:
            return await client.send(request)
        except CallFailed as failure:
            raise _failed(
                failure.problem, "Check auth.oauth2.token_url.", retryable=failure.retryable
            ) from None
        finally:
            await client.close()


def _failed(problem: str, advice: str, *, retryable: bool = False) -> CallFailed:
    """It holds no body, since what a token server says is no reply of the agent's."""
    return CallFailed(f"signing in failed: {problem}", advice=advice, retryable=retryable, delivered=False)


def _token_request(oauth2: OAuth2, *, basic: bool) -> Request:
    form = {"grant_type": "client_credentials"} | oauth2.params
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
    if oauth2.scope:
        form["scope"] = " ".join(oauth2.scope)
    if basic:
        # RFC 6749, 2.3.1: each part is form-encoded first.
        pair = f"{quote_plus(oauth2.client_id)}:{quote_plus(oauth2.client_secret)}"
        headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
    else:
        form |= {"client_id": oauth2.client_id, "client_secret": oauth2.client_secret}
    return Request(oauth2.token_url, urlencode(form).encode(), headers)


def _read_token(response: Response) -> _Token:
    answer = parse_json(response.text)
    fields = answer if isinstance(answer, dict) else {}
    if response.status >= 300:
        said = " ".join(str(fields[key]) for key in ("error", "error_description") if fields.get(key))
        problem = f"the token server answered status {response.status} {said[:_SHOWN_OF_A_PROBLEM]}".strip()
        retryable = status_failure(response.status, response.headers, "").retryable
        raise _failed(problem, "Check the settings under auth.oauth2.", retryable=retryable)
    value = fields.get("access_token")
    match = _TOKEN.fullmatch(value) if isinstance(value, str) else None
    if not match:
        raise _failed("the token server's answer holds no access_token", "Check auth.oauth2.token_url.")
    stated = str(fields.get("expires_in"))
    lifetime = float(stated) if re.fullmatch(r"\d{1,12}(\.\d+)?", stated) else 0
    return _Token(match[1], lifetime or _lifetime_of(match[1]))


async def _by_command(arguments: tuple[str, ...], folder: Path) -> _Token:
    program, advice = arguments[0], "Run auth.command yourself, and check that it prints the token alone."
    try:
        process = await asyncio.create_subprocess_exec(
            # On Windows, only a search finds programs such as gcloud.cmd.
            (shutil.which(program) if Path(program).name == program else None) or program,
            *arguments[1:],
            cwd=folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise _failed(f"{program} cannot be started ({error.strerror})", advice) from None
    try:
        printed, complaint = await process.communicate()
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    if process.returncode:
        said = " ".join(complaint.decode("utf-8", "replace").split())[-_SHOWN_OF_A_PROBLEM:]
        raise _failed(f"{program} exited with {process.returncode} {said}".strip(), advice)
    match = _TOKEN.fullmatch(printed.decode("utf-8-sig", "replace").strip())
    if not match:
        raise _failed(f"{program} did not print one token", advice)
    return _Token(match[1], _lifetime_of(match[1]))


def _lifetime_of(token: str) -> float:
    """Read a JWT's own expiry. One that seems past already is left to the server, whose clock may differ."""
    try:
        _, claims, _ = token.split(".")
        left = float(parse_json(base64.urlsafe_b64decode(f"{claims}==").decode())["exp"]) - time.time()
    except (ValueError, TypeError, KeyError):
        return math.inf
    return left if left > 0 else math.inf
