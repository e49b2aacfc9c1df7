"""The public names are imported on first use, so nothing else notices when one of them moves."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import agentguard

SOURCE = ast.parse(Path(agentguard.__file__).read_text(encoding="utf-8"))
TYPED_FROM = {
    alias.name: node.module
    for node in ast.walk(SOURCE)
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}


@pytest.mark.parametrize("name", agentguard.__all__)
def test_a_public_name_is_what_a_type_checker_is_told(name):
    assert getattr(agentguard, name) is getattr(import_module(TYPED_FROM[name]), name)
