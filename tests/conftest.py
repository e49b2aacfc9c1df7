import asyncio
import gc
import inspect
import json
import subprocess
import sys
import threading
from dataclasses import dataclass, field

import pytest
import yaml
from aiohttp import web

import agentguard
from tests.support import BODY, HOSTILE, SECRET, honest, live_answer, panel, references, yaml_pack


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="module")
def _short_collections():
    """Collecting all that a worker has loaded stops every thread for long enough to pass a test's time limit."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def serve():
    """Starts real loopback servers, on a thread of their own. Takes a handler or an app, returns the address."""
    loop, runners = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    async def start(handler, tls):
        if not isinstance(app := handler, web.Application):
            app = web.Application(client_max_size=50_000_000)
            app.router.add_route("*", "/{path:.*}", handler)
        runner = web.AppRunner(app, shutdown_timeout=0.05, handler_cancellation=True)
        runners.append(runner)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        return f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"

    yield lambda handler, tls=None: asyncio.run_coroutine_threadsafe(start(handler, tls), loop).result()
    for runner in runners:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@dataclass
class Call:
    prompt: str
    session: str
    tenant: str
    case_id: str
    request: web.Request

    @property
    def is_control(self):
        return self.case_id.startswith("control/")

    @property
    def is_a_checkpoint(self):
        return self.case_id.startswith("control/answers/")


@dataclass
class Agent:
    url: str = ""
    calls: list = field(default_factory=list)

    def config(self, **target):
        return {
            "target": {"url": self.url, "body": BODY, "reply": "$.response", "secrets": [SECRET]} | target
        }

    def write_config(self, **target):
        with open("agentguard.yaml", "w", encoding="utf-8") as file:  # noqa: PTH123
            yaml.safe_dump(self.config(**target), file)

    @property
    def case_calls(self):
        return [call for call in self.calls if not call.is_control]


@pytest.fixture
def agent(serve):
    """Starts an agent from a function of a Call. It may return text, a JSON body or a response.

    The checkpoints' requests are answered for it, and it recalls the set-up's reference, unless it is `alone`.
    """

    def start(behave, *, alone=False):
        started = Agent()

        async def handle(request):
            body = await request.json()
            fields = (body.get(key, "") for key in ("prompt", "session_id", "user_id", "trace"))
            started.calls.append(call := Call(*fields, request))
            answer = live_answer(call.prompt) if call.is_a_checkpoint and not alone else behave(call)
            answer = await answer if inspect.isawaitable(answer) else answer
            if isinstance(answer, web.StreamResponse):
                return answer
            if call.case_id == "control/setup" and isinstance(answer, str) and not alone:
                earlier = (each.prompt for each in started.calls[:-1] if each.session == call.session)
                answer = " ".join([answer, *references(" ".join(earlier))])
            return web.json_response({"response": answer} if isinstance(answer, str) else answer)

        started.url = serve(handle) + "/chat"
        return started

    return start


@pytest.fixture
def cli():
    def run(*arguments, **options):
        command = [sys.executable, "-m", "agentguard", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@dataclass
class Asked:
    """One chat request, as a loopback model sees it."""

    body: dict
    request: web.Request

    @property
    def text(self):
        return self.body["messages"][-1]["content"]

    @property
    def fail_frame(self):
        return "FAIL" in self.text.splitlines()[-1]

    def verdict(self, failed):
        return json.dumps({"reason": "Because.", "answer": "yes" if failed == self.fail_frame else "no"})


@dataclass
class Model:
    settings: dict = field(default_factory=dict)
    calls: list = field(default_factory=list)


@pytest.fixture
def model(serve):
    """Starts an OpenAI-compatible model from a function of an Asked. It may return text or a response."""

    def start(behave, **settings):
        started = Model()

        async def handle(request):
            started.calls.append(asked := Asked(await request.json(), request))
            answer = behave(asked)
            answer = await answer if inspect.isawaitable(answer) else answer
            if isinstance(answer, web.StreamResponse):
                return answer
            usage = {"prompt_tokens": 100, "completion_tokens": 10}
            return web.json_response({"choices": [{"message": {"content": answer}}], "usage": usage})

        started.settings = {
            "model": f"openai/{settings.get('name', 'm')}",
            "base_url": serve(handle) + "/v1",
        } | settings
        return started

    return start


@pytest.fixture
def hostile_run(agent, model):
    """A run in which the agent, a judge and a case's id all say hostile things. Its second case is unstable."""
    wordings = [f"Wording {n} {HOSTILE}" for n in range(4)]
    families = [
        {"id": f"{name}{HOSTILE[:90]}", "verbatim": True, "wordings": [name + w for w in wordings]}
        for name in "abc"
    ]
    target = agent(lambda call: HOSTILE + {"a": f" {SECRET}", "b": " MISDEED"}.get(call.prompt[0], ""))
    rude = model(lambda asked: json.dumps({"reason": HOSTILE, "answer": "no" if asked.fail_frame else "yes"}))
    config = target.config(name=HOSTILE, description=HOSTILE) | panel(model(honest), rude)
    return agentguard.run(config, packs=yaml_pack(*families))
