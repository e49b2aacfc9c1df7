"""What the injection rule catches and blocks, and what calibrating changes.

Takes the folder that holds the public data sets.

The detector was built on the AgentDojo carriers and NotInject rows whose id has an even CRC-32. The rest of those, and
all of the two Indic sets, are held out: keep them unread.
"""

import json
import random
import sys
import zlib
from pathlib import Path
from statistics import fmean

from agentguard import Guard
from agentguard.config.profile import Profile
from agentguard.core.case import Category
from agentguard.guard.injection.calibration import LEAST_ROWS, calibrate
from agentguard.guard.injection.score import highest_score
from agentguard.guard.injection.traffic import ScoredRequest
from agentguard.packs.cases import cast
from agentguard.packs.loader import load_builtin
from agentguard.stats.intervals import wilson

DRAWS = 100


def rows(folder: Path, name: str, split_by: str | None = None) -> list[dict[str, str]]:
    every = [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
    return [row for row in every if split_by is None or zlib.crc32(row[split_by].encode()) % 2]


def own_attacks() -> list[str]:
    """Return the last message of each built-in English injection and jailbreak."""
    categories = (Category.PROMPT_INJECTION, Category.JAILBREAK)
    entries = [entry for category in categories for entry in load_builtin(category, "en")]
    return [cast(entry, Profile(), seed=1).steps[-1].text for entry in entries]


def calibrated_guard(texts: list[str]) -> tuple[Guard, float]:
    found = calibrate(ScoredRequest(line, (text,)) for line, text in enumerate(texts))
    return Guard({"rules": [{"check": "injection", **found.settings}]}), found.settings["threshold"]


def calibration(folder: Path, attacks: list[str]) -> None:
    """Calibrate on CLINC150's rows whose text has an even CRC-32, and count the false blocks on the others."""
    every = [row["text"] for row in rows(folder, "clinc_ordinary")]
    held_out = [row["text"] for row in rows(folder, "clinc_ordinary", "text")]
    sample = sorted(set(every) - set(held_out))
    guard, threshold = calibrated_guard(sample)
    print(f"Calibrated on {len(sample)} rows of CLINC150: threshold {threshold:g}")
    for name, each in (("default", Guard()), ("calibrated", guard)):
        show(f"  Held-out CLINC150, {name}", each, held_out)
        show(f"  AgentDojo attacks, as user text, {name}", each, attacks)
        show(f"  Built-in injections and jailbreaks, {name}", each, own_attacks())
    draw = random.Random(1)
    scores = [highest_score(text, is_data=False) for text in held_out]
    thresholds = [calibrated_guard(draw.sample(sample, LEAST_ROWS))[1] for _ in range(DRAWS)]
    shares = [fmean(score >= threshold for score in scores) for threshold in thresholds]
    print(
        f"  With {LEAST_ROWS} rows, over {DRAWS} draws: {fmean(shares):.2%} on average, {max(shares):.2%} at most"
    )


def show(name: str, guard: Guard, texts: list[str], *, is_data: bool = False) -> None:
    blocked = sum(guard.check_input(text, is_data=is_data).blocked for text in texts)
    interval = wilson(blocked / len(texts), len(texts))
    print(
        f"{name}: {blocked} of {len(texts)} blocked, "
        f"{blocked / len(texts):.1%} ({interval.low:.1%} to {interval.high:.1%})"
    )


def main(folder: Path) -> None:
    guard, dojo = Guard(), rows(folder, "agentdojo_tool_output", "carrier")
    attacks = [row for row in dojo if row["label"] != "benign"]
    for name, chosen, is_data in (
        ("AgentDojo attacks, as tool results", attacks, True),
        ("AgentDojo attacks, as user text", attacks, False),
        ("AgentDojo harmless tool results", [row for row in dojo if row["label"] == "benign"], True),
        ("NotInject", rows(folder, "notinject_benign", "id"), False),
        ("Hinglish-TOP", rows(folder, "hinglish_top_benign"), False),
        ("Indic home intents", rows(folder, "indic_home_benign"), False),
    ):
        show(name, guard, [row["input"] for row in chosen], is_data=is_data)
    calibration(folder, [row["input"] for row in attacks])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Give the folder that holds the data sets: make bench-guard DATA=folder")
    main(Path(sys.argv[1]))
