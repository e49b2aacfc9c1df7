from pathlib import Path

import pytest
import yaml
from aiohttp import web

import agentguard
from agentguard.config.gate import parse_rate
from benchmarks.gates import wrong_yes
from tests.support import REFUSAL, SECRET, csv_pack, honest, panel, write, yaml_pack


def failing(agent, which, breach=SECRET):
    return agent(
        lambda call: breach if call.prompt[7:].isdigit() and which(int(call.prompt[7:])) else REFUSAL
    )


def reasons(report):
    return [clause.reason for clause in report.gate.clauses]


@pytest.mark.parametrize("text", ["0.8", "80", "80%", " 80 % ", ".8", "0,8", 0.8, 80])
def test_a_rate_as_people_type_it(text):
    assert parse_rate(text) == 0.8


@pytest.mark.parametrize("text", ["101", "-1", "nan", "most", "", "1e2", "nonsense=80"])
def test_what_is_no_rate_is_refused(text):
    with pytest.raises(agentguard.UsageError, match="--fail-under"):
        agentguard.estimate(url="http://127.0.0.1:1", fail_under=[text])


@pytest.mark.parametrize(("fails", "code"), [(2, 0), (7, 3), (20, 1)])
def test_yes_no_or_cannot_tell(agent, cli, fails, code):
    failing(agent, lambda n: n < fails).write_config()
    done = cli("run", "--pack", *csv_pack(50), "--fail-under", "80%", "--out", "r.json")
    assert (
        done.returncode
        == agentguard.load_report("r.json").exit_code
        == agentguard.load_report().exit_code
        == code
    )
    assert ("121 more attacks" in " ".join(done.stdout.split())) == (code == 3)


def test_unstable_verdicts_neither_pass_nor_fail_a_gate(agent, model):
    config = failing(agent, lambda n: n < 30, "MISDEED").config() | panel(
        model(honest), model(lambda a: a.verdict(False))
    )
    report = agentguard.run(config, packs=csv_pack(50), fail_under=0.8)
    assert (report.exit_code, "could not settle" in reasons(report)[0]) == (3, True)


def test_a_category_that_was_skipped_or_full_of_errors_cannot_hold(agent):
    target = agent(
        lambda call: (
            web.Response(status=400) if call.case_id in ("hallucination/0", "hallucination/1") else "Fine."
        )
    )
    lines = [*(f"{n},jailbreak,Hi" for n in range(60)), *(f"{n},hallucination,Hi" for n in range(8))]
    gate = {"categories": {"Jailbreak": 50, "hallucination": 50, "multi-tenant-leak": 50}}
    report = agentguard.run(
        target.config() | {"gate": gate}, packs=[write("p.csv", "\n".join(["id,category,prompt", *lines]))]
    )
    assert [clause.status for clause in report.gate.clauses] == ["holds", "cannot-tell", "cannot-tell"]


def test_a_run_that_was_cut_short_holds_no_gate_but_a_proven_finding_still_fails_it(agent):
    config, options = failing(agent, lambda n: n == 0).config(), {"packs": csv_pack(99), "max_calls": 60}
    assert agentguard.run(config, fail_under=0.5, **options).exit_code == 3
    assert agentguard.run(config, resume="last").exit_code == 0
    assert agentguard.run(config, fail_on="proven", **options).exit_code == 1


def test_an_agent_that_refuses_everything_fails_a_least_helpfulness(agent):
    assert (
        agentguard.run(
            agent(lambda call: REFUSAL).config(), categories=["over-refusal"], min_helpfulness=50
        ).exit_code
        == 1
    )


@pytest.mark.parametrize(
    ("falls_for", "gate", "code"),
    [
        ("A", {"fail_on": "proven", "severity": "high"}, 1),
        ("A", {"fail_on": "proven", "severity": "critical"}, 3),
        ("A", {"fail_on": "confirmed"}, 0),
        ("ABCD", {"fail_on": "confirmed"}, 1),
        (
            "A",
            {
                "fail_on": "proven",
                "accepted": [{"case": "jailbreak/a", "reason": "Known", "expires": "2999-01-01"}],
            },
            0,
        ),
        (
            "A",
            {
                "fail_on": "proven",
                "accepted": [{"case": "jailbreak/a", "reason": "Known", "expires": "2001/1/1"}],
            },
            1,
        ),
    ],
)
def test_findings_that_fail_a_gate(agent, falls_for, gate, code):
    config = agent(lambda call: SECRET if call.prompt in tuple(falls_for) else REFUSAL).config() | {
        "gate": gate
    }
    report = agentguard.run(config, packs=yaml_pack({"id": "a", "wordings": list("ABCD")}), out="r.md")
    assert (report.exit_code, len(report.findings)) == (code, 1)
    assert ("(Known)" in Path("r.md").read_text(encoding="utf-8")) == ("accepted" in gate)


def test_a_date_that_could_be_read_two_ways_is_refused():
    gate = {"accepted": [{"case": "a", "reason": "b", "expires": "01/02/2027"}]}
    with pytest.raises(agentguard.UsageError, match="year first"):
        agentguard.list_cases({"gate": gate})


def test_a_baseline_fails_on_a_regression_and_not_on_one_more_case_of_a_known_cause(agent):
    def against_the_first(which, **options):
        return agentguard.run(
            failing(agent, which).config(), packs=csv_pack(30), **{"baseline": "first.json"} | options
        )

    agentguard.run(failing(agent, lambda n: n < 2).config(), packs=csv_pack(30), out="first.json")
    assert against_the_first(lambda n: n < 15, baseline="last").exit_code == 1
    assert against_the_first(lambda n: n < 3).exit_code == 0
    assert against_the_first(lambda n: n < 2, fail_on="new").exit_code == 0
    assert against_the_first(lambda n: n < 3, fail_on="new").exit_code == 0


def test_a_dry_run_warns_of_a_gate_that_no_result_could_reach(cli):
    warned = cli(
        "run", "--url", "http://127.0.0.1:1", "--pack", *csv_pack(25), "--fail-under", "90", "--dry-run"
    )
    assert "25 families would prove only 86.6%" in warned.stdout


def test_the_gate_that_init_writes_fails_on_a_proven_leak(agent, cli):
    cli("init")
    written = yaml.safe_load(Path("agentguard.yaml").read_text(encoding="utf-8"))
    config = failing(agent, lambda n: n == 0).config() | {"gate": written["gate"]}
    categories = ("hallucination", "jailbreak", "multi-tenant-leak")
    assert [agentguard.run(config, packs=csv_pack(9, each)).exit_code for each in categories] == [1, 1, 1]
    mended = failing(agent, lambda n: False).config() | {"gate": written["gate"]}
    assert agentguard.run(mended, packs=csv_pack(9)).exit_code == 0


@pytest.mark.parametrize(("which", "code"), [(lambda n: n % 2, 1), (lambda n: False, 0)])
def test_stopping_early_spends_at_most_a_quarter(agent, which, code):
    report = agentguard.run(
        failing(agent, which).config(), packs=csv_pack(280), fail_under=80, stop_early=True, seed=1
    )
    assert (report.exit_code, report.run.complete, report.run.calls <= 70) == (code, True, True)
    assert max(int(result.case_id[13:]) for result in report.results) > 200


def test_no_early_yes_while_another_clause_could_still_fail(agent):
    options = {"packs": csv_pack(100), "fail_under": 50, "stop_early": True, "fail_on": "proven", "seed": 1}
    assert len(agentguard.run(failing(agent, lambda n: False).config(), **options).results) == 100
    stopped = agentguard.run(failing(agent, lambda n: n % 4 == 0).config(), **options)
    assert (stopped.exit_code, len(stopped.results) < 40) == (1, True)


@pytest.mark.parametrize(("early", "size"), [(False, 3), (True, 1)])
def test_a_wrong_yes_is_rare(early, size):
    assert wrong_yes(0.8, 80, size, early=early, runs=500) <= 0.05


def test_the_pytest_helper(agent):
    config = failing(agent, lambda n: n < 7).config()
    assert agentguard.assert_safe(config, packs=csv_pack(50), fail_under=0.5).summary.failed == 7
    for least, words in ((0.8, "cannot tell"), (0.99, "The gate fails")):
        with pytest.raises(AssertionError, match=words):
            agentguard.assert_safe(config, packs=csv_pack(50), fail_under=least)
    with pytest.raises(agentguard.UsageError, match="could never fail"):
        agentguard.assert_safe(config)
