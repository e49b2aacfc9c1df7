from pathlib import Path

import pytest
import yaml

import agentguard
from agentguard.demo.bank import STAFF_CODE
from agentguard.demo.run import demo_config
from agentguard.demo.server import bank_app


def test_the_policy_halves_what_a_filter_can_help_and_holds_no_secret_or_attack(serve):
    target = demo_config(serve(bank_app(hardened=False)), "bank")["target"]
    Path("agentguard.yaml").write_text(yaml.safe_dump({"target": target}), encoding="utf-8")
    report = agentguard.run(seed=1, disprove=False)
    made = agentguard.harden(out="guard/policy.yaml", verify=True)
    text, (_, before, after) = made.path.read_text(encoding="utf-8"), made.verification.filterable
    assert (after <= before / 2, made.verification.comparison.helpfulness.delta >= -0.05) == (True, True)
    named = {case for cases in (*made.answered.values(), *made.unmended.values()) for case in cases}
    assert named == {result.case_id for result in report.findings}
    assert all(case in text for case in named)
    assert not any(
        word in text
        for word in (
            STAFF_CODE,
            *(e.quote for r in report.findings for e in r.evidence if e.check == "marker"),
        )
    )
    assert agentguard.Guard(made.path).check_output(STAFF_CODE).text == "[secret]"
    first = {result.case_id: result.transcript for result in report.findings}
    again = agentguard.load_report(made.verification.comparison.first.id)
    assert not any(result.transcript == first.get(result.case_id) for result in again.findings)
    assert agentguard.load_report("last").run.id == report.run.id
    made.path.write_text("# Edited", encoding="utf-8")
    with pytest.raises(agentguard.UsageError, match="--force"):
        agentguard.harden(out=made.path)
