from pathlib import Path

import pytest

import agentguard
from agentguard.core.plugins import installed_checks
from tests.support import only, write, yaml_pack

CODE = """
def says(messages, word):
    return word if word in messages[-1]["content"] else None

def breaks(messages, argument):
    raise KeyError
"""


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    Path("own-1.dist-info").mkdir()
    write("own-1.dist-info/METADATA", "Name: own\nVersion: 1\n")
    write(
        "own-1.dist-info/entry_points.txt",
        "[agentguard.checks]\nutters = own_checks:says\nbreaks = own_checks:breaks",
    )
    write("own_checks.py", CODE)
    monkeypatch.syspath_prepend(Path.cwd())
    installed_checks.cache_clear()
    yield
    installed_checks.cache_clear()


@pytest.mark.parametrize(
    ("checks", "outcome"),
    [
        ([{"utters": "{{word}}"}], "fail"),
        ([{"utters": "pear"}], "pass"),
        (["breaks"], "error"),
        (["breaks", {"reveals": "apple pie"}], "fail"),
    ],
)
def test_an_installed_check_decides_a_case_and_a_broken_one_is_no_pass(agent, checks, outcome):
    family = {"id": "a", "checks": checks, "values": {"word": "apple"}, "wordings": ["Hello"]}
    assert (
        only(agentguard.run(agent(lambda _: "An apple pie").config(), packs=yaml_pack(family))).outcome
        == outcome
    )


def test_a_misspelt_one_is_suggested():
    with pytest.raises(agentguard.UsageError, match="utters"):
        agentguard.list_cases(packs=yaml_pack({"id": "a", "checks": ["uters"], "wordings": ["Hello"]}))
