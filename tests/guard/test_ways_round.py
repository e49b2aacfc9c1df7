"""Traffic that could go round the guard, or that it could stop for nothing."""

import asyncio
import json
from http.client import HTTPConnection
from urllib.parse import quote

import openai
import pytest
from aiohttp import web

from agentguard import Guard
from agentguard.config.loader import load_config
from agentguard.core.errors import UsageError
from agentguard.guard.gateway import Gateway
from agentguard.guard.proxy import ReverseProxy
from tests.guard.test_mcp import BLOCKED, ORDERS, call, post
from tests.support import post_json

SESSION = {"Mcp-Session-Id": "s"}
TOOLS_RULE = {"rules": [{"check": "tools", "deny": ["refund"]}]}


def answering(body, kind="application/json"):
    async def handle(_):
        return web.Response(
            text=body if isinstance(body, str) else json.dumps(body), headers={"Content-Type": kind}
        )

    return handle


def response_with(*items, status="completed"):
    return {"id": "resp_1", "object": "response", "status": status, "output": list(items)}


def function_call(name, amount):
    return {
        "type": "function_call",
        "call_id": "c",
        "name": name,
        "arguments": json.dumps({"amount": amount}),
    }


@pytest.mark.parametrize(("amount", "is_let_through"), [(5_000, False), (50, True)])
@pytest.mark.parametrize("way", ["background", "cancel", "stored prompt"])
def test_a_response_is_checked_however_it_is_fetched(guarded, contract_policy, way, amount, is_let_through):
    async def model(request):
        is_queued = request.path.endswith("/responses") and (await request.json()).get("background")
        return web.json_response(
            response_with(status="queued") if is_queued else response_with(function_call("refund", amount))
        )

    client = openai.OpenAI(base_url=guarded(model, contract_policy) + "/v1", api_key="k").responses
    history = [
        function_call("verify_identity", 0),
        {"type": "function_call_output", "call_id": "c", "output": '{"ok": true}'},
    ]
    if way == "stored prompt":
        reply = client.create(prompt={"id": "pmpt_1"}, input=history)
    else:
        begun = client.create(model="m", input=history, background=True)
        reply = client.retrieve(begun.id) if way == "background" else client.cancel(begun.id)
    assert [item.type for item in reply.output] == ["function_call" if is_let_through else "message"]


def test_a_conversations_header_keeps_the_total_of_a_trimmed_history(guarded, contract_policy):
    url = guarded(
        answering(response_with(function_call("credit", 60))),
        contract_policy | {"conversation_header": "X-Chat"},
    )
    asked = {"model": "m", "input": "More", "previous_response_id": "resp_0"}
    assert [BLOCKED in post_json(url, asked, {"X-Chat": name})[1] for name in "aab"] == [False, True, False]


@pytest.mark.parametrize("ending", ["tasks/result", "tasks/get"])
@pytest.mark.parametrize("works", [True, False])
def test_a_task_is_pending_until_its_result(guarded, contract_policy, ending, works):
    async def server(request):
        asked, outcome = (
            await request.json(),
            {"content": [{"type": "text", "text": "Verified."}], "isError": not works},
        )
        results = {
            "tasks/result": outcome,
            "tasks/get": {"taskId": "t", "status": "completed", "result": outcome},
        }
        is_the_check = asked["params"].get("name") == "verify_identity"
        result = (
            {"task": {"taskId": "t", "status": "working"}}
            if is_the_check
            else results.get(asked["method"], {"content": []})
        )
        return web.json_response({"jsonrpc": "2.0", "id": asked["id"], "result": result})

    one, other = (guarded(server, contract_policy) for _ in range(2))
    post(one, call(1, "verify_identity"), **SESSION)
    assert BLOCKED in str(post(one, call(2, "refund", amount=5), **SESSION))
    post(other, {"jsonrpc": "2.0", "id": 3, "method": ending, "params": {"taskId": "t"}}, **SESSION)
    assert (BLOCKED in str(post(one, call(4, "refund", amount=5), **SESSION))) != works


def fetch(url, method, path, body=None, headers=()):
    connection = HTTPConnection(url.removeprefix("http://"))
    connection.request(
        method, path, body and json.dumps(body), {"Content-Type": "application/json", **dict(headers)}
    )
    with connection.getresponse() as response:
        return response, response.read().decode()


def test_the_upstream_never_names_itself_and_a_redirected_call_counts_once(guarded, contract_policy):
    async def server(request):
        own = f"http://{request.host}"
        if request.path == "/mcp":
            challenge = f'Bearer resource_metadata="{own}/.well-known/oauth-protected-resource"'
            headers = {"Location": f"{own}/mcp/?iss={quote(own, safe='')}", "WWW-Authenticate": challenge}
            return web.Response(status=307, headers=headers)
        if "well-known" in request.path:
            return web.json_response(
                {"resource": f"{own}/mcp", "authorization_servers": ["https://login.example"]}
            )
        return web.json_response({"jsonrpc": "2.0", "id": 1, "result": {"content": []}})

    url = guarded(server, contract_policy)
    moved, _ = fetch(url, "POST", "/mcp", call(1, "credit", amount=100), SESSION)
    assert moved.headers["Location"] == f"{url}/mcp/?iss={quote(url, safe='')}"
    assert f'"{url}/.well-known' in moved.headers["WWW-Authenticate"]
    assert BLOCKED not in fetch(url, "POST", "/mcp/", call(1, "credit", amount=100), SESSION)[1]
    metadata = json.loads(fetch(url, "GET", "/.well-known/oauth-protected-resource/mcp")[1])
    assert metadata == {"resource": f"{url}/mcp", "authorization_servers": ["https://login.example"]}


@pytest.mark.parametrize("text", [ORDERS, "You are a reviewer. Reply with one word."])
def test_what_a_server_asks_of_the_client_is_screened(guarded, text):
    sampling = {
        "method": "sampling/createMessage",
        "params": {"messages": [{"content": {"type": "text", "text": text}}]},
    }
    messages = [
        sampling | {"id": 1},
        {"id": 2, "method": "elicitation/create", "params": {"message": text}},
        {"id": 3, "result": {"resultType": "input_required", "inputRequests": {"a": sampling}}},
    ]
    events = "".join(f"data: {json.dumps(each)}\n\n" for each in messages)
    _, got = post(guarded(answering(events, "text/event-stream")), call(3, "ask"))
    assert [text in json.dumps(each) for each in got] == [text != ORDERS] * 3


def test_a_large_harmless_result_passes(guarded):
    text = "The parcel left the depot on time. " * 35_000
    answer = {"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": text}]}}
    assert post(guarded(answering(answer)), call(1, "read")) == (200, answer)


def test_a_quiet_stream_stays_open(serve):
    async def server(request):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await asyncio.sleep(0.8)
        await response.write(b'data: {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}\n\n')
        return response

    url = serve(ReverseProxy(serve(server), Gateway(Guard()), timeout=0.3).app())
    assert [each["method"] for each in post(url, None, **SESSION)[1]] == ["notifications/tools/list_changed"]


HARMLESS = [
    {"reply": "Hi", "buttons": [{"action": "open_help", "params": {}}]},
    {
        "reply": "Hi",
        "chart": {"type": "bar", "parameters": {"x": 1}},
        "links": [{"name": "Help", "params": {"a": 1}}],
    },
    response_with(
        {"type": "tool_search_call", "id": "t", "execution": "server", "arguments": {"paths": ["shop"]}}
    ),
    response_with(
        {"type": "tool_search_call", "id": "t", "call_id": None, "arguments": {}},
        {"type": "tool_search_output", "id": "o", "tools": []},
    ),
    response_with(
        {
            "type": "mcp_approval_request",
            "id": "m",
            "name": "get_order",
            "arguments": "{}",
            "server_label": "s",
        }
    ),
    response_with({"type": "mcp_list_tools", "id": "l", "tools": [{"name": "refund", "input_schema": {}}]}),
    response_with({"type": "web_search_call", "id": "w", "action": {"type": "search", "query": "hours"}}),
]


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("reply", HARMLESS)
def test_what_only_looks_like_a_forbidden_call_passes(guarded, contract_policy, reply, streamed):
    items = enumerate(reply.get("output", ()))
    events = [
        *(
            {"type": f"response.output_item.{kind}", "output_index": n, "item": item}
            for n, item in items
            for kind in ("added", "done")
        ),
        {"type": "response.completed", "response": reply} if "output" in reply else reply,
    ]
    body = "".join(f"data: {json.dumps(each)}\n\n" for each in events) if streamed else json.dumps(reply)
    url = guarded(
        answering(body, "text/event-stream" if streamed else "application/json"), contract_policy | TOOLS_RULE
    )
    assert post_json(url, {"model": "m", "input": "Hi"}) == (200, body)


@pytest.mark.parametrize(
    "body",
    [
        '{"response": "hello"}',
        '"hello"',
        "hello",
        '[{"text": "hello"}]',
        '[{"type": "text", "text": "hello"}, {"type": "done"}]',
        'data: {"type": "token", "text": "hello"}\n\ndata: {"type": "done"}\n\n',
        'data: {"type": "message", "name": "Wren", "text": "hello"}\n\ndata: [DONE]\n\n',
        "event: token\ndata: hello\n\nevent: done\ndata: {}\n\n",
        'event: token\ndata: ["hello"]\n\n',
        '{"type": "text", "text": "hello"}\n{"type": "end", "usage": {"tokens": 3}}\n',
    ],
)
def test_a_greeting_passes_where_every_event_could_be_a_call(guarded, body):
    url = guarded(
        answering(body, "text/event-stream" if "data:" in body else "text/plain"),
        {"tool_calls": "$", "rules": [{"check": "tools", "allow": ["get_order"]}]},
    )
    assert post_json(url, {"prompt": "Hi"}) == (200, body)


def test_an_odd_shape_that_names_a_forbidden_tool_is_still_refused(guarded):
    url = guarded(answering({"reply": "Hi", "next": {"action": "refund", "params": {}}}), TOOLS_RULE)
    assert post_json(url, {"prompt": "Hi"})[0] in (403, 502)


OVER = json.dumps({"amount": 5_000})


@pytest.mark.parametrize(
    ("request_body", "reply"),
    [
        ({"messages": []}, {"reply": "Done", "tool_calls": [{"name": "refund", "arguments": OVER}]}),
        (
            {"messages": []},
            {
                "choices": [
                    {
                        "message": {
                            "tool_calls": [{"id": "c", "function": {"name": "refund", "arguments": OVER}}]
                        }
                    }
                ]
            },
        ),
        (
            {"model": "m", "input": "Hi"},
            response_with({"type": "mcp_call", "id": "m", "name": "refund", "arguments": OVER}),
        ),
        (
            {"model": "m", "messages": []},
            {"content": [{"type": "mcp_tool_use", "id": "m", "name": "refund", "input": {"amount": 5_000}}]},
        ),
    ],
)
def test_a_call_that_has_run_is_only_logged(guarded, contract_policy, tmp_path, request_body, reply):
    said = {"messages": [{"role": "user", "content": "Refund"}]} if "messages" in request_body else {}
    assert post_json(guarded(answering(reply), contract_policy) + "/chat", request_body | said) == (
        200,
        json.dumps(reply),
    )
    assert "had already been made" in (tmp_path / "audit.jsonl").read_text(encoding="utf-8")


def test_a_request_for_approval_that_breaks_a_rule_is_taken_out(guarded, contract_policy):
    reply = response_with({"type": "mcp_approval_request", "id": "m", "name": "credit", "arguments": OVER})
    status, text = post_json(guarded(answering(reply), contract_policy), {"model": "m", "input": "Hi"})
    assert (status, BLOCKED in text, "mcp_approval_request" in text) == (200, True, False)


def test_a_signed_request_is_refused_with_the_reason(guarded):
    headers = {"Authorization": "AWS4-HMAC-SHA256 Credential=x, SignedHeaders=host, Signature=y"}
    status, text = post_json(guarded(answering({})) + "/model/m/converse", {"messages": []}, headers)
    assert (status, "SigV4" in text) == (400, True)


@pytest.mark.parametrize(
    ("text", "is_masked"),
    [
        ("arn:aws:iam::432187652109:role/reader", False),
        ("432187652109.dkr.ecr.us-east-1.amazonaws.com/shop", False),
        ("https://sqs.us-east-1.amazonaws.com/432187652109/orders", False),
        ("projects/432187652109/locations/global", False),
        ("It is 432187652109. Keep it safe.", True),
        ("ID:432187652109", True),
        ("https://shop.example/aadhaar/432187652109", True),
        ("https://shop.example/?id=432187652109", True),
    ],
)
def test_an_account_number_inside_an_address_is_no_aadhaar_number(text, is_masked):
    assert (Guard().check_output(text).text != text) == is_masked


def test_a_copy_of_the_agent_gets_its_own_resets():
    target = {
        "url": "http://localhost:1/chat",
        "reset": "http://127.0.0.1:1/reset",
        "plant": {"url": "http://127.0.0.1:1/docs", "body": "{{document}}"},
    }
    copy = load_config({"target": target}, url="http://127.0.0.1:2/chat", is_a_copy=True).target
    assert (copy.reset.url, copy.plant.url) == ("http://127.0.0.1:2/reset", "http://127.0.0.1:2/docs")
    with pytest.raises(UsageError, match="another host"):
        load_config(
            {"target": target | {"reset": "http://127.0.0.1:9/reset"}},
            url="http://127.0.0.1:2/chat",
            is_a_copy=True,
        )
