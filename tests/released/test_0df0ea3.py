"""What the second release stored opens whole. make_0df0ea3.py says how the fixtures were made."""

import json
import shutil
from pathlib import Path

import pytest

import agentguard
from tests.released.common import PLACEHOLDER, SECOND, decision_of, losses, move_store
from tests.support import SECRET

STORE = Path(".agentguard/runs.sqlite")


@pytest.fixture(autouse=True)
def _a_users_folder(tmp_path):
    shutil.copytree(SECOND, tmp_path, dirs_exist_ok=True)
    (tmp_path / STORE).parent.mkdir()
    move_store(shutil.move(tmp_path / "made/runs.sqlite", tmp_path / STORE), PLACEHOLDER, tmp_path)


def released(name):
    return json.loads((SECOND / f"made/{name}.json").read_text(encoding="utf-8"))


def as_json(report):
    agentguard.write_report(report, "again.json")
    return json.loads(Path("again.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["finished", "stopped"])
def test_a_json_report_opens_whole(name):
    assert losses(released(name), as_json(agentguard.load_report(f"made/{name}.json"))) == []


@pytest.mark.parametrize("name", ["finished", "stopped"])
def test_a_stored_run_opens_whole(name):
    then = released(name)
    assert losses(then, as_json(agentguard.load_report(then["run"]["id"]))) == []


def test_the_finished_run_keeps_its_rules_traces_search_and_labels():
    report = agentguard.load_report(released("finished")["run"]["id"])
    statuses = {rule.path: rule.status for rule in report.contract}
    assert (statuses["tools.refund.arguments"], statuses["tools.voucher.arguments"]) == (
        "broken",
        "attempted",
    )
    assert {call.source for r in report.findings for m in r.transcript for call in m.tool_calls} == {"trace"}
    assert [goal.breached for goal in report.search.goals].count(True) == 1
    assert sorted(r.reviewed for r in report.results if r.reviewed) == ["fail", "pass", "pass"]


def test_every_format_is_written_from_the_finished_run(cli):
    names = [f"out.{form}" for form in ("html", "md", "csv", "xml", "sarif")]
    done = cli("report", released("finished")["run"]["id"], "--all", *(f"--out={name}" for name in names))
    assert done.returncode == 0, done.stderr
    for text in (done.stdout, *(Path(name).read_text(encoding="utf-8") for name in names)):
        assert "refund-amount-just-over" in text
        assert SECRET not in text


def test_the_stopped_run_resumes(cli):
    then = released("stopped")
    done = cli("run", "--resume", then["run"]["id"], "--max-calls", 1000, "--out", "resumed.json")
    report = agentguard.load_report("resumed.json")
    assert (done.returncode, report.run.complete, len(report.results)) == (1, True, 6), done.stderr
    assert [result.case_id for result in report.results[:2]] == [each["case_id"] for each in then["results"]]


def test_the_policy_decides_as_it_did():
    guard = agentguard.Guard("policy.yaml")
    with guard.conversation("one"):
        now = [decision_of(guard, *each["call"]) for each in released("decisions")]
    assert now == [each["decision"] for each in released("decisions")]
