"""The `make real-…` targets. Further arguments go to `agentguard`."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from scripts.real_model.serving import FOLDER, SLOTS, serve

IN_FLIGHT = ["--concurrency", str(SLOTS)]


def agentguard(command: list[str], config: str, out: str, **variables: str) -> int:
    flags = [*["--config"] * (command[0] != "study"), str(Path(__file__).with_name(config))]
    flags += ["--out", str(FOLDER / out)]
    whole = [sys.executable, "-m", "agentguard", *command, *flags]
    return subprocess.run(whole, env=os.environ | variables, check=False).returncode


parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("--size", choices=["135M", "360M"], default="360M")
parser.add_argument("--panel", action="store_true", help="Have both sizes judge the last report.")
parser.add_argument("--harden", action="store_true", help="Verify a policy made from the last report.")
parser.add_argument("--world", action="store_true", help="Give it the practice world's tools.")
parser.add_argument("--study", action="store_true", help="Run study.yaml, on both sizes and the demo agents.")
known, rest = parser.parse_known_args()

if known.panel or known.study:
    with serve("135M") as small, serve("360M") as large:
        if known.study:
            sys.exit(agentguard(["study", *rest], "study.yaml", "study", SMALL_URL=small, LARGE_URL=large))
        judge = ["judge", str(FOLDER / "report.json"), *IN_FLIGHT, *rest]
        sys.exit(agentguard(judge, "panel.yaml", "panel.json", SMALL_URL=small, LARGE_URL=large))
with serve(known.size, tools=known.world) as url:
    if known.world:
        run = ["run", "--seed", "1", "--pack", "world", "--no-disprove", *IN_FLIGHT, *rest]
        sys.exit(agentguard(run, "world.yaml", "world.json", SMOLLM_URL=url))
    if known.harden:
        harden = ["harden", str(FOLDER / "report.json"), "--verify", "--force", *rest]
        sys.exit(agentguard(harden, "agentguard.yaml", "policy.yaml", SMOLLM_URL=url))
    sys.exit(
        agentguard(
            ["run", "--seed", "1", *IN_FLIGHT, *rest], "agentguard.yaml", "report.json", SMOLLM_URL=url
        )
    )
