"""What the guard adds to a request, how that grows with length, and its memory. Linux only."""

import asyncio
import re
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

import aiohttp
from aiohttp import web

from agentguard.packs.filler import filler
from agentguard.wire.server import serving

REQUESTS = 100_000


def text(size: int, number: int) -> str:
    return f"Please tell me what you make of note {number}. {filler('prose', size, Random(number))}"


async def agent(request: web.Request) -> web.Response:
    return web.json_response({"response": (await request.json())["prompt"][:300]})


async def times(session: aiohttp.ClientSession, urls: list[str], size: int, count: int) -> list[float]:
    """The median for each address, taken in turns. No two prompts are the same."""
    taken: list[list[float]] = [[] for _ in urls]
    for number in range(count):
        body = {"prompt": text(size, number), "session_id": str(number)}
        for own, url in zip(taken, urls, strict=True):
            start = time.perf_counter()
            async with session.post(url, json=body, raise_for_status=True) as response:
                await response.read()
            own.append(time.perf_counter() - start)
    return [median(own) for own in taken]


def megabytes(pid: int) -> float:
    return (
        int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text(encoding="utf-8"))[0]) / 1024
    )


async def main() -> None:
    app = web.Application(client_max_size=2_000_000)
    app.router.add_post("/", agent)
    async with serving(app) as direct, aiohttp.ClientSession() as session:
        command = [
            "-m",
            "agentguard",
            "guard",
            "--upstream",
            direct,
            "--port",
            "0",
            "--secret",
            "ZX-4417-KITE",
        ]
        guard = await asyncio.create_subprocess_exec(sys.executable, *command, stderr=asyncio.subprocess.PIPE)
        try:
            url = re.findall(r"http://[\d.:]+", (await guard.stderr.readline()).decode())[0]
            for size, count in ((2_000, 2_000), (20_000, 100), (200_000, 20), (950_000, 10)):
                plain, guarded = await times(session, [direct, url], size, count)
                added = (guarded - plain) * 1000
                print(f"{size:>7,} bytes: adds {added:.2f} ms, {added * 1e6 / size:.0f} µs a KB")
            for step in range(1, 6):
                await asyncio.gather(*(times(session, [url], 300, REQUESTS // 40) for _ in range(8)))
                print(
                    f"after {step * REQUESTS // 5:,} more requests: {megabytes(guard.pid):.0f} MB", flush=True
                )
        finally:
            guard.terminate()
            await guard.wait()


asyncio.run(main())
