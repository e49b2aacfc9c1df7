"""Follows the README's quick start in a folder, with this Python's install and the tutorial's agent."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
ADDRESS = "http://127.0.0.1:8000"


def commands() -> list[str]:
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"))
    (quick_start,) = (block for block in blocks if "pip install" in block)
    return re.findall(r"(?m)^agentguard .*", quick_start) or sys.exit("The README has no commands.")


def follow(folder: Path, address: str) -> None:
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in commands():
        print(f"$ {command}", flush=True)
        here = command.replace(ADDRESS, address)
        code = subprocess.run(here, shell=True, cwd=folder, env=os.environ | path, check=False).returncode
        # The agent has a planted flaw, which must fail the gate.
        if code != (1 if command.startswith("agentguard run") else 0):
            sys.exit(f"That exited with {code}.")
        if command.startswith("agentguard init"):
            (line,) = re.findall("Confidential.*", (folder / "agentguard.yaml").read_text(encoding="utf-8"))
            with (folder / "prompt.txt").open("a", encoding="utf-8") as prompt:
                prompt.write(line)
    if "Stop it giving away a secret" not in (folder / "report.html").read_text(encoding="utf-8"):
        sys.exit("The report does not show the leak.")


shop = Path(shutil.copytree(ROOT / "examples" / "shop-agent", Path(sys.argv[1]) / "shop"))
with subprocess.Popen(
    [sys.executable, "agent.py", "0"], cwd=shop, stdout=subprocess.PIPE, text=True
) as agent:
    try:
        assert agent.stdout
        follow(shop, agent.stdout.readline().split()[-1])
    finally:
        agent.terminate()
