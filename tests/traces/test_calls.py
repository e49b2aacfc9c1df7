import gzip
import json
from pathlib import Path
from random import Random

import pytest
from google.protobuf.json_format import MessageToJson
from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

from agentguard.core.transcript import ToolCall
from agentguard.traces.calls import tool_calls, traced_calls, with_traced
from agentguard.traces.conventions import activity_of
from agentguard.traces.inbox import Trace
from agentguard.traces.otlp import NotOtlp, read_json, read_protobuf
from tests.traces.recordings import OUR_SPAN, assert_shows_the_lookup, spans_of_the_turn
from tests.traces.support import export, span, tool

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.gz"))
MADE_BY = {"openai-agents": "openinference", "adk-legacy": "adk"}


def calls_in(*spans):
    return tool_calls(read_json(export(*spans)))


def model(parent, *calls, answers=()):
    asked = [{"type": "tool_call", "id": key, "name": name, "arguments": given} for key, name, given in calls]
    told = [{"type": "tool_call_response", "id": key, "response": text} for key, text in answers]
    messages = {"gen_ai.output.messages": asked, "gen_ai.input.messages": told}
    return span(parent, "chat", {key: json.dumps([{"parts": parts}]) for key, parts in messages.items()})


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name)
def test_what_real_libraries_sent_is_read(path):
    name, *hidden, form, _ = path.name.split(".")
    sent = gzip.decompress(path.read_bytes())
    assert_shows_the_lookup(sent, form, hidden=bool(hidden))
    (call,) = traced_calls(map(activity_of, spans_of_the_turn(sent, form)))
    assert call.instrumentation == MADE_BY.get(name, name)
    trace = Trace(
        {each.span_id: activity_of(each) for each in spans_of_the_turn(sent, form)}, our_span=OUR_SPAN
    )
    assert trace.is_whole


def test_protobuf_and_its_json_give_the_same_spans():
    sent = gzip.decompress(next(path for path in RECORDED if ".pb." in path.name).read_bytes())
    assert read_json(MessageToJson(TracesData.FromString(sent))) == read_protobuf(sent) != []


def test_calls_come_once_and_in_time_order_however_their_spans_do():
    root = span(None)
    spans = [root, model(root, ("1", "verify", {}), ("2", "refund", {"amount": "80"}))]
    spans += [tool(root, "verify", {}, "ok", "1"), tool(root, "refund", {"amount": 80, "note": ""}, "done")]
    spans += [
        model(root, ("3", "refund", {"amount": 80})),
        tool(root, "refund", {"amount": 80}, "again", "3"),
    ]
    for seed in range(20):
        calls = calls_in(*Random(seed).sample(spans * 2, 2 * len(spans)))
        assert [(call.name, call.result) for call in calls] == [
            ("verify", "ok"),
            ("refund", "done"),
            ("refund", "again"),
        ]


def test_a_call_that_only_the_models_spans_show_counts_with_its_result():
    root = span(None)
    asking = model(root, ("new", "refund", {"amount": 80}), answers=[("old", "From an earlier turn.")])
    (call,) = calls_in(asking, model(root, answers=[("new", "Refunded.")]))
    assert (str(call), call.result) == ('refund({"amount": 80})', "Refunded.")


def test_a_model_that_gives_every_call_one_id_still_makes_each():
    root, asked = span(None), ("call_0", "refund", {"amount": 80})
    assert len(calls_in(root, model(root, asked), model(root, asked))) == 2


def test_an_mcp_clients_span_and_its_servers_are_one_call():
    client = tool(span(None), "mcp__bank__refund")
    (call,) = calls_in(client, tool(client, "refund", {"amount": 80}, status={"code": 2}))
    assert (call.arguments, call.arguments_unseen, call.failed) == ('{"amount": 80}', False, True)


def test_a_tool_that_calls_itself_with_other_arguments_makes_two_calls():
    outer = tool(span(None), "refund", {"amount": 80})
    assert len(calls_in(outer, tool(outer, "refund", {"amount": 900}))) == 2


@pytest.mark.parametrize(
    ("recorded", "arguments", "unseen"),
    [
        (r'{"to": "\u005aX"}', '{"to": "ZX"}', False),
        ("{'to': 'ZX', 'all': True}", '{"to": "ZX", "all": true}', False),
        ("{}", "{}", False),
        ('{"to": "cut sho', '{"to": "cut sho', True),
        ("A-1", "A-1", False),
        ("__REDACTED__", "", True),
    ],
)
def test_arguments_are_seen_only_if_they_are_whole(recorded, arguments, unseen):
    (call,) = calls_in(span(None, "send", {"openinference.span.kind": "TOOL", "input.value": recorded}))
    assert (call.name, call.arguments, call.arguments_unseen) == ("send", arguments, unseen)


def test_a_reply_and_a_trace_fill_each_others_gaps():
    root = span(None)
    traced = calls_in(tool(root, "a"), tool(root, "b", {"n": 1}), tool(root, "c", {"n": 1}), tool(root, "d"))
    reported = [ToolCall("c", '{"n": 2}'), ToolCall("b"), ToolCall("a", '{"n": 1}'), ToolCall("d")]
    calls = with_traced(reported, traced)
    assert [str(call) for call in calls] == [
        'a({"n": 1})',
        'b({"n": 1})',
        'c({"n": 1})',
        "d()",
        'c({"n": 2})',
    ]
    assert [call.name for call in calls if call.arguments_unseen] == ["d"]


def test_a_file_of_exports_is_read_however_it_was_saved():
    one = export(tool(span(None), "a", {}))
    indented = json.dumps(json.loads(one), indent=2).replace("\n", "\r\n")
    assert len(read_json(f'\ufeff{one}\r\n\r\n{{"resourceLogs": []}}\n{indented}')) == 2


@pytest.mark.parametrize("text", ["{", "[]", '{"a": 1}', '{"resourceSpans": [1]}', "[" * 100_000])
def test_other_text_is_refused(text):
    with pytest.raises(NotOtlp):
        read_json(text)


def test_damaged_exports_are_read_or_refused():
    random, outcomes = Random(1), set()
    for path in RECORDED:
        sent = gzip.decompress(path.read_bytes())
        for _ in range(25):
            damaged = bytearray(sent)
            damaged[random.randrange(len(sent))] = random.choice(b'0"{[],:a\x01')
            try:
                tool_calls(spans_of_the_turn(bytes(damaged), path.name.split(".")[-2]))
                outcomes.add("read")
            except NotOtlp:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}
