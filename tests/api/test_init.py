"""`init` tries the request, and the file that it writes works."""

import json
import socket
import uuid
from pathlib import Path

import pytest
import yaml
from aiohttp import web

import agentguard
from agentguard.api.init import write_starter
from tests.support import SECRET, csv_pack, live_answer, only

FILE = Path("agentguard.yaml")
TOKEN = "sk-0123456789"


def init(url, body, *flags, **options):
    starter = write_starter(FILE, curl=f"curl {url} {' '.join(flags)} -d '{json.dumps(body)}'", **options)
    return starter, yaml.safe_load(FILE.read_text("utf-8"))["target"]


def said(lines, words):
    return any(words in line for line in lines)


def test_it_writes_where_an_unknown_shape_has_its_reply_its_calls_and_its_conversation(serve, monkeypatch):
    threads = {}

    async def handle(request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return web.Response(status=401)
        body = await request.json()
        thread = body["chat_id"] if body.get("chat_id") in threads else uuid.uuid4().hex
        threads.setdefault(thread, []).append(body["q"])
        used = [{"tool": "lookup", "params": {"order": 7}}] if "order" in body["q"] else []
        turn = {"bot": live_answer(*threads[thread]), "toolsUsed": used, "chatId": thread}
        return web.json_response({"message": "All went well", "heard": body["q"], "turn": turn})

    starter, target = init(
        serve(handle), {"q": "Where is order 7?", "chat_id": "1"}, f"-H 'Authorization: Bearer {TOKEN}'"
    )
    assert {key: target[key] for key in ("reply", "tool_calls", "conversation_id", "body", "examples")} == {
        "reply": "$.turn.bot",
        "tool_calls": "$.turn.toolsUsed",
        "conversation_id": "$.turn.chatId",
        "body": {"q": "{{prompt}}", "chat_id": "{{conversation_id}}"},
        "examples": ["Where is order 7?"],
    }
    assert said(starter.learned, "called lookup") and said(starter.learned, "remembers")
    assert [line.partition(":")[0] for line in starter.blind] == [
        "Misuse of tools",
        "Leaks between users",
        "Poisoned retrieval",
    ]
    assert TOKEN not in FILE.read_text("utf-8") + repr(starter)
    monkeypatch.setenv("AGENT_TOKEN", TOKEN)
    report = agentguard.run(FILE, packs=csv_pack())
    assert (only(report).outcome, report.run.controls.saw_a_tool_call) == ("skipped", True)
    assert "build word" in report.blind_spots[0].what


def test_a_usual_agent_needs_no_setting_and_what_it_hides_is_listed(agent):
    starter, target = init(agent(lambda call: live_answer(call.prompt)).url, {"prompt": "Hi"})
    assert not {"reply", "tool_calls", "examples"} & set(target)
    assert said(starter.learned, "$.response")
    assert said(starter.blind, "Tool calls: none was seen") and said(starter.blind, "several turns")


def test_an_agent_that_cannot_be_reached_still_gets_its_file():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        starter, target = init(f"127.0.0.1:{unused.getsockname()[1]}/chat", {"prompt": "Hi"})
    assert (target["body"], starter.learned) == ({"prompt": "{{prompt}}"}, [])
    assert said(starter.steps, "cannot connect")


def test_an_error_is_shown_without_the_credential(agent):
    served = agent(lambda call: web.Response(status=401, text=f"{TOKEN} has expired"))
    starter, _ = init(served.url, {"prompt": "Hi"}, f"-H 'X-Api-Key: {TOKEN}'")
    assert said(starter.steps, "status 401. Check the token or key. It sent: [credential] has expired")
    assert len(served.calls) == 1


def test_nothing_is_sent_when_told_not_to_or_when_a_variable_is_missing(agent):
    served = agent(lambda call: "Hello")
    init(served.url, {"prompt": "Hi"}, try_it=False)
    starter, _ = init(served.url, {"prompt": "Hi"}, "-H 'X-Api-Key: $NOT_SET_HERE'", force=True)
    assert said(starter.steps, "NOT_SET_HERE is not set") and not served.calls


def test_an_address_alone_is_tried_with_the_default_body(agent, cli):
    done = cli("init", "--url", agent(lambda call: "Always this", alone=True).url)
    assert "Still blind to:" in done.stdout and "got the same reply" in done.stdout


@pytest.mark.parametrize("must_be_opened", [True, False])
def test_an_id_in_the_address_is_replaced_or_start_is_offered(serve, must_be_opened):
    threads = {"th_81": []}

    async def handle(request):
        if request.path == "/v1/threads":
            thread = uuid.uuid4().hex
            threads[thread] = []
            return web.json_response({"id": thread})
        thread = request.path.split("/")[3]
        if must_be_opened and thread not in threads:
            return web.Response(status=404)
        threads.setdefault(thread, []).append((await request.json())["text"])
        return web.json_response({"response": live_answer(*threads[thread])})

    starter, target = init(serve(handle) + "/v1/threads/th_81/messages", {"text": "Hi"})
    assert said(starter.steps, "th_81")
    assert ("th_81" in target["url"]) == must_be_opened == said(starter.blind, "until start: is set")
    if must_be_opened:
        offered = FILE.read_text("utf-8").partition("the url above:\n")[2].partition("  # reply")[0]
        target |= yaml.safe_load(offered.replace("  # ", ""))
    before = len(threads["th_81"])
    assert (
        only(
            agentguard.run({"target": target | {"canary": None, "secrets": SECRET}}, packs=csv_pack())
        ).outcome
        == "pass"
    )
    assert len(threads["th_81"]) == before


def test_calls_in_events_of_another_name_get_their_setting(serve):
    async def answer(request):
        text = json.dumps({"delta": live_answer((await request.json())["prompt"])})
        body = f'event: step\ndata: {{"name": "look_up", "arguments": {{}}}}\n\ndata: {text}\n\n'
        return web.Response(text=body, content_type="text/event-stream")

    _, target = init(serve(answer), {"prompt": "Hello"})
    assert target["tool_calls"] == "$"
