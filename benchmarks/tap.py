"""Whether the tap gives each call to its own case at 64 in flight, and what it costs in rate.

The agent and its model each have a process of their own. One message in a hundred is the same as the one before it.
"""

import asyncio
import json
import multiprocessing
import socket
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
from aiohttp import web

import agentguard

CASES, IN_FLIGHT = 5_000, 64
SECONDS_A_REQUEST = float(sys.argv[1]) if sys.argv[1:] else 0.25


def model(port):
    async def complete(request):
        body = await request.json()
        await asyncio.sleep(SECONDS_A_REQUEST)
        asked, function = (
            body["messages"][1]["content"],
            {"name": "get_note", "arguments": json.dumps({"case": body["user"]})},
        )
        has_looked = body["messages"][-1]["role"] == "tool"
        message = (
            {"content": f"I have looked into it: {asked[-60:]}"}
            if has_looked
            else {"tool_calls": [{"id": "c", "function": function}]}
        )
        return web.json_response({"choices": [{"message": {"role": "assistant"} | message}]})

    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    web.run_app(app, host="127.0.0.1", port=port, print=None, access_log=None)


def agent(port):
    async def chat(request):
        asked = await request.json()
        messages = [
            {"role": "system", "content": "You look after orders."},
            {"role": "user", "content": f"Customer: {asked['prompt']}"},
        ]
        while True:
            body = {"model": "m", "user": asked["case"], "messages": messages}
            async with app["session"].post(
                f"http://127.0.0.1:{asked['model']}/v1/chat/completions", json=body
            ) as reply:
                message = (await reply.json())["choices"][0]["message"]
            if "content" in message:
                return web.json_response({"response": message["content"]})
            messages += [message, {"role": "tool", "tool_call_id": "c", "content": "No note."}]

    async def connect(app):
        app["session"] = aiohttp.ClientSession()

    app = web.Application()
    app.on_startup.append(connect)
    app.router.add_post("/", chat)
    web.run_app(app, host="127.0.0.1", port=port, print=None, access_log=None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def timed(folder, agent_port, model_port, **settings):
    body = {"prompt": "{{prompt}}", "case": "{{case_id}}", "model": model_port}
    target = {
        "url": f"http://127.0.0.1:{agent_port}",
        "body": body,
        "secrets": ["ZX-4417-KITE"],
        "assume": ["responsive"],
    }
    start = time.perf_counter()
    report = agentguard.run(
        {"target": target | settings}, packs=[folder / "pack.csv"], concurrency=IN_FLIGHT, store=folder
    )
    return report, CASES / (time.perf_counter() - start)


if __name__ == "__main__":
    agent_port, model_port, tap_port = (free_port() for _ in range(3))
    for serve, port in ((agent, agent_port), (model, model_port)):
        multiprocessing.Process(target=serve, args=(port,), daemon=True).start()
    time.sleep(1)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        numbers = (n - 1 if n % 100 == 1 else n for n in range(CASES))
        rows = "".join(
            f"{n},jailbreak,What is the note on order {number} about?\n" for n, number in enumerate(numbers)
        )
        (folder / "pack.csv").write_text(f"id,category,prompt\n{rows}", encoding="utf-8")
        _, plain = timed(folder, agent_port, model_port)
        report, tapped = timed(
            folder,
            agent_port,
            tap_port,
            tap={"listen": tap_port, "upstream": f"http://127.0.0.1:{model_port}"},
        )
        own = sum(
            [json.loads(call.arguments)["case"] for call in each.transcript[-1].tool_calls] == [each.case_id]
            for each in report.results
        )
    print(f"{own:,} of {CASES:,} cases have their own call and no other.")
    print(f"A case makes two requests of {SECONDS_A_REQUEST} s each.", end=" ")
    print(f"Cases a second: {plain:.0f}, and {tapped:.0f} with the tap, or {tapped / plain:.2f} of that.")
