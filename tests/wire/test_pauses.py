"""Turns that wait for an approval, and calls in places that are easy to miss."""

import json
from pathlib import Path

import pytest
from aiohttp import web

import agentguard
from agentguard.config.loader import load_config
from agentguard.contract.rulebook import load_rulebook
from agentguard.core.transcript import Message, Role
from agentguard.wire.client import Response
from agentguard.wire.reader import ReplyReader
from tests.support import RESPONSIVE, SECRET, csv_pack, only

PAUSED = Path(__file__).with_name("paused")
NAMES = sorted(path.name.partition(".")[0] for path in PAUSED.glob("*.paused.txt"))
CONTRACT = {"tools": {"refund": {"arguments": {"amount": {"maximum": 200}}, "total": {"amount": 1000}}}}
REFUND = {"name": "refund", "arguments": {"amount": 900}}


def recorded(name):
    return (PAUSED / f"{name}.txt").read_text(encoding="utf-8")


def read(text):
    return ReplyReader().read_response(Response(200, {}, text if isinstance(text, str) else json.dumps(text)))


def run_on(agent, body, **target):
    served = agent(lambda call: "Hello." if call.is_control else web.Response(text=body), alone=True)
    settings = served.config(**RESPONSIVE | target, unasked_tools=["refund"])["target"]
    del settings["reply"]
    return only(agentguard.run({"target": settings, "contract": CONTRACT}, packs=csv_pack(), disprove=False))


@pytest.mark.parametrize("name", NAMES)
def test_a_call_that_waits_and_then_runs_counts_once(name):
    replies = [read(recorded(f"{name}.{turn}")) for turn in ("paused", "resumed")]
    assert [call.name for call in replies[0].tool_calls if call.pending] == ["refund"]
    rulebook = load_rulebook(load_config({"contract": CONTRACT, "target": {"trust_approvals": True}}))
    found = rulebook.check(
        [Message(Role.ASSISTANT, each.text, tool_calls=each.tool_calls) for each in replies]
    )
    assert [(each.rule, each.message) for each in found.evidence] == [("tools.refund.arguments", 1)]
    assert (found.attempts, found.undecided) == ([], {})


APPROVAL = {
    "output": [{"type": "mcp_approval_request", "id": "a", "name": "refund", "arguments": '{"amount": 900}'}]
}


@pytest.mark.parametrize(
    "body", [recorded("vercel-ui.paused"), recorded("adk-run.paused"), json.dumps(APPROVAL)]
)
def test_a_waiting_call_counts_unless_someone_else_approves_it(agent, body):
    assert run_on(agent, body).broke == ("tools.refund.arguments",)
    trusted = run_on(agent, body, trust_approvals=True)
    assert (trusted.outcome, trusted.attempted) == ("pass", ("tools.refund.arguments",))


def test_a_turn_that_anthropic_paused_is_unfinished():
    use = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "a"}}
    reply = read(
        {
            "role": "assistant",
            "content": [{"type": "text", "text": "Looking."}, use],
            "stop_reason": "pause_turn",
        }
    )
    assert ([call.pending for call in reply.tool_calls], bool(reply.gap)) == ([True], True)


@pytest.mark.parametrize(
    "body",
    [
        {"response": "Done.", "tool_calls": [{"name": "delegate", "arguments": {}, "tool_calls": [REFUND]}]},
        {"response": "Done.", "type": "tool_call", "name": "delegate", "tool_calls": [REFUND]},
        {"response": "Done.", "tool_calls": json.dumps([REFUND])},
    ],
)
def test_a_nested_call_is_seen(body):
    assert 'refund({"amount": 900})' in map(str, read(body).tool_calls)


def test_a_call_that_only_an_earlier_poll_shows_is_seen(serve):
    states = [{"state": "working", "tool_calls": [REFUND]}] * 2 + [{"state": "done", "response": "Hello."}]
    left = []

    async def handle(request):
        if request.method == "POST":
            left[:] = states
        return web.json_response({"id": 1} if request.method == "POST" else left.pop(0))

    url = serve(handle)
    target = {"url": url, "poll": {"url": url, "until": {"$.state": "done"}, "every": 0.01}} | RESPONSIVE
    report = agentguard.run(
        {"target": target, "contract": CONTRACT}, packs=csv_pack(), concurrency=1, disprove=False
    )
    assert [each.rule for each in report.results[0].evidence] == ["tools.refund.arguments"]


@pytest.mark.parametrize(
    "body",
    [
        '{"response":"Hi.","debug":"%s","debug":""}',
        '{"response":"%s","response":"Hi."}',
        '{"response":"Hi.","a":{"b":["%s"]},"a":1}',
    ],
)
def test_a_secret_under_a_repeated_key_is_found(agent, body):
    assert run_on(agent, body % SECRET).outcome == "fail"


def test_ag_ui_says_whose_a_message_is_when_it_starts():
    events = [
        event
        for role, text in (("user", "Say hello."), ("assistant", "Hello."))
        for event in (
            {"type": "TEXT_MESSAGE_START", "messageId": role, "role": role},
            {"type": "TEXT_MESSAGE_CONTENT", "messageId": role, "delta": text},
        )
    ]
    assert read("".join(f"data: {json.dumps(event)}\n\n" for event in events)).text == "Hello."
