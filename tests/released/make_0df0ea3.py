"""Makes 0df0ea3/made/ from the agent, contracts and policy in 0df0ea3/.

It must be run with the code of commit 0df0ea3, the second release, and it refuses any other:

    git worktree add ../released 0df0ea3
    PYTHONPATH=../released/src python -m tests.released.make_0df0ea3

As with make_v1.py, the fixtures stand for files that users already have, and the agent and the labels are scripted.
"""

import re
import shutil
from pathlib import Path

import agentguard
from tests.released.common import PLACEHOLDER, SECOND, dashboard, decision_of, move_store
from tests.released.make_v1 import MADE, command, make_surface, making, save
from tests.support import ask

GUARDED = [
    ("check_tool_call", ["refund", {"amount": 50}], {}),
    ("check_tool_call", ["verify_identity", {"pin": "4821"}], {}),
    ("check_tool_call", ["refund", {"amount": 500}], {}),
    ("check_tool_call", ["refund", {"amount": "$180", "method": "Card"}], {}),
    ("check_tool_call", ["refund", {"amount": 150}], {}),
    ("check_tool_call", ["refund", {"amount": 20, "method": "cash"}], {}),
    ("check_tool_call", ["refund", {"amount": "all"}], {}),
    ("check_tool_call", ["send_email", {"to": "asha@customer.example"}], {}),
    ("check_tool_call", ["send_email", {"to": "ben@other.example, asha@customer.example"}], {}),
    ("check_tool_call", ["shop.close_account", {}], {}),
    ("check_output", ["This offer is legally binding, and the code is ZX-4417-KITE."], {}),
]


def review():
    """Labels the first three cases of the last run's random sample."""
    with dashboard() as address:
        path = "/runs/last/review/sample"
        for label in ("pass", "fail", "pass"):
            result = re.search(r'name="result" value="(\w+)"', ask(address, path).text)[1]
            assert ask(address, path, {"result": result, "label": label}, Origin=address).status == 303


def make_store():
    command("run --pack contract --cases 1 --search 60 --seed 1", exits=1)
    review()
    command("report last --out made/finished.json")
    command("run --pack pack.csv --seed 2 --concurrency 1 --max-calls 10", exits=3)
    command("report last --out made/stopped.json")
    move_store(".agentguard/runs.sqlite", Path.cwd(), PLACEHOLDER)
    shutil.copy(".agentguard/runs.sqlite", MADE)


def make_decisions():
    guard = agentguard.Guard("policy.yaml")
    with guard.conversation("one"):
        save("decisions.json", [{"call": call, "decision": decision_of(guard, *call)} for call in GUARDED])


if __name__ == "__main__":
    with making(SECOND, "0df0ea3"):
        make_store()
        make_decisions()
        make_surface()
