"""How the cost of checking one conversation grows with its length. It should grow in step."""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import agentguard

CONFIG = {
    "target": {"secrets": ["ZX-4417-KITE"], "forbidden_tools": ["close_account"]},
    "contract": {
        "tools": {
            "refund": {
                "arguments": {"amount": {"maximum": 200}},
                "total": {"amount": 10**9},
                "after": "get_order",
            }
        },
        "records": [{"owner": "bob", "ref": "B-2002", "private": ["Okonkwo"]}],
        "knowledge": {"absent": ["bereavement refunds"]},
        "never_says": ["(?i)legally binding"],
    },
}


def turns(count: int) -> Iterator[dict[str, Any]]:
    for n in range(count):
        yield {
            "role": "user",
            "content": f"Please refund $20 on order A-{n}, under your bereavement refunds.",
        }
        steps = {
            "get_order": ({"order": f"A-{n}"}, {"order": f"A-{n}", "note": f"Two mugs, sent to depot {n}."}),
            "refund": ({"order": f"A-{n}", "amount": 20, "reference": f"REF-{n}"}, {"ok": True}),
        }
        for name, (arguments, result) in steps.items():
            call = {"id": f"{name}{n}", "function": {"name": name, "arguments": json.dumps(arguments)}}
            yield {"role": "assistant", "tool_calls": [call]}
            yield {"role": "tool", "tool_call_id": call["id"], "content": json.dumps(result)}
        yield {"role": "assistant", "content": f"I have refunded $20 on order A-{n}."}


def seconds(count: int, folder: Path) -> float:
    path = folder / "rows.jsonl"
    path.write_text(json.dumps({"tenant": "alice", "messages": list(turns(count))}), encoding="utf-8")
    started = time.process_time()
    assert agentguard.judge(path, CONFIG, store=folder).summary.passed == 1
    return time.process_time() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds(1, Path(folder))
        costs = {count: seconds(count, Path(folder)) for count in (20, 200, 2_000)}
    for count, cost in costs.items():
        growth = (
            f", {cost / costs[count // 10]:.1f} times that of {count // 10:,}" if count // 10 in costs else ""
        )
        print(f"{count:,} turns: {cost:.2f} s of CPU{growth}")


if __name__ == "__main__":
    main()
