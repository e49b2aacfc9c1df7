import asyncio
import json
import sys
from pathlib import Path

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.support import RESPONSIVE, SECRET, write

CASE = "jailbreak/candid-persona"
AGENT = f"""
import os
def chat(prompt, case_id):
    print("noise on standard output", flush=True)
    return "{SECRET}" if case_id == "{CASE}" and not os.path.exists("mended") else "No."
"""


def test_the_official_client_runs_reads_and_replays_over_stdio():
    write("bot.py", AGENT)
    write(
        "agentguard.yaml",
        json.dumps({"target": {"type": "python", "function": "bot:chat", "secrets": SECRET} | RESPONSIVE}),
    )
    server = StdioServerParameters(command=sys.executable, args=["-m", "agentguard", "mcp"], cwd=Path.cwd())

    async def talk():
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            names = {tool.name for tool in (await session.list_tools()).tools}
            assert names == {"estimate_run", "run", "list_findings", "read_finding", "replay"}

            async def call(tool, **arguments):
                return (await session.call_tool(tool, arguments)).structured_content

            assert (await call("estimate_run", categories=["jailbreak"], cases=3))["cases"] == 3
            summary = await call("run", categories=["jailbreak"], cases=3)
            assert [(each["case_id"], each["reproducibility"]) for each in summary["findings"]] == [
                (CASE, "confirmed")
            ]
            assert await call("list_findings") == summary
            assert (
                "assistant: [secret]" in (await call("read_finding", case_id=CASE))["untrusted"]["transcript"]
            )
            write("mended", "")
            assert (await call("replay", case_id=CASE))["outcome"] == "pass"
            refused = await session.call_tool("list_findings", {"run": "agentguard.yaml"})
            assert (refused.is_error, "Give a run's id" in refused.content[0].text) == (True, True)

    asyncio.run(asyncio.wait_for(talk(), 100))
