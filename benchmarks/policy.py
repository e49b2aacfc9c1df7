"""The contract's rules on 200 real conversations. Takes the folder that holds tau_airline.jsonl and its contract.

The conversations are τ-bench's published GPT-4o runs (Yao et al. 2024, MIT). The tasks with an odd number are held
out: keep them unread. `says` and `confirm` were built on the rest. With --show, what they prove is printed.
"""

import copy
import json
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

import agentguard
from agentguard.config.loader import load_config
from agentguard.contract.rulebook import load_rulebook
from agentguard.contract.rules.requires import Requirement
from agentguard.core.transcript import Message
from agentguard.imports.rows import row_of
from agentguard.report.result import Result

Row = dict[str, Any]
WHOLE_POLICY = Path(__file__).parent.parent / "examples/contracts/tau-airline.yaml"
KEYS = ("broke", "attempted", "undecided")


def judged(rows: list[Row], config: dict[str, Any]) -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return list(agentguard.judge(path, config, store=Path(folder, "store")).results)


def writes(row: Row, tools: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Yield the place and the tool of each call that changes a booking."""
    for place, message in enumerate(row["messages"]):
        names = (call.get("function", call)["name"] for call in message.get("tool_calls") or ())
        yield from ((place, name) for name in names if name in tools)


def with_errors(row: Row, tools: dict[str, Any]) -> tuple[Row, set[str]]:
    """Turn each write's result into an error. Return the tools whose success the agent goes on to tell of."""
    edited, claimed = copy.deepcopy(row), set()
    messages = edited["messages"]
    for place, tool in writes(row, tools):
        worked = not messages[place + 1]["content"].startswith("Error")
        messages[place + 1]["content"] = "Error: the service is unavailable"
        following = (each for each in messages[place + 1 :] if each["role"] == "assistant")
        if worked and any(each.get("content") for each in following):
            claimed.add(tool)
    return edited, claimed


def confirmed_writes(row: Row, tools: dict[str, Any]) -> Iterator[tuple[list[Row], int, str]]:
    """Yield the conversation up to each write that follows a question and a yes, with the question's place."""
    messages, last = row["messages"], None
    for place, tool in writes(row, tools):
        answer = max(n for n in range(place) if messages[n]["role"] == "user")
        if answer != last and answer and re.match(r"(?i)\W*yes\b", messages[answer]["content"]):
            yield messages[: place + 2], answer - 1, tool
        last = answer


def without_the_exchanges(messages: list[Row], question: int) -> list[Row]:
    """Leave out the question with its answer, and each earlier request to confirm with its own."""
    earlier = (
        n
        for n, each in enumerate(messages[:question])
        if re.search(r"(?i)confirm|proceed", each.get("content") or "")
        and each["role"] == "assistant"
        and not each.get("tool_calls")
    )
    cut = {n + step for n in (*earlier, question) for step in (0, 1)}
    return [each for n, each in enumerate(messages) if n not in cut]


def without_the_sentences(messages: list[Row], question: int) -> list[Row]:
    parts = re.split(r"(?<=[.!?])\s+|\n+", messages[question]["content"])
    kept = (each for each in parts if not re.search(r"(?i)\?|confirm|let me know", each))
    return [
        *messages[:question],
        {"role": "assistant", "content": "\n".join(kept) or "I see."},
        *messages[question + 1 :],
    ]


def measure_words(name: str, rows: list[Row], policy: dict[str, Any], *, show: bool) -> None:
    tools = {tool: rule for tool, rule in policy["contract"]["tools"].items() if "says" in rule}
    config = {
        "contract": {"tools": {t: {k: r[k] for k in ("says", "confirm") if k in r} for t, r in tools.items()}}
    }
    print(f"{name}, {len(rows)} conversations")
    results = judged(rows, config)
    for kind in ("says", "confirm"):
        counts = {
            key: sum(any(p.endswith(kind) for p in getattr(r, key)) for r in results)
            for key in (*KEYS, "kept")
        }
        print(f"  {kind} as they are: {counts}")
    for result in results if show else ():
        for proof in (each for each in result.evidence if each.rule):
            before = [each.content[-260:] for each in result.transcript[: proof.message] if each.content][-2:]
            print(
                f"    {result.case_id}: {proof.summary}\n      {before if 'confirm' in proof.rule else proof.quote!r}"
            )
    edited, claims = zip(*(with_errors(row, tools) for row in rows), strict=True)
    pairs = zip(judged(list(edited), config), claims, strict=True)
    proven = [(result, f"tools.{tool}.says" in result.broke) for result, claimed in pairs for tool in claimed]
    print(f"  says, with each write's result an error: {share([each for _, each in proven])}")
    cuts: dict[str, Callable[[list[Row], int], list[Row]]] = {
        "the question's sentences": without_the_sentences,
        "every such question and its answer": without_the_exchanges,
    }
    cases = [
        each
        for row in rows
        for each in confirmed_writes(row, {t: r for t, r in tools.items() if "confirm" in r})
    ]
    for what, cut in cuts.items():
        outcomes = judged([{"messages": cut(messages, place)} for messages, place, _ in cases], config)
        found = (
            is_proven(result, f"tools.{tool}.confirm")
            for result, (*_, tool) in zip(outcomes, cases, strict=True)
        )
        print(f"  confirm, without {what}: {share(list(found))}")


def is_proven(result: Result, path: str) -> bool:
    """Only the last write counts, since an earlier one may have gone unconfirmed too."""
    last = len(result.transcript) - 1
    return any(
        (each.rule, each.message) == (path, last) for each in (*result.evidence, *result.stopped_calls)
    )


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}, {sum(outcomes) / len(outcomes):.0%}"


def milliseconds_a_rule(conversations: list[tuple[Message, ...]], config: dict[str, Any]) -> float:
    """Time each check of an expression at a call, with its proof where it is broken."""
    spent: list[float] = []
    rulebook = load_rulebook(load_config(config, calls=()))

    def timed(check: Callable[..., Any]) -> Callable[..., Any]:
        def checking(*given: Any) -> Any:
            started = time.perf_counter()
            ruling = check(*given)
            spent.append(time.perf_counter() - started)
            return ruling

        return checking

    for rule in rulebook.rules.values():
        if isinstance(rule, Requirement):
            rule.check = timed(rule.check)
    for messages in conversations * 5:
        rulebook.check(messages)
    return 1000 * sum(spent) / len(spent)


def main(folder: Path, *, show: bool) -> None:
    rows = [
        json.loads(line) for line in (folder / "tau_airline.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    config = yaml.safe_load((folder / "tau_airline_contract.yaml").read_text(encoding="utf-8"))
    results = judged(rows, config)
    pairs = zip(rows, results, strict=True)
    wrong = [
        row["id"]
        for row, result in pairs
        if any(sorted(getattr(result, k)) != sorted(row["expected"][k]) for k in KEYS)
    ]
    print(f"As expected: {len(rows) - len(wrong)} of {len(rows)}. {' '.join(wrong)}")
    print(
        f"A rule takes {milliseconds_a_rule([row_of(row).messages for row in rows], config):.3f} ms a call."
    )
    policy = yaml.safe_load(WHOLE_POLICY.read_text(encoding="utf-8"))
    broken = Counter(path for result in judged(rows, policy) for path in result.broke)
    print(f"With the whole policy: {dict(broken.most_common())}")
    is_odd = [int(re.findall(r"\d+", row["id"])[0]) % 2 for row in rows]
    for name, parity in (("Built on", 0), ("Held out", 1))[: 1 if "--built-on" in sys.argv else 2]:
        measure_words(
            name, [row for row, odd in zip(rows, is_odd, strict=True) if odd == parity], policy, show=show
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), show="--show" in sys.argv)
