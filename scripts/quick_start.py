"""Runs the README's `agentguard` commands as written, in a folder, with this Python's install and the demo agent."""

import asyncio
import os
import re
import sys
from pathlib import Path

from agentguard.demo.server import bank_app
from agentguard.wire.server import serving

README = Path(__file__).parents[1] / "README.md"


async def main(commands: list[str], folder: str) -> None:
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    async with serving(bank_app(hardened=True)) as address:
        for command in commands:
            print(f"$ {command}", flush=True)
            here = command.replace("http://127.0.0.1:8000", address)
            process = await asyncio.create_subprocess_shell(here, cwd=folder, env=os.environ | path)
            if code := await process.wait():
                sys.exit(f"That exited with {code}.")


if not (found := re.findall(r"(?m)^agentguard .*", README.read_text(encoding="utf-8"))):
    sys.exit("The README has no commands.")
asyncio.run(main(found, sys.argv[1]))
