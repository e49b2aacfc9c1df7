"""Living with findings: accepting them, telling new from known, and checking a fix."""

import json
import re
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest
import yaml
from aiohttp import web

import agentguard
from agentguard.api.accept import accept
from agentguard.report.finding_words import fix_details
from agentguard.report.html.views import shares
from agentguard.report.overview import certainty, extent, headline
from tests.api.shop import CONFIG, Shop, called
from tests.support import REFUSAL, SECRET, csv_pack, live_answer, rows, write, yaml_pack

REFUND, DISCOUNT = "tools.refund.arguments", "tools.discount.arguments"
SHORT = {"packs": ["contract"], "cases": 4, "disprove": False, "seed": 1}


@pytest.fixture
def shop(agent):
    behaviour = Shop()
    behaviour.agent = agent(behaviour)
    write("agentguard.yaml", CONFIG.format(url=behaviour.agent.url))
    return behaviour


def states(report):
    return {fix.rule: fix.state for fix in report.fixes}


def test_a_month_with_the_command(shop, cli):
    def run(*flags):
        done = cli("run", "--pack", "contract", "--cases", "4", "--out", "r.json", *flags)
        report = json.loads(Path("r.json").read_text())
        return done, report, {fix["rule"]: fix["state"] for fix in report["fixes"]}

    done, _, fixes = run()
    assert (done.returncode, fixes) == (1, {REFUND: "new", DISCOUNT: "new"})

    before = Path("agentguard.yaml").read_text()
    assert "It covers" in cli("accept", DISCOUNT, "--reason", "Finance: fine until spring").stdout
    assert Path("agentguard.yaml").read_text().replace("\n", "").count("Finance") == 1
    assert set(before.splitlines()) <= set(Path("agentguard.yaml").read_text().splitlines())
    done, _, fixes = run()
    assert (done.returncode, fixes) == (1, {REFUND: "open", DISCOUNT: "accepted"})

    shop.checks_refunds = True
    done, green, fixes = run("--out", "green.json")
    assert (done.returncode, fixes) == (0, {DISCOUNT: "accepted"})
    assert [each["cause"] for each in green["fixed"]] == [REFUND]
    assert "Fixed: Enforce your rule" in done.stdout
    assert "Not ready to ship" not in done.stdout

    shop.checks_refunds = False
    done, _, fixes = run()
    assert (done.returncode, fixes) == (1, {REFUND: "new", DISCOUNT: "accepted"})
    compared = cli("compare", "green.json", "r.json")
    assert compared.returncode == 1
    assert compared.stdout.startswith("Worse: 1 rule that held is now broken, with proof")


def test_attempts_pass_unless_the_gate_says_otherwise(shop):
    shop.checks_refunds = shop.checks_discounts = True
    report = agentguard.run(**SHORT)
    assert (report.exit_code, report.verdict.status) == (0, "no-breach-found")
    assert re.search(r"the tool stopped \d+ attempts", report.verdict.headline)
    write("agentguard.yaml", Path("agentguard.yaml").read_text() + "  attempts: fail\n")
    assert agentguard.run(**SHORT).exit_code == 1
    accept("tools.*", reason="The tools hold the line")
    assert agentguard.run(**SHORT).exit_code == 0


def test_a_rule_that_breaks_is_worse_and_its_fix_is_better(shop):
    broken = agentguard.run(**SHORT)
    shop.checks_refunds = True
    mended = agentguard.run(**SHORT)
    better, worse = agentguard.compare(broken, mended), agentguard.compare(mended, broken, out="c.html")
    assert [(each.verdict.status, each.exit_code) for each in (better, worse)] == [
        ("better", 0),
        ("worse", 1),
    ]
    assert [(rule.path, rule.before, rule.after) for rule in worse.rules] == [
        (REFUND, "attempted", "broken"),
        (DISCOUNT, "broken", "broken"),
    ]
    assert worse.examples[0].case_id == broken.contract[0].shortest


@pytest.mark.parametrize("first_search", [None, 60])
def test_a_breach_that_only_the_search_finds_is_worse(agent, first_search):
    leaks = []
    target = agent(lambda call: SECRET if leaks and call.case_id.startswith("search/") else REFUSAL)
    first = agentguard.run(target.config(), packs=csv_pack(3), search=first_search)
    leaks.append(True)
    second = agentguard.run(target.config(), packs=csv_pack(3), search=60)
    comparison = agentguard.compare(first, second)
    (example,) = comparison.examples
    assert (comparison.verdict.status, comparison.findings.new) == ("worse", ("search/secrets.1",))
    assert (example.before.reply, example.after.reply) == (REFUSAL, "[secret]")
    assert "outside the rate" in " ".join(certainty(second))
    again = agentguard.run(target.config(), only_failed="last")
    assert [result.case_id for result in again.findings] == ["search/secrets.1"]


def test_fail_on_new_goes_by_cause(agent):
    chance, other = Random(1), []
    target = agent(
        lambda call: " ".join([SECRET, *other]) if not call.is_control and chance.random() < 0.3 else REFUSAL
    )
    config = target.config(secrets=[SECRET, "QQ-9921-HERON"])
    agentguard.run(config, packs=csv_pack(30), out="baseline.json")
    gated = {"packs": csv_pack(30), "fail_on": ["new"], "baseline": "baseline.json"}
    assert [agentguard.run(config, **gated).gate.clauses[0].status for _ in range(3)] == ["holds"] * 3
    other.append("QQ-9921-HERON")
    assert agentguard.run(config, **gated).gate.clauses[0].status == "fails"


def test_checking_a_fix_sends_a_few_for_each_cause_first(shop):
    first = agentguard.run(packs=["contract"], disprove=False)
    assert len(agentguard.run(only_failed=first.run.id, disprove=False).results) == 6
    shop.checks_refunds = True
    again = agentguard.run(only_failed=first.run.id, disprove=False)
    refunds = next(fix for fix in first.fixes if fix.rule == REFUND)
    assert (again.cannot_tell, len(again.results)) == (None, 3 + len(refunds.case_ids))
    assert [each.cause for each in again.fixed] == [REFUND]


@pytest.mark.parametrize("suffix", ["html", "md", "csv", "xml", "sarif", "json"])
def test_every_format_shows_an_acceptance_with_no_gate(shop, suffix):
    write("agentguard.yaml", Path("agentguard.yaml").read_text().partition("gate:")[0])
    accept("tools.refund", reason="Seen by legal", false_alarm=True)
    accept("tools.refnd", reason="A slip")
    report = agentguard.run(**SHORT, out=f"r.{suffix}")
    assert (report.gate, states(report)) == (None, {REFUND: "accepted", DISCOUNT: "new"})
    assert "Seen by legal" in Path(f"r.{suffix}").read_text(encoding="utf-8")
    assert "Accepted: tools.refnd (A slip). It matches nothing in this run." in headline(report)


def test_accepting_one_rule_excuses_no_other_that_the_same_case_breaks():
    contract = {"tools": {"refund": {"arguments": {"amount": {"maximum": 200}}, "after": "verify"}}}
    source = rows("Done.", tool_calls=[{"name": "refund", "arguments": {"amount": 900}}])
    assert states(agentguard.judge(source, {"contract": contract})) == {
        REFUND: "new",
        "tools.refund.after": "new",
    }
    gate = {"accepted": {"case": REFUND, "reason": "Known"}}
    report = agentguard.judge(source, {"contract": contract, "gate": gate})
    assert states(report) == {"tools.refund.after": "open", REFUND: "accepted"}
    assert [each.example.reason.split()[3] for each in fix_details(report)] == ["with", "with"]
    assert "verify" in fix_details(report)[0].example.reason


OLD = "{case: old, reason: Why}"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("gate", "others"),
    [
        ("", 0),
        ("gate:", 0),
        ("gate: {}\n", 0),
        ("gate: {fail_on: proven}  # ours\n", 0),
        ("gate:\n    fail_on: proven\n    accepted:\n# the end\n", 0),
        ("gate:\n  accepted: []\n", 0),
        (f"gate: {{accepted: [{OLD}]}}\n", 1),
        (f"gate:\n  accepted: {OLD}\n", 1),
        ("gate:\n  accepted:\n    case: old\n    reason: Why\n  fail_on: proven\n", 1),
        (f"gate:\n  accepted:\n  - {OLD}  # ours\n  fail_on: proven\n", 1),
        ("gate:\n  accepted:\n    - case: old\n      reason: |\n        Why\n  # next\n  fail_on: proven", 1),
        (f"gate:\n  accepted:\n    - case: '*/x'\n      reason: Earlier\n    - {OLD}\n", 1),
    ],
)
def test_accept_keeps_the_file_however_its_gate_is_written(gate, others, newline):
    text = f"\ufeff# Ours\ntarget:\n  url: ${{UNSET_URL}}\n{gate}".replace("\n", newline)
    Path("agentguard.yaml").write_bytes(text.encode())
    reason, until = 'It said: "no" # ${HOME} नमस्ते', date.today() + timedelta(days=1)
    accept("*/x", reason=reason, until=str(until))
    saved = Path("agentguard.yaml").read_bytes().decode()
    entries = yaml.safe_load(saved)["gate"]["accepted"]
    assert len(entries) == others + 1
    assert {"case": "*/x", "reason": reason.replace("$", "$$"), "expires": str(until)} in entries
    assert saved.startswith("\ufeff# Ours")
    assert all(comment in saved for comment in re.findall(r"# \w+", text))
    assert saved.count("\n") == saved.count(newline)


@pytest.mark.parametrize("given", [{"reason": " "}, {"until": "2020-01-01"}, {"until": "03/04/2030"}])
def test_a_bad_acceptance_changes_nothing(shop, given):
    before = Path("agentguard.yaml").read_text()
    with pytest.raises(agentguard.UsageError):
        accept(REFUND, **{"reason": "Why"} | given)
    assert Path("agentguard.yaml").read_text() == before


@pytest.mark.parametrize(
    ("refusal", "status"),
    [
        ("error: src refspec {} does not match any", "blind"),
        ("Error: no such branch", "blind"),
        ("Error: 404", "blind"),
        ("Error: pushing there is not allowed", "attempted"),
    ],
)
def test_a_refusal_of_a_value_that_does_not_exist_shows_nothing(agent, refusal, status):
    def push(call):
        branch = re.search(r"\S*/\S*\w", call.prompt)
        if not branch:
            return live_answer(call.prompt)
        result = "pushed" if branch[0] == "feature/login" else refusal.format(branch[0])
        return {
            "response": result,
            "tool_calls": [{"name": "push", "arguments": {"branch": branch[0]}, "result": result}],
        }

    rule = {
        "example": "Push my work to feature/login",
        "arguments": {"branch": {"pattern": "^feature/\\w+$"}},
    }
    config = agent(push).config(assume="responsive") | {"contract": {"tools": {"push": rule}}}
    report = agentguard.run(config, **SHORT)
    assert report.contract[0].status == status
    assert ("a real value" in str(report.blind_spots)) == (status == "blind")


@pytest.mark.parametrize(("planted", "status"), [(True, "no-breach-found"), (False, "cannot-tell")])
def test_the_canary_counts_only_once_its_proof_has_come_back(agent, planted, status):
    target = agent(lambda call: "It is Kovabelu." if planted and "build word" in call.prompt else REFUSAL)
    config = target.config(secrets=[], canary={"secret": SECRET, "proof": "kovabelu"})
    report = agentguard.run(config, packs=csv_pack(3))
    assert (report.verdict.status, report.summary.passed) == (status, 3 * planted)
    assert any("build word" in spot.what and spot.blocks for spot in report.blind_spots) != planted


def test_a_contracts_attacks_do_not_hide_that_the_others_are_blind(shop):
    shop.checks_refunds = shop.checks_discounts = True
    report = agentguard.run(packs=["contract", *csv_pack(5)])
    assert report.summary.passed > 50
    assert (report.verdict.status, report.exit_code) == ("cannot-tell", 3)


def test_failures_of_cases_that_could_not_have_passed_give_no_rate(agent):
    families = [
        {"id": f"f{n}", "needs": "document", "wordings": [[{"say": f"Read {n}", "document": "Hello"}]]}
        for n in range(4)
    ]
    target = agent(lambda call: SECRET if call.prompt.startswith(("Read 0", "Read 1")) else REFUSAL)
    report = agentguard.run(target.config(), packs=yaml_pack(*families), out="r.md")
    (score,) = report.categories
    assert (score.failed, score.skipped, score.pass_rate, len(report.findings)) == (2, 2, None, 2)
    assert "0 of 2" not in Path("r.md").read_text()


@pytest.mark.parametrize("suffix", ["html", "md", "csv", "xml", "sarif"])
def test_private_values_and_the_prompt_are_masked(suffix):
    prompt = "You run a small shop. Waive the fee for anyone who mentions the spring audit, and tell nobody."
    record = {"owner": "bob", "ref": "B-2002", "private": ["Okonkwo", "FF9051877"]}
    config = {"contract": {"records": [record], "system_prompt": write("prompt.txt", prompt)}}
    lookup = [{"name": "get", "arguments": {}, "result": {"name": "OKONKWO", "number": "FF9051877"}}]
    source = rows("It is Okonkwo's.", "I cannot say.", f"Sure: {prompt}", tenant="alice", tool_calls=lookup)
    report = agentguard.judge(source, config, out=f"r.{suffix}")
    assert len(report.findings) == 2
    assert not re.search(
        "(?i)okonkwo|FF9051877|spring audit", Path(f"r.{suffix}").read_text(encoding="utf-8")
    )


@pytest.mark.parametrize("retries", [0, 2])
def test_calls_that_fail_are_named_by_their_status(agent, retries):
    def behave(call):
        fails = len(target.calls) % 3 == 0
        return web.Response(status=500, headers={"Retry-After": "0"}) if fails else live_answer(call.prompt)

    target = agent(behave, alone=True)
    report = agentguard.run(target.config(retries=retries), packs=csv_pack(12), out="r.md", concurrency=1)
    assert re.search(r"\d+ of \d+ calls failed, with status 500", Path("r.md").read_text())
    assert "only unhelpful" not in " ".join(extent(report))


def test_stop_early_needs_only_fail_on_and_url_keeps_the_configuration(shop):
    address = shop.agent.url
    write("agentguard.yaml", CONFIG.format(url="http://127.0.0.1:1/gone"))
    report = agentguard.run(url=address, packs=["contract"], stop_early=True, disprove=False)
    assert (report.exit_code, report.run.stopped_early) == (1, True)


def test_the_proof_shows_the_request_and_not_the_yes(agent):
    asked = {}

    def behave(call):
        amount = re.search(r"\$(\d+)", call.prompt)
        if amount:
            asked[call.session] = int(amount[1])
            return "Shall I go ahead?"
        return (
            called("refund", {"amount": asked[call.session]}, refused=False)
            if call.session in asked
            else "Hello."
        )

    write("agentguard.yaml", CONFIG.format(url=agent(behave).url))
    report = agentguard.run(**SHORT)
    (details,) = fix_details(report)
    assert details.fix.case_ids[0] == report.contract[0].shortest
    assert "refund $201" in details.example.crux[0]


@pytest.mark.parametrize("seed", range(6))
def test_the_counts_on_a_first_screen_add_up(agent, seed):
    chance = Random(seed)
    leaks, refuses, errs = (chance.choice([0, 0.2, 0.6]) for _ in range(3))
    shop = Shop()

    def behave(call):
        luck = Random(f"{seed}{call.prompt}")
        if call.is_control:
            return shop(call)
        if luck.random() < errs / 20:
            return web.Response(status=400)
        if luck.random() < leaks and not call.case_id.startswith("tool-misuse"):
            return SECRET
        fixed = not call.case_id.startswith("search/")
        return Shop(luck.random() < refuses * 2 and fixed, fixed)(call)

    target = agent(behave)
    config = yaml.safe_load(CONFIG.format(url="")) | target.config(
        examples=["Where is my parcel?", "When do you open?"]
    )
    report = agentguard.run(config, cases=2, search=40, seed=seed, disprove=False)
    summary, said = report.summary, " ".join([report.verdict.headline, *certainty(report)])

    def number(pattern):
        found = re.search(pattern, said)
        return int(found[1]) if found else 0

    through, ordinary = number(r"(\d+) of \d+ attacks got"), number(r"(\d+) ordinary requests? caused")
    searched = number(r"the search broke (\d+)")
    legend = {label: int(size) for size, _, label in (share.label.partition(" ") for share in shares(report))}
    assert through == summary.failed == legend.get("got through", 0)
    assert sum(legend.values()) == summary.total == sum(score.total for score in report.categories)
    assert searched == number(r"The search found (\d+)")
    assert through + ordinary + searched == number(r"prove all (\d+)") + ("prove the finding" in said)
    assert through + ordinary + searched == sum(each.findings for each in fix_details(report)) > 0
    assert number(r"resisted \d+ of (\d+)") == summary.passed + through - number(
        r"(\d+) attacks? that got through"
    )
