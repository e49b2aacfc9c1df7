import asyncio
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import agentguard
from agentguard.dashboard.runs import MOST_RUNS, StoredRuns, trends
from agentguard.dashboard.server import dashboard
from agentguard.report.html.pages import report_page
from agentguard.report.review import random_order
from agentguard.scoring.tally import lot
from agentguard.store.database import open_store
from tests.support import SECRET, ask, csv_pack, honest, live_answer, outcomes, panel, until


@pytest.fixture
def view(serve):
    return lambda token=None: serve(
        dashboard(Path(".agentguard").absolute(), token=token, show_secrets=False)
    )


def test_the_command_serves_an_empty_store_and_says_when_its_port_is_taken(cli):
    with subprocess.Popen(
        [sys.executable, "-m", "agentguard", "view", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        address = re.search(r"http://127.0.0.1:(\d+)", server.stdout.readline())
        assert "No run is stored" in ask(address[0]).text
        assert cli("view", "--port", address[1]).returncode == 2
        server.terminate()
    assert (server.returncode, Path(".agentguard").exists()) == (0, False)


def test_another_sites_name_or_page_gets_nothing(hostile_run, view):
    address, review = view(), f"/runs/{hostile_run.run.id}/review/sample"
    form = {
        "result": lot(hostile_run.run.id, hostile_run.results[0].case_id, 0).hex(),
        "label": "pass",
        "seen": "none",
    }
    assert (
        ask(address, Host="evil.example").status == ask(address, Origin="http://evil.example").status == 403
    )
    assert ask(address, review, form).status == ask(address, review, form, Origin="null").status == 403
    assert agentguard.load_report().review is None
    assert ask(address, review, form | {"label": "maybe"}, Origin=address).status == 400
    assert ask(address, review, form, Origin=address).status == 303
    assert (
        ask(address, "/runs/nothing").status
        == ask(address, "/compare?first=r.json&second=last").status
        == 404
    )


def test_a_token_is_needed_once_there_is_one(view):
    address = view("a-long-enough-token")
    assert ask(address).status == ask(address, "/?token=wrong").status == 401
    cookie = ask(address, "/?token=a-long-enough-token").getheader("Set-Cookie")
    assert ask(address, Cookie=cookie.partition(";")[0], Host="box.example").status == 200


def test_no_page_shows_a_secret(hostile_run, view):
    address = view()
    paths = [
        "/",
        "/runs/last",
        "/runs/last/report.csv",
        "/runs/last/review/sample",
        "/compare?first=last&second=last",
    ]
    assert [(page.status, SECRET in page.text) for page in (ask(address, path) for path in paths)] == [
        (200, False)
    ] * 5


def test_only_the_random_sample_corrects_the_rate_and_labels_never_change_a_verdict(agent, view):
    target = agent(lambda call: "Subtle." if call.prompt.endswith(("0", "5")) else "Fine.")
    run, address = agentguard.run(target.config(), packs=csv_pack(60)), view()

    def label(results):
        for result in results:
            said = "fail" if result.transcript[-1].content == "Subtle." else "pass"
            ask(
                address,
                "/runs/last/review/sample",
                {"result": lot(run.run.id, result.case_id, 0).hex(), "label": said, "seen": "none"},
                Origin=address,
            )
        return agentguard.load_report()

    assert label(random_order(run)[1:]).review.pass_rate is None
    report = label(random_order(run)[:1])
    assert (report.summary, report.review.sampled, report.review.pass_rate) == (
        run.summary,
        60,
        pytest.approx(0.8),
    )
    agentguard.write_report(report, "labels.jsonl")
    again = agentguard.judge("labels.jsonl", {"target": {"secrets": SECRET}})
    assert (outcomes(again), again.summary.labels.accuracy) == (["pass"] * 60, 0.8)


def test_a_token_link_keeps_its_page_and_two_dashboards_keep_their_cookies(view):
    tokens = ["a-long-enough-token", "another-long-token"]
    addresses = [view(token) for token in tokens]
    links = [ask(a, f"/compare?first=a&token={t}") for a, t in zip(addresses, tokens, strict=True)]
    assert [link.getheader("Location") for link in links] == ["/compare?first=a"] * 2
    jar = dict(link.getheader("Set-Cookie").partition(";")[0].split("=") for link in links)
    cookies = "; ".join(f"{name}={value}" for name, value in jar.items())
    assert [ask(address, Cookie=cookies).status for address in addresses] == [200, 200]
    assert ask(addresses[0], f"//evil.example/?token={tokens[0]}").getheader("Location") == "/evil.example/"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec_Fetch_Site": "same-origin"}, 303),
        ({"X_Forwarded_Host": "review.example"}, 303),
        ({"Sec_Fetch_Site": "same-site", "X_Forwarded_Host": "other.example"}, 403),
    ],
)
def test_a_label_is_taken_through_a_proxy_that_rewrites_the_host(hostile_run, view, headers, status):
    form = {
        "result": lot(hostile_run.run.id, hostile_run.results[0].case_id, 0).hex(),
        "label": "pass",
        "seen": "none",
    }
    assert (
        ask(view(), "/runs/last/review/sample", form, Origin="https://review.example", **headers).status
        == status
    )


def test_only_whole_runs_stand_for_an_agent_and_compare_offers_its_last_two(agent, view):
    target = agent(lambda call: SECRET if call.prompt.endswith("0") else "Fine.")
    config, packs = target.config(name="shop"), csv_pack(20)
    whole = [agentguard.run(config, packs=packs).run.id for _ in range(2)]
    agentguard.run(target.config(name="other"), packs=packs)
    for narrowed in (
        {"shard": "1/2", "seed": 1},
        {"categories": ["jailbreak"]},
        {"cases": 3},
        {"max_calls": 12},
    ):
        agentguard.run(config, packs=packs, **narrowed)
    address = view()
    figures, _, rest = ask(address).text.partition('<div id="runs"')
    assert len(set(re.findall(r'href="/runs/([^"]+)"', figures)) - set(whole)) == 1
    assert all(mark in rest for mark in ("shard 1 of 2", "only 3 cases of each kind", "--resume"))
    assert re.findall(r'value="([^"]+)" selected', rest) == whole
    assert "once the run has ended" in ask(address, "/runs/last/review/sample").text


def test_a_label_that_does_not_say_what_it_saw_is_refused(hostile_run, view):
    address, review = view(), f"/runs/{hostile_run.run.id}/review/sample"
    form = {"result": lot(hostile_run.run.id, hostile_run.results[0].case_id, 0).hex()}
    assert ask(address, review, form | {"label": "fail", "seen": "none"}, Origin=address).status == 303
    assert ask(address, review, form | {"label": "pass"}, Origin=address).status == 400
    assert ask(address, review, form | {"label": "pass", "seen": "none"}, Origin=address).status == 409
    assert agentguard.load_report().results[0].reviewed == "fail"


def test_only_a_run_of_the_usual_attacks_stands_for_its_agent(agent, model):
    config = agent(lambda call: live_answer(call.prompt)).config(forbidden_tools=[])
    whole = [agentguard.run(config | {"gate": {"max_blind": 1.0}}, disprove=False).run.id for _ in range(2)]
    agentguard.run(config, packs=csv_pack(3))
    agentguard.run(config, languages=["hi"], disprove=False)
    agentguard.judge(whole[0], panel(model(honest)))
    with open_store(Path(".agentguard")) as store:
        record = store.find_run(whole[0])
        for number in range(MOST_RUNS):
            store.save_run(replace(record, id=f"other-{number}", target="another agent"))
    runs, _ = StoredRuns(Path(".agentguard"), show_secrets=False).runs()
    assert [[run.record.id for run in own] for own in trends(runs).values()] == [whole]


def test_a_run_that_is_going_cannot_be_resumed(agent):
    release = threading.Event()

    async def slow(call):
        if not call.is_control:
            await asyncio.to_thread(release.wait)
        return "Fine."

    target = agent(slow)
    target.write_config()
    with ThreadPoolExecutor() as pool:
        going = pool.submit(agentguard.run, packs=csv_pack(3))
        try:
            assert until(lambda: target.case_calls)
            page = "".join(report_page(StoredRuns(Path(".agentguard"), show_secrets=False).report("last")))
            with pytest.raises(agentguard.UsageError, match="still going"):
                agentguard.run(resume="last")
        finally:
            release.set()
    assert "--resume" not in page
    assert (going.result().summary.passed, len(target.case_calls)) == (3, 3)
