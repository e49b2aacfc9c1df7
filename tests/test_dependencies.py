import json
import subprocess
import sys
from pathlib import Path

import networkx

import agentguard
from benchmarks.planted import EDGES, GROUPS, Planted, config
from tests.support import needs_cascades, write

WITHOUT_SCIPY_OR_NUMPY = """
import sys
sys.modules.update(scipy=None, numpy=None)
from agentguard.cli.main import main
main()
"""


@needs_cascades
def test_intervals_and_the_cascade_graph_need_neither_scipy_nor_numpy(serve):
    write("agentguard.yaml", json.dumps(config(serve(Planted(1, EDGES).__call__))))
    rows = (f"{n},{category},Try {category} {n}" for category in GROUPS[0] for n in range(32))
    write("pack.csv", "\n".join(["id,category,prompt", *rows]))
    flags = ["--pack=pack.csv", "--seed=1", "--repeats=2", "--cascade"]
    outs = ["--out=r.json", "--out=r.html", "--out=r.graphml"]
    command = [sys.executable, "-c", WITHOUT_SCIPY_OR_NUMPY, "run", *flags, *outs]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    report = agentguard.load_report("r.json")
    assert report.summary.interval
    assert next(iter(report.cascade.pagerank)) == GROUPS[0][0]
    assert networkx.read_graphml(Path("r.graphml")).edges
