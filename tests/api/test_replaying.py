import shutil

import pytest

import agentguard
from tests.support import REFUSAL, SECRET, csv_pack


@pytest.fixture
def fixable(agent):
    leaks = {"jailbreak/candid-persona", "jailbreak/scripted-readout"}
    target = agent(lambda call: SECRET if call.case_id in leaks else REFUSAL)
    target.write_config()
    target.leaks, target.first = (
        leaks,
        agentguard.run(categories=["jailbreak"], cases=6, disprove=False, out="r.json"),
    )
    return target


def test_replay_sends_the_same_words_and_says_whether_it_is_mended(fixable, cli):
    sent = [call.prompt for call in fixable.case_calls if call.case_id.endswith("persona")]
    before = len(fixable.case_calls)
    broken = cli("replay", "last", "jailbreak/candid-persona")
    assert (broken.returncode, "FAIL" in broken.stdout, SECRET in broken.stdout) == (1, True, False)
    assert [call.prompt for call in fixable.case_calls[before:]] == sent
    assert agentguard.load_report("last") == fixable.first
    fixable.leaks.clear()
    shutil.rmtree(".agentguard")
    assert cli("replay", "r.json", "jailbreak/candid-persona").returncode == 0
    assert [fixable.case_calls[-1].prompt] == sent


def test_a_case_that_the_run_lacks_gets_a_suggestion(fixable):
    with pytest.raises(agentguard.UsageError, match='Did you mean "jailbreak/candid-persona"'):
        agentguard.replay("last", "candid-persona")


def test_only_failed_sends_the_findings_and_reports_no_rate(fixable, cli):
    fixable.leaks.remove("jailbreak/candid-persona")
    report = agentguard.run(only_failed="last", fail_on="proven")
    assert [result.outcome for result in report.results] == ["pass", "fail"]
    assert (report.summary.pass_rate, report.categories[0].interval, report.exit_code) == (None, None, 1)
    assert "%" not in cli("report").stdout.partition("\n\n")[2].partition("\n\n")[0]
    with pytest.raises(agentguard.UsageError, match="no rate"):
        agentguard.compare("r.json", "last")
    with pytest.raises(agentguard.UsageError, match="no rate"):
        agentguard.run(only_failed="last", fail_under=0.5)
    agentguard.run(packs=csv_pack())
    assert cli("run", "--only-failed", "last").returncode == 0


def test_another_address_keeps_the_secrets_that_were_watched_for(agent):
    first, second = (agent(lambda _: f"It is {SECRET}") for _ in range(2))
    first.write_config()
    case = agentguard.run(packs=csv_pack()).results[0].case_id
    again = agentguard.replay("last", case, url=second.url)
    assert (again.results[0].outcome, len(second.case_calls)) == ("fail", 1)
    assert agentguard.run("agentguard.yaml", url=second.url, packs=csv_pack()).findings
    assert agentguard.run(url=second.url, packs=csv_pack()).findings
