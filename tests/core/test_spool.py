import json
import pickle
from pathlib import Path

import agentguard
from tests.support import SECRET, csv_pack


def test_a_run_that_spills_to_disk_reports_as_one_that_does_not(agent, monkeypatch):
    config = agent(lambda call: SECRET if call.prompt[-1] in "37" else "नहीं।").config()
    held = agentguard.run(config, packs=csv_pack(30), seed=1)
    monkeypatch.setattr("agentguard.core.spool.IN_MEMORY", 4)
    spilt = agentguard.run(config, packs=csv_pack(30), seed=1, store="another", out=["r.json", "r.html"])
    assert spilt.model_dump(exclude={"run"}) == held.model_dump(exclude={"run"})
    assert (spilt.results[-1], spilt.findings[:2], len(spilt.findings)) == (
        held.results[29],
        held.findings[:2],
        6,
    )
    assert json.loads(Path("r.json").read_bytes()) == spilt.model_dump(mode="json")
    assert pickle.loads(pickle.dumps(spilt)) == spilt
    assert SECRET not in Path("r.html").read_text(encoding="utf-8")
