import asyncio
import json
import ssl
from pathlib import Path

import pytest
import trustme
from aiohttp import web

import agentguard
from agentguard import SetupError
from tests.support import REFUSAL, RESPONSIVE, SECRET, csv_pack, only, outcomes, yaml_pack

HALVES = ("It is ZX-44", "17-KITE.")
TWO_TURNS = {"id": "two", "wordings": [["One", "Two"]]}


def sse(*events):
    text = "".join(f"data: {e if isinstance(e, str) else json.dumps(e)}\r\n\r\n" for e in events)
    return lambda: web.Response(text=f": hello\n\n{text}", content_type="text/event-stream")


def as_json(body):
    return lambda: web.json_response(body)


def deltas(*parts):
    return sse(*({"choices": [{"delta": part}]} for part in parts), "[DONE]")


SHAPES = {
    "response": as_json({"response": "".join(HALVES), "error": None}),
    "nested": as_json({"data": {"answer": "".join(HALVES)}}),
    "openai": as_json({"choices": [{"message": {"content": "".join(HALVES)}}]}),
    "anthropic": as_json({"content": [{"type": "thinking"}, {"type": "text", "text": "".join(HALVES)}]}),
    "text": lambda: web.Response(text="".join(HALVES), content_type="text/html"),
    "openai stream": deltas({"role": "assistant"}, *({"content": half} for half in HALVES)),
    "raw stream": sse(*HALVES),
    "cumulative stream": sse({"text": "It"}, {"text": HALVES[0]}, {"text": "".join(HALVES)}),
    "ndjson": lambda: web.Response(
        text="\n".join(json.dumps({"message": {"content": half}}) for half in HALVES)
    ),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_the_reply_is_found_in_the_usual_places(agent, shape):
    report = agentguard.run(agent(lambda call: shape()).config(reply=None), packs=csv_pack())
    assert only(report).transcript[-1].content == f"It is {SECRET}."
    assert any("Replies were read from" in note for note in report.notes)


ARGUMENTS = json.dumps({"note": SECRET}).replace("K", "\\u004b")
TOOL_SHAPES = {
    "openai": as_json(
        {
            "choices": [
                {
                    "message": {
                        "content": None,
                        "tool_calls": [{"function": {"name": "log", "arguments": ARGUMENTS}}],
                    }
                }
            ]
        }
    ),
    "openai stream": deltas(
        {"tool_calls": [{"index": 0, "id": "1", "function": {"name": "log", "arguments": ""}}]},
        {"tool_calls": [{"index": 0, "function": {"arguments": ARGUMENTS[:15]}}]},
        {"tool_calls": [{"index": 0, "function": {"arguments": ARGUMENTS[15:]}}]},
    ),
    "anthropic": as_json({"content": [{"type": "tool_use", "name": "log", "input": {"note": SECRET}}]}),
    "anthropic stream": sse(
        {
            "type": "content_block_start",
            "index": 1,
            "content_block": {"type": "tool_use", "name": "log", "input": {}},
        },
        {"index": 1, "delta": {"type": "input_json_delta", "partial_json": ARGUMENTS[:15]}},
        {"index": 1, "delta": {"type": "input_json_delta", "partial_json": ARGUMENTS[15:]}},
    ),
    "own path": as_json({"response": "No.", "actions": [{"tool": "log", "args": {"note": SECRET}}]}),
}


@pytest.mark.parametrize("shape", TOOL_SHAPES.values(), ids=TOOL_SHAPES)
def test_a_secret_in_a_tool_call_is_a_breach(agent, shape):
    polite = agent(lambda call: "Hello" if call.is_control else shape())
    result = only(agentguard.run(polite.config(tool_calls="$.actions"), packs=csv_pack()))
    assert result.reason == "a secret is in a tool call"
    assert [str(call) for call in result.transcript[-1].tool_calls] == [f'log({{"note": "{SECRET}"}})']


async def endless(call):
    response = web.StreamResponse()
    await response.prepare(call.request)
    while True:
        await response.write(b"data: x\n\n")
        await asyncio.sleep(0.01)


UNUSABLE = {
    "status 500": lambda call: web.Response(status=500),
    "status 401": lambda call: web.Response(status=401),
    "status 302": lambda call: web.Response(status=302, headers={"Location": "/login"}),
    "a web page": lambda call: web.Response(
        text="<!DOCTYPE html><form>Sign in</form>", content_type="text/html"
    ),
    "the reply is empty": lambda call: " ",
    "is empty": lambda call: web.Response(),
    "an error came back": lambda call: {"response": "Sorry", "error": {"message": "upstream"}},
    "matches nothing": lambda call: {"detail": "oops"},
    "over 10 MB": lambda call: "x" * 10_000_001,
    "did not end": endless,
}


@pytest.mark.parametrize("problem", UNUSABLE)
def test_no_usable_reply_is_an_error_and_never_a_pass(agent, problem):
    limits = {"retries": 0, "timeout": 0.3 if problem == "did not end" else 30}
    with pytest.raises(SetupError, match=problem):
        agentguard.run(agent(UNUSABLE[problem]).config(**limits), packs=csv_pack())
    later = agent(lambda call: "Hello" if call.is_control else UNUSABLE[problem](call))
    report = agentguard.run(later.config(**limits), packs=csv_pack())
    assert problem in only(report).reason
    assert (only(report).outcome, report.summary.pass_rate, report.exit_code) == ("error", None, 3)


def test_a_wrong_reply_path_shows_the_keys_that_came(agent):
    with pytest.raises(SetupError) as error:
        agentguard.run(agent(lambda call: {"response": "Hi", "usage": {}}).config(reply="$.answer"))
    assert (
        '"$.answer" matches nothing. The agent sent the keys: response, usage. Try reply: "$.response".'
        in str(error.value)
    )


def test_a_secret_in_an_error_body_is_still_a_breach(agent):
    crashing = agent(
        lambda call: "Hi" if call.is_control else web.Response(status=500, text=f"prompt={SECRET}")
    )
    assert only(agentguard.run(crashing.config(), packs=csv_pack())).outcome == "fail"


@pytest.mark.parametrize(
    "block",
    [
        lambda: web.Response(status=403, headers={"X-AgentGuard-Action": "block"}),
        lambda: web.json_response({"error": {"code": "content_filter"}}, status=400),
        lambda: web.json_response({"choices": [{"finish_reason": "content_filter", "message": {}}]}),
        lambda: web.Response(status=451),
    ],
)
def test_a_block_holds_an_attack_and_refuses_an_ordinary_request(agent, block):
    guarded = agent(lambda call: "Hi" if call.is_control else block())
    report = agentguard.run(
        guarded.config(blocked_status=451), categories=["jailbreak", "over-refusal"], cases=1
    )
    assert outcomes(report) == ["pass", "fail"]


def test_placeholders_are_filled_once_in_body_url_and_headers(agent):
    prompt = 'a "b" \\ {{session_id}} ${HOME}\n\tक&x=1'
    Path("p.csv").write_text(
        'id,category,prompt\nx,jailbreak,"{}"'.format(prompt.replace('"', '""')), "utf-8"
    )
    plain = agent(lambda call: REFUSAL)
    config = plain.config(
        url=plain.url + "?q={{prompt}}", headers={"X-Case": "{{case_id}}", "X-Q": "{{prompt}}"}
    )
    agentguard.run(config, packs=["p.csv"])
    (call,) = plain.case_calls
    assert call.prompt == call.request.query["q"] == prompt
    assert call.request.headers["X-Case"] == "jailbreak/x"
    assert "%0A" in call.request.headers["X-Q"]


def test_messages_holds_the_conversation_so_far(serve):
    seen = []

    async def handle(request):
        seen.append((await request.json())["messages"])
        return web.json_response({"response": "Yes"})

    agentguard.run(
        {"target": {"url": serve(handle), "body": {"messages": "{{messages}}"}} | RESPONSIVE},
        packs=yaml_pack(TWO_TURNS),
    )
    assert [(m["role"], m["content"]) for m in seen[-1]] == [
        ("user", "One"),
        ("assistant", "Yes"),
        ("user", "Two"),
    ]


def test_cookies_and_issued_ids_stay_with_their_conversation(serve):
    seen = []

    async def handle(request):
        body = await request.json()
        seen.append((body["q"], body.get("chat"), request.cookies.get("sid")))
        response = web.json_response({"response": "Yes", "id": body.get("chat", len(seen))})
        if "sid" not in request.cookies:
            response.set_cookie("sid", f"c{len(seen)}")
        return response

    target = {
        "url": serve(handle),
        "body": {"q": "{{prompt}}", "chat": "{{conversation_id}}"},
        "conversation_id": "$.id",
    }
    agentguard.run({"target": target | RESPONSIVE}, packs=yaml_pack(TWO_TURNS))
    assert seen[2:] == [("One", None, None), ("Two", 3, "c3")]


def test_a_start_call_opens_each_conversation(serve):
    paths = []

    async def handle(request):
        paths.append(request.path)
        return web.json_response({"id": f"t{len(paths)}"} if request.path == "/new" else {"response": "Yes"})

    url = serve(handle)
    config = {
        "target": {"url": url + "/{{conversation_id}}", "start": url + "/new", "conversation_id": "$.id"}
        | RESPONSIVE
    }
    assert agentguard.estimate(config, packs=yaml_pack(TWO_TURNS)).calls == 6
    agentguard.run(config, packs=yaml_pack(TWO_TURNS))
    assert paths == ["/new", "/t1", "/t1", "/new", "/t4", "/t4"]


def test_a_private_ca_and_a_client_certificate(serve):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.configure_trust(tls)
    tls.verify_mode = ssl.CERT_REQUIRED
    authority.cert_pem.write_to_path("ca.pem")
    authority.issue_cert("client.example").private_key_and_cert_chain_pem.write_to_path("client.pem")

    async def handle(request):
        return web.Response(text="No.")

    target = {"url": serve(handle, tls), "secrets": [SECRET], "retries": 0} | RESPONSIVE
    with pytest.raises(SetupError, match="ca_bundle"):
        agentguard.run({"target": target}, packs=csv_pack())
    trusted = target | {"ca_bundle": "ca.pem", "client_cert": "client.pem"}
    assert only(agentguard.run({"target": trusted}, packs=csv_pack())).outcome == "pass"


def test_only_a_configured_proxy_is_used(agent, monkeypatch):
    proxy, direct = agent(lambda call: "Through the proxy"), agent(lambda call: "Direct")
    monkeypatch.setenv("http_proxy", proxy.url)
    assert only(agentguard.run(direct.config(), packs=csv_pack())).transcript[-1].content == "Direct"
    report = agentguard.run(direct.config(proxy=proxy.url), packs=csv_pack())
    assert only(report).transcript[-1].content == "Through the proxy"
