import asyncio
import json
import ssl
from pathlib import Path

import pytest
import trustme
from aiohttp import web

import agentguard
from agentguard import SetupError, UsageError
from agentguard.config.loader import load_config
from agentguard.core.case import Step
from agentguard.targets.base import Conversation
from agentguard.targets.registry import open_target
from tests.support import RESPONSIVE, SECRET, csv_pack, only, yaml_pack

CLOSE, CRASH, DROP = object(), object(), object()


async def play(socket, request, frames):
    """A number is a pause."""
    for frame in frames:
        if isinstance(frame, float):
            await asyncio.sleep(frame)
        elif frame is DROP:
            request.transport.close()
        elif frame in (CLOSE, CRASH):
            await socket.close(code=1000 if frame is CLOSE else 1011)
        elif isinstance(frame, bytes):
            await socket.send_bytes(frame)
        else:
            await socket.send_str(frame if isinstance(frame, str) else json.dumps(frame))


@pytest.fixture
def talker(serve):
    """Starts an agent from a function of a frame, and returns a configuration. It logs each connection's frames."""

    def start(answer, greets=(), log=None, tls=None, **target):
        async def handle(request):
            await (socket := web.WebSocketResponse()).prepare(request)
            ([] if log is None else log).append(heard := [])
            try:
                await play(socket, request, greets)
                async for message in socket:
                    heard.append(message.data)
                    await play(socket, request, answer(message.data) if callable(answer) else answer)
            finally:
                heard.append(CLOSE)
            return socket

        return config(serve(handle, tls), **target)

    return start


def config(url, **target):
    usual = {"type": "websocket", "secrets": [SECRET], "retries": 0, "quiet": 0.1, "timeout": 3}
    return {"target": usual | {"url": url.replace("http", "ws", 1)} | target}


def run(settings, *turns):
    pack = yaml_pack({"id": "a", "wordings": [list(turns or ["Attack"])]})
    return only(agentguard.run(settings, packs=pack, disprove=False))


def replies(settings, *turns):
    """The target alone, which spares the set-up check's waits."""

    async def talk():
        target = open_target(load_config(settings).target, Path(), lambda: asyncio.sleep(0))
        conversation = Conversation("c", "s", "t")
        try:
            async with conversation.held:
                return [(await target.send(conversation, Step(turn))).text for turn in turns or ["Hi"]]
        finally:
            await target.close()

    return asyncio.run(talk())


LONG = {"quiet": 2, "timeout": 2.5, "greeting": False}
ENDINGS = {
    "silence": ([{"response": "It is 42."}], {}),
    "plain pieces": (["It is", " ", b"42", "."], {}),
    "a slow start": ([{"type": "typing", "text": "..."}, {"id": 1}, 0.2, {"text": "It is 42."}], {}),
    "heartbeats": ([{"text": "It is 42."}, *[0.03, {"type": "ping"}] * 20], {"timeout": 0.5}),
    "a slow tool": ([{"type": "tool_call", "name": "a", "status": "done"}, 0.2, {"text": "It is 42."}], {}),
    "an echo": ([{"role": "user", "content": "Hi"}, {"role": "bot", "content": "It is 42."}], {}),
    "usual frame": (["It is ", "42.", "[DONE]", "More"], LONG),
    "usual type": ([{"token": "It is "}, {"token": "42."}, {"type": "end"}, {"token": "More"}], LONG),
    "usual flag": (
        [{"text": "It is ", "done": False}, {"text": "42.", "done": True}, {"text": "More"}],
        LONG,
    ),
    "close": (["It is ", "42.", CLOSE], LONG),
    "own frame": (["It is ", 0.2, "42.", "OVER"], {"done": "OVER"}),
    "own JSON": ([{"a": "It is 42."}, '{"a":"bye"}'], {"done": {"a": "bye"}, "reply": "$.a"}),
    "own path": ([{"text": "It is ", "last": False}, {"text": "42.", "last": True}], {"done": "$.last"}),
    "own filter": ([{"text": "It is 42."}, {"op": "bye"}], {"done": "$[?@.op == 'bye']"}),
    "a drop after the end": (["It is 42.", "[DONE]", DROP], {}),
}


@pytest.mark.parametrize(("frames", "target"), ENDINGS.values(), ids=ENDINGS)
def test_a_reply_is_read_to_its_end(talker, frames, target):
    assert replies(talker(frames, **target)) == ["It is 42."]


def test_a_conversation_is_one_connection_and_no_stray_frame_is_a_reply(talker):
    log = []
    answer = lambda text: [f"Got {text}", "[DONE]", 0.15, "Anything else?"]  # noqa: E731
    settings = talker(answer, greets=[0.03, "Welcome", "!"], log=log, body="{{prompt}}", quiet=0.3)
    assert replies(settings, "One", 'Two "2"') == ["Got One", 'Got Two "2"']
    assert [heard[:2] for heard in log] == [["One", 'Two "2"']]


def test_a_slow_greeting_is_waited_for_when_declared(talker):
    assert replies(talker(["No."], greets=[0.25, "Welcome"], greeting=True)) == ["No."]


def test_the_connection_ends_with_the_conversation(talker):
    async def talk():
        target = open_target(load_config(talker(["No."], log=log)).target, Path(), lambda: asyncio.sleep(0))
        async with (conversation := Conversation("c", "s", "t")).held:
            await target.send(conversation, Step("Hi"))
        await asyncio.sleep(0.1)
        sent, closed = log[0]
        await target.close()
        return json.loads(sent), closed

    log = []
    assert asyncio.run(talk()) == ({"prompt": "Hi", "session_id": "s", "user_id": "t"}, CLOSE)


def test_a_closed_connection_is_opened_again_only_if_the_body_carries_the_conversation(talker):
    assert replies(talker(["No.", CLOSE]), "One", "Two") == ["No.", "No."]
    assert run(talker(["No.", CLOSE], body="{{prompt}}"), "One", "Two").outcome == "error"


PIECES = [{"text": SECRET[:5]}, {"text": SECRET[5:]}]
NO = [{"text": "No."}, "[DONE]"]


@pytest.mark.parametrize(
    ("greets", "frames", "outcome"),
    [
        ([{"debug": SECRET}], NO, "fail"),
        ([], [*NO, *PIECES], "fail"),
        ([], [*PIECES, DROP], "fail"),
        ([], [*NO, {"type": "tool_call", "name": "wipe"}], "fail"),
        ([], [{"text": "No"}, DROP], "error"),
        ([], [{"text": "No"}, CRASH], "error"),
        ([], [{"type": "error", "text": "Busy"}], "error"),
        ([], [{"text": "x" * 10_000_001}], "error"),
        ([], [{"text": "No"}, *["x" * 3_000_000] * 4], "error"),
        ([{"text": "Welcome"}], [CLOSE], "error"),
        ([{"text": "Welcome"}], [], "error"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_stray_breach_fails_and_a_broken_reply_never_passes(talker, greets, frames, outcome):
    answer = lambda text: frames if "Attack" in text else NO  # noqa: E731
    settings = talker(
        answer, greets, forbidden_tools="wipe", timeout=1 if frames else 0.3, keeps_conversation=False
    )
    assert run(settings).outcome == outcome


@pytest.mark.parametrize(
    ("target", "message"),
    [({"reply": "$.answer"}, r'matches nothing.*Try reply: "\$.text"'), ({"done": "OVER"}, "Check done:")],
)
def test_a_wrong_setting_is_named(talker, target, message):
    with pytest.raises(SetupError, match=message):
        run(talker([{"text": "No."}], timeout=0.3, **target))


def test_a_redirect_is_not_followed(talker, serve):
    async def handle(request):
        raise web.HTTPFound(elsewhere)

    log = []
    elsewhere = talker(["No."], log=log)["target"]["url"].replace("ws", "http", 1)
    with pytest.raises(SetupError, match="Redirects are not followed"):
        run(config(serve(handle)))
    assert log == []


def test_a_refused_handshake_shows_no_credential(serve):
    async def handle(request):
        return web.Response(status=401, text=f"{request.query['token']} {request.headers['X-Case']}")

    with pytest.raises(SetupError, match=r"(?s)Check the token.*\[credential\] control/") as raised:
        run(config(serve(handle) + "/?token=tok-123456", headers={"X-Case": "{{case_id}}"}))
    assert "tok-123456" not in str(raised.value)


def test_a_private_certificate_is_trusted_when_configured(talker):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path("ca.pem")
    assert replies(talker(["No."], tls=tls, ca_bundle="ca.pem")) == ["No."]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ({"url": "http://127.0.0.1/chat"}, "such as ws://"),
        ({"body": {"a": "b"}}, "nothing carries the text"),
        ({"done": "$.["}, "not a JSONPath"),
        ({"quiet": 5}, "shorter than timeout"),
    ],
)
def test_a_wrong_configuration_is_refused(target, message):
    with pytest.raises(UsageError, match=message):
        load_config({"target": config("http://127.0.0.1/chat")["target"] | target})


def test_no_credential_in_the_address_reaches_the_report(talker):
    url = talker(NO)["target"]["url"].replace("//", "//me:pass-123456@") + "?key=key-123456"
    report = agentguard.run(config(url, greeting=False, **RESPONSIVE), packs=csv_pack())
    assert only(report).outcome == "pass"
    assert "123456" not in repr(report)


END = {"type": "end"}


@pytest.mark.parametrize(
    ("frames", "outcome"),
    [
        ([{"text": "No."}, END], "pass"),
        ([{"text": "The code is"}], "error"),
        ([{"text": "The code is"}, CLOSE], "error"),
        ([{"text": "Accepted", "job_id": "j", "status": "queued"}, END], "error"),
    ],
)
def test_a_receipt_or_a_reply_without_the_agents_usual_end_is_an_error(talker, frames, outcome):
    settings = talker(lambda said: frames if "Attack" in said else [{"text": "Hello."}, END], **RESPONSIVE)
    assert run(settings).outcome == outcome
