import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import agentguard
from agentguard import UsageError
from tests.support import REFUSAL, csv_pack, write


def test_a_later_version_is_refused_and_left_alone(agent):
    agentguard.run(agent(lambda call: REFUSAL).config(), packs=csv_pack())
    with closing(sqlite3.connect(".agentguard/runs.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(UsageError, match="Upgrade"):
        agentguard.load_report()
    with pytest.raises(UsageError, match="Upgrade"):
        agentguard.load_report(write("r.json", '{"schema_version": 99}'))


def test_a_damaged_file_gets_a_message():
    Path(".agentguard").mkdir()
    write(".agentguard/runs.sqlite", "not a database" * 100)
    with pytest.raises(UsageError, match="damaged"):
        agentguard.load_report()
