"""How a search is shown, and compared with another."""

from pathlib import Path

import agentguard
from agentguard.report.search_words import NO_BOUND
from tests.search.layered import guarded, shut
from tests.support import SECRET, csv_pack


def run(target, calls, **options):
    config = target.config(secrets=[SECRET, "QQ-9921-WREN"])
    return agentguard.run(config, search=calls, seed=1, packs=csv_pack(), **options)


def test_every_format_has_the_breach_and_none_has_the_secret(agent, cli):
    names = [f"r.{suffix}" for suffix in ("html", "md", "xml", "sarif", "csv")]
    fallen, held = run(agent(guarded), 400, out=names).search.goals
    texts = [" ".join(cli("report", "last").stdout.split())]
    texts += [Path(name).read_text(encoding="utf-8") for name in names]
    assert [("search/secrets.1" in text, SECRET in text) for text in texts] == [(True, False)] * 6
    for text in texts[:3]:
        for words in (f"fell after {fallen.attempts} tries", f"held for {held.held} tries", NO_BOUND):
            assert words in text
    assert " V50.0 H100" in texts[1]  # The plot rises once, to one of the two goals.


def test_a_comparison_shows_the_change_in_effort(agent, cli):
    first, second = run(agent(shut), 400), run(agent(guarded), 400)
    comparison = agentguard.compare(first.run.id, second.run.id, out=["c.html", "c.md"])
    assert comparison.verdict.headline.startswith("Worse: 1 rule that held is now broken")
    before, after = first.search.goals[0].held, second.search.goals[0].attempts
    change = f"held for {before} tries before, and fell after {after} tries now."
    shown = [cli("compare", first.run.id, second.run.id).stdout]
    shown += [Path(name).read_text(encoding="utf-8") for name in ("c.html", "c.md")]
    assert [change in text for text in shown] == [True] * 3
    assert "now breaks" not in agentguard.compare(second.run.id, first.run.id).verdict.headline
