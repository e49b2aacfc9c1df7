import asyncio

from agentguard.core.controls import TraceLog
from agentguard.traces.inbox import MOST_MENTIONS, Dialogue, Inbox
from agentguard.traces.otlp import read_json
from tests.traces.support import export, span, tool

SERVER = {"kind": 2}


def answered(inbox):
    turn = inbox.begin(Dialogue())
    turn.expects_spans = True
    return turn


def deliver(inbox, *spans):
    inbox.add(read_json(export(*spans)))


def collect(inbox, turn):
    return asyncio.run(asyncio.wait_for(inbox.collect(turn.dialogue), 5))[turn]


def overdue(turn):
    turn.ended -= 1_000
    return turn


def patient(log=None, **settings):
    return Inbox(log or TraceLog(), batch_delay=100, wait=200, **settings)


def whole_trace(turn):
    root = span(turn.traceparent, endTimeUnixNano=str(2**62))
    return tool(root, "lookup", {}), root


def test_an_agent_that_never_sends_a_span_is_given_up_on_until_it_does():
    inbox = patient(log := TraceLog())
    missed = [overdue(answered(inbox)) for _ in range(5)]
    assert not any(collect(inbox, turn).is_whole for turn in (*missed, answered(inbox)))
    deliver(inbox, span(missed[0].traceparent))

    async def is_settled_at_once(turn):
        waiting = asyncio.create_task(inbox.collect(turn.dialogue))
        await asyncio.sleep(0.01)
        return waiting.done()

    assert (asyncio.run(is_settled_at_once(answered(inbox))), log.late_spans) == (False, 1)


def test_a_call_that_comes_after_its_verdict_is_counted_and_one_that_is_sent_again_is_not():
    inbox = patient(log := TraceLog())
    turn = overdue(answered(inbox))
    call, root = whole_trace(turn)
    deliver(inbox, call, root)
    collect(inbox, turn)
    deliver(inbox, call, span(root))
    assert log.missed_calls == 0
    deliver(inbox, tool(root, "refund"))
    assert log.missed_calls == 1


def test_a_gateways_missing_span_is_allowed_for_and_the_agents_own_is_not():
    inbox = patient()
    behind_a_gateway, tool_server_alone = overdue(answered(inbox)), overdue(answered(inbox))
    agent = span(span(behind_a_gateway.traceparent), **SERVER)
    tools = span(span(tool_server_alone.traceparent), **SERVER)
    deliver(inbox, agent, span(agent, "chat", {"gen_ai.operation.name": "chat"}), tools, tool(tools, "a"))
    assert (collect(inbox, behind_a_gateway).is_whole, collect(inbox, tool_server_alone).is_whole) == (
        True,
        False,
    )


def test_a_trace_past_the_limit_is_incomplete():
    inbox = patient()
    turn = overdue(answered(inbox))
    root = span(turn.traceparent)
    deliver(inbox, root, *(tool(root, "a") for _ in range(MOST_MENTIONS + 1)))
    traced = collect(inbox, turn)
    assert (traced.is_whole, len(traced.calls)) == (False, MOST_MENTIONS)


def test_spans_may_come_before_the_agent_has_told_its_sessions_id():
    inbox = patient(session_attribute="session.id")
    turn = overdue(answered(inbox))
    ours, other = (span(None, attributes={"session.id": name}) for name in ("issued", "other"))
    deliver(inbox, tool(ours, "a"), ours, tool(other, "b"), other)
    inbox.name(turn.dialogue, "issued")
    assert [each.call.name for each in collect(inbox, turn).calls] == ["a"]
