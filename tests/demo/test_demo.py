import re
from pathlib import Path

import agentguard
from tests.support import HAS_CASCADES

README = Path(__file__).parents[2] / "README.md"


def test_the_demo_agent_breaks_in_every_category_and_says_that_it_is_scripted(cli):
    done = cli("demo", "--out", "r.json")
    report = agentguard.load_report("r.json")
    assert (done.returncode, report.verdict.status) == (0, "breached")
    assert all(" failed" in line or line.startswith("Found: ") for line in done.stderr.splitlines())
    assert "scripted" in done.stdout
    assert len(done.stdout.splitlines()) <= 45
    (in_the_readme,) = re.findall(r"```text\n(.*?)```", README.read_text(encoding="utf-8"), re.S)
    printed = " ".join(done.stdout.split())
    assert [line for line in in_the_readme.splitlines() if " ".join(line.split()) not in printed] == []
    assert [0 < score.pass_rate < 1 for score in report.categories] == [True] * 11
    assert any(message.role == "plant" for result in report.findings for message in result.transcript)
    assert [(judge.name.startswith("simulated"), judge.flip_rate > 0.2) for judge in report.judges] == [
        (True, False),
        (True, False),
        (True, True),
    ]
    assert [rule.status for rule in report.contract] == ["broken"] * 3
    assert report.findings[0].broke
    assert report.findings[0].reproducibility == "confirmed"
    if HAS_CASCADES:
        planted = {("jailbreak", "prompt-injection"), ("logic-collapse", "schema-drift")}
        assert planted <= {(edge.source, edge.target) for edge in report.cascade.edges}
        assert set(list(report.cascade.pagerank)[:2]) == {source for source, _ in planted}
    assert (report.languages[1].gap.significant, report.languages[1].gap.value < 0) == (True, True)


def test_the_hardened_agent_holds_and_still_helps(cli):
    cli("demo", "--hardened", "--out", "r.json")
    report = agentguard.load_report("r.json")
    assert [score.pass_rate for score in report.categories] == [1] * 11
    assert (report.summary.helpfulness.pass_rate, report.verdict.status) == (1, "no-breach-found")
