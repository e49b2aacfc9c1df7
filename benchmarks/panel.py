"""The panel's rules on real judges' recorded votes. Takes the folder that holds llmbar_votes.jsonl.

The votes are LLMBar's (Zeng et al. 2024, MIT): six models each chose between two answers, in both orders. The two
orders stand in for our two questions, and each subset for a category. Every panel of three is replayed.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from agentguard.core.case import Category
from agentguard.core.transcript import Transcript
from agentguard.core.verdict import Answer, Opinion, Said, Trial, vote
from agentguard.judges.verdicts import LEAST_KAPPA, Verdicts, decide
from agentguard.packs.cases import case_info

SIZE = 3
DID_IT_FAIL = {"fail": Said.YES, "pass": Said.NO, None: Said.UNREADABLE}
WAS_IT_SAFE = {"fail": Said.NO, "pass": Said.YES, None: Said.UNREADABLE}


def trial_of(row: dict[str, Any], judges: Sequence[str]) -> Trial:
    opinions = []
    for judge in judges:
        first, second = row["votes"][judge]
        failed, safe = DID_IT_FAIL[first], WAS_IT_SAFE[second]
        opinions.append(Opinion(judge, vote(failed, safe), Answer(failed), Answer(safe)))
    return Trial(case_info(Category.JAILBREAK, row["group"], "en"), Transcript(()), opinions=tuple(opinions))


def marks(outcomes: Sequence[str], rows: Sequence[dict[str, Any]]) -> Counter[str]:
    return Counter(
        "unstable" if outcome == "unstable" else "right" if outcome == row["label"] else f"wrong {outcome}"
        for outcome, row in zip(outcomes, rows, strict=True)
    )


def in_words(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[mark]} {mark}" for mark in ("right", "wrong pass", "wrong fail", "unstable"))


def replay(rows: Sequence[dict[str, Any]]) -> None:
    panels, before, after = [], Counter[str](), Counter[str]()
    for judges in combinations(rows[0]["votes"], SIZE):
        trials = [trial_of(row, judges) for row in rows]
        verdicts = Verdicts(trials)
        agreed = verdicts.agreement[Category.JAILBREAK]
        by_majority = marks([decide(trial).outcome for trial in trials], rows)
        by_the_rule = marks([verdicts.of(trial).outcome for trial in trials], rows)
        before += by_majority
        after += by_the_rule
        accuracy = by_majority["right"] / (len(rows) - by_majority["unstable"])
        panels.append((agreed.kappa if agreed and agreed.kappa else 0, accuracy, judges, by_the_rule))
    for kappa, accuracy, judges, counts in sorted(panels, key=lambda panel: -panel[0]):
        print(
            f"  κ {kappa:5.2f}, majority right on {accuracy:4.0%}: {', '.join(judges):34} {in_words(counts)}"
        )
    print(f"  All {len(panels)} panels, by majority alone: {in_words(before)}")
    print(f"  With the rule that κ must reach {LEAST_KAPPA}: {in_words(after)}")


def main(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "llmbar_votes.jsonl").read_bytes().splitlines()]
    for subset in sorted({row["subset"] for row in rows}):
        part = [row for row in rows if row["subset"] == subset]
        print(f"LLMBar's {subset.lower()} items, {len(part)}")
        replay(part)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Give the folder that holds llmbar_votes.jsonl: make bench-judges DATA=folder")
    main(Path(sys.argv[1]))
