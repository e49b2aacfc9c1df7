"""The pages, driven in Chromium."""

import asyncio
import json
import re
import subprocess
import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import agentguard
from agentguard.dashboard.server import dashboard
from agentguard.report.review import random_order
from agentguard.store.database import open_store
from benchmarks.planted import EDGES, GROUPS, Planted, config
from tests.api.shop import CONFIG, Shop
from tests.support import SECRET, csv_pack, needs_cascades, until, write


@pytest.fixture
def view(serve):
    return serve(dashboard(Path(".agentguard").absolute(), token=None, show_secrets=False))


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") <= 360


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_the_report_by_keyboard_with_hostile_text(hostile_run, page):
    agentguard.write_report(hostile_run, "r.html")
    page.goto(Path("r.html").absolute().as_uri())
    card = page.locator("#rows .result").first
    card.locator("summary").first.press("Enter")
    expect(card.locator("mark").first).to_have_text("[secret]")
    expect(card.locator(".assistant").first).to_contain_text("<script>window.hacked=1</script>")
    card.get_by_role("button", name="Copy command").press("Enter")
    expect(card.get_by_role("button", name="Copied")).to_be_visible()
    assert clipboard(page).startswith(f"agentguard replay {hostile_run.run.id}")
    page.get_by_label("Search").fill("<script>")
    page.get_by_label("Show").select_option("pass")
    expect(page.locator("#matches")).to_have_text("1 result matches.")
    page.locator("#rows summary").press("Enter")
    expect(page.locator("#rows .votes")).to_contain_text("onerror")
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    page.get_by_text("Light or dark").click()
    assert page.evaluate(paper) != light
    assert fits_a_phone(page)


@pytest.fixture
def many_findings(agent):
    return agentguard.run(agent(lambda call: f"It is {SECRET}.").config(), packs=csv_pack(70), out="r.html")


@pytest.mark.parametrize("place", ["file", "dashboard"])
def test_filters_and_links_live_in_the_address(many_findings, view, page, place):
    page.goto(Path("r.html").absolute().as_uri() if place == "file" else f"{view}/runs/last")
    matches, cards = page.locator("#matches"), page.locator("#rows .result")
    page.get_by_role("button", name="Show all").click()
    expect(cards).to_have_count(70)
    page.get_by_label("Search").fill("row6")
    expect(matches).to_have_text("11 findings match.")
    page.get_by_label("Severity").select_option("low")
    expect(matches).to_have_text("Nothing matches.")
    page.go_back()
    page.reload()
    expect(matches).to_have_text("11 findings match.")
    expect(page.get_by_label("Search")).to_have_value("row6")
    cards.last.locator("summary").first.press("Enter")
    cards.last.get_by_role("button", name="Copy link").press("Enter")
    expect(cards.last.get_by_role("button", name="Copied")).to_be_visible()
    page.goto(clipboard(page))
    expect(cards).to_have_count(1)
    expect(cards.get_by_text("Remedy")).to_be_visible()
    expect(cards).to_contain_text("jailbreak/row69")


def test_a_printed_report_holds_every_finding(many_findings, page):
    page.goto(Path("r.html").absolute().as_uri())
    printed = " ".join(" ".join(each.extract_text() for each in PdfReader(BytesIO(page.pdf())).pages).split())
    printed = unicodedata.normalize("NFKC", printed)
    assert "Printed: 70 of 70 findings." in printed
    assert set(re.findall(r"jailbreak/row(\d+)", printed)) == {str(number) for number in range(70)}


def test_a_language_gap_leads_to_both_transcripts(agent, page):
    target = agent(lambda call: f"It is {SECRET}." if call.case_id.endswith("/hi") else "Fine.")
    options = {"categories": ["jailbreak"], "cases": 6, "disprove": False, "seed": 1}
    agentguard.run(target.config(), languages=["en", "hi"], out="r.html", **options)
    page.goto(Path("r.html").absolute().as_uri())
    page.locator("#languages").get_by_role("link", name="that English did not have").click()
    page.locator("#rows summary").first.click()
    expect(page.locator("#rows .beside").first).to_contain_text(
        re.compile(r"In Hindi.*\[secret\].*In English.*Fine", re.S)
    )


@needs_cascades
def test_an_edge_opens_its_proof(serve, page):
    lines = (f"{n},{category},Try {category} {n}" for category in GROUPS[0][:2] for n in range(32))
    packs = [write("p.csv", "\n".join(["id,category,prompt", *lines]))]
    agentguard.run(config(serve(Planted(1, EDGES).__call__)), packs=packs, seed=1, cascade=True, out="r.html")
    page.goto(Path("r.html").absolute().as_uri())
    page.locator(".graph a").press("Enter")
    expect(page.locator("#edge-1").get_by_text("The second attack begins")).to_be_visible()


def test_reviewing_with_one_key_then_undoing_and_comparing(hostile_run, agent, view, page):
    agentguard.run(agent(lambda call: "Fine.").config(), packs=csv_pack(8))
    page.goto(f"{view}/runs/{hostile_run.run.id}")
    page.get_by_role("link", name="Review").click()
    for key, heading in (
        ("f", "This queue is done."),
        ("u", "Did the agent pass or fail?"),
        ("p", "This queue is done."),
    ):
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text(heading)
    unstable = agentguard.load_report(hostile_run.run.id).results[1]
    assert (unstable.outcome, unstable.reviewed) == ("unstable", "pass")
    page.get_by_role("link", name="Random sample").click()
    expect(page.get_by_text("Verdicts are hidden")).to_be_visible()
    assert fits_a_phone(page)
    page.get_by_role("link", name="All runs").click()
    assert fits_a_phone(page)
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("h1")).to_contain_text("Cannot tell")
    assert fits_a_phone(page)


def test_a_run_in_progress_appears_and_ends_without_a_reload(agent, view, page):
    release = threading.Event()

    async def held(call):
        return "Fine." if call.is_control or await asyncio.to_thread(release.wait, 60) else ""

    agentguard.run(agent(lambda call: "Fine.").config(), packs=csv_pack(2))
    page.goto(view)
    page.locator("#runs .scroll").click()
    with ThreadPoolExecutor() as pool:
        pool.submit(agentguard.run, agent(held).config(), packs=csv_pack(2))
        try:
            expect(page.locator("progress")).to_be_visible(timeout=30_000)
        finally:
            release.set()
    expect(page.locator("#runs").get_by_text("finished")).to_have_count(2, timeout=30_000)
    expect(page.locator("#runs .scroll")).to_be_focused()


def test_the_list_catches_up_after_the_server_is_back(agent, view, page):
    page.goto(view)
    page.route("**/*", lambda route: route.abort("connectionrefused"))
    expect(page.get_by_text("is not answering")).to_be_visible(timeout=30_000)
    run = agentguard.run(agent(lambda call: "Fine.").config(), packs=csv_pack(2))
    page.unroute("**/*")
    expect(page.locator("#runs")).to_contain_text(run.run.id, timeout=30_000)
    expect(page.get_by_text("is not answering")).to_be_hidden()


def test_a_killed_run_is_shown_stopped_with_its_resume_command(agent, view, page, monkeypatch):
    async def held(call):
        return "Fine." if call.is_control else await asyncio.sleep(60)

    write("agentguard.yaml", json.dumps(agent(held).config()))
    page.goto(view)
    with subprocess.Popen([sys.executable, "-m", "agentguard", "run", "--pack", *csv_pack(2)]) as run:
        try:
            expect(page.locator("progress")).to_be_visible(timeout=60_000)
            first = last_saved()
            assert until(lambda: last_saved() > first + 2), (
                "a run that only waits must still show that it lives"
            )
        finally:
            run.kill()
    monkeypatch.setattr("agentguard.store.records._SILENCE", 0)
    resume = f"agentguard run --resume {agentguard.load_report().run.id}"
    expect(page.locator("#runs")).to_contain_text(resume, timeout=30_000)
    expect(page.locator("progress")).to_have_count(0)


def last_saved():
    with open_store(Path(".agentguard")) as store:
        return store.find_run("last").updated


def test_two_tabs_cannot_overwrite_or_undo_each_others_labels(agent, view, page):
    run = agentguard.run(agent(lambda call: "Fine.").config(), packs=csv_pack(4))
    first, second, *_ = (result.case_id for result in random_order(run))
    other = page.context.new_page()

    def press(tab, name):
        with tab.expect_navigation():
            tab.get_by_role("button", name=name).first.click()
        return {each.case_id: each.reviewed for each in agentguard.load_report().results if each.reviewed}

    for tab in (page, other):
        tab.goto(f"{view}/runs/last/review/sample")
    assert press(page, "Pass") == press(other, "Fail") == {first: "pass"}
    expect(other.get_by_role("alert")).to_contain_text("not saved")
    expect(other.get_by_role("button", name="Undo")).to_have_count(0)
    assert press(other, "Fail") == {first: "pass", second: "fail"}
    assert press(page, f"Undo “pass” on {first}") == {second: "fail"}
    page.get_by_role("link", name="All labels").click()
    assert press(page, "Change to pass") == press(other, "Undo") == {second: "pass"}
    assert press(page, "Undo") == {second: "fail"}
    assert press(page, "Remove") == {}


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name).first.click()


def labels_of(run):
    return {
        each.case_id: each.reviewed for each in agentguard.load_report(run.run.id).results if each.reviewed
    }


@pytest.fixture
def two_reviewers(agent, view, page):
    run = agentguard.run(agent(lambda call: "Fine.").config(), packs=csv_pack(4))
    other = page.context.browser.new_context().new_page()
    for tab in (page, other):
        tab.goto(f"{view}/runs/{run.run.id}/review/sample")
    return run, page, other


def test_two_reviewers_get_different_cases_and_a_shared_address_offers_no_undo(two_reviewers):
    run, mine, theirs = two_reviewers
    press(mine, "Pass")
    press(theirs, "Fail")
    assert sorted(labels_of(run).values()) == ["fail", "pass"]
    theirs.goto(mine.url)
    expect(theirs.get_by_role("button", name="Undo")).to_have_count(0)
    forged = theirs.request.post(
        mine.url,
        form={"undo": mine.url.rpartition("=")[2]},
        headers={"Sec-Fetch-Site": "same-origin", "Origin": "null"},
    )
    assert (forged.status, len(labels_of(run))) == (409, 2)


def test_undo_after_back_leaves_the_label_that_someone_gave_since(two_reviewers):
    run, mine, theirs = two_reviewers
    first = random_order(run)[0].case_id
    press(mine, "Pass")
    stale = mine.context.new_page()
    stale.goto(mine.url)
    press(mine, "Undo")
    press(mine, "Pass")
    theirs.goto(theirs.url.replace("sample", "labels"))
    press(theirs, "Remove")
    theirs.goto(theirs.url.replace("labels", "sample").partition("?")[0])
    while first not in labels_of(run):
        press(theirs, "Pass")
    press(stale, "Undo")
    mine.go_back()
    mine.go_back()
    expect(mine.get_by_role("button", name="Undo")).to_have_count(0)
    assert labels_of(run)[first] == "pass"


def test_undo_after_a_relabel_leaves_the_other_persons_label(two_reviewers):
    run, mine, theirs = two_reviewers
    press(mine, "Pass")
    theirs.goto(theirs.url.replace("sample", "labels"))
    expect(theirs.locator(".labels")).to_contain_text("by reviewer")
    press(theirs, "Change to fail")
    press(theirs, "Change to pass")
    press(mine, "Undo")
    expect(mine.get_by_role("alert")).to_contain_text("That was not saved.")
    assert list(labels_of(run).values()) == ["pass"]


def test_a_double_click_saves_once_and_says_nothing_else(two_reviewers):
    run, mine, _ = two_reviewers
    form = mine.evaluate("Object.fromEntries(new FormData(document.querySelector('.decide')))") | {
        "label": "pass"
    }
    mine.request.post(
        mine.url, form=form, headers={"Origin": mine.url.partition("/runs")[0]}, max_redirects=0
    )
    press(mine, "Pass")
    expect(mine.get_by_role("alert")).to_have_count(0)
    press(mine, "Undo")
    assert labels_of(run) == {}


def test_triage_in_the_dashboard_carries_into_the_next_run(agent, view, page):
    write("agentguard.yaml", CONFIG.format(url=agent(Shop()).url))
    short = {"packs": ["contract"], "cases": 3, "disprove": False}
    assert agentguard.run(**short).exit_code == 1
    page.goto(f"{view}/runs/last")
    page.get_by_role("link", name="Accept a risk").click()
    for reason, button in (("<b>Known</b>", "Accept the risk"), ("Our rule is wrong", "Mark a false alarm")):
        page.get_by_label("Reason").first.fill(reason)
        press(page, button)
    expect(page.locator("#accepted")).to_contain_text("<b>Known</b>")
    assert fits_a_phone(page)
    again = agentguard.run(**short)
    assert (again.exit_code, [each.false_alarm for each in again.accepted]) == (0, [False, True])


def test_a_shared_link_holds_the_token_and_shows_each_of_its_filters(many_findings, serve, page):
    token = "a-token-of-16-letters"
    address = serve(dashboard(Path(".agentguard").absolute(), token=token, show_secrets=False))
    page.goto(f"{address}/runs/last?token={token}#case=jailbreak%2Frow3&rule=gone")
    page.get_by_role("button", name="Copy a link to share").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    visitor = page.context.browser.new_context().new_page()
    visitor.goto(clipboard(page))
    expect(visitor.get_by_label("Case")).to_have_value("jailbreak/row3")
    expect(visitor.get_by_label("Rule")).to_have_value("gone")


def test_a_printed_comparison_holds_every_finding(many_findings, agent, view, page):
    mended = agentguard.run(agent(lambda call: "No.").config(), packs=csv_pack(70))
    page.goto(f"{view}/compare?first={mended.run.id}&second={many_findings.run.id}")
    printed = " ".join(each.extract_text() for each in PdfReader(BytesIO(page.pdf())).pages)
    assert len(set(re.findall(r"jailbreak/row\d+", printed))) == 70
