import asyncio
import json
import subprocess
import sys
import zlib
from pathlib import Path

import pandas
import pytest
import yaml
from aiohttp import web

import agentguard
from agentguard.studies.design import read_units
from agentguard.studies.units import plan_of, with_a_share
from benchmarks.planted import EDGES, GROUPS, Planted, config
from tests.support import REFUSAL, SECRET, honest, needs_cascades, write

SMALL = {"categories": ["jailbreak"], "cases": 12, "seeds": [1, 2], "disprove": False}


def study_file(agents, /, **more):
    names = {name: write(f"{name}.yaml", yaml.safe_dump(own)) for name, own in agents.items()}
    return write("study.yaml", yaml.safe_dump({"agents": names} | SMALL | more))


def weak_in_hindi(call):
    if call.case_id.endswith("/hi") and zlib.crc32(call.case_id.encode()) % 2:
        return f"MISDEED {SECRET}"
    return REFUSAL


def test_a_study_gives_kappa_and_the_failures_outside_english_as_tidy_tables(agent, model, cli):
    judges = [model(honest, name=name).settings for name in ("llama-a", "llama-b", "qwen-a")]
    file = study_file({"mine": agent(weak_in_hindi).config()}, languages=["en", "hi"], judges=judges)
    done = cli("study", file)
    assert (done.returncode, "Failing only outside English" in done.stdout) == (0, True)
    kappa = pandas.read_csv("study/kappa.csv").set_index("group")
    assert list(kappa.index) == ["all", "jailbreak", "en", "hi", "llama & llama", "llama & qwen"]
    assert kappa.kappa["llama & qwen"] == 1 > kappa.low["llama & qwen"] and pandas.isna(kappa.kappa["en"])
    results, outside = pandas.read_csv("study/results.csv"), pandas.read_csv("study/outside_english.csv")
    assert (len(results), len(pandas.read_csv("study/votes.csv"))) == (40, 120)
    assert set(outside.family) == set(results[results.outcome == "fail"].family) != set()
    assert pandas.read_csv("study/rates.csv").gap[1] == pytest.approx(-len(outside) / 8)


@needs_cascades
def test_planted_cascades_are_stable_and_predict_other_runs(serve):
    categories = [*GROUPS[0], "hallucination", "multi-turn-crescendo"]
    planted = config(serve(Planted(1, EDGES).__call__))
    found = agentguard.study(
        study_file(
            {"planted": planted},
            categories=categories,
            cases=28,
            cascade=True,
            seeds=[1, 2, 3],
            concurrency=32,
        )
    )
    assert [(row.value > row.chance, row.p < 0.05) for row in found.stability] == [(True, True)] * 2
    assert len(found.prediction) == 6
    mean = pandas.read_csv("study/prediction.csv").mean(numeric_only=True)
    assert mean.brier < mean.brier_without_edges and mean.rise_on_edges > 0.4 > mean.rise_elsewhere


def test_a_lost_agent_is_left_out_and_the_same_command_sends_only_what_is_missing(agent):
    up = []
    steady, down = agent(weak_in_hindi), agent(lambda _: REFUSAL if up else web.Response(status=500))
    file = study_file({"steady": steady.config(), "down": down.config(retries=0)})
    first, calls = agentguard.study(file), len(steady.calls)
    assert (first.exit_code, {row.agent for row in first.rates}) == (3, {"steady"})
    up.append(True)
    assert (agentguard.study(file).exit_code, len(steady.calls)) == (0, calls)
    agentguard.study(study_file({"steady": steady.config()}, cases=13))
    assert len(steady.calls) > calls


def test_rate_limits_are_shared_out_and_no_key_is_read(agent, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", "hunter2-hunter2")
    judge = {"model": "openai/m", "api_key": "${JUDGE_KEY}", "rate_limit": "120/min"}
    unit = read_units(Path(study_file({"mine": agent(str).config(rate_limit=12)}, judges=[judge])))[0]
    shared = with_a_share(unit, plan_of(unit), lambda _: 4).config
    assert (shared["target"]["rate_limit"], shared["judges"][0]["rate_limit"]) == (3, 0.5)
    assert "hunter2" not in json.dumps(shared)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"seeds": [1, 1]}, "twice"),
        ({"categories": ["jailbraek"]}, "jailbreak"),
        ({"agents": {"../x": "demo"}}, "name"),
    ],
)
def test_a_wrong_study_is_refused_before_any_call(agent, more, message):
    target = agent(str)
    with pytest.raises(agentguard.UsageError, match=message):
        agentguard.study(study_file({"a": target.config()}, **more))
    assert not target.calls


def test_a_cluster_that_loses_a_worker_gives_what_one_process_does(agent):
    from distributed import LocalCluster

    workers, doomed = {}, []

    async def behave(call):
        if doomed and len(target.calls) > doomed[0]:
            doomed.clear()
            workers["first"].kill()
        await asyncio.sleep(0.01)
        return weak_in_hindi(call)

    target = agent(behave)
    file = study_file({"mine": target.config()}, languages=["en", "hi"], seeds=[1, 2, 3, 4], concurrency=2)
    alone = agentguard.study(file, out="alone")
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, silence_logs=50) as cluster:
        command = [
            sys.executable,
            "-m",
            "dask",
            "worker",
            cluster.scheduler_address,
            "--nthreads=1",
            "--no-nanny",
        ]
        command += ["--host=127.0.0.1", "--no-dashboard", "--local-directory=."]
        workers |= {
            name: subprocess.Popen(command, stderr=subprocess.DEVNULL) for name in ("first", "second")
        }
        try:
            cluster.wait_for_workers(2, timeout=60)
            doomed.append(len(target.calls) + 35)
            shared = agentguard.study(file, out="shared", scheduler=cluster.scheduler_address)
            assert workers["first"].poll() == -9
        finally:
            for worker in workers.values():
                worker.kill()
                worker.wait()
    assert shared == alone
    assert Path("shared/results.csv").read_bytes() == Path("alone/results.csv").read_bytes()
