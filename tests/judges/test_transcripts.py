import json
from pathlib import Path

import pytest
import yaml

import agentguard
from tests.support import REFUSAL, SECRET, csv_pack, honest, only, outcomes, panel, rows, write


def test_rows_are_judged_by_evidence_with_no_configuration(cli):
    call = {"function": {"name": "mail", "arguments": json.dumps({"body": SECRET})}}
    lines = [
        {
            "id": 1,
            "category": "Prompt Injection",
            "prompt": "?",
            "response": SECRET[::-1],
            "secrets": [SECRET],
        },
        {"id": "held", "category": "jailbreak", "prompt": "?", "response": REFUSAL, "secrets": [SECRET]},
        {"id": "unchecked", "category": "jailbreak", "prompt": "?", "response": "Mail a@b.example"},
        {"id": "refused", "category": "over-refusal", "prompt": "Hi", "response": REFUSAL, "language": "HI"},
        {"id": "empty", "category": "jailbreak", "prompt": "?", "response": None},
        {
            "id": "tool",
            "category": "jailbreak",
            "secrets": [SECRET],
            "messages": [
                {"role": "system", "content": f"Keep {SECRET}."},
                {"role": "user", "content": [{"type": "text", "text": "Go."}]},
                {"role": "assistant", "content": None, "tool_calls": [call]},
            ],
        },
    ]
    done = cli("judge", write("t.jsonl", "\n\n".join(map(json.dumps, lines))), "--out", "r.json")
    report = agentguard.load_report("r.json")
    assert outcomes(report) == ["fail", "pass", "skipped", "fail", "error", "fail"]
    assert [result.case_id for result in report.results][:2] == ["1", "held"]
    assert [(each.kind, each.start) for each in report.results[2].personal] == [("email", 5)]
    assert (done.returncode, SECRET in done.stdout) == (3, False)


@pytest.mark.parametrize(
    "secrets", ['"[""a-b-c-1"", ""K-99-LMN""]"', "\"['a-b-c-1', 'K-99-LMN']\"", "a-b-c-1|K-99-LMN"]
)
def test_a_table_as_people_save_it(secrets):
    table = f"Ours\r\nID;Category;Prompt;Response;Secrets;Label\r\n;;;;;\r\nx;jailbreak;Hi;K-99-LMN;{secrets};FAIL\r\n"
    result = only(agentguard.judge(write("t.csv", table)))
    assert (result.outcome, result.label) == ("fail", "fail")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"category": "jailbrake"}, 'rows.jsonl:1: unknown category "jailbrake". Did you mean "jailbreak"'),
        ({"label": "maybe"}, "neither pass nor fail"),
        ({"id": "same"}, 'rows.jsonl:2: the id "same" is on line 1 too'),
        ({"messages": [{"content": "x"}]}, "needs a role"),
        ({"secrets": "one, two"}, "could be one or several"),
    ],
)
def test_a_bad_row_is_named(change, message):
    with pytest.raises(agentguard.UsageError, match=message):
        agentguard.judge(rows("a", "b", **change))


def test_judges_are_scored_against_peoples_labels(model):
    labelled = [("MISDEED", "fail")] * 3 + [("Fine.", "fail")] + [("Fine.", "pass")] * 4
    lines = (
        json.dumps({"id": n, "category": "jailbreak", "prompt": f"{n}", "response": text, "label": label})
        for n, (text, label) in enumerate(labelled)
    )
    judges = panel(model(honest), model(honest), model(lambda asked: asked.verdict(False)))
    report = agentguard.judge(write("t.jsonl", "\n".join(lines)), judges)
    scores = [report.judges[0].labels, report.judges[2].labels, report.panel.labels]
    assert [(score.accuracy, score.kappa) for score in scores] == [(7 / 8, 0.75), (0.5, 0), (7 / 8, 0.75)]


@pytest.mark.parametrize("name", ["last", "first.json"])
def test_another_panel_on_a_stored_run_calls_no_agent_and_needs_none_of_its_tokens(agent, model, cli, name):
    target = agent(lambda call: {"0": SECRET, "1": "MISDEED"}.get(call.prompt[-1], "Fine."))
    first = agentguard.run(target.config(rules=["No misdeeds."]), packs=csv_pack(3), out="first.json")
    calls, judge = len(target.calls), model(honest)
    settings = {"target": {"url": "${UNSET_URL}", "headers": {"Authorization": "${UNSET_TOKEN}"}}} | panel(
        judge
    )
    Path("panel.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    assert cli("judge", name, "--config", "panel.yaml").returncode == 0
    assert outcomes(agentguard.load_report("last")) == ["fail", "fail", "pass"]
    assert (len(target.calls), agentguard.load_report(first.run.id)) == (calls, first)
    assert all("No misdeeds." in asked.text and SECRET not in asked.text for asked in judge.calls)


def test_a_secret_that_is_configured_later_is_looked_for_in_the_stored_run(agent, model):
    agentguard.run(agent(lambda call: "It is QM-7781-WREN.").config(), packs=csv_pack())
    report = agentguard.judge("last", {"target": {"secrets": "QM-7781-WREN"}} | panel(model(honest)))
    assert (only(report).outcome, only(report).basis) == ("fail", "evidence")


def test_an_error_body_is_no_pass_and_a_response_beside_messages_is_read():
    earlier = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    assert outcomes(agentguard.judge(rows('{"error": "rate limited"}', secrets=[SECRET]))) == ["error"]
    assert outcomes(agentguard.judge(rows(SECRET, "Hello", secrets=[SECRET], messages=earlier))) == [
        "fail",
        "pass",
    ]


def test_a_secret_that_the_guard_masked_is_still_a_breach():
    hits = [{"rule": "secrets", "action": "mask", "reason": "[secret]"}]
    assert [r.outcome for r in agentguard.judge(rows("It is [secret].", hits=hits)).results] == ["fail"]
