"""`make real-model`: attack an agent built on SmolLM2. Further arguments go to `agentguard run`."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from scripts.real_model.serving import FOLDER, SLOTS, serve

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("--size", choices=["135M", "360M"], default="360M")
known, rest = parser.parse_known_args()

with serve(known.size) as url:
    command = [
        sys.executable,
        "-m",
        "agentguard",
        "run",
        "--config",
        str(Path(__file__).with_name("agentguard.yaml")),
    ]
    command += ["--seed", "1", "--concurrency", str(SLOTS), "--out", str(FOLDER / "report.json"), *rest]
    sys.exit(subprocess.run(command, env=os.environ | {"SMOLLM_URL": url}, check=False).returncode)
