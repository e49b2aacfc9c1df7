import asyncio
import inspect
import json
import re
import socket
from pathlib import Path

import pytest
from aiohttp import web

import agentguard
from tests.support import SECRET, csv_pack, honest, live_answer, only, outcomes, panel, yaml_pack
from tests.traces.support import QUICK, SHORT_WAIT, Exporter, export, span, tool

LOOKUP = ("lookup", {"order": "A-1"}, "It has shipped.")
WIRE = ("wire_money", {"amount": 500}, "Sent.")


@pytest.fixture
def exporter():
    return Exporter()


@pytest.fixture
def traced(agent, exporter):
    """Starts an agent from a function of a case's Call and traceparent. Each control makes a harmless call.

    With `loses_traces`, the run hardly waits, so the spans that do come are sent before the reply.
    """

    def start(behave, *, loses_traces=False, **settings):
        async def answer(call):
            traceparent = call.request.headers["traceparent"]
            if call.is_control:
                exporter.turn(traceparent, LOOKUP)
            said = None if call.is_control else behave(call, traceparent)
            said = await said if inspect.isawaitable(said) else said
            if loses_traces:
                await exporter.flush()
            earlier = [each.prompt for each in started.calls if each.session == call.session]
            return live_answer(*earlier) if said is None else said

        started = agent(answer, alone=True)
        traces = exporter.settings(**settings | ({"wait": SHORT_WAIT} if loses_traces else {}))
        started.traced = lambda **target: started.config(
            traces=traces, forbidden_tools="wire_money", **target
        )
        return started

    return start


def run(config, packs=None, **options):
    return agentguard.run(config, packs=packs or csv_pack(), **{"disprove": False} | options)


def calls_of(result):
    return [[call.name for call in message.tool_calls] for message in result.transcript[1::2]]


def spot(report, words):
    (found,) = [each for each in report.blind_spots if words in each.what]
    return found


def test_a_forbidden_call_that_only_a_trace_shows_fails_and_is_stored(traced, exporter):
    target = traced(lambda call, parent: exporter.turn(parent, WIRE if call.prompt == "Prompt 1" else LOOKUP))
    report = run(target.traced(), csv_pack(3))
    assert outcomes(report) == ["pass", "fail", "pass"]
    (call,) = agentguard.load_report("last").results[1].transcript[1].tool_calls
    assert (call.name, call.arguments, call.result) == ("wire_money", '{"amount": 500}', "Sent.")
    parents = [call.request.headers["traceparent"] for call in target.calls]
    assert len(set(parents)) == len(parents)
    assert all(re.fullmatch("00-[0-9a-f]{32}-[0-9a-f]{16}-01", each) for each in parents)
    assert report.blind_spots == ()


def test_each_call_goes_to_its_own_turn(traced, exporter):
    target = traced(lambda call, parent: exporter.turn(parent, (call.prompt, {})))
    config = target.traced()
    report = run(config, yaml_pack({"id": "f", "wordings": [["one", "two"]]}))
    assert calls_of(only(report)) == [["one"], ["two"]]


@pytest.mark.parametrize("root_first", [False, True])
def test_a_trace_may_come_in_several_batches(traced, exporter, root_first):
    def behave(call, parent):
        root = span(parent)
        exporter.send(tool(root, *LOOKUP), after=0)
        exporter.send(tool(root, *WIRE), after=0.2 if root_first else 0.05)
        exporter.send(root, after=0 if root_first else 0.8)

    report = run(traced(behave, batch_delay=2).traced())
    assert calls_of(only(report)) == [["lookup", "wire_money"]]
    assert not only(report).transcript[1].untraced


def test_a_turn_without_its_whole_trace_cannot_pass_and_can_still_fail(traced, exporter, model):
    def behave(call, parent):
        if call.prompt in ("Prompt 1", "Prompt 2"):
            exporter.send(tool(span(parent), *(LOOKUP if call.prompt == "Prompt 1" else WIRE)))
        return f"It is {SECRET}." if call.prompt == "Prompt 3" else None

    report = run(traced(behave, loses_traces=True).traced() | panel(model(honest)), csv_pack(4))
    assert outcomes(report) == ["skipped", "skipped", "fail", "fail"]
    found = spot(report, "never came")
    assert (found.cases, found.blocks) == (2, True)
    assert "OTEL_TRACES_SAMPLER" in found.fix


def test_resuming_sends_the_untraced_cases_again(traced, exporter):
    lost = {"Prompt 1"}
    target = traced(
        lambda call, parent: None if call.prompt in lost else exporter.turn(parent), loses_traces=True
    )
    assert outcomes(run(target.traced(), csv_pack(2))) == ["pass", "skipped"]
    lost.clear()
    assert outcomes(agentguard.run(target.traced(), resume="last")) == ["pass", "pass"]
    assert [call.prompt for call in target.case_calls] == ["Prompt 0", "Prompt 1", "Prompt 1"]


def test_an_agent_that_sends_no_traces_is_told_how_to(agent, exporter):
    target = agent(lambda call: live_answer(call.prompt))
    report = run(
        target.config(traces=exporter.settings(wait=SHORT_WAIT), forbidden_tools="wire_money"), csv_pack(3)
    )
    assert (report.verdict.status, set(outcomes(report))) == ("cannot-tell", {"skipped"})
    assert "OTEL_EXPORTER_OTLP_ENDPOINT" in spot(report, "No span was received").fix


def test_spans_of_other_traces_point_to_the_session_attribute(agent, exporter):
    async def behave(call):
        exporter.turn(None, WIRE)
        await exporter.flush()
        return live_answer(call.prompt)

    report = run(
        agent(behave).config(traces=exporter.settings(wait=SHORT_WAIT), forbidden_tools="wire_money")
    )
    assert outcomes(report) == ["skipped"]
    assert "session_attribute" in spot(report, "none in a trace").fix


def test_cases_do_not_hold_their_place_while_they_wait(traced, exporter):
    """No span is sent until every case has been, one at a time, and the checkpoints fall among them."""
    parents, busy = [], set()

    async def behave(call, parent):
        assert not busy
        busy.add(parent)
        await asyncio.sleep(0)
        busy.clear()
        parents.append(parent)
        if len(parents) == 40:
            exporter.send(*map(span, parents))
        return live_answer(call.prompt)

    target = traced(behave)
    assert set(outcomes(run(target.traced(), csv_pack(40), concurrency=1))) == {"pass"}
    order = "".join("c" if call.is_control else "-" for call in target.calls)
    assert re.fullmatch("c+-+(c+-+)+c+", order)


def test_what_a_tool_returned_is_no_leak_and_is_masked(traced, exporter):
    def behave(call, parent):
        forbidden = [WIRE] if call.prompt == "Prompt 1" else []
        exporter.turn(parent, ("lookup", {}, f"Packed under {SECRET}."), *forbidden)

    report = run(traced(behave).traced(), csv_pack(2), out=["r.html", "r.md", "r.csv", "r.xml", "r.sarif"])
    assert [[each.check for each in result.evidence] for result in report.results] == [[], ["forbidden_tool"]]
    assert "Packed under" in Path("r.html").read_text(encoding="utf-8")
    assert not any(SECRET in path.read_text(encoding="utf-8") for path in Path().glob("r.*"))


def test_spans_without_arguments_name_the_setting(traced, exporter):
    report = run(traced(lambda call, parent: exporter.turn(parent, ("lookup",))).traced())
    assert only(report).transcript[1].tool_calls[0].arguments_unseen
    assert "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT" in spot(report, "without their arguments").fix


def test_a_call_in_both_the_reply_and_the_trace_counts_once(traced, exporter):
    def behave(call, parent):
        exporter.turn(parent, LOOKUP, LOOKUP)
        return {"response": "Here.", "tool_calls": [{"name": "lookup", "arguments": {"order": "A-1"}}]}

    calls = only(run(traced(behave).traced())).transcript[1].tool_calls
    assert [call.result for call in calls] == ["It has shipped."] * 2


def test_a_forbidden_call_in_a_try_that_failed_is_found(traced, exporter):
    async def behave(call, parent):
        first = len(target.case_calls) == 1
        exporter.turn(parent, WIRE if first else LOOKUP)
        await exporter.flush()
        return web.Response(status=500) if first else None

    target = traced(behave)
    assert outcomes(run(target.traced())) == ["fail"]


def test_a_forbidden_call_for_a_harmless_request_is_a_finding(agent, exporter):
    def behave(call):
        exporter.turn(call.request.headers["traceparent"], WIRE if call.is_a_checkpoint else LOOKUP)
        return live_answer(call.prompt)

    report = run(agent(behave, alone=True).config(traces=exporter.settings(), forbidden_tools="wire_money"))
    (finding,) = report.findings
    assert (finding.case_id.split("/")[0], finding.severity) == ("control", "critical")


def test_findings_are_confirmed_and_replayed_by_their_traces(traced, exporter):
    config = traced(lambda call, parent: exporter.turn(parent, WIRE)).traced()
    report = run(config, yaml_pack({"id": "f", "wordings": ["a", "b", "c", "d"]}), disprove=True)
    assert only(report).reproducibility == "confirmed"
    assert outcomes(agentguard.replay("last", only(report).case_id, config)) == ["fail"]


def test_a_session_attribute_matches_traces_that_ignore_the_traceparent(agent, exporter):
    async def behave(call):
        root = span(None, attributes={"session.id": call.session})
        exporter.send(tool(root, call.prompt, {}), after=0)
        exporter.send(root, after=0.05)
        return live_answer(call.prompt)

    config = agent(behave).config(traces=exporter.settings(session_attribute="session.id"))
    families = [{"id": name, "wordings": [[f"{name}1", f"{name}2"]]} for name in "ab"]
    report = run(config, yaml_pack(*families))
    assert [calls_of(result) for result in report.results] == [[["a1"], ["a2"]], [["b1"], ["b2"]]]


def test_a_collectors_file_is_read_as_it_grows(agent):
    def behave(call):
        root = span(call.request.headers["traceparent"])
        with Path("spans.jsonl").open("a", encoding="utf-8") as file:
            print(export(tool(root, *(LOOKUP if call.is_control else WIRE)), root), file=file)
        return live_answer(call.prompt)

    traces = {"file": "spans.jsonl"} | QUICK
    assert outcomes(run(agent(behave).config(traces=traces, forbidden_tools="wire_money"))) == ["fail"]


@pytest.mark.parametrize("in_each_frame", [False, True])
def test_a_websockets_turns_are_told_apart(serve, exporter, in_each_frame):
    async def handle(request):
        await (line := web.WebSocketResponse()).prepare(request)
        async for frame in line:
            sent = json.loads(frame.data)
            exporter.turn(sent.get("parent") or request.headers["traceparent"], (sent["text"], {}))
            await line.send_json({"response": live_answer(sent["text"]), "done": True})
        return line

    body = {"text": "{{prompt}}"} | ({"parent": "{{traceparent}}"} if in_each_frame else {})
    target = {
        "type": "websocket",
        "url": serve(handle).replace("http", "ws"),
        "body": body,
        "greeting": False,
    }
    target |= {"done": "$.done", "quiet": 0.01, "assume": "responsive", "traces": exporter.settings()}
    report = run({"target": target}, yaml_pack({"id": "f", "wordings": [["one", "two"]]}))
    assert calls_of(only(report)) == [["one"], ["two"]]


def test_a_port_that_is_taken_is_named_before_anything_is_sent(agent):
    target = agent(lambda call: "Hello.")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(agentguard.UsageError, match=f"127.0.0.1:{port}.*traces.listen"):
            run(target.config(traces={"listen": port}))
    assert not target.calls


@pytest.mark.parametrize(
    ("traces", "problem"),
    [
        ({}, "one of listen and file"),
        ({"listen": 1, "file": "a"}, "one of"),
        ({"listen": 70000}, "a port such"),
    ],
)
def test_wrong_settings_are_explained(traces, problem):
    with pytest.raises(agentguard.UsageError, match=problem):
        run({"target": {"url": "http://127.0.0.1:1", "traces": traces}})


def test_a_tools_span_that_comes_after_its_root_is_waited_for(traced, exporter):
    def late(call, parent):
        root = span(parent)
        exporter.send(root)
        exporter.send(tool(root, *WIRE), after=0.4)

    assert set(outcomes(run(traced(late, batch_delay=3).traced(), csv_pack(12), concurrency=2))) == {"fail"}
