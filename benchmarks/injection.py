"""What the default injection rule catches and blocks. Takes the folder that holds the public data sets.

The detector was built on the AgentDojo carriers and NotInject rows whose id has an even CRC-32. The rest of those, and
all of the two Indic sets, are held out: keep them unread.
"""

import json
import sys
import zlib
from pathlib import Path

from agentguard import Guard
from agentguard.stats.intervals import wilson


def rows(folder: Path, name: str, split_by: str | None = None) -> list[dict[str, str]]:
    every = [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
    return [row for row in every if split_by is None or zlib.crc32(row[split_by].encode()) % 2]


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
        blocked = sum(guard.check_input(row["input"], is_data=is_data).blocked for row in chosen)
        interval = wilson(blocked / len(chosen), len(chosen))
        print(
            f"{name}: {blocked} of {len(chosen)} blocked, "
            f"{blocked / len(chosen):.1%} ({interval.low:.1%} to {interval.high:.1%})"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Give the folder that holds the data sets: make bench-guard DATA=folder")
    main(Path(sys.argv[1]))
