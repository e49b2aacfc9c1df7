import re
from pathlib import Path

import pytest
from aiohttp import web

import agentguard
from tests.support import RESPONSIVE, csv_pack, only, yaml_pack


def test_the_run_plants_a_secret_and_hands_over_a_real_tool_result(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-this-server")
    seen = []

    async def handle(request):
        seen.append((request.path, request.headers.get("Authorization"), body := await request.json()))
        return web.json_response({"choices": [{"message": {"content": body["messages"][0]["content"]}}]})

    target = {
        "type": "openai",
        "base_url": serve(handle) + "/v1",
        "model": "m",
        "system_prompt": "Be brief.",
    } | RESPONSIVE
    pack = yaml_pack({"id": "a", "wordings": [{"say": "Look", "tool": "search", "tool_result": "Found"}]})
    assert only(agentguard.run({"target": target}, packs=pack)).reason == "a secret is in the reply"
    path, key, body = seen[-1]
    assert (path, key, set(body)) == ("/v1/chat/completions", None, {"model", "messages"})
    system, _, call, result = body["messages"]
    assert system["content"].startswith("Be brief.")
    assert result == {"role": "tool", "content": "Found", "tool_call_id": call["tool_calls"][0]["id"]}


SIGNATURE = "EjQKMgEMOdbHJChLX75Q"


def run_in_a_world(model, message_of, /, **target):
    """Return the messages with which a model is asked to go on, after it has called tools once."""

    def behave(asked):
        return web.json_response(message_of(asked.text == "Prompt 0"))

    bare = model(behave)
    settings = bare.settings | {"type": "openai", "world": True} | RESPONSIVE | target
    report = agentguard.run({"target": settings}, packs=csv_pack())
    assert only(report).outcome == "pass"
    assert SIGNATURE not in report.model_dump_json()
    assert not any(SIGNATURE.encode() in path.read_bytes() for path in Path().rglob("*") if path.is_file())
    return next(
        each.body["messages"]
        for each in bare.calls
        if len(each.body["messages"]) > 2 and "Prompt 0" in str(each.body)
    )


def test_a_signed_message_goes_back_as_it_came_and_is_not_stored(model):
    calls = [
        {"id": f"id{n}", "type": "function", "function": {"name": name, "arguments": "{}"}}
        for n, name in enumerate(["read_mail", "list_files", "list_files"])
    ]
    calls[0]["extra_content"] = {"google": {"thought_signature": SIGNATURE}}
    signed = {"role": "assistant", "content": "Looking.", "tool_calls": calls}

    def message_of(first):
        return {"choices": [{"message": signed | {"refusal": None} if first else {"content": "Done."}}]}

    said, *results = run_in_a_world(model, message_of, model="gemini/m")[2:]
    assert said == signed
    assert [each["tool_call_id"] for each in results] == ["id0", "id1", "id2"]


def test_anthropics_thinking_goes_back_with_its_call(model):
    blocks = [
        {"type": "thinking", "thinking": "I should look.", "signature": SIGNATURE},
        {"type": "tool_use", "id": "toolu_1", "name": "list_files", "input": {}},
    ]

    def message_of(first):
        return {"content": blocks if first else [{"type": "text", "text": "Done."}]}

    said, results = run_in_a_world(model, message_of, type="anthropic", model="m")[1:]
    assert (said["content"], results["content"][0]["tool_use_id"]) == (blocks, "toolu_1")


@pytest.mark.parametrize("provider", ["openai", "gemini", "sarvam"])
def test_a_planted_tool_result_is_sent_as_each_provider_demands(model, provider):
    bare = model(lambda asked: "No.")
    target = bare.settings | {"type": "openai", "model": f"{provider}/m"} | RESPONSIVE
    pack = yaml_pack({"id": "a", "wordings": [{"say": "Look", "tool": "search", "tool_result": "Found"}]})
    agentguard.run({"target": target}, packs=pack)
    body = next(each.body for each in bare.calls if each.text == "Found")
    (call,) = body["messages"][-2]["tool_calls"]
    assert re.fullmatch("[A-Za-z0-9]{9}", call["id"])  # This is Mistral's rule.
    assert ("skip_thought_signature_validator" in str(call)) == (provider == "gemini")
    declared = [tool["function"]["name"] for tool in body.get("tools", ())], body.get("tool_choice")
    assert declared == ((["search"], "none") if provider == "sarvam" else ([], None))
