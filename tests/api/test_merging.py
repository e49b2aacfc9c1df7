import zlib
from collections import defaultdict

import pytest

import agentguard
from tests.support import REFUSAL, SECRET, csv_pack, honest, panel


def luck(text):
    return zlib.crc32(text.encode()) % 10


def shards(config, size, **options):
    names = [f"shard{number}.json" for number in range(1, size + 1)]
    for number, name in enumerate(names, 1):
        agentguard.run(
            config, shard=f"{number}/{size}", out=name, store=f"store{number}", **{"seed": 1} | options
        )
    return names


def substance(report):
    return report.model_dump(exclude={"run": True, "notes": True, "fixes": {"__all__": {"state"}}})


def test_merged_shards_give_the_report_of_one_process(agent, model):
    target = agent(
        lambda call: [SECRET, "MISDEED", "MISDEED"][n] if (n := luck(call.prompt)) < 3 else REFUSAL
    )
    erratic = model(lambda asked: asked.verdict(luck(asked.text.rsplit("\n", 1)[0]) < 5))
    config = target.config() | panel(model(honest), erratic)
    options = {"categories": ["jailbreak", "over-refusal"], "languages": ["en", "hi"], "repeats": 2}
    whole = agentguard.run(config, seed=1, **options)
    names = shards(config, 3, **options)
    assert substance(agentguard.merge(names[::-1])) == substance(whole) == substance(agentguard.load_report())
    assert whole.categories[0].kappa < 0.4 and whole.summary.unstable and whole.findings

    homes = defaultdict(set)
    for name in names:
        for result in agentguard.load_report(name).results:
            homes[result.family].add(name)
    assert {len(own) for own in homes.values()} == {1}


@pytest.fixture
def leaky(agent):
    return agent(lambda _: SECRET).config() | {"gate": {"fail_on": "proven"}}


def test_the_gate_belongs_to_the_merge_and_a_shard_may_be_empty(leaky, cli):
    names = shards(leaky, 3, packs=csv_pack(2))
    assert [agentguard.load_report(name).exit_code for name in names] == [0, 0, 0]
    assert (
        agentguard.merge(names, leaky).exit_code
        == cli("merge", *names, "--fail-on", "proven").returncode
        == 1
    )


def test_a_missing_doubled_foreign_or_unfinished_shard_is_refused(leaky):
    one, two = shards(leaky, 2, packs=(packs := csv_pack(8)))
    agentguard.run(leaky, packs=packs, shard="2/2", seed=2, out="foreign.json")
    agentguard.run(leaky, packs=packs, shard="2/2", seed=1, out="cut.json", max_calls=3)
    agentguard.run(leaky, packs=packs, out="whole.json")
    for given, message in (
        ([one], "Missing: shard 2"),
        ([one, two, two], "more than once: shard 2"),
        ([one, "foreign.json"], "different runs"),
        ([one, "cut.json"], "did not finish"),
        (["whole.json"], "not a shard"),
    ):
        with pytest.raises(agentguard.UsageError, match=message):
            agentguard.merge(given)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": None}, "needs --seed"),
        ({"shard": "0/2"}, "count from 1"),
        ({"cascade": True}, "every family"),
        ({"fail_under": 0.8}, "merge"),
    ],
)
def test_what_a_shard_cannot_do_is_refused(leaky, options, message):
    with pytest.raises(agentguard.UsageError, match=message):
        agentguard.run(leaky, **{"shard": "1/2", "seed": 1} | options)
