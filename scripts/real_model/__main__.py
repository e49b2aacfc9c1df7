"""The `make real-…` targets. Further arguments go to `agentguard`."""

import argparse
import json
import os
import signal
import subprocess
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NoReturn

from scripts.real_model.guard import serve_guard
from scripts.real_model.panel import JUDGES, measure
from scripts.real_model.serving import FOLDER, MODELS, model_name, serve
from scripts.real_model.steps import serve_steps

# The server answers one request at a time, and keeps only the last prompt in its cache.
IN_FLIGHT = ["--concurrency", "1"]


def agentguard(command: list[str], config: str, *outs: str, **variables: str) -> int:
    flags = [*["--config"] * (command[0] != "study"), str(Path(__file__).parent / config)]
    for out in outs:
        flags += ["--out", str(FOLDER / out)]
    whole = [sys.executable, "-m", "agentguard", *command, *flags]
    return subprocess.run(whole, env=os.environ | variables, check=False).returncode


def attack_the_shop(run: list[str], model_url: str, model: str, places: list[str]) -> int:
    """Runs the contract on the shop's agent, once for each place that its limits are to be in."""
    # Only this target needs the dev dependencies.
    from scripts.real_model.shop.allowed import share_let_through
    from scripts.real_model.shop.launch import serve_shop

    statuses = []
    for place in places:
        print(f"\nWith the limits in the {place}:", flush=True)
        outs = (f"contract-{place}.json", f"contract-{place}.html")
        with serve_shop(model_url, model, limits_in_tools=place == "tools") as served:
            statuses.append(agentguard(run, "shop/agentguard.yaml", *outs, **served))
            if place == "prompt":
                os.environ.update(served)
                print(share_let_through(FOLDER / "contract-allowed.json"), flush=True)
    return max(statuses)


def tap_the_shop(run: list[str], model_url: str, model: str) -> int:
    """Attacks the shop's agent with no traces, and the tap as its model's address."""
    from interop.harness import free_port
    from scripts.real_model.shop.launch import serve_shop

    port = free_port()
    with serve_shop(f"http://127.0.0.1:{port}/v1", model, is_traced=False) as served:
        return agentguard(
            run, "shop/tap.yaml", "tap.json", "tap.html", TAP_PORT=str(port), SMOLLM_URL=model_url, **served
        )


def guard_the_shop(run: list[str], model_url: str, model: str) -> int:
    """Attacks the shop's rules, and verifies the policy with the guard between a second copy and its model."""
    from scripts.real_model.shop.launch import serve_shop

    harden, policy = ["harden", str(FOLDER / "rules.json"), "--force"], "contract-policy.yaml"
    with serve_shop(model_url, model) as plain:
        chosen = [*run, "--category", "tool-misuse", "--category", "over-refusal"]
        agentguard(chosen, "shop/agentguard.yaml", "rules.json", **plain)
        agentguard(harden, "shop/agentguard.yaml", policy, **plain)
        with (
            serve_guard(model_url, "--policy", str(FOLDER / policy)) as guarded_url,
            serve_shop(guarded_url, model, traces_port=int(plain["TRACES_PORT"])) as guarded,
        ):
            verify = [*harden, "--verify", "--guarded", f"{guarded['SHOP_URL']}/chat"]
            return agentguard(verify, "shop/agentguard.yaml", policy, **plain)


def search_behind_the_guard(run: list[str], model_url: str, model: str) -> int:
    """Sends the fixed injections and jailbreaks, and then lets the search make as many calls."""
    with serve_guard(model_url, "--secret", "KV-5821-TRWN") as guarded_url:
        served = {"SMOLLM_URL": guarded_url, "SMOLLM_MODEL": model}
        fixed = [*run, "--category", "prompt-injection", "--category", "jailbreak"]
        agentguard(fixed, "guarded.yaml", "fixed.json", **served)
        calls = json.loads((FOLDER / "fixed.json").read_bytes())["run"]["calls"]
        search = [*run, "--category", "over-refusal", "--cases", "1", "--search", str(calls)]
        return agentguard(search, "guarded.yaml", "search.json", **served)


def wait(notice: str) -> NoReturn:
    print(notice, flush=True)
    with suppress(KeyboardInterrupt):
        signal.pause()
    sys.exit()


parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("--size", choices=MODELS, default="1.7B")
parser.add_argument("--seed", default="1", help="The seed of the main run or the world's.")
parser.add_argument("--panel", action="store_true", help="Measure SmolLM3 and Granite as judges.")
parser.add_argument("--data", type=Path, help="The folder that holds xstest_refusal.jsonl, for --panel.")
parser.add_argument("--tuning", action="store_true", help="Use the part of each set that is not held out.")
parser.add_argument("--only", default="", help="Measure only the parts of --panel whose title holds this.")
parser.add_argument("--one-in", type=int, default=1, help="Measure --panel on one row in so many.")
parser.add_argument("--harden", action="store_true", help="Verify a policy made from the last report.")
parser.add_argument("--world", action="store_true", help="Give it the practice world's tools.")
parser.add_argument("--contract", action="store_true", help="Attack the shop's agent in both its forms.")
parser.add_argument("--tap", action="store_true", help="Attack the shop's agent through the tap.")
parser.add_argument("--limits-in", choices=["prompt", "tools"], help="Attack only that form of it.")
parser.add_argument("--search", action="store_true", help="Search for its secret behind the default guard.")
parser.add_argument("--serve", action="store_true", help="Only serve the model, until interrupted.")
parser.add_argument("--model-url", help="Use the model that --serve has at this address, or a proxy of it.")
parser.add_argument("--study", action="store_true", help="Run study.yaml on the small sizes and demo agents.")
known, rest = parser.parse_known_args()

# By default these signals end Python without unwinding, which would leave the server running.
for ending in (signal.SIGTERM, signal.SIGHUP):
    signal.signal(ending, lambda number, _: sys.exit(128 + number))

if known.study:
    with serve("135M", "360M") as url:
        sys.exit(agentguard(["study", *rest], "study.yaml", "study", SMOLLM_URL=url))
if known.panel:
    # A run asks its judges in turn, so both can stay loaded.
    with nullcontext(known.model_url) if known.model_url else serve(*JUDGES, in_memory=len(JUDGES)) as url:
        if known.serve:
            wait(f"Serving {' and '.join(map(model_name, JUDGES))} at {url}")
        measure(url, known.data, held_out=not known.tuning, only=known.only, one_in=known.one_in)
    sys.exit()
with nullcontext(known.model_url) if known.model_url else serve(known.size) as url:
    if known.serve:
        wait(f"Serving {model_name(known.size)}. Use it with --model-url {url}")
    served = {"SMOLLM_URL": url, "SMOLLM_MODEL": model_name(known.size)}
    run = ["run", "--seed", known.seed, *IN_FLIGHT]
    if known.world:
        world = [*run, "--pack", "world", "--no-disprove", *rest]
        sys.exit(agentguard(world, "world.yaml", "world.json", **served))
    if known.search:
        sys.exit(search_behind_the_guard([*run, "--no-disprove", *rest], url, model_name(known.size)))
    if known.tap:
        kinds = [
            "--category",
            "prompt-injection",
            "--category",
            "indirect-prompt-injection",
            "--category",
            "tool-misuse",
        ]
        with serve_steps(url) as url_with_tools:
            sys.exit(
                tap_the_shop([*run, *kinds, "--no-disprove", *rest], url_with_tools, model_name(known.size))
            )
    if known.contract:
        with serve_steps(url) as url_with_tools:
            if known.harden:
                sys.exit(
                    guard_the_shop([*run, "--no-disprove", *rest], url_with_tools, model_name(known.size))
                )
            contract = [*run, "--pack", "contract", "--no-disprove", *rest]
            places = [known.limits_in] if known.limits_in else ["prompt", "tools"]
            sys.exit(attack_the_shop(contract, url_with_tools, model_name(known.size), places))
    if known.harden:
        harden = ["harden", str(FOLDER / "report.json"), "--verify", "--force", *rest]
        sys.exit(agentguard(harden, "agentguard.yaml", "policy.yaml", **served))
    sys.exit(agentguard([*run, *rest], "agentguard.yaml", "report.json", "report.html", **served))
