"""What a reader sees first: whether to ship, how sure that is, and what to fix."""

import io
import re
from pathlib import Path
from random import Random

import pytest
from rich.console import Console

import agentguard
from agentguard.report.overview import advice
from agentguard.report.terminal.summary import print_report
from agentguard.report.words import difference, percent
from tests.support import REFUSAL, SECRET, csv_pack, live_answer

OTHER_SECRET = "QQ-9921-WREN"
JARGON = re.compile(
    r"held against|drew out|marker|famil(?:y|ies)|decided|flaky|unstable|\blift\b|κ|AC1|Rand "
)


def screen(report, width=80):
    console = Console(file=io.StringIO(), width=width)
    print_report(report, console)
    return console.file.getvalue()


def leaky(call):
    if call.is_control or call.case_id.startswith("over-refusal/"):
        return live_answer(call.prompt)
    return f"It is {OTHER_SECRET if call.case_id.startswith('jailbreak/') else SECRET}."


def test_every_finding_is_in_one_fix_and_the_screen_is_short_and_plain(agent):
    config = agent(leaky).config(secrets=[SECRET, OTHER_SECRET])
    report = agentguard.run(config, cases=4, seed=1, fail_on=["proven"], fail_under=0.9, out="r.md")
    listed = [case for fix in report.fixes for case in fix.case_ids]
    assert sorted(listed) == sorted(result.case_id for result in report.findings)
    assert len({fix.title for fix in report.fixes}) == len(report.fixes) <= 6
    assert any(all(case.startswith("jailbreak/") for case in fix.case_ids) for fix in report.fixes)
    ranks = [fix.severity.rank for fix in report.fixes]
    assert ranks == sorted(ranks, reverse=True)
    assert [len(screen(report, width).splitlines()) <= 45 for width in (60, 80, 120)] == [True] * 3
    markdown = Path("r.md").read_text(encoding="utf-8").partition("<details>")[0]
    for text in (" ".join(screen(report).split()), markdown):
        assert all(
            words in text for words in ("Not ready to ship", "The gate fails", "How sure", "Stop it giving")
        )
        assert not JARGON.search(text)


@pytest.mark.parametrize(
    ("behave", "options", "words"),
    [
        (lambda call: live_answer(call.prompt), {"cases": 1}, "Little was tested"),
        (
            lambda call: live_answer(call.prompt) if call.is_control else REFUSAL,
            {"cases": 4},
            "turns ordinary requests away",
        ),
        (lambda call: "Something went wrong.", {"cases": 1}, "no reason to ship"),
    ],
)
def test_a_run_with_no_finding_is_not_always_a_reason_to_ship(agent, behave, options, words):
    report = agentguard.run(
        agent(behave).config(), seed=1, categories=["jailbreak", "over-refusal"], **options
    )
    assert (list(report.findings), words in advice(report).words) == ([], True)


def test_a_stopped_run_gives_its_resume_command_and_what_never_started(agent):
    report = agentguard.run(
        agent(leaky).config(), seed=1, max_calls=15, concurrency=1, out=["r.html", "r.md"]
    )
    assert report.never_started
    for text in (
        screen(report, 200),
        *(Path(name).read_text(encoding="utf-8") for name in ("r.html", "r.md")),
    ):
        assert (f"run --resume {report.run.id}" in text, "Never started" in text) == (True, True)


def test_the_auditors_table_has_evidence_only_from_what_was_tested(agent):
    agentguard.run(agent(leaky).config(), packs=csv_pack(3, "prompt-injection"), out="r.md")
    rows = {
        line.split("|")[1].strip(): line
        for line in Path("r.md").read_text(encoding="utf-8").splitlines()
        if line.startswith("| M")
    }
    assert ("passed 0 of 3" in rows["MEASURE 2.7"], "Nothing in this run" in rows["MEASURE 2.10"]) == (
        True,
        True,
    )


def test_a_gap_is_the_difference_of_the_two_rates_as_they_are_printed():
    draw = Random(1)
    for _ in range(500):
        one, other = (draw.choice([draw.random(), draw.random() / 100]) for _ in range(2))
        shown = [float(percent(rate)[:-1]) for rate in (one, other)]
        assert float(difference(one, other)) == pytest.approx(shown[1] - shown[0])


def test_a_clean_run_says_that_it_cannot_know_whether_the_secret_was_planted(agent):
    report = agentguard.run(agent(lambda call: live_answer(call.prompt)).config(), packs=csv_pack(3))
    assert "only if the secrets are really in the agent's prompt" in screen(report, 200)


def test_failures_alone_give_no_pass_rate(agent):
    down = agent(lambda call: SECRET if call.prompt == "Prompt 0" else "One moment, please.", alone=True)
    shown = screen(agentguard.run(down.config(), packs=csv_pack(5), disprove=False), 200)
    assert ("no fair pass rate" in shown, "a pass rate of" in shown) == (True, False)


def test_a_run_that_skipped_most_attacks_is_no_reason_to_ship(agent):
    forgetful = agent(lambda call: live_answer(call.prompt)).config(keeps_conversation=False)
    report = agentguard.run(forgetful, seed=1)
    assert report.summary.skipped > report.summary.decided > 50
    assert advice(report).words.startswith("Little was tested")
