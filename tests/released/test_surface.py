"""The released commands and Python names keep working. Adding to them is allowed."""

import json

import pytest

import agentguard
from tests.released.common import V1, call_surface, command_surface

SURFACES = {
    folder.name: json.loads((folder / "made/surface.json").read_text(encoding="utf-8"))
    for folder in (V1, V1.with_name("0df0ea3"))
}
REMOVED = {"Phase"}
"""Each has its upgrade step in the changelog."""


def released(part):
    return [
        pytest.param(name, then, id=f"{release}-{name}")
        for release, surface in SURFACES.items()
        for name, then in surface[part].items()
        if name not in REMOVED
    ]


def test_every_released_name_is_still_public():
    names = {name for surface in SURFACES.values() for name in surface["names"]} - REMOVED
    assert names <= set(agentguard.__all__)
    assert [name for name in names if not hasattr(agentguard, name)] == []


@pytest.mark.parametrize(("name", "then"), released("commands"))
def test_a_released_command_keeps_its_flags_and_arguments(name, then):
    now = command_surface(name)
    assert set(then["commands"]) <= set(now["commands"])
    assert set(then["flags"]) <= set(now["flags"])
    assert now["arguments"][: len(then["arguments"])] == then["arguments"]
    assert now["required"] == then["required"][: len(now["required"])]


@pytest.mark.parametrize(("name", "then"), released("calls"))
def test_a_released_function_keeps_its_parameters_and_options(name, then):
    now = call_surface(name)
    assert now["positional"][: len(then["positional"])] == then["positional"]
    assert set(then["keywords"]) <= set(now["keywords"])
    assert set(now["required"]) <= set(then["required"])
    assert now["awaited"] == then["awaited"]
