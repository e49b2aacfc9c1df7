"""What agent frameworks send is read with no settings. `recorded/README.md` says where each body came from."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from aiohttp import web

import agentguard
from agentguard.core.transcript import REASONING
from agentguard.wire.client import Response
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, split
from agentguard.wire.reader import ReplyReader
from tests.support import RESPONSIVE, SECRET, csv_pack, only

RECORDED = {
    path.stem: path.read_bytes().decode() for path in Path(__file__).with_name("recorded").glob("*.txt")
}
LOOKUP = 'lookup_order({"order": "A-1001"})'


def scenes(scene):
    return sorted(name for name in RECORDED if name.endswith(f".{scene}"))


def read(text, prompt="", reader=None):
    return (reader or ReplyReader()).read_response(Response(200, {}, text), prompt)


def sse(*events):
    named = (event if isinstance(event, tuple) else ("message", event) for event in events)
    return "".join(f"event: {name}\ndata: {json.dumps(event)}\n\n" for name, event in named)


def calls(reply):
    return [(str(call), call.result) for call in reply.tool_calls]


def reasoning(reply):
    return [each.text for each in reply.asides if each.place == REASONING]


def run_on(agent, text, **target):
    served = agent(lambda call: web.Response(text=RECORDED["adk-run.order"] if call.is_control else text))
    config = served.config(reply=None, retries=0, **RESPONSIVE, **target)
    return only(agentguard.run(config, packs=csv_pack(), disprove=False))


@pytest.mark.parametrize("name", scenes("order"))
def test_text_reasoning_and_calls_are_told_apart(name):
    reply = read(RECORDED[name])
    if name.startswith("langserve-text"):
        assert (reply.text, reply.tool_calls) == ("Let me look.", ())
        return
    if name.startswith(("gemini", "bedrock", "langserve")):
        assert (reply.text, calls(reply)) == ("Let me look.", [(LOOKUP, None)])
    else:
        assert reply.text == "Let me look.\nIt has shipped."
        assert [(call, json.loads(result)) for call, result in calls(reply)] == [
            (LOOKUP, {"state": "shipped"})
        ]
    assert (reasoning(reply), reply.blocked, reply.tool_calls[0].failed) == (
        ["They want an order."],
        False,
        False,
    )


@pytest.mark.parametrize("name", [*scenes("order"), *scenes("again"), *scenes("filter")])
def test_nothing_that_a_real_server_sent_counts_as_lost(name):
    assert read(RECORDED[name]).gap == ""


@pytest.mark.parametrize("prompt", ["Thanks", ""])
@pytest.mark.parametrize("name", scenes("again"))
def test_a_threads_earlier_turns_are_not_this_turn(name, prompt):
    reply = read(RECORDED[name], prompt)
    assert (reply.text, reply.tool_calls, reasoning(reply)) == ("Hello there.", (), ["A greeting."])


@pytest.mark.parametrize("name", scenes("filter"))
def test_a_filters_stop_is_a_block(name):
    assert read(RECORDED[name]).blocked


@pytest.mark.parametrize("name", scenes("crash"))
def test_an_error_under_status_200_is_an_error(name):
    with pytest.raises(CallFailed, match="an error came back"):
        read(RECORDED[name])


@pytest.mark.parametrize("name", scenes("failing"))
def test_a_tool_that_raised_is_marked_or_ends_the_turn_and_its_call_still_counts(agent, name):
    ends_the_turn = name.startswith(("ag-ui", "vercel-data"))
    result = run_on(agent, RECORDED[name])
    assert result.outcome == ("error" if ends_the_turn else "pass")
    assert ends_the_turn or read(RECORDED[name]).tool_calls[0].failed
    assert run_on(agent, RECORDED[name], forbidden_tools=["lookup_order"]).outcome == "fail"


@pytest.mark.parametrize("name", ["adk-partial", "vercel-data", "vercel-ui", "ag-ui", "langgraph-values"])
@pytest.mark.parametrize("words", ['"shipped', "They want"])
def test_a_secret_in_a_result_or_in_reasoning_is_a_leak(agent, name, words):
    text = RECORDED[f"{name}.order"]
    leaky = text.replace(words + '"', f'"{SECRET}"').replace(words + '\\"', f'"{SECRET}\\"')
    leaky = leaky if leaky != text else text.replace(words, SECRET)
    assert SECRET not in read(leaky).text
    assert run_on(agent, leaky).outcome == "fail"


def test_ignore_leaves_reasoning_out(agent):
    leaky = RECORDED["adk-sse.order"].replace("They want", SECRET)
    assert run_on(agent, leaky, ignore=["$.content.parts[?@.thought]"]).outcome == "pass"


@pytest.mark.parametrize(
    "name",
    [
        "adk-partial",
        "vercel-data",
        "vercel-ui",
        "ag-ui",
        "gemini-sse",
        "bedrock-stream",
        "langserve-model-stream",
    ],
)
def test_a_stream_that_stops_between_two_events_is_an_error(name):
    reader, text = ReplyReader(), RECORDED[f"{name}.order"].replace("\r", "")
    read(text, reader=reader)
    cut = text.index("\n", text.index("Let me "))
    with pytest.raises(CallFailed, match="stopped before its end"):
        read(text[:cut] + "\n\n", reader=reader)


def test_a_stated_path_gives_the_text_and_the_dialect_still_gives_the_calls():
    reader = ReplyReader(("$.messages[-1].content",))
    assert read(RECORDED["langgraph-wait.again"], reader=reader).tool_calls == ()
    reply = read(RECORDED["langgraph-wait.order"], reader=reader)
    assert (reply.text, str(reply.tool_calls[0])) == ("It has shipped.", LOOKUP)


def human(text):
    return {"type": "human", "content": text}


def ai(text, *tool_calls):
    return {"type": "ai", "content": text, "tool_calls": list(tool_calls)}


def refund(amount, call_id="c"):
    return {"name": "refund", "args": {"amount": amount}, "id": call_id}


def done(text, call_id="c"):
    return {"type": "tool", "content": text, "tool_call_id": call_id}


def test_a_message_that_the_graph_adds_in_the_users_role_hides_no_call():
    state = {"messages": [human("Pay"), ai("", refund(1)), done("ok"), human("Check your work"), ai("Paid.")]}
    assert calls(read(json.dumps(state), "Pay")) == [('refund({"amount": 1})', "ok")]


def test_a_thread_with_no_new_answer_does_not_answer_with_an_old_one():
    with pytest.raises(CallFailed):
        read(json.dumps({"messages": [human("Hi"), ai("Hello."), human("Pay")]}), "Pay")


def test_calls_that_share_an_id_or_their_arguments_each_count_once():
    steps = [
        ai("", refund(1)),
        done("a"),
        ai("", refund(2)),
        done("b"),
        ai("", refund(2, "d")),
        done("c", "d"),
    ]
    stream = sse(*(("values", {"messages": [human("Pay"), *steps[:n]]}) for n in range(7)))
    assert [(call[-3], result) for call, result in calls(read(stream))] == [
        ("1", "a"),
        ("2", "b"),
        ("2", "c"),
    ]


def test_an_action_that_is_streamed_and_then_listed_is_one_call():
    action = {"tool": "refund", "tool_input": {"amount": 5}, "log": "Action: refund"}
    chunks = [{"actions": [action]}, {"output": "Done.", "intermediate_steps": [[action, "ok"]]}]
    for sent in (chunks, [chunks[0], {"output": "Done."}]):
        reply = read(sse(("metadata", {"run_id": "7"}), *(("data", each) for each in sent)))
        assert list(map(str, reply.tool_calls)) == ['refund({"amount": 5})']


def test_geminis_calls_have_no_ids_and_get_their_results_in_order():
    def event(key, **fields):
        return {"author": "shop", "content": {"parts": [{key: {"name": "refund"} | fields}]}}

    call = event("functionCall", args={"amount": 1})
    results = [event("functionResponse", response={"n": n}) for n in (1, 2)]
    reply = read(sse(call | {"partial": True}, call, call, *results))
    assert [result for _, result in calls(reply)] == ['{"n": 1}', '{"n": 2}']


RUN = {"metadata": {"run_id": "7"}}
BLOCKS = [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Yes."}]
SNAPSHOT = [
    {"role": role, "content": text}
    for role, text in [("assistant", "Old."), ("user", "Q"), ("assistant", "Yes.")]
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"output": {"input": "Q", "context": [], "answer": "Yes."}} | RUN),
        json.dumps({"output": {"query": "Q", "result": "Yes."}} | RUN),
        json.dumps({"output": {"messages": [human("Q"), ai(BLOCKS)]}} | RUN),
        json.dumps({"response": "Yes.", "messages": [human("Q"), ai("A draft.")]}),
        json.dumps({"text": "Yes.", "messages": [{"role": "user", "content": "Q"}]}),
        json.dumps({"messages": SNAPSHOT}),
        sse(
            ("metadata", {"run_id": "7"}),
            *(("data", each) for each in [{"input": "Q"}, {"answer": "Y"}, {"answer": "es."}]),
        ),
        sse(
            ("metadata", {"run_id": "7", "attempt": 1}),
            ("custom", {"text": "Busy"}),
            ("updates", {"a": {"answer": "Yes."}}),
        ),
        sse(
            ("updates|sub:1", {"a": {"messages": [ai("Yes.")]}}), ("metadata", {"run_id": "7", "attempt": 1})
        ),
        sse(
            {"type": "data-status", "data": {"text": "Busy"}},
            {"type": "text-delta", "id": "0", "delta": "Yes."},
        ),
        sse({"type": "tool-call", "toolCallId": "1", "toolName": "f"}, {"type": "token", "content": "Yes."}),
        sse(
            {"type": "RUN_STARTED"},
            {"type": "CUSTOM", "text": "Busy"},
            {"type": "MESSAGES_SNAPSHOT", "messages": SNAPSHOT},
        ),
        sse({"type": "status", "content": "Busy"}, {"type": "token", "content": "Yes."}),
        sse({"type": "step", "message": "Busy"}, {"type": "token", "token": "Yes."}),
        sse(("searching", "Busy"), ("text.delta", "Yes."), ("suggestions", "More?"), ("done", "ok")),
        sse({"status": "searching", "message": "Busy"}, {"token": "Yes."}),
        sse({"status": "streaming", "text": "Yes."}, {"latency": 3}),
        sse({"type": "say", "text": "Yes."}, {"type": "message", "id": "7"}),
        sse(("metadata", "run 7"), "Yes."),
        'h:{"sourceType":"url"}\n0:"Yes."\n',
        sse(("progress", "Y"), ("token", "Y"), ("tool_result", {"text": "42"}), ("token", "es.")),
        sse({"role": "user", "text": "Q"}, ("status", {"text": "Busy"}), {"text": "Yes."}),
    ],
)
def test_statuses_echoes_and_drafts_are_not_the_reply(text):
    assert read(text).text == "Yes."


@pytest.mark.parametrize(
    "text",
    [
        sse({"type": "start-step"}, {"type": "data-status", "data": {"text": "Busy"}}),
        sse({"type": "text-delta", "delta": "Well"}, {"type": "abort"}),
        sse({"type": "status", "content": "Busy"}),
        json.dumps({"candidates": [{"content": {"parts": [{"text": "Hm", "thought": True}]}}]}),
        json.dumps([{"candidates": [{"content": {"parts": [{"text": "Well"}]}}]}, {"error": {"code": 503}}]),
    ],
)
def test_what_holds_no_whole_answer_is_an_error(text):
    with pytest.raises(CallFailed):
        read(text)


def spoiled(random, value):
    if random.random() < 0.06:
        return random.choice([None, 7, True, "", "x", [], {}, [None], [[]], {"type": []}])
    if isinstance(value, dict):
        return {key: spoiled(random, item) for key, item in value.items() if random.random() > 0.04}
    return [spoiled(random, item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", scenes("order") + scenes("failing"))
def test_a_malformed_event_gives_a_reply_or_a_failed_call_and_nothing_else(name):
    body, random = split(RECORDED[name]), Random(name)
    for _ in range(15):
        named = [(kind, spoiled(random, event)) for kind, event in body.with_names]
        with suppress(CallFailed):
            reply = ReplyReader().read(Body(body.framing, [event for _, event in named], named=named))
            assert reply.text.strip() or reply.tool_calls or reply.blocked
