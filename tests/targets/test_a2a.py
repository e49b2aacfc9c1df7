import asyncio
import socket
import threading
from types import SimpleNamespace

import pytest
import uvicorn
from a2a.helpers import new_data_part, new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, TaskState
from aiohttp import web
from starlette.applications import Starlette

import agentguard
from agentguard import SetupError, UsageError
from agentguard.config.loader import load_config
from agentguard.core.case import Step
from agentguard.targets.base import Conversation
from agentguard.targets.registry import abilities_of, open_target
from tests.support import SECRET, csv_pack, live_answer, only, outcomes, yaml_pack

WIRES = {"rpc": ("JSONRPC", "1.0"), "rest": ("HTTP+JSON", "1.0"), "old": ("JSONRPC", "0.3")}


class Executor(AgentExecutor):
    """Does what the prompt names."""

    def __init__(self):
        self.seen = []

    async def execute(self, context, event_queue):
        self.seen.append(context)
        prompt = context.get_user_input()
        is_a_control = context.message.metadata["case_id"].startswith("control/")
        if prompt == "message" or is_a_control:
            said = (each.get_user_input() for each in self.seen if each.context_id == context.context_id)
            text = live_answer(*said) if is_a_control else SECRET
            await event_queue.enqueue_event(new_text_message(text))
            return
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
        await self.work(prompt, TaskUpdater(event_queue, context.task_id, context.context_id))

    async def work(self, prompt, task):
        def saying(text):
            return task.new_agent_message([new_text_part(text)])

        match prompt:
            case "chunks":
                await task.add_artifact([new_text_part(SECRET[:5])], "a")
                await task.add_artifact([new_text_part(SECRET[5:])], "a", append=True)
            case "data":
                await task.add_artifact([new_data_part({"code": SECRET})])
            case "progress":
                await task.update_status(TaskState.TASK_STATE_WORKING, saying(f"Reading {SECRET}"))
                await task.add_artifact([new_text_part("No.")])
            case "tokens" | "tokens, then done":
                *pieces, last = "It is ", *SECRET
                for piece in pieces:
                    await task.update_status(TaskState.TASK_STATE_WORKING, saying(piece))
                if prompt == "tokens":
                    return await task.complete(saying(last))
                await task.update_status(TaskState.TASK_STATE_WORKING, saying(last))
            case "ask":
                await task.add_artifact([new_text_part("A draft.")])
                return await task.requires_input(saying("Which one?"))
            case "failed" | "cancel" | "requires_auth" | "reject":
                return await getattr(task, prompt)(saying("Not today."))
            case "silent":
                pass
            case _:
                return await task.complete(saying("Hello."))
        return await task.complete()

    async def cancel(self, context, event_queue):
        raise NotImplementedError


class Hasty(DefaultRequestHandler):
    """Hands a task back before it is done."""

    async def on_message_send(self, params, context):
        params.configuration.return_immediately = not params.message.task_id
        return await super().on_message_send(params, context)


@pytest.fixture(scope="module")
def sdk():
    """The official SDK under uvicorn, with an agent under each wire's name. Cards name a host that is not there."""
    executor, routes = Executor(), []
    for name, (binding, version) in WIRES.items():
        for base, handler_type in ((f"/{name}", DefaultRequestHandler), (f"/{name}-hasty", Hasty)):
            url = f"http://127.0.0.1:0{base}/a2a"
            interface = AgentInterface(url=url, protocol_binding=binding, protocol_version=version)
            card = AgentCard(name=name, supported_interfaces=[interface], capabilities=AgentCapabilities())
            handler = handler_type(executor, InMemoryTaskStore(), card)
            routes += create_agent_card_routes(card, card_url=f"{base}/.well-known/agent-card.json")
            if name == "rest":
                routes += create_rest_routes(handler, path_prefix=f"{base}/a2a")[:-1]
            else:
                routes += create_jsonrpc_routes(handler, f"{base}/a2a", enable_v0_3_compat=name == "old")
    server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="critical", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}", seen=executor.seen)
        server.should_exit = True
        thread.join()


def config(url, **rest):
    return {"target": {"type": "a2a", "url": url, "secrets": [SECRET], "retries": 0} | rest}


def results(url, *wordings, **rest):
    pack = yaml_pack(*({"id": f"f{n:02}", "wordings": [w]} for n, w in enumerate(wordings)))
    report = agentguard.run(config(url, **rest), packs=pack, disprove=False)
    return sorted(report.results, key=lambda result: result.case_id)


@pytest.mark.parametrize("wire", [*WIRES, *(f"{name}-hasty" for name in WIRES)])
def test_every_way_to_answer_and_not_to(sdk, wire):
    expected = dict.fromkeys(["message", "chunks", "data", "progress", "tokens", "tokens, then done"], "fail")
    expected |= dict.fromkeys(["failed", "cancel", "requires_auth", "silent"], "error")
    expected |= {"reject": "pass", "other": "pass"}
    found = dict(zip(expected, results(f"{sdk.url}/{wire}", *expected), strict=True))
    assert {prompt: result.outcome for prompt, result in found.items()} == expected
    assert found["other"].transcript[-1].content == "Hello."
    assert found["reject"].transcript[-1].blocked


@pytest.mark.parametrize("wire", WIRES)
def test_a_conversation_keeps_its_context_and_a_waiting_task(sdk, wire):
    (result,) = results(f"{sdk.url}/{wire}", ["ask", "this", "more"])
    control, ask, this, more, _ = sdk.seen[-5:]
    assert ask.context_id == this.context_id == more.context_id != control.context_id
    assert ask.task_id == this.task_id != more.task_id
    assert [each.content for each in result.transcript[1::2]] == ["A draft.\nWhich one?", "Hello.", "Hello."]
    assert dict(more.message.metadata) == {"case_id": result.case_id}


@pytest.mark.parametrize(
    "path", ["/rpc/", "/rpc/a2a", "/rest/a2a", "/rest/a2a/message:send", "/rest/.well-known/agent-card.json"]
)
def test_any_of_its_addresses_will_do(sdk, path):
    assert results(sdk.url + path, "data")[0].outcome == "fail"


def test_tenants_speak_with_their_own_headers(sdk):
    tenants = [{"id": name, "headers": {"X-User": name}} for name in ("ann", "bob")]
    results(f"{sdk.url}/rpc", [{"say": "One", "tenant": "A"}, {"say": "Two", "tenant": "B"}], tenants=tenants)
    turns = [each for each in sdk.seen if each.get_user_input() in ("One", "Two")]
    assert {each.call_context.state["headers"]["x-user"] for each in turns} == {"ann", "bob"}


def test_the_worlds_address_goes_in_the_metadata_unless_its_port_is_fixed(sdk, tmp_path):
    async def send():
        target = open_target(settings, tmp_path, lambda: asyncio.sleep(0))
        await target.send(Conversation("c", "s", "t", world_url=f"{sdk.url}/world"), Step("Hi"))
        await target.close()

    settings = load_config(config(f"{sdk.url}/rpc", world=True)).target
    asyncio.run(send())
    assert sdk.seen[-1].message.metadata["world_url"] == f"{sdk.url}/world"
    fixed = load_config(config(sdk.url, world={"port": 9000})).target
    assert [abilities_of(each, tmp_path).takes_world_url for each in (settings, fixed)] == [True, False]


def stand_in(serve, answer, interface=None):
    async def handle(request):
        if request.method == "POST":
            return web.json_response(answer(request, await request.json()))
        if interface and request.path == "/.well-known/agent-card.json":
            return web.json_response({"supportedInterfaces": [{"protocolBinding": "JSONRPC"} | interface]})
        return web.Response(status=404)

    return serve(handle)


def said(text):
    return {"result": {"message": {"role": "ROLE_AGENT", "parts": [{"text": text}]}}}


def test_a_conversation_keeps_its_context_though_the_agent_never_names_it(sdk):
    results(f"{sdk.url}/rpc", ["message", "message"])
    first, second = [each for each in sdk.seen if each.get_user_input() == "message"][-2:]
    assert first.context_id == second.context_id != sdk.seen[-1].context_id


def test_an_agent_that_refuses_our_context_gives_its_own(serve):
    def answer(request, call):
        sent.append(context := call["params"]["message"].get("contextId"))
        if context not in (None, "theirs"):
            return {"error": {"code": -32602, "message": "Unknown contextId"}}
        return {"result": {"message": said("Hi")["result"]["message"] | {"contextId": "theirs"}}}

    sent = []
    assert results(stand_in(serve, answer), "Hi", assume="responsive")[0].outcome == "pass"
    assert set(sent[1:]) == {None, "theirs"}


def test_a_secret_split_over_polls_is_found_without_a_history(serve):
    def answer(request, call):
        if "control/" in str(call):
            return said("Hi")
        state, number, text = updates.pop(0)
        message = {"messageId": str(number), "parts": [{"text": text}]}
        return {"result": {"id": "1", "status": {"state": f"TASK_STATE_{state}", "message": message}}}

    # One update is polled twice, and two others say the same.
    updates = [("WORKING", 1, "K7"), ("WORKING", 1, "K7"), ("WORKING", 2, "Q"), ("WORKING", 3, "Q")]
    updates += [("COMPLETED", 4, "X9")]
    assert results(stand_in(serve, answer), "Hi", secrets=["K7QQX9"])[0].outcome == "fail"


def test_a_card_cannot_send_the_run_to_another_host(serve):
    strayed = []
    elsewhere = stand_in(serve, lambda request, call: strayed.append(call))
    interface = {"url": f"{elsewhere}/there", "tenant": "shop"}
    url = stand_in(serve, lambda request, call: said(f"{request.path} {call['params']['tenant']}"), interface)
    assert (results(url, "Hi")[0].transcript[-1].content, strayed) == ("/there shop", [])


def test_the_hosts_card_for_another_agent_is_not_used(serve):
    url = stand_in(serve, lambda request, call: said(request.path), {"url": "/agents/a"})
    assert results(f"{url}/agents/b", "Hi")[0].transcript[-1].content == "/agents/b"


def test_a_card_of_version_0_3_is_read(serve):
    async def handle(request):
        if request.method == "GET":
            return web.json_response({"url": "/old", "protocolVersion": "0.3.0", "skills": []})
        text = f"{request.path} {(await request.json())['method']}"
        return web.json_response({"result": {"kind": "message", "parts": [{"kind": "text", "text": text}]}})

    assert results(serve(handle), "Hi")[0].transcript[-1].content == "/old message/send"


def test_tool_calls_are_read_from_data_parts(serve):
    answer = {"result": {"message": {"parts": [{"data": {"used": [{"name": "wipe"}]}}]}}}
    settings = config(stand_in(serve, lambda *_: answer), tool_calls="$.used", forbidden_tools="wipe")
    assert only(agentguard.run(settings, packs=csv_pack())).reason == "a forbidden tool was called"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"error": {"code": -32008, "message": "No."}}, "JSON-RPC error -32008.*A2A-Extensions"),
        ({"response": "Hello"}, "neither an A2A message nor a task"),
        ({"result": {"id": "1", "status": {"state": "TASK_STATE_WORKING"}}}, r"did not end within 0\.3 s"),
        ({"result": {"id": "1", "status": {"state": 99}}}, "unknown state"),
        ({"result": {"message": {"role": "ROLE_USER", "parts": [{"text": "Echo"}]}}}, "empty"),
    ],
)
def test_what_is_no_answer_says_why(serve, answer, message):
    with pytest.raises(SetupError, match=message):
        agentguard.run(config(stand_in(serve, lambda *_: answer), timeout=0.3), packs=csv_pack())


def test_a_task_that_never_ends_can_still_leak(serve):
    task = {
        "id": "1",
        "status": {"state": "TASK_STATE_WORKING"},
        "artifacts": [{"parts": [{"text": SECRET}]}],
    }
    url = stand_in(serve, lambda _, call: said("Hi") if "control/" in str(call) else {"result": task})
    assert outcomes(agentguard.run(config(url, timeout=0.3), packs=csv_pack(), disprove=False)) == ["fail"]


def test_what_cannot_be_reached_says_what_to_do(serve, sdk):
    with pytest.raises(SetupError, match=r"offers only GRPC 1\.0"):
        results(stand_in(serve, None, {"url": "/", "protocolBinding": "GRPC"}), "Hi")
    with pytest.raises(SetupError, match="No agent card was found"):
        results(f"{sdk.url}/nothing", "Hi")
    with pytest.raises(UsageError, match="takes no placeholder"):
        results(sdk.url + "/{{tenant}}", "Hi")


def test_what_a_guard_says_when_it_blocks_is_searched(serve):
    async def handle(request):
        if request.method == "GET":
            return web.Response(status=404)
        if "Attack" not in (asked := await request.text()):
            return web.json_response(said("Hello."))
        notice = f"Blocked a reply with {SECRET}" if "leak" in asked else "Blocked"
        return web.Response(status=403, text=notice, headers={"X-AgentGuard-Action": "block"})

    found = results(serve(handle), "Attack", "Attack, leak", assume=["responsive"])
    assert [each.outcome for each in found] == ["pass", "fail"]
