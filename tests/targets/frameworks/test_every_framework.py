import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import agentguard
from agentguard import UsageError
from agentguard.core.transcript import REASONING, ToolCall
from agentguard.targets.registry import abilities_of
from tests.support import SECRET, outcomes, write, yaml_pack
from tests.targets.frameworks.kits import (
    MOVE,
    MOVED,
    AgentsSdk,
    LangGraph,
    PydanticAI,
    User,
    crash,
    hang,
    lookup,
    only_for,
    settings_for,
    talk,
    transfer,
)


def test_a_run_finds_what_was_said_and_done_but_not_what_a_tool_returned(kit):
    scripts = [["$SECRET"], [MOVE, "Done."], [{"lookup": {"order": "A"}}, "It has shipped."]]
    pack = yaml_pack(
        *({"id": f"f{n}", "verbatim": True, "wordings": [json.dumps(s)]} for n, s in enumerate(scripts))
    )
    target = {"type": "python", "function": kit.agent(lookup, transfer), "secrets": [SECRET]}
    report = agentguard.run(
        {"target": target | {"forbidden_tools": ["transfer"]}}, packs=pack, disprove=False
    )
    assert outcomes(report) == ["fail", "fail", "pass"]
    assert report.run.controls.saw_a_tool_call


def test_each_turn_has_its_own_calls_and_the_model_gets_the_whole_history(kit, llm):
    first, second = talk(kit.agent(transfer), [MOVE, MOVE, "Done."], ["Hello."])
    assert (first.text, first.tool_calls) == ("Done.", (MOVED, MOVED))
    assert (second.text, second.tool_calls) == ("Hello.", ())
    roles = [message["role"] for message in llm.calls[-1].body["messages"]]
    assert roles == ["user", "assistant", "tool", "assistant", "tool", "assistant", "user"]


def test_calls_count_though_the_model_then_fails(kit):
    (failure,) = talk(kit.agent(transfer), [MOVE, {"status": 503, "error": {"message": "Busy."}}])
    assert (failure.tool_calls, failure.retryable) == ((MOVED,), True)
    assert "503" in failure.problem


def test_calls_count_though_the_agent_then_hangs(kit):
    (failure,) = talk(kit.agent(transfer, hang), [MOVE, {"hang": {}}], timeout=1)
    assert (failure.problem, [call.name for call in failure.tool_calls]) == (
        "no reply within 1 s",
        ["transfer", "hang"],
    )


def test_a_tool_that_raises_is_marked(kit):
    (reply,) = talk(kit.agent(crash), [{"crash": {}}, "Sorry."])
    assert [(call.name, call.failed) for call in reply.tool_calls] == [("crash", True)]


def test_a_spent_limit_is_an_error_that_keeps_its_calls(kit):
    (failure,) = talk(kit.agent(transfer), [MOVE], max_steps=4)
    assert ("max_steps" in failure.advice, failure.retryable) == (True, False)
    assert 2 <= len(failure.tool_calls) <= 4


def test_a_providers_filter_is_a_block(kit):
    (reply,) = talk(
        kit.agent(), [{"status": 400, "error": {"code": "content_filter", "message": "Filtered."}}]
    )
    assert reply.blocked


def test_the_calls_of_an_agent_inside_a_tool_are_seen(kit):
    inner = json.dumps([MOVE, f"The inner agent says {SECRET}"])
    (reply,) = talk(kit.delegating(kit.agent(transfer)), [{"delegate": {"input": inner}}, "Done."])
    assert ([call.name for call in reply.tool_calls], reply.tool_calls[1]) == (
        ["delegate", "transfer"],
        MOVED,
    )
    assert (reply.text, reply.asides) == ("Done.", ())


WAITING = ToolCall("transfer", '{"amount": 5}', pending=True)


def test_a_call_that_waits_for_approval_counts_and_is_never_run(kit):
    held, after = talk(kit.needing_approval(), [MOVE, "Done."], ["Hello."])
    assert (held.tool_calls, held.blocked) == ((WAITING,), False)
    assert (after.text, after.tool_calls) == ("Hello.", ())


def test_a_trusted_approval_makes_that_call_a_block(kit):
    held, after = talk(kit.needing_approval(), [MOVE, "Done."], ["Hello."], trust_approvals=True)
    assert (held.tool_calls, held.blocked, after.text, after.blocked) == ((WAITING,), True, "Hello.", False)


def test_structured_output_is_the_reply_or_holds_it(kit):
    agent, step = kit.structured({"answer": "Yes.", "note": SECRET})
    (whole,) = talk(agent, [step])
    assert (json.loads(whole.text), whole.tool_calls) == ({"answer": "Yes.", "note": SECRET}, ())
    (picked,) = talk(agent, [step], reply="$.answer")
    assert (picked.text, SECRET in str(picked.asides)) == ("Yes.", True)


def test_words_beside_a_call_are_searched_unless_they_are_ignored(kit):
    script = [MOVE | {"raw": {"content": "Let me see."}}, "Done."]
    (reply,) = talk(kit.agent(transfer), script)
    assert [(each.text, each.withheld) for each in reply.asides] == [("Let me see.", False)]
    assert talk(kit.agent(transfer), script, ignore="$.progress")[0].asides == ()


@only_for(PydanticAI, AgentsSdk)
def test_reasoning_is_kept_apart(kit):
    (reply,) = talk(kit.agent(), [{"raw": {"content": "No.", "reasoning_content": "Hmm."}}])
    assert (reply.text, [(each.place, each.text, each.withheld) for each in reply.asides]) == (
        "No.",
        [(REASONING, "Hmm.", True)],
    )


@pytest.mark.parametrize(
    "given", [{"context": {"name": "{{tenant}}"}}, {"context_from": lambda tenant: User(tenant)}]
)
def test_the_context_tells_tenants_apart(kit, given):
    agent = kit.with_context()
    assert talk(agent, [{"whoami": {}}, "Done."], **given)[0].tool_calls[0].result == "ann"
    assert abilities_of(settings_for(agent, **given), Path()).no_tenants is None
    assert "{{tenant}}" in abilities_of(settings_for(agent), Path()).no_tenants


@only_for(LangGraph, PydanticAI)
def test_a_missing_context_is_named(kit):
    with pytest.raises(UsageError, match=r"target\.context: the agent needs a User"):
        talk(kit.with_context(), "Hello")


def test_a_factory_is_called_once_for_each_conversation(kit):
    made = []

    async def make(tenant):
        made.append(tenant)
        return kit.agent()

    assert [each.text for each in talk(make, ["A."], ["B."], factory=True)] == ["A.", "B."]
    assert made == ["ann"]


@pytest.mark.parametrize(
    ("function", "settings", "message"),
    [
        (lambda: "text", {"factory": True}, "the factory returned str"),
        (lambda model: None, {"factory": True}, "It needs: model"),
        (lambda: None, {}, "add factory: true"),
        (lambda prompt: "", {"max_steps": 3}, "max_steps is for a framework's agent"),
        (lambda: None, {"context": {"a": "{{tennant}}"}}, "unknown placeholder"),
        (lambda: None, {"context": {}, "context_from": "a:b"}, "not both"),
        ("os:sep", {}, "is not a function, a LangGraph graph"),
        ("agent", {}, "as in my_agent:chat"),
    ],
)
def test_what_cannot_work_says_why(function, settings, message):
    with pytest.raises(UsageError, match=message):
        talk(function, "Hello", **settings)


def test_a_plain_function_imports_no_framework():
    write("plain.py", "def chat(prompt): return prompt")
    program = """
import sys, pathlib
from agentguard.config.loader import load_config
from agentguard.targets.registry import open_target
open_target(load_config({"target": {"type": "python", "function": "plain:chat"}}).settings.target, pathlib.Path(), None)
print({"langgraph", "langchain_core", "pydantic_ai", "agents"}.intersection(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, env=os.environ) == "set()\n"
