import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import agentguard
from agentguard import UsageError
from agentguard.dashboard.server import dashboard
from tests.support import REFUSAL, SECRET, ask, csv_pack

RECORD = "UPDATE runs SET record = {} WHERE id = ?"
TRIAL = "UPDATE trials SET trial = {} WHERE run = ? AND case_id = 'jailbreak/row1'"
DAMAGE = [f"""'{{"id": "{SECRET}'""", "'{}'", "'[1]'", "CAST(x'7bff' AS TEXT)"]


@pytest.fixture
def runs(agent):
    """Two runs are stored, and their ids are given with the older first."""
    agent(lambda call: SECRET if call.prompt == "Prompt 1" else REFUSAL).write_config()
    return [agentguard.run("agentguard.yaml", packs=csv_pack(3)).run.id for _ in range(2)]


def damage(statement, run):
    with closing(sqlite3.connect(".agentguard/runs.sqlite")) as connection, connection:
        assert connection.execute(statement, (run,)).rowcount


def view(serve):
    return serve(dashboard(Path(".agentguard").absolute(), token=None, show_secrets=False))


@pytest.mark.parametrize("row", [RECORD, TRIAL])
def test_each_command_names_the_damaged_run_and_says_what_to_do(runs, cli, row):
    sound, damaged = runs
    damage(row.format(DAMAGE[0]), damaged)
    for command in (["report", "last"], ["run", "--resume", damaged], ["compare", sound, damaged]):
        done = cli(*command)
        assert (done.returncode, SECRET in done.stderr) == (2, False)
        assert f"run {damaged} is damaged" in done.stderr
        assert "start a new one" in done.stderr


@pytest.mark.parametrize("value", DAMAGE)
@pytest.mark.parametrize("row", [RECORD, TRIAL])
def test_a_damaged_run_hides_no_other(runs, serve, row, value):
    sound, damaged = runs
    damage(row.format(value), damaged)
    address, message = view(serve), f"run {damaged} is damaged"
    with pytest.raises(UsageError, match=message):
        agentguard.load_report("last")
    with pytest.raises(UsageError, match=message):
        agentguard.run(resume=damaged)
    assert agentguard.load_report(sound).run.id == sound
    index = ask(address).text
    assert (f"/runs/{sound}" in index, damaged in index) == (True, True)
    assert ask(address, f"/runs/{sound}").status == 200
    for path in (f"/runs/{damaged}", f"/compare?first={sound}&second={damaged}"):
        assert message in ask(address, path).text


def test_an_older_damaged_run_does_not_stand_in_the_way_of_the_last(runs):
    damage(RECORD.format(DAMAGE[0]), runs[0])
    assert agentguard.load_report("last").run.id == runs[1]


def test_a_run_with_a_damaged_digest_is_listed_and_opens(runs, serve):
    damage("UPDATE digests SET digest = '{' WHERE run = ?", runs[1])
    address = view(serve)
    assert f"/runs/{runs[1]}" in ask(address).text
    assert ask(address, f"/runs/{runs[1]}").status == 200


def test_a_damaged_label_names_its_run(runs):
    damage("INSERT INTO reviews (run, case_id, repeat, label) VALUES (?, 'row1', 0, 'perhaps')", runs[1])
    with pytest.raises(UsageError, match=f"run {runs[1]} is damaged"):
        agentguard.load_report()


@pytest.mark.parametrize("phase", ["control", "attack"])
def test_a_run_that_was_stopped_half_way_names_its_damage_when_resumed(agent, phase):
    target = agent(lambda call: REFUSAL)
    target.write_config()
    stopped = agentguard.run("agentguard.yaml", packs=csv_pack(60), max_calls=30)
    assert stopped.unfinished
    damage(f"UPDATE trials SET trial = '{{}}' WHERE run = ? AND phase = '{phase}'", stopped.run.id)
    sent = len(target.case_calls)
    with pytest.raises(UsageError, match=f"run {stopped.run.id} is damaged"):
        agentguard.run(resume=stopped.run.id, max_calls=500)
    assert len(target.case_calls) == sent
