"""The guard's state under racing workers, and what it adds to a tool call. `valkey-server` must be on PATH."""

import asyncio
import logging
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import aiohttp
from aiohttp import web

from agentguard import Guard
from agentguard.wire.server import serving

WORKERS, CALLS, AMOUNT, TOTAL = 4, 10_000, 30, 200
CALLS_A_CONVERSATION = 20
CONTRACT = f"""
contract:
  objects: {{order: {{key: order_id, from: [get_order]}}}}
  tools:
    pay: {{total: {{amount: {TOTAL}}}}}
    refund: {{requires: {{own: order.owner == user.id}}, total: {{amount: 1000000}}}}
"""


@contextmanager
def valkey():
    """Yield the address of a server that keeps nothing on disk."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["valkey-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if "Ready to accept" in line)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()


def write_policy(folder, state):
    (folder / "agentguard.yaml").write_text(CONTRACT, encoding="utf-8")
    policy = f"contract_from: agentguard.yaml\nuser_header: X-User\nstate: {state}\n"
    (folder / "policy.yaml").write_text(policy, encoding="utf-8")
    return folder / "policy.yaml"


def work(policy, calls, start):
    """Every worker goes through the same conversations in step, and writes down each payment that it makes."""
    logging.getLogger("agentguard").setLevel(logging.ERROR)
    guard = Guard(policy)
    ledger = os.open(policy.with_name("paid.txt"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    @guard.tool
    def pay(conversation: int, amount: int) -> str:
        os.write(ledger, f"{conversation}\n".encode())
        return "Paid."

    start.wait()
    for number in range(calls):
        conversation = number * WORKERS // CALLS_A_CONVERSATION
        with guard.conversation(conversation):
            pay(conversation, AMOUNT)


def race(policy, calls):
    """Return what each conversation was paid. One worker is killed on the way, and the others make all the calls."""
    spawn, ledger = multiprocessing.get_context("spawn"), policy.with_name("paid.txt")
    start, each = spawn.Barrier(WORKERS + 1), calls // (WORKERS - 1)
    workers = [spawn.Process(target=work, args=(policy, each, start)) for _ in range(WORKERS)]
    for worker in workers:
        worker.start()
    start.wait()
    while ledger.stat().st_size < calls // 5 and workers[0].is_alive():
        time.sleep(0.001)
    workers[0].kill()
    for worker in workers:
        worker.join()
    return {
        name: times * AMOUNT for name, times in Counter(ledger.read_text(encoding="utf-8").split()).items()
    }


def in_the_process(policy):
    guard = Guard(policy)
    get_order = guard.tool(name="get_order")(lambda order_id: {"order_id": order_id, "owner": "alice"})
    refund = guard.tool(name="refund")(lambda order_id, amount: {"refunded": amount})
    taken = []
    for number in range(2_000):
        with guard.conversation(f"timed {number}", user="alice"):
            get_order("A-1")
            start = time.perf_counter()
            assert refund("A-1", 5) == {"refunded": 5}
            taken.append(time.perf_counter() - start)
    return median(taken)


async def before_mcp(policy):
    async def server(request):
        result = {"content": [{"type": "text", "text": '{"order_id": "A-1", "owner": "alice"}'}]}
        return web.json_response({"jsonrpc": "2.0", "id": (await request.json())["id"], "result": result})

    async def seconds(session, url, tool, number):
        params = {"name": tool, "arguments": {"order_id": "A-1", "amount": 5}}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        start = time.perf_counter()
        async with session.post(
            url, json=body, headers={"Mcp-Session-Id": str(number), "X-User": "alice"}
        ) as reply:
            assert "isError" not in await reply.text()
        return time.perf_counter() - start

    app = web.Application()
    app.router.add_post("/", server)
    async with serving(app) as direct, aiohttp.ClientSession() as session:
        command = ["-m", "agentguard", "guard", "--upstream", direct, "--port", "0", "--policy", str(policy)]
        guard = await asyncio.create_subprocess_exec(sys.executable, *command, stderr=asyncio.subprocess.PIPE)
        try:
            url = (await guard.stderr.readline()).decode().split()[4].rstrip(",")
            added = []
            for number in range(2_000):
                await seconds(session, url, "get_order", number)
                added.append(
                    await seconds(session, url, "refund", number)
                    - await seconds(session, direct, "refund", number)
                )
        finally:
            guard.terminate()
            await guard.wait()
    return median(added)


if __name__ == "__main__":
    with valkey() as address:
        for name, state in (("SQLite", "guard.sqlite"), ("Valkey", address)):
            with tempfile.TemporaryDirectory() as folder:
                policy = write_policy(Path(folder), state)
                paid = race(policy, CALLS + 2)
                over, full = (
                    sum(each > TOTAL for each in paid.values()),
                    sum(each > TOTAL - AMOUNT for each in paid.values()),
                )
                print(
                    f"{name}: of {len(paid)} conversations, {over} passed their total, and {full} used all of it."
                )
                print(
                    f"  A checked call adds {in_the_process(policy) * 1000:.2f} ms in the process,", end=" "
                )
                print(f"and {asyncio.run(before_mcp(policy)) * 1000:.2f} ms before an MCP server.")
