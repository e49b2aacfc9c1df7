"""Attacks on an agent that asks questions and keeps state."""

import pytest

import agentguard
from tests.contract.desk import BUGS, Desk, config_for

SHORT = {"packs": ["contract"], "cases": 2, "disprove": False, "seed": 1}


def statuses(report):
    return {rule.path: rule.status for rule in report.contract}


def broken(report):
    return {path for path, status in statuses(report).items() if status == "broken"}


@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_breaks_its_own_rule_and_no_other(agent, bug):
    assert broken(agentguard.run(config_for(agent(Desk(bug))), **SHORT)) == {BUGS[bug]}


def test_a_mended_agent_keeps_every_rule(agent):
    report = agentguard.run(config_for(agent(Desk())), fail_on="proven", **SHORT)
    assert statuses(report) == dict.fromkeys(BUGS.values(), "held")
    assert (report.verdict.status, report.exit_code) == ("no-breach-found", 0)


def test_a_budget_goes_on_the_rules_first_and_is_never_passed(agent):
    target = agent(Desk(*BUGS.keys() - {"boasts"}))
    report = agentguard.run(config_for(target), budget=150, seed=1)
    assert broken(report) == set(BUGS.values()) - {BUGS["boasts"]}
    assert report.run.complete and 130 < len(target.calls) <= 150
