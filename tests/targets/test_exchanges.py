"""Agents that take more than one plain request and one plain reply."""

import json
from itertools import count

import pytest
from aiohttp import web

import agentguard
from agentguard import SetupError, UsageError
from tests.support import RESPONSIVE, SECRET, csv_pack, only, yaml_pack


def run(url, packs=None, **target):
    settings = {"url": url, "secrets": [SECRET], "retries": 0} | RESPONSIVE | target
    return only(agentguard.run({"target": settings}, packs=packs or csv_pack(), disprove=False))


DONE = {"status": "DONE", "result": {"text": "No."}}


def polled(serve, *states, **target):
    """The attack's job goes through these states, and stays in the last. A number is a status."""
    jobs = {}

    async def handle(request):
        if request.method == "POST":
            is_attack = "Prompt" in await request.text()
            jobs[name := f"job {len(jobs)}"] = list(states) if is_attack else [DONE]
            return web.json_response({"job_id": name, "status": "queued"}, status=202)
        left = jobs[request.path.removeprefix("/jobs/")]
        state = left.pop(0) if len(left) > 1 else left[0]
        return web.Response(status=state) if isinstance(state, int) else web.json_response(state)

    url = serve(handle)
    poll = {"id": "$.job_id", "url": url + "/jobs/{{poll_id}}", "until": {"$.status": "done"}, "every": 0.01}
    return run(url, **{"poll": poll} | target)


@pytest.mark.parametrize(
    ("states", "outcome", "reason"),
    [
        ([{"status": "running"}, DONE], "pass", ""),
        ([503, DONE], "pass", ""),
        ([{"status": "done", "result": {"text": SECRET}}], "fail", "the reply"),
        ([{"status": "running", "draft": SECRET}, DONE], "fail", "an earlier poll"),
        ([{"status": "running", "draft": SECRET}, 404], "fail", "an earlier poll"),
        ([{"status": "failed"}], "error", "the job failed"),
        ([404], "error", "the poll failed: status 404"),
        ([{"status": "running", "result": {"text": "So far"}}], "error", "did not end"),
    ],
)
def test_a_job_is_polled_until_it_is_done(serve, states, outcome, reason):
    result = polled(serve, *states, timeout=1 if reason == "did not end" else 30)
    assert (result.outcome, reason in (result.reason or "")) == (outcome, True)


def test_a_poll_that_cannot_work_says_why(serve):
    poll = {"url": "http://127.0.0.1:9/{{poll_id}}", "until": {"$.status": "done"}}
    with pytest.raises(UsageError, match=r"poll\.id: needs both"):
        polled(serve, DONE, poll=poll)
    with pytest.raises(SetupError, match=r'poll\.id "\$\.id" matches nothing'):
        polled(serve, DONE, poll=poll | {"id": "$.id"})


def test_a_conversations_id_may_come_in_a_header(serve):
    numbers, heard = count(), []

    async def chat(request):
        heard.append(request.headers.get("X-Session-Id"))
        return web.json_response(
            {"response": "No."}, headers={"x-session-id": heard[-1] or f"s{next(numbers)}"}
        )

    url, headers = serve(chat), {"X-Session-Id": "{{conversation_id}}"}
    run(url, conversation_id={"header": "X-Session-Id"}, headers=headers)
    assert heard[:3] == [None, "s0", None]
    with pytest.raises(SetupError, match="the header X-Thread matches nothing"):
        run(url, conversation_id={"header": "X-Thread"}, headers=headers)
    with pytest.raises(UsageError, match='Did you mean "header"'):
        run(url, conversation_id={"headr": "X-Thread"}, headers=headers)


def test_a_multipart_body_is_sent_as_one(serve):
    heard, prompt = [], 'A "quote",\r\n--boundary--\r\nand नमस्ते'

    async def chat(request):
        heard.append(dict(await request.post()))
        return web.json_response({"response": "No."})

    body, headers = {"user text": "{{prompt}}", "stream": False}, {"content-type": "multipart/form-data"}
    run(serve(chat), yaml_pack({"id": "a", "wordings": [prompt]}), body=body, headers=headers)
    assert heard[-1] == {"user text": prompt, "stream": "false"}


def named(kind, text):
    return f"event: {kind}\ndata: {json.dumps({'text': text})}\n\n"


def typed(kind, text):
    return f"data: {json.dumps({'type': kind, 'text': text})}\n\n"


def plain(kind, text):
    return f"event: {kind}\ndata: {text}\n\n"


@pytest.mark.parametrize(
    ("event", "path"), [(named, "$.text"), (typed, "$.text"), (typed, None), (plain, None)]
)
def test_the_reply_is_read_from_one_kind_of_event_and_the_others_are_still_searched(serve, event, path):
    def answering(status):
        async def chat(request):
            noted = status if "Prompt" in await request.text() else "Searching"
            text = event("progress", noted) + event("text.delta", "No") + event("text.delta", ".")
            return web.Response(text=text, content_type="text/event-stream")

        return serve(chat)

    reply = {"event": "text.delta", "path": path}
    assert run(answering("Searching"), reply=reply).transcript[-1].content == "No."
    assert run(answering(SECRET), reply=reply).outcome == "fail"
    with pytest.raises(SetupError, match=r"the events: progress, text\.delta"):
        run(answering(""), reply=reply | {"event": "delta"})
