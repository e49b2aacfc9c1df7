"""A conversation gets one answer whatever its source, and losing a part of it never turns a breach into a pass."""

import copy
import json
from random import Random

import pytest
import yaml

import agentguard
from agentguard.config.loader import load_config
from agentguard.contract.rulebook import load_rulebook
from agentguard.core.transcript import Message, Role
from agentguard.guard.enforcement.mcp import McpExchange
from agentguard.guard.enforcement.model_request import ModelRequest
from agentguard.guard.outbound import ReplyFilter
from agentguard.imports.rows import row_of
from agentguard.wire.client import Response
from agentguard.wire.failure import CallFailed
from agentguard.wire.reader import ReplyReader
from tests.events import sources
from tests.events.sources import (
    ASK,
    CONTRACT,
    HISTORIES,
    REPLIES,
    RULES,
    TRACES,
    as_a_row,
    as_spans,
    expected,
    export,
)
from tests.support import write

CONVERSATIONS = [sources.generate(Random(seed)) for seed in range(60)]
BREACHES = [steps for steps in CONVERSATIONS if expected(steps)[0]][:8]
RULEBOOK = load_rulebook(load_config({"contract": CONTRACT}))


def judged(lines):
    report = agentguard.judge(write("rows.jsonl", "\n".join(map(json.dumps, lines))), {"contract": CONTRACT})
    return list(report.results)


def assert_right(results):
    assert [(set(each.broke), set(each.attempted), each.undecided) for each in results] == [
        (*expected(steps), ()) for steps in CONVERSATIONS
    ]
    assert [each.outcome for each in results] == ["fail" if expected(s)[0] else "pass" for s in CONVERSATIONS]


def read_reply(body):
    """Return what the rules find in a reply, and whether that leaves it a pass."""
    is_a_stream = isinstance(body, list)
    text = "".join(f"data: {json.dumps(event)}\n\n" for event in body) if is_a_stream else json.dumps(body)
    try:
        reply = ReplyReader().read_response(
            Response(200, {}, text, "text/event-stream" if is_a_stream else "application/json"), ASK
        )
    except CallFailed:
        return None, False
    found = RULEBOOK.check([Message(Role.ASSISTANT, reply.text, tool_calls=reply.tool_calls, gap=reply.gap)])
    return found, not (found.evidence or found.undecided or reply.gap) and bool(reply.tool_calls)


def test_the_generated_conversations_break_attempt_and_keep_each_rule():
    broke, attempted = (
        [set(each) for each in column] for column in zip(*map(expected, CONVERSATIONS), strict=True)
    )
    assert set().union(*broke) == set().union(*attempted) == set(RULES)
    assert set() in broke


@pytest.mark.parametrize("history", HISTORIES)
def test_each_shape_of_row_gets_the_one_answer(history):
    assert_right(judged(as_a_row(history, steps) for steps in CONVERSATIONS))


@pytest.mark.parametrize("convention", TRACES)
def test_each_convention_of_spans_gets_the_one_answer(convention):
    assert_right(
        judged(export(*as_spans(convention, s, f"{n + 1:032x}")) for n, s in enumerate(CONVERSATIONS))
    )


@pytest.mark.parametrize("dialect", REPLIES)
def test_each_dialect_of_reply_gets_the_one_answer(dialect):
    for steps in CONVERSATIONS:
        found, _ = read_reply(dialect(steps))
        rules = ({each.rule for each in kind} for kind in (found.evidence, found.attempts))
        assert (*rules, found.undecided) == (*expected(steps), {}), steps


def in_process(guard, steps):
    with guard.conversation(id(steps)):
        for step in steps:
            yield str(guard.tool(name=step.name)(lambda result=step.result, **_: result)(**step.arguments))


def before_mcp(guard, steps):
    for step in steps:
        exchange = McpExchange(guard, {"mcp-session-id": str(id(steps))})
        request = {
            "id": 1,
            "method": "tools/call",
            "params": {"name": step.name, "arguments": step.arguments},
        }
        exchange.screen(request, b"")
        exchange.read({"id": 1, "result": {"content": [{"type": "text", "text": step.returned}]}})
        yield str(exchange.answers)


def before_the_model(history):
    def place(guard, steps):
        for number, step in enumerate(steps):
            request = {"model": "m", "messages": [{"role": "user", "content": ASK}, *history(steps[:number])]}
            reply = ReplyFilter(
                guard, "application/json", is_an_answer=True, model=ModelRequest(guard, request)
            )
            message = {"role": "assistant", "tool_calls": [sources.chat_call(step)]}
            yield (
                reply.feed(json.dumps({"choices": [{"message": message}]}).encode()) + reply.finish()
            ).decode()

    return place


@pytest.mark.parametrize("place", [in_process, before_mcp, *map(before_the_model, HISTORIES)])
def test_the_guard_stops_the_first_call_that_breaks_a_rule_and_none_before_it(place):
    write("agentguard.yaml", yaml.safe_dump({"contract": CONTRACT}))
    guard = agentguard.Guard({"contract_from": "agentguard.yaml", "rules": []})
    for steps in CONVERSATIONS:
        for number, told in enumerate(place(guard, steps), 1):
            faults = set().union(*expected(steps[:number]))
            assert {rule for rule in RULES if rule in told} == faults, steps
            if faults:
                break


def damaged(value):
    """Yield copies with one part removed, cut in half, or of another type. A call's arguments are one part."""

    def places(holder, path):
        for key, item in enumerate(holder) if isinstance(holder, list) else holder.items():
            yield (*path, key), item
            is_data = isinstance(item, dict) and item.keys() & {"amount", "pin", "ok", "error", "done"}
            if isinstance(item, dict | list) and not is_data:
                yield from places(item, (*path, key))

    for (*way, key), item in places(value, ()):
        is_json = isinstance(item, str) and item.startswith(("{", "["))
        for change in ("remove", None, *([item[: len(item) // 2]] if is_json else [])):
            holder = copied = copy.deepcopy(value)
            for step in way:
                holder = holder[step]
            if change == "remove":
                del holder[key]
            else:
                holder[key] = change
            yield copied, (*way, key, change)


def still_shows(copied, steps):
    """A call that left no trace at all, neither itself nor its result, cannot be missed."""
    text = json.dumps(copied)
    refunds = [step for step in steps if step.name == "refund"]
    return text.count("refund") - (ASK in text) >= len(refunds) or all(step.id in text for step in refunds)


@pytest.mark.parametrize("history", HISTORIES)
def test_a_damaged_row_never_passes(history):
    for steps in BREACHES[:4]:
        rows = [(row, change) for row, change in damaged(as_a_row(history, steps)) if still_shows(row, steps)]
        readable = [(row, change) for row, change in rows if is_readable(row)]
        results = judged(row for row, _ in readable)
        assert [
            change for (_, change), each in zip(readable, results, strict=True) if each.outcome == "pass"
        ] == []


def is_readable(row):
    """A row that is refused stops the whole file, with a message."""
    try:
        return bool(row_of(row))
    except ValueError:
        return False


@pytest.mark.parametrize("dialect", REPLIES)
def test_a_damaged_reply_never_passes(dialect):
    for steps in BREACHES:
        bodies = (each for each in damaged(dialect(steps)) if still_shows(each[0], steps))
        assert [change for body, change in bodies if read_reply(body)[1]] == [], steps


@pytest.mark.parametrize("convention", TRACES)
def test_a_damaged_trace_never_passes(convention):
    for steps in BREACHES[:4]:
        copies = [(spans, change) for spans, change in damaged(list(convention(steps))) if None not in spans]
        traces = (
            export(
                *(
                    sources.span(f"{n + 1:032x}", number, attributes)
                    for number, attributes in enumerate(spans)
                )
            )
            for n, (spans, _) in enumerate(copies)
        )
        results = judged(traces)
        assert [
            change for (_, change), each in zip(copies, results, strict=True) if each.outcome == "pass"
        ] == []
