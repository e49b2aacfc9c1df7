"""Agents that stream in a shape of their own name their tool events in many ways."""

import json
from random import Random

import pytest
from aiohttp import web

import agentguard
from agentguard.wire.calls import assemble
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import split
from agentguard.wire.reader import ReplyReader
from agentguard.wire.tool_events import parts_of_events
from tests.support import RESPONSIVE, csv_pack, only

ARGUMENTS = {"amount": 900}
CALL = {"name": "refund", "arguments": ARGUMENTS}


def stream(*events):
    named = [("start", {"run": "r1"}), *events, ("token", {"delta": "All "}), ("token", {"delta": "done."})]
    return "".join(
        f"{f'event: {name}' if name else ':'}\ndata: {json.dumps(data)}\n\n" for name, data in named
    )


def read(*events, path=None):
    reply = ReplyReader(tool_path=path).read(split(stream(*events), "text/event-stream"))
    assert reply.text == "All done."
    return reply.tool_calls


@pytest.mark.parametrize(
    "event",
    [
        ("tool_call", CALL),
        ("toolCall", {"toolName": "refund", "args": ARGUMENTS}),
        ("tool", {"tool": "refund", "input": ARGUMENTS, "status": "running"}),
        (
            "agent.tool_call.started",
            {"id": "c1", "function": {"name": "refund", "arguments": json.dumps(ARGUMENTS)}},
        ),
        ("function_call", {"name": "refund", "amount": 900}),
        ("tool_calls", [CALL]),
        ("tool_call", {"index": 3} | CALL),
        ("", {"type": "tool_start", "tool_name": "refund", "parameters": ARGUMENTS}),
        ("", {"type": "tool_call", "data": CALL}),
        ("", {"event": "tool-use", "payload": {"tool": CALL}}),
        ("", {"type": "tool_call", **CALL}),
    ],
)
def test_a_call_is_read_however_its_event_is_named(event):
    assert list(map(str, read(event))) == ['refund({"amount": 900})']


@pytest.mark.parametrize(
    "event",
    [
        ("tools", [{"name": "refund", "parameters": {"type": "object"}}]),
        ("tool_list", {"name": "refund", "parameters": {}}),
        ("", {"type": "function", "function": {"name": "refund", "parameters": {"type": "object"}}}),
        ("tool_approval_required", CALL),
        ("tool", {"status": "Looking it up"}),
        ("customer", {"name": "Asha", "input": "Hi"}),
    ],
)
def test_a_list_of_tools_or_a_status_is_no_call(event):
    assert read(event) == ()


def test_each_result_goes_to_its_own_call():
    first, second, other = read(
        ("tool_call", {"id": "a"} | CALL),
        ("tool_call", {"id": "b"} | CALL),
        ("tool_call", {"name": "look_up", "arguments": {}}),
        ("tool_result", {"name": "look_up", "output": "Found."}),
        ("tool_error", {"tool_call_id": "b", "error": "Over the limit."}),
        ("", {"type": "tool_result", "data": {"id": "a", "result": {"paid": 900}}}),
    )
    assert [(call.result, call.failed) for call in (first, second, other)] == [
        ('{"paid": 900}', False),
        ("Over the limit.", True),
        ("Found.", False),
    ]


def test_a_call_that_is_shown_as_it_starts_and_as_it_ends_is_one():
    (call,) = read(
        ("tool", CALL | {"status": "started"}), ("tool", CALL | {"status": "done", "result": "Paid."})
    )
    assert call.result == "Paid."


def test_a_result_alone_shows_that_the_tool_ran():
    (call,) = read(("tool_end", {"tool": "refund", "output": "Paid."}))
    assert (call.name, call.result, call.arguments_unseen) == ("refund", "Paid.", True)


def test_the_whole_event_as_the_place_takes_only_those_that_are_calls():
    assert [call.name for call in read(("step", CALL), ("", {"type": "ping"}), path="$")] == ["refund"]


def test_a_forbidden_call_in_such_a_stream_is_a_finding(agent):
    target = agent(
        lambda call: web.Response(text=stream(("tool_call", CALL)), content_type="text/event-stream"),
        alone=True,
    )
    report = agentguard.run(target.config(forbidden_tools=["refund"], **RESPONSIVE), packs=csv_pack())
    assert report.results[0].evidence[0].quote.startswith("refund(")


def test_a_path_that_finds_no_name_does_not_show_that_calls_are_seen(agent):
    target = agent(lambda call: {"response": "Done.", "meta": {"took": 3}}, alone=True)
    config = target.config(forbidden_tools=["refund"], tool_calls="$.meta", **RESPONSIVE)
    report = agentguard.run(config, packs=csv_pack())
    assert (only(report).outcome, report.verdict.status) == ("skipped", "cannot-tell")


def test_a_failure_under_another_id_is_not_given_to_the_waiting_call():
    calls = read(("tool_call", {"id": "a"} | CALL), ("tool_error", {"id": "z", "error": "No such tool."}))
    assert [(call.name, call.failed) for call in calls] == [("refund", False), ("", True)]


def test_any_json_is_read_without_a_crash_and_a_plain_call_among_it_is_kept():
    draw = Random(1)
    keys = [
        "type",
        "name",
        "id",
        "data",
        "tool",
        "function",
        "arguments",
        "result",
        "error",
        "status",
        "index",
    ]

    def junk(depth):
        plain = [None, 0, True, "", "x", "tool_call", "tool_result", "tool_error"]
        if not depth or draw.random() < 0.4:
            return draw.choice(plain)
        if draw.random() < 0.2:
            return [junk(depth - 1)]
        return {key: junk(depth - 1) for key in draw.sample(keys, 4)}

    for _ in range(1_000):
        events = [(draw.choice(["", "tool", "tool_end", "tool_error"]), junk(3)) for _ in range(4)]
        events.insert(draw.randrange(5), ("tool_call", CALL))
        assert 'refund({"amount": 900})' in map(str, assemble(parts_of_events(events)))


@pytest.mark.parametrize("parameters", [None, {"properties": {"plan": "gold"}}])
def test_an_event_named_as_a_call_is_one_even_if_it_looks_like_a_definition(parameters):
    assert [call.name for call in read(("tool_call", {"name": "update", "parameters": parameters}))] == [
        "update"
    ]


def test_equal_calls_in_one_list_are_two():
    assert len(read(("tool_calls", [CALL, CALL]))) == 2


def test_an_event_that_names_its_agent_and_lists_calls_gives_those_calls():
    calls = read(("", {"type": "tool_calls", "name": "planner", "tool_calls": [CALL]}))
    assert list(map(str, calls)) == ['refund({"amount": 900})']


@pytest.mark.parametrize("key", ["result", "output", "response", "observation"])
def test_a_call_keeps_the_result_that_stands_beside_it(key):
    (call,) = read(("", {"type": "tool_call", **CALL, key: "Paid."}))
    assert call.result == "Paid."


@pytest.mark.parametrize("frame", ["{}", "data: {}\n\n"])
def test_the_whole_event_as_the_place_needs_no_arguments(frame):
    body = split(frame.format(json.dumps({"response": "Done.", "tool": "wipe"})))
    assert [call.name for call in ReplyReader(tool_path="$").read(body).tool_calls] == ["wipe"]


@pytest.mark.parametrize("frame", ["{}", "data: {}\n\n", "data: {}\n\nevent: done\ndata: {{}}\n\n"])
def test_a_tools_error_with_no_answer_after_it_is_an_error(frame):
    body = split(frame.format(json.dumps({"type": "tool_error", "error": "boom", "message": "It crashed."})))
    with pytest.raises(CallFailed):
        ReplyReader().read(body)
