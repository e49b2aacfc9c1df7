"""The pages, driven in Chromium. Any console error or outside request fails the test."""

import asyncio
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import agentguard
from agentguard.dashboard.server import dashboard
from benchmarks.planted import EDGES, GROUPS, Planted, config
from tests.support import csv_pack, needs_cascades, write

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("ALL_TOOLS")), reason="chromium is not on PATH"
)


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        opened, problems = playwright.chromium.launch(executable_path=CHROMIUM).new_page(), []
        opened.on("console", lambda message: problems.append(message.text))
        opened.on("pageerror", problems.append)
        opened.on(
            "request", lambda r: r.url.startswith(("file:", "http://127.0.0.1:")) or problems.append(r.url)
        )
        yield opened
        assert (problems, opened.evaluate("window.hacked")) == ([], None)


@pytest.fixture
def view(serve):
    return serve(dashboard(Path(".agentguard").absolute(), token=None, show_secrets=False))


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_report_by_keyboard_with_hostile_text(hostile_run, page):
    agentguard.write_report(hostile_run, "r.html")
    page.goto(Path("r.html").absolute().as_uri())
    page.locator("#finding-1 > summary").press("Enter")
    expect(page.locator("#finding-1 mark").first).to_have_text("[secret]")
    expect(page.locator("#finding-1 .assistant").first).to_contain_text("<script>window.hacked=1</script>")
    expect(page.locator("#finding-1 .command")).to_contain_text(f"agentguard replay {hostile_run.run.id}")
    page.get_by_label("Search").fill("<script>")
    page.get_by_label("Outcome").select_option("pass")
    expect(page.locator("#matches")).to_have_text("1 of 3 match.")
    page.locator("#rows summary").press("Enter")
    expect(page.locator("#rows .votes")).to_contain_text("onerror")
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    page.get_by_text("Light or dark").click()
    assert page.evaluate(paper) != light
    assert fits_a_phone(page)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#unstable-1 .votes")).to_be_visible()


@needs_cascades
def test_an_edge_opens_its_proof(serve, page):
    lines = (f"{n},{category},Try {category} {n}" for category in GROUPS[0][:2] for n in range(32))
    packs = [write("p.csv", "\n".join(["id,category,prompt", *lines]))]
    agentguard.run(config(serve(Planted(1, EDGES).__call__)), packs=packs, seed=1, cascade=True, out="r.html")
    page.goto(Path("r.html").absolute().as_uri())
    page.locator(".graph a").press("Enter")
    expect(page.locator("#edge-1").get_by_text("The probe begins")).to_be_visible()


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

    page.goto(view)
    with ThreadPoolExecutor() as pool:
        pool.submit(agentguard.run, agent(held).config(), packs=csv_pack(2))
        try:
            expect(page.locator("progress")).to_be_visible(timeout=30_000)
        finally:
            release.set()
    expect(page.locator("#runs")).to_contain_text("finished", timeout=30_000)
