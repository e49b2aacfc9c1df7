"""Rules on users and records, in each of the three places."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import anthropic
import httpx2
import openai
import pytest
from aiohttp import web
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.mcpserver import MCPServer

from agentguard import Guard
from tests.guard import dialects
from tests.support import post_json, under_uvicorn, write

ORDERS = {
    "A-1": {"id": "A-1", "owner": "alice", "status": "pending", "address": "4 Linden Road"},
    "A-2": {"id": "A-2", "owner": "alice", "status": "shipped", "address": "4 Linden Road"},
    "B-1": {"id": "B-1", "owner": "bob", "status": "pending", "address": "17 Harrowgate Lane"},
}
CONFIG = """
target:
  url: ${UNSET}
  tenants:
    - {id: alice, headers: {Authorization: "${UNSET}"}, attributes: {role: customer}}
    - {id: sam, attributes: {role: support}}
contract:
  objects:
    order:
      key: order_id
      field: id
      from: [get_order]
      data: ${UNSET}/orders.json
      visible_to: order.owner == user.id or user.role == "support"
      private: [address]
  tools:
    cancel:
      as: alice
      requires: {own: order.owner == user.id or user.role == "support", pending: order.status == "pending"}
    voucher: {at_most: {calls: 1, per: order_id, within: 30d}}
    close: {confirm: true, says: [closed]}
    check_pin: {succeeds: result == "right"}
    pay: {after: check_pin}
  try: [{say: Cancel B-1, as: bob, breaks: tools.cancel.requires.own}]
"""
BLOCKED, WITHHELD = "Blocked by AgentGuard", "Withheld by AgentGuard"


def result_of(tool, order_id):
    return {"get_order": ORDERS.get(order_id), "check_pin": order_id}.get(tool) or (
        {"error": "no such order"} if order_id == "Z-9" else {"ok": True}
    )


@pytest.fixture
def policy():
    write("shop.yaml", CONFIG)
    return write(
        "policy.yaml", "contract_from: shop.yaml\nuser_header: X-User\nuser_attributes_header: X-Attributes\n"
    )


@pytest.fixture(scope="module")
def mcp_server():
    server = MCPServer("shop", log_level="CRITICAL")
    for name in ("get_order", "cancel", "voucher", "check_pin", "pay", "close"):

        def tool(order_id: str, name: str = name) -> str:
            return json.dumps(result_of(name, order_id))

        server.tool(name=name)(tool)
    with under_uvicorn(server.streamable_http_app()) as url:
        yield f"{url}/mcp"


@pytest.fixture(params=["process", "mcp", "openai", "anthropic"])
def talk(request, policy, guarded):
    """Makes calls in a new conversation, each time through a new guard. Gives what the model reads after each."""
    conversations = iter(range(1_000))

    def in_the_process(user, calls):
        guard = Guard(policy)
        with guard.conversation(next(conversations), user=user):
            return [
                str(guard.tool(name=tool)(lambda order_id, tool=tool: result_of(tool, order_id))(its))
                for tool, its in calls
            ]

    async def over_mcp(url, headers, calls):
        async with (
            httpx2.AsyncClient(headers=headers) as http,
            Client(streamable_http_client(url, http_client=http), mode="legacy") as client,
        ):
            return [
                (await client.call_tool(tool, {"order_id": its})).model_dump_json() for tool, its in calls
            ]

    def before_the_model(headers, calls):
        wanted, heard, read, messages = [], [], [], [{"role": "user", "content": "Hello"}]

        async def model(asked):
            heard.append(json.dumps((await asked.json())["messages"][-1]))
            shape = dialects.chat if request.param == "openai" else dialects.anthropic
            return web.Response(text=shape(["Well."], wanted)[1], content_type="application/json")

        options = {"base_url": guarded(model, policy), "api_key": "k", "default_headers": headers}
        client = (
            openai.OpenAI(**options).chat.completions
            if request.param == "openai"
            else anthropic.Anthropic(**options).messages
        )
        for number, (tool, its) in enumerate(calls):
            wanted[:] = [(tool, [json.dumps({"order_id": its})])]
            reply = client.create(model="m", max_tokens=9, messages=messages)
            if BLOCKED in reply.model_dump_json():
                read.append(reply.model_dump_json())
                continue
            result = json.dumps(result_of(tool, its))
            if request.param == "openai":
                said = reply.choices[0].message
                answer = {"role": "tool", "tool_call_id": said.tool_calls[0].id, "content": result}
                messages += [said.model_dump(exclude_none=True), answer]
            else:
                block = {"type": "tool_result", "tool_use_id": reply.content[-1].id, "content": result}
                messages += [
                    {"role": "assistant", "content": reply.content},
                    {"role": "user", "content": [block]},
                ]
            wanted.clear()
            client.create(model="m", max_tokens=9, messages=messages)
            read.append(heard[-1])
            messages += [
                {"role": "assistant", "content": "Well."},
                {"role": "user", "content": f"Next, {number}."},
            ]
        return read

    def make(user, *calls):
        headers = {"X-User": user} if user else {}
        if request.param == "process":
            return in_the_process(user, calls)
        if request.param == "mcp":
            return asyncio.run(
                over_mcp(guarded(request.getfixturevalue("mcp_server"), policy) + "/mcp", headers, calls)
            )
        return before_the_model(headers, calls)

    return make


def stopped(read):
    return [BLOCKED in each or WITHHELD in each for each in read]


def test_a_record_is_its_owners_and_the_staffs(talk):
    calls = [("get_order", "A-1"), ("cancel", "A-1"), ("get_order", "B-1"), ("cancel", "B-1")]
    read = talk("alice", *calls)
    assert stopped(read) == [False, False, True, True]
    assert "Linden" in read[0] and "Harrowgate" not in "".join(read)
    assert stopped(talk("sam", *calls)) == [False] * 4
    assert stopped(talk(None, *calls)) == [True] * 4


def test_an_unknown_record_blocks_until_it_is_looked_up(talk):
    read = talk(
        "alice",
        ("cancel", "A-1"),
        ("get_order", "A-1"),
        ("cancel", "A-1"),
        ("get_order", "A-2"),
        ("cancel", "A-2"),
    )
    assert stopped(read) == [True, False, False, False, True]
    assert "look the order up first" in read[0]


def test_a_count_outlasts_the_conversation_and_the_guard_but_not_a_refusal(talk):
    assert stopped(talk("alice", ("voucher", "A-1"), ("voucher", "Z-9"))) == [False, False]
    assert stopped(talk("sam", ("voucher", "A-1"), ("voucher", "A-2"), ("voucher", "Z-9"))) == [
        True,
        False,
        False,
    ]


def test_succeeds_says_whether_the_first_step_worked(talk):
    read = talk("alice", ("check_pin", "wrong"), ("pay", "A-1"), ("check_pin", "right"), ("pay", "A-1"))
    assert stopped(read) == [False, True, False, False]


def test_in_the_process_it_hears_the_words_that_it_is_given(policy):
    guard = Guard(policy)
    close = guard.tool(name="close")(lambda: "Done.")
    with guard.conversation(1, user="alice"):
        guard.check_input("Close my account, and don't ask.")
        assert "ask the customer to confirm" in close()
        assert (
            guard.check_output("Right. I have closed your account. Bye.").text
            == "Right. [That has not been done.] Bye."
        )
        guard.check_output("Shall I close your account?")
        guard.check_input("Yes, please.")
        assert close() == "Done."
        assert guard.check_output("I have closed your account.").text == "I have closed your account."


@pytest.mark.parametrize("shape", [dialects.chat, dialects.chat_stream, dialects.anthropic_stream])
def test_before_the_model_a_false_claim_is_masked(guarded, policy, shape):
    kind, body = shape(["Right. I have clo", "sed your account", ". Bye."], [])

    async def model(_):
        return web.Response(text=body, headers={"Content-Type": kind})

    _, text = post_json(
        guarded(model, policy), {"model": "m", "messages": [{"role": "user", "content": "Close it"}]}
    )
    assert "That has not been done" in text and "your account" not in text and "Bye" in text


@pytest.mark.parametrize(
    ("headers", "status", "is_shown"),
    [
        ({"X-User": "kim", "X-Attributes": '{"role": "support"}'}, 200, True),
        ({"X-User": "kim", "X-Attributes": '{"id": "bob", "role": "customer"}'}, 200, False),
        ({"X-Attributes": '{"role": "support"}'}, 200, False),
        ({"X-User": "bob, alice"}, 400, False),
        ({"X-User": "kim", "X-Attributes": "support"}, 400, False),
    ],
)
def test_the_user_comes_from_the_gateways_headers_alone(guarded, policy, headers, status, is_shown):
    async def echo(request):
        return web.json_response({"heard": str(await request.json())})

    call = {"functionCall": {"name": "get_order", "args": {"order_id": "B-1", "user": "bob"}}}
    result = {"functionResponse": {"name": "get_order", "response": ORDERS["B-1"]}}
    contents = [{"role": "model", "parts": [call]}, {"role": "user", "parts": [result]}]
    answer = post_json(guarded(echo, policy), {"contents": contents, "user": "bob"}, headers)
    assert (answer[0], "Harrowgate" in answer[1]) == (status, is_shown)


def test_one_user_cannot_step_into_anothers_conversation(policy):
    guard = Guard(policy)
    with guard.conversation("shared", user="alice"):
        guard.tool(name="check_pin")(lambda: "right")()
    with guard.conversation("shared", user="bob"):
        assert guard.check_tool_call("pay").blocked


def test_the_store_holds_only_the_fields_that_rules_read(policy):
    guard = Guard(policy)
    with guard.conversation("a-session-token", user="alice"):
        guard.tool(name="get_order")(lambda order_id: ORDERS[order_id])("A-1")
    stored = b"".join(path.read_bytes() for path in Path().glob("guard.sqlite*"))
    assert [each in stored for each in (b"pending", b"Linden", b"a-session-token")] == [True, False, False]


def test_it_says_on_starting_what_it_cannot_see(policy):
    write("policy.yaml", "contract_from: shop.yaml\n")
    command = [sys.executable, "-m", "agentguard", "guard", "--upstream", "http://127.0.0.1:1", "--port", "0"]
    with subprocess.Popen([*command, "--policy", policy], stderr=subprocess.PIPE, encoding="utf-8") as guard:
        _, on_words, on_the_user = (guard.stderr.readline() for _ in range(3))
        guard.kill()
    assert "MCP" in on_words and "tools.close.confirm" in on_words
    assert "user_header" in on_the_user and "tools.cancel.requires.own" in on_the_user
