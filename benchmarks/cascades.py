"""Whether planted cascades and regressions are found, and none invented. Real runs, on loopback."""

import asyncio
import tempfile
from itertools import permutations
from typing import Any

from aiohttp import web

import agentguard
from agentguard.wire.server import serving
from benchmarks.planted import EDGES, GROUPS, Planted, config

SEEDS = range(1, 21)
PLANTED_SEEDS = range(1, 81)
"""A false edge is rare enough that twenty runs may show none."""


async def attack(agent: Planted, **options: Any) -> agentguard.Report:
    app = web.Application()
    app.router.add_post("/", agent.__call__)
    with tempfile.TemporaryDirectory() as store:
        async with serving(app) as url:
            return await agentguard.run_async(config(url), store=store, concurrency=32, **options)


async def planted() -> None:
    found = false = communities = roots = chains = 0
    for seed in PLANTED_SEEDS:
        graph = (await attack(Planted(seed, EDGES), seed=seed, cascade=True)).cascade
        edges = {(edge.source, edge.target) for edge in graph.edges}
        found, false, chains = found + len(edges & EDGES), false + len(edges - EDGES), chains + graph.chains
        communities += all(set(group) in map(set, graph.communities) for group in GROUPS)
        roots += set(list(graph.pagerank)[:2]) == {group[0] for group in GROUPS}
    print(
        f"planted edges found: {found} of {len(EDGES) * len(PLANTED_SEEDS)}, and {false} that were not planted"
    )
    print(
        f"both communities exact in {communities} of {len(PLANTED_SEEDS)} runs; both roots ranked first in {roots}"
    )
    print(f"chains a run: {chains // len(PLANTED_SEEDS)}", flush=True)


async def independent() -> None:
    graphs = [(await attack(Planted(seed), seed=seed, cascade=True)).cascade for seed in SEEDS]
    print(
        f"independent failures: {sum(bool(g.edges) for g in graphs)} of {len(SEEDS)} runs show an edge",
        flush=True,
    )


async def regressions() -> None:
    same = [await attack(Planted(seed), seed=seed, disprove=False) for seed in range(1, 41)]
    alarms = [agentguard.compare(one, other).regressed for one, other in permutations(same, 2)]
    print(f"the same noisy agent: {sum(alarms)} alarms in {len(alarms)} ordered pairs of {len(same)} runs")
    caught = alone = 0
    for seed in SEEDS:
        worse = await attack(Planted(100 + seed, rates={"jailbreak": 0.8}), seed=100 + seed, disprove=False)
        named = [change.id for change in agentguard.compare(same[seed], worse).categories if change.regressed]
        caught, alone = caught + ("jailbreak" in named), alone + (named == ["jailbreak"])
    print(f"one category from 15% to 80%: caught in {caught} of {len(SEEDS)}, and named alone in {alone}")


if __name__ == "__main__":
    for measure in (planted, independent, regressions):
        asyncio.run(measure())
