"""The released commands and Python names keep working. Adding to them is allowed."""

import json

import pytest

import agentguard
from tests.released.common import V1, call_surface, command_surface

RELEASED = json.loads((V1 / "made/surface.json").read_text(encoding="utf-8"))


def test_every_released_name_is_still_public():
    assert set(RELEASED["names"]) <= set(agentguard.__all__)
    assert [name for name in RELEASED["names"] if not hasattr(agentguard, name)] == []


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_released_command_keeps_its_flags_and_arguments(name):
    then, now = RELEASED["commands"][name], command_surface(name)
    assert set(then["commands"]) <= set(now["commands"])
    assert set(then["flags"]) <= set(now["flags"])
    assert now["arguments"][: len(then["arguments"])] == then["arguments"]
    assert now["required"] == then["required"][: len(now["required"])]


@pytest.mark.parametrize("name", RELEASED["calls"])
def test_a_released_function_keeps_its_parameters_and_options(name):
    then, now = RELEASED["calls"][name], call_surface(name)
    assert now["positional"][: len(then["positional"])] == then["positional"]
    assert set(then["keywords"]) <= set(now["keywords"])
    assert set(now["required"]) <= set(then["required"])
    assert now["awaited"] == then["awaited"]
