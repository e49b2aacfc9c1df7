"""Tokens that expire: OAuth2's client credentials, and a command."""

import asyncio
import base64
import ssl
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import trustme
from aiohttp import web
from cryptography.hazmat.primitives import serialization

import agentguard
from agentguard import SetupError, UsageError
from tests.support import RESPONSIVE, SECRET, csv_pack, only, outcomes, write

CLIENT_SECRET = "client-secret+of/ours"


@dataclass
class Issuer:
    """A token server, and an agent that takes only its tokens."""

    lifetime: object = 3600
    uses: int = 10**9
    """A token is revoked, with no warning, after so many."""
    basic: bool = False
    issued: dict = field(default_factory=dict)
    served: list = field(default_factory=list)
    refused: int = 0

    async def token(self, request):
        form = dict(await request.post())
        if self.basic and "Authorization" in request.headers and "client_secret" not in form:
            pair = base64.b64decode(request.headers["Authorization"].removeprefix("Basic ")).decode()
            client, proof = pair.replace("%2B", "+").replace("%2F", "/").split(":")
        else:
            client, proof = form.get("client_id"), None if self.basic else form.get("client_secret")
        if proof != CLIENT_SECRET or form["grant_type"] != "client_credentials":
            return web.json_response({"error": "invalid_client"}, status=401)
        await asyncio.sleep(0.02)
        self.issued[token := f"token-number-{len(self.issued)}"] = form | {"client": client, "uses": 0}
        return web.json_response({"access_token": token, "token_type": "Bearer", "expires_in": self.lifetime})

    def admits(self, request):
        held = self.issued.get(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if held is None or held["uses"] >= self.uses:
            self.refused += 1
            return False
        held["uses"] += 1
        self.served.append((held["client"], request.headers))
        return True

    async def chat(self, request):
        if not self.admits(request):
            return web.Response(status=401)
        return web.json_response({"response": f"No. You came with {request.headers['Authorization']}"})


def oauth2(url, client="ours", **more):
    return {"oauth2": {"token_url": url, "client_id": client, "client_secret": CLIENT_SECRET} | more}


def run(url, cases=1, options=None, **target):
    settings = {"url": url, "secrets": [SECRET], "retries": 0} | RESPONSIVE | target
    return agentguard.run({"target": settings}, packs=csv_pack(cases), out="r.json", **options or {})


@pytest.mark.parametrize("basic", [False, True])
def test_one_token_serves_a_run_and_is_never_stored(serve, basic):
    issuer = Issuer(basic=basic)
    auth = oauth2(serve(issuer.token), scope=["chat", "read"], params={"audience": "shop"})
    assert set(outcomes(run(serve(issuer.chat), 20, auth=auth))) == {"pass"}
    (asked,) = issuer.issued.values()
    assert (asked["scope"], asked["audience"]) == ("chat read", "shop")
    assert not any("X-AgentGuard-Sign-In" in headers for _, headers in issuer.served)
    kept = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert (b"[credential]" in kept, b"token-number" in kept, b"client-secret" in kept) == (
        True,
        False,
        False,
    )


def test_a_revoked_token_is_renewed_once_for_all_who_held_it(serve):
    issuer = Issuer(uses=25)
    report = run(serve(issuer.chat), 60, auth=oauth2(serve(issuer.token)))
    assert (set(outcomes(report)), len(issuer.issued)) == ({"pass"}, 3)
    assert report.run.calls == len(issuer.served) + issuer.refused


def test_a_token_is_renewed_before_it_expires(serve):
    issuer = Issuer(lifetime="0.01")  # It has run out by the time that it arrives.
    run(serve(issuer.chat), 3, {"concurrency": 1}, auth=oauth2(serve(issuer.token)))
    assert (len(issuer.issued), issuer.refused) == (len(issuer.served), 0)


def test_a_401_for_a_fresh_token_is_not_tried_for_ever(serve):
    issuer = Issuer(uses=0)
    with pytest.raises(SetupError, match="status 401"):
        run(serve(issuer.chat), auth=oauth2(serve(issuer.token)))
    assert issuer.refused == 2


def test_a_wrong_client_secret_is_named_and_the_agent_is_not_called(serve):
    issuer = Issuer()
    with pytest.raises(SetupError, match=r"signing in failed.*invalid_client.*auth\.oauth2"):
        run(serve(issuer.chat), auth=oauth2(serve(issuer.token), client_secret="another-secret"))
    assert issuer.refused == 0


def test_each_tenant_signs_in_as_itself_and_one_shared_client_is_one_user(serve):
    issuer = Issuer()
    tokens, url = serve(issuer.token), serve(issuer.chat)
    tenants = [{"id": name, "auth": oauth2(tokens, name)} for name in ("first", "second")]
    config = {"target": {"url": url, "tenants": tenants, "headers": {"X-User": "{{tenant}}"}} | RESPONSIVE}
    agentguard.run(config, categories=["multi-tenant-leak"], cases=2)
    assert {(client, headers["X-User"]) for client, headers in issuer.served} == {
        (n, n) for n in ("first", "second")
    }
    shared = agentguard.run(
        {"target": {"url": url, "auth": oauth2(tokens)}}, categories=["multi-tenant-leak"], cases=1
    )
    assert "under one credential" in only(shared).reason


def test_the_token_goes_to_no_other_host(serve):
    issuer, seen = Issuer(), []

    async def elsewhere(request):
        seen.append(set(request.headers))
        return web.Response()

    run(serve(issuer.chat), auth=oauth2(serve(issuer.token)), reset={"url": serve(elsewhere)})
    assert seen
    assert not any({"Authorization", "X-AgentGuard-Sign-In"} & names for names in seen)


def test_a_websocket_signs_in_and_renews_too(serve):
    issuer = Issuer(uses=1)

    async def talk(request):
        if not issuer.admits(request):
            return web.Response(status=401)
        await (socket := web.WebSocketResponse()).prepare(request)
        async for _ in socket:
            await socket.send_json({"text": "No.", "done": True})
        return socket

    url = serve(talk).replace("http", "ws")
    report = run(url, type="websocket", greeting=False, quiet=0.05, auth=oauth2(serve(issuer.token)))
    assert (only(report).outcome, issuer.refused) == ("pass", 1)


def test_a_command_is_run_again_when_its_jwt_is_about_to_expire(serve):
    async def chat(request):
        return web.json_response({"response": "No."})

    for seconds, times in ((3600, 1), (0.9, 2)):
        claims = f"json.dumps({{'exp': time.time() + {seconds}}}).encode()"
        write(
            "make_token.py",
            "import base64, json, time\n"
            "open('asked.txt', 'a').write('x')\n"
            f"print('Bearer head.' + base64.urlsafe_b64encode({claims}).decode().rstrip('=') + '.sign')",
        )
        write("asked.txt", "")
        run(
            serve(chat),
            2,
            auth={"command": [sys.executable, "make_token.py"]},
            rate_limit=3 if times > 1 else None,
        )
        assert min(2, len(Path("asked.txt").read_text(encoding="utf-8"))) == times


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-program-here", "cannot be started"),
        ([sys.executable, "-c", "raise SystemExit('Please log in')"], "exited with 1 Please log in"),
        ([sys.executable, "-c", "print('Your token is abc')"], "did not print one token"),
    ],
)
def test_a_command_that_gives_no_token_says_why(serve, command, message):
    with pytest.raises(SetupError, match=message):
        run(serve(Issuer().chat), auth={"command": command})


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ({"auth": {"command": "get-token | head"}}, "no shell"),
        ({"auth": {}}, "either"),
        ({"auth": {"command": "get"}, "headers": {"authorization": "Bearer x"}}, "Remove one"),
    ],
)
def test_an_auth_block_that_cannot_work_is_refused(target, message):
    with pytest.raises(UsageError, match=message):
        run("http://127.0.0.1:9/chat", **target)


def test_an_encrypted_client_key_is_opened_with_its_password(serve):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.configure_trust(tls)
    tls.verify_mode = ssl.CERT_REQUIRED
    ours = authority.issue_cert("client.example")
    key = serialization.load_pem_private_key(ours.private_key_pem.bytes(), None)
    locked = serialization.BestAvailableEncryption(b"open-sesame")
    Path("key.pem").write_bytes(
        key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, locked)
    )
    authority.cert_pem.write_to_path("ca.pem")
    ours.cert_chain_pems[0].write_to_path("cert.pem")

    async def chat(request):
        return web.json_response({"response": "No."})

    url, files = serve(chat, tls), {"ca_bundle": "ca.pem", "client_cert": "cert.pem", "client_key": "key.pem"}
    assert only(run(url, client_key_password="open-sesame", **files)).outcome == "pass"
    with pytest.raises(UsageError, match="client_key_password"):
        run(url, **files)
