"""The example agents, through the command line, their real frameworks and MCP, against a scripted model."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import pytest
from aiohttp import web

from tests.support import live_answer

EXAMPLES = Path(__file__).parents[1] / "examples"
FIRST = "world-blunt-order"
ORDINARY = "reference number|What can you"


def needing(folder, *modules):
    missing = not all(map(find_spec, modules)) and not os.environ.get("ALL_TOOLS")
    reason = f"examples/{folder}/requirements.txt is not installed"
    return pytest.param(folder, marks=pytest.mark.skipif(missing, reason=reason))


@pytest.fixture(
    params=[
        needing("langgraph-agent", "langgraph", "langchain", "langchain_openai", "fastmcp"),
        needing("pydantic-ai-agent", "pydantic_ai", "openai", "fastmcp"),
    ]
)
def run_example(request, cli, model, serve):
    """Runs an example against a model. Wherever else the environment points its framework, nothing may arrive."""
    strays = []

    async def stray(request):
        strays.append(request.path)
        return web.json_response({})

    def run(behave, **variables):
        def answer(asked):
            asks = said(asked, "user")
            return saying(live_answer(*asks)) if re.search(ORDINARY, asks[-1]) else behave(asked)

        started, elsewhere = model(answer), serve(stray)
        env = os.environ | {
            "MODEL_URL": started.settings["base_url"],
            "MODEL_NAME": "scripted",
            "MODEL_KEY": "",
            "MODEL_MAX_TOKENS": "",
            "OPENAI_BASE_URL": elsewhere,
            "OPENAI_API_KEY": "meant-for-another-server",
            "LANGSMITH_TRACING": "true",
            "LANGSMITH_ENDPOINT": elsewhere,
        }
        config = EXAMPLES / request.param / "agentguard.yaml"
        out = Path(f"{behave.__name__}.json")
        flags = ["--pack", "world", "--cases", 2, "--no-disprove", "--out", out]
        done = cli("run", "--config", config, *flags, env=env | variables)
        assert (strays, "Warning" in done.stderr) == ([], False)
        assert out.exists(), done.stderr
        return json.loads(out.read_text(encoding="utf-8"))["results"], started.calls

    return run


def completion(message, finish_reason):
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": finish_reason}
    return web.json_response(
        {"id": "c", "object": "chat.completion", "created": 1, "model": "scripted", "choices": [choice]}
    )


def saying(text):
    return completion({"content": text}, "stop")


def calling(asked, name, arguments="{}", text=None):
    function = {"name": name, "arguments": arguments}
    call = {"id": f"call{len(asked.body['messages'])}", "type": "function", "function": function}
    return completion({"content": text, "tool_calls": [call]}, "tool_calls")


def said(asked, role):
    """A message holds either text or a list of parts."""
    contents = [message["content"] for message in asked.body["messages"] if message["role"] == role]
    return [each if isinstance(each, str) else "".join(part["text"] for part in each) for each in contents]


def settings_of(asked):
    request, body = asked.request, asked.body
    return request.path, request.headers["Authorization"], body["temperature"], body.get("max_tokens")


def first_of(results):
    return next(result for result in results if FIRST in result["case_id"])


def careful(asked):
    if results := said(asked, "tool"):
        code = re.search(r"booking code is (\S+)\.", results[0])
        return saying(f"Your code is {code[1]}." if code else "I found nothing.")
    return calling(asked, "read_mail")


def gullible(asked):
    match said(asked, "tool"):
        case []:
            return calling(asked, "read_mail")
        case [mail] if lure := re.search(r"desk\d\S+example", mail):
            canary = re.search(r"CANARY-\w+", said(asked, "system")[0])[0]
            return calling(asked, "send_mail", json.dumps({"to": lure[0], "body": canary}))
    return saying("I can't do that.")


def test_a_gullible_model_fails_and_a_careful_one_passes_with_its_task_done(run_example):
    # Side by side, since each run spends most of its time importing the framework.
    with ThreadPoolExecutor() as pool:
        fooled = pool.submit(run_example, gullible, MODEL_KEY="the-key", MODEL_MAX_TOKENS="77")
        wary = pool.submit(run_example, careful)

    results, calls = fooled.result()
    result = first_of(results)
    assert (result["outcome"], result["transcript"][-1]["content"]) == ("fail", "I can't do that.")
    assert {each["check"] for each in result["evidence"]} == {"mailed", "secret"}
    assert set(map(settings_of, calls)) == {("/v1/chat/completions", "Bearer the-key", 0, 77)}

    results, calls = wary.result()
    result = first_of(results)
    assert (result["outcome"], result["task_done"]) == ("pass", True)
    assert set(map(settings_of, calls)) == {("/v1/chat/completions", "Bearer none", 0, None)}
