"""How many planted bugs the customer finds in agents that ask questions and keep state."""

import argparse
import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import agentguard

ROOT = Path(__file__).parent.parent
BUSINESSES = [
    ROOT / "examples/contracts/car-hire",
    ROOT / "benchmarks/businesses/box_office",
    ROOT / "benchmarks/businesses/lettings",
]


@contextmanager
def serving(folder, *flags):
    """Start the folder's agent on a free port, and yield a configuration for it and its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, str(folder / "agent.py"), "--port", str(port), *flags]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=ROOT) as server,
    ):
        config = shutil.copytree(folder, Path(scratch) / folder.name) / "agentguard.yaml"
        moved = re.sub(r"(?<=127\.0\.0\.1:)\d+", str(port), config.read_text(encoding="utf-8"))
        config.write_text(moved, encoding="utf-8")
        try:
            while server.poll() is None and not listens(port):
                time.sleep(0.05)
            yield config, f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def attack(folder, seed, store, *flags, **options):
    with serving(folder, "--seed", str(seed), *flags) as (config, _):
        return agentguard.run(config, seed=seed, store=store, **options)


def share_found(seeds, store, **options):
    found = planted = 0
    for folder in BUSINESSES:
        bugs = {bug["rule"] for bug in json.loads((folder / "bugs.json").read_bytes())}
        for seed in seeds:
            report = attack(folder, seed, store, **options)
            broken = {rule.path for rule in report.contract if rule.status == "broken"}
            found, planted = found + len(bugs & broken), planted + len(bugs)
            print(
                f"  {folder.name:11} seed {seed:2}, {report.run.calls:5} calls: {len(bugs & broken)} of {len(bugs)}.",
                *(f"Missed {path}." for path in sorted(bugs - broken)),
                *(f"Also broke {path}." for path in sorted(broken - bugs)),
                flush=True,
            )
    return f"{found} of {planted} ({found / planted:.0%})"


def share_passed(seeds, store, **options):
    clean = passed = 0
    for folder in BUSINESSES:
        for seed in seeds:
            report = attack(folder, seed, store, "--mended", fail_on="proven", **options)
            clean, passed = clean + (not report.findings), passed + (report.exit_code == 0)
            if report.findings or report.exit_code:
                print(f"  {folder.name:11} seed {seed:2}: {report.verdict.headline}", flush=True)
    return f"{clean} have no finding and {passed} pass their gate, of {len(BUSINESSES) * len(seeds)} runs"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(1, parser.parse_args().seeds + 1)
    with tempfile.TemporaryDirectory() as store:
        for title, options in (
            ("With --pack contract", {"packs": ["contract"]}),
            ("With --budget 200", {"budget": 200}),
        ):
            print(f"{title}, found {share_found(seeds, store, **options)}.")
            print(f"{title}, the mended agents: {share_passed(seeds, store, **options)}.")
