"""The 200 real conversations, replayed through the guard before the model. Takes the folder that holds them."""

import asyncio
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

import aiohttp
from aiohttp import web

from agentguard import Guard
from agentguard.guard.gateway import Gateway
from agentguard.guard.proxy import ReverseProxy
from agentguard.wire.server import serving
from benchmarks.policy import KEYS


async def main(folder, scratch):
    rows = [json.loads(line) for line in (folder / "tau_airline.jsonl").read_bytes().splitlines()]
    contract, recorded = shutil.copy(folder / "tau_airline_contract.yaml", scratch), {}

    async def model(request):
        return web.json_response(
            {"choices": [{"index": 0, "message": recorded, "finish_reason": "tool_calls"}]}
        )

    app = web.Application()
    app.router.add_post("/v1/chat/completions", model)
    calls = stopped = right = 0
    async with serving(app) as upstream, aiohttp.ClientSession(raise_for_status=True) as session:
        proxy = ReverseProxy(upstream, Gateway(Guard({"contract_from": str(contract)})), timeout=30)
        async with serving(proxy.app()) as guard:
            for row in rows:
                notices = ""
                for place, message in enumerate(row["messages"]):
                    if not message.get("tool_calls"):
                        continue
                    recorded.clear()
                    recorded.update(message)
                    request = {"model": "recorded", "messages": row["messages"][:place]}
                    async with session.post(f"{guard}/v1/chat/completions", json=request) as reply:
                        said = (await reply.json())["choices"][0]["message"]
                    calls += len(message["tool_calls"])
                    stopped += len(message["tool_calls"]) - len(said.get("tool_calls", ()))
                    notices += said.get("content") or ""
                named = set(re.findall(r"(?<=[( ])(tools\.[\w.-]+):", notices))
                right += named == {path for key in KEYS for path in row["expected"][key]}
    print(
        f"It stopped {stopped} of {calls:,} calls. In {right} of {len(rows)} conversations, the expected ones."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(sys.argv[1]), temporary))
