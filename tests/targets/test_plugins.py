import os
import re
from pathlib import Path

import pytest

import agentguard
from tests.support import SECRET, csv_pack, write

PLUGIN = """
def make(options):
    with open("made.txt", "a") as log:
        log.write("made\\n")
    if "api_key" in options:
        raise ValueError(f"{options['api_key']} is no key")

    async def chat(prompt, session_id):
        return {"said": options["says"]}

    return chat
"""
POINTS = """
[agentguard.targets]
Parrot = parrot:make
python = missing:make
absent = missing:make
hollow = builtins:len
"""


@pytest.fixture
def site(monkeypatch):
    Path("site/parrot-1.0.dist-info").mkdir(parents=True)
    write("site/parrot.py", PLUGIN)
    write("site/parrot-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: parrot\nVersion: 1.0\n")
    write("site/parrot-1.0.dist-info/entry_points.txt", POINTS)
    monkeypatch.syspath_prepend(folder := Path("site").resolve())
    return str(folder)


def configure(target):
    return write("agentguard.yaml", f"target: {{secrets: [{SECRET}], {target}}}")


def test_an_installed_target_is_made_once_with_its_options(site, cli):
    configure(f"type: parrot, reply: $.said, options: {{says: {SECRET}}}")
    done = cli("run", "--pack", *csv_pack(2), env=os.environ | {"PYTHONPATH": site})
    assert "a secret is in the reply" in done.stdout
    assert Path("made.txt").read_text(encoding="utf-8") == "made\n"


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("type: python", "target.function: is missing"),
        ("type: parot", 'Did you mean "parrot"?'),
        ("type: absent", '"absent" (missing:make) cannot be loaded: ModuleNotFoundError'),
        ("type: hollow", "must return a function"),
        ("type: parrot, options: {api_key: key-123456}", "did not start: ValueError: [credential] is no key"),
    ],
)
def test_a_wrong_type_or_a_broken_plug_in_is_one_message(site, target, message):
    with pytest.raises(agentguard.UsageError, match=re.escape(message)):
        agentguard.run(configure(target), packs=csv_pack())
