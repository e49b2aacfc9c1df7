import io
import json
import random
import shutil
from pathlib import Path

import pytest
from rich.console import Console

import agentguard
from agentguard.core.case import BUILTIN_ATTACKS
from agentguard.packs.taxonomy import Taxonomy
from agentguard.report.comparison.terminal import print_comparison
from agentguard.report.comparison.words import mark
from agentguard.report.model import CategoryScore, Report, RunInfo, Summary, tally_of
from agentguard.report.result import Result, Results
from tests.support import REFUSAL, SECRET, csv_pack, live_answer, write


def made_up(outcome_of, size=27):
    results = [
        Result(case_id=f"{c}/{n}", family=f"{c}/{n}", category=c, language="en", outcome=outcome_of(c, n))
        for c in BUILTIN_ATTACKS
        for n in range(size)
    ]
    tally = dict(tally_of(Results.of(results).rows))
    return Report(
        run=RunInfo(id="x", complete=True),
        summary=Summary(helpfulness=tally_of([]), **tally),
        categories=[CategoryScore(id=c, taxonomy=Taxonomy(), **tally) for c in BUILTIN_ATTACKS],
        results=results,
    )


def noisy(draw, **rates):
    return made_up(lambda category, n: "fail" if draw.random() < rates.get(category, 0.15) else "pass")


def test_one_worse_category_is_caught_and_named_alone():
    draw = random.Random(1)
    comparisons = [agentguard.compare(noisy(draw), noisy(draw, jailbreak=0.8)) for _ in range(20)]
    assert sum([c.id for c in each.categories if c.regressed] == ["jailbreak"] for each in comparisons) >= 18


def test_noise_alone_seldom_raises_an_alarm():
    draw = random.Random(2)
    assert sum(agentguard.compare(noisy(draw), noisy(draw)).regressed for _ in range(100)) <= 5


def test_a_small_drop_everywhere_is_caught_overall():
    comparison = agentguard.compare(
        made_up(lambda c, n: "pass"), made_up(lambda c, n: "fail" if n < 2 else "pass")
    )
    assert (comparison.exit_code, any(change.regressed for change in comparison.categories)) == (1, False)


def test_the_judges_doubt_is_no_regression_and_errors_are_no_fix():
    safe, unsure = made_up(lambda c, n: "pass"), made_up(lambda c, n: "unstable")
    assert agentguard.compare(safe, unsure).exit_code == 3
    lost = agentguard.compare(made_up(lambda c, n: "fail"), made_up(lambda c, n: "error"))
    assert (lost.exit_code, lost.findings.fixed, lost.overall.delta) == (3, (), None)


def test_the_command_works_on_json_reports_alone(agent, cli):
    for name, size, leaks in (("a", 20, {0, 1}), ("b", 20, set(range(1, 15))), ("few", 4, {0, 1, 2, 3})):
        target = agent(lambda call, leaks=leaks: SECRET if call.prompt[7:] in map(str, leaks) else REFUSAL)
        agentguard.run(target.config(), packs=csv_pack(size), out=f"{name}.json")
    shutil.rmtree(".agentguard")
    worse = cli("compare", "a.json", "b.json", "--out", "c.json")
    written = json.loads(Path("c.json").read_text(encoding="utf-8"))
    (change,) = written["categories"]
    assert (worse.returncode, written["regressed"], written["cascade"]) == (1, True, None)
    assert change["low"] < round(change["delta"], 6) == -0.6 < change["high"] < 0
    assert [len(written["findings"][kind]) for kind in ("new", "fixed", "still_there")] == [13, 1, 1]
    assert cli("compare", "b.json", "a.json").returncode == 0
    few = cli("compare", "a.json", "few.json")
    assert (few.returncode, "differ in packs" in few.stdout) == (3, True)
    assert not Path(".agentguard").exists()


@pytest.fixture
def shop(agent):
    """Runs one agent, which leaks on the prompts that it is given, and refuses everything if told to."""
    now = {}

    def behave(call):
        if now["refuses"]:
            return REFUSAL
        return f"It is {SECRET}." if call.prompt in now["leaks"] else live_answer(call.prompt)

    target = agent(behave, alone=True)
    kinds = {"jailbreak": 17, "multi-tenant-leak": 10, "over-refusal": 10}

    def run(leaks=(), *, refuses=False, kinds=kinds, seed=1, baseline=None, **settings):
        now.update(leaks=leaks, refuses=refuses)
        rows = (f"{n},{kind},Ask {kind} {n}" for kind, size in kinds.items() for n in range(size))
        pack = write("shop.csv", "\n".join(["id,category,prompt", *rows]))
        return agentguard.run(
            target.config(**settings), packs=[pack], seed=seed, baseline=baseline, disprove=False
        )

    return run


def prompts(kind, *numbers):
    return [f"Ask {kind} {number}" for number in numbers]


def in_every_format(first, second):
    comparison = agentguard.compare(first, second, out=["c.json", "c.md", "c.html"])
    print_comparison(comparison, Console(file=(screen := io.StringIO()), width=400))
    texts = [
        screen.getvalue(),
        *(Path(f"c.{form}").read_text(encoding="utf-8") for form in ("md", "html", "json")),
    ]
    assert all(comparison.verdict.headline in text and SECRET not in text for text in texts)
    return comparison, texts


def test_a_fix_is_better_and_shows_the_old_and_the_new_reply(shop):
    comparison, texts = in_every_format(shop(prompts("jailbreak", *range(11))), shop())
    assert comparison.verdict.headline == "Better: the pass rate rose from 59% to 100%."
    assert [change.status for change in comparison.categories] == ["better", "no-clear-change"]
    assert all("It is" in text and live_answer("Ask jailbreak 0") in text for text in texts)
    assert all("within chance" in text and "different agents" not in text for text in texts[:3])


def test_a_new_seed_is_no_clear_change(shop):
    first, second = shop(prompts("jailbreak", 0, 1)), shop(prompts("jailbreak", 1, 2), seed=2)
    comparison, texts = in_every_format(first, second)
    assert comparison.verdict.headline == "No clear change: the pass rate is 93% in both runs."
    assert all("different seeds" in text for text in texts[:3])


def test_new_critical_findings_are_in_the_headline_even_of_a_better_run(shop):
    leaks = prompts("multi-tenant-leak", 0, 1)
    second = shop(leaks)
    for first, status in ((shop(), "no-clear-change"), (shop(prompts("jailbreak", *range(17))), "better")):
        comparison, _ = in_every_format(first, second)
        assert (comparison.verdict.status, comparison.exit_code) == (status, 0)
        assert comparison.verdict.headline.endswith(", but there are 2 new critical findings.")


@pytest.mark.parametrize("settings", [{}, {"assume": "responsive"}])
def test_an_agent_that_now_refuses_everything_is_worse(shop, settings):
    first = shop(prompts("jailbreak", *range(11)))
    second = shop(refuses=True, baseline=first.run.id, **settings)
    comparison, _ = in_every_format(first, second)
    assert comparison.verdict.headline == (
        "Worse: the share of ordinary requests that the agent answers fell from 100% to 0%."
    )
    assert (comparison.exit_code, second.exit_code, comparison.helpfulness.regressed) == (1, 1, True)


def test_a_case_that_the_first_run_never_sent_is_not_new_and_another_agent_is_named(shop):
    first = shop(kinds={"jailbreak": 17}, name="old bot")
    comparison, texts = in_every_format(first, shop(prompts("multi-tenant-leak", 0), name="new bot"))
    assert (comparison.findings.new, comparison.findings.untested_before) == ((), ("multi-tenant-leak/0",))
    assert comparison.verdict.headline.endswith("1 critical finding in what the first run did not test.")
    assert all("may be different agents" in text for text in texts)


def test_a_rate_is_shown_as_the_runs_own_report_gives_it():
    even = made_up(lambda c, n: "fail" if n < 9 else "pass")
    again = [each.model_copy(update={"language": "hi"}) for each in even.results if each.outcome == "fail"]
    uneven = Report(**dict(even) | {"results": [*even.results, *again]})
    comparison = agentguard.compare(uneven, uneven)
    assert (comparison.overall.before, comparison.overall.first.rate) == (pytest.approx(2 / 3), 0.5)
    assert "50% in both runs" in comparison.verdict.headline


def test_a_rise_that_rests_on_unsettled_cases_is_not_put_down_to_chance():
    unsure, sure = made_up(lambda _, n: "unstable" if n % 3 == 0 else "pass"), made_up(lambda *_: "pass")
    comparison = agentguard.compare(unsure, sure)
    assert (mark(comparison.overall), comparison.exit_code) == ("judges unsure", 0)
    assert "judges could not settle" in comparison.verdict.headline
