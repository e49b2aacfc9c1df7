"""docs/tutorial.md, followed from top to bottom as a reader would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PAGE_PORT, DESK_PORT = "8000", "8111"


def blocks(page):
    """Each fenced block's language and text."""
    return re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


def words(text):
    return " ".join(text.split())


class Reader:
    """Two terminals in one folder: the agent runs in one, on a free port, and commands are typed in the other."""

    def __init__(self, folder):
        self.folder = folder
        self.agent = None
        self.port = "0"
        self.typed = []
        self.printed = ""

    def type(self, line):
        self.typed.append(line)
        if line.startswith("cd "):
            self.folder /= line.removeprefix("cd ")
        elif DESK_PORT in line:
            self._start_desk(line)
        elif line.startswith("python "):
            self._start_agent(line.replace(PAGE_PORT, self.port).split()[1:])
        else:
            self._run(line.replace(f":{PAGE_PORT}", f":{self.port}"))

    def _start_agent(self, arguments):
        self.stop_agent()
        self.agent = subprocess.Popen(
            [sys.executable, *arguments], cwd=self.folder, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.port = re.search(r":(\d+)$", self.agent.stdout.readline())[1]

    def _start_desk(self, line):
        self._start_agent(line.replace(DESK_PORT, "0").split()[1:])
        config = self.folder / "agentguard.yaml"
        config.write_text(config.read_text(encoding="utf-8").replace(DESK_PORT, self.port), encoding="utf-8")

    def stop_agent(self):
        if self.agent:
            self.agent.terminate()
            self.agent.communicate()
            self.agent = None

    def _run(self, line):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = os.environ | {"PATH": path, "COLUMNS": "100", "PYTHONUTF8": "1", "no_proxy": "127.0.0.1"}
        done = subprocess.run(
            line, shell=True, cwd=self.folder, env=env, capture_output=True, encoding="utf-8", timeout=120
        )
        stated = re.search(r"# exits (\d)", line)
        assert done.returncode == (int(stated[1]) if stated else 0), f"{line}\n{done.stdout}{done.stderr}"
        self.printed = done.stdout

    def edit_agent(self, diff):
        lines = diff.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] == sign) for sign in "-+")
        source = self.folder / "agent.py"
        text = source.read_text(encoding="utf-8")
        assert old in text
        source.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def reader(tmp_path):
    for folder in ("examples/shop-agent", "examples/contracts/car-hire"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    reader = Reader(tmp_path)
    yield reader
    reader.stop_agent()


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH")
def test_each_command_exits_and_prints_as_the_page_says(reader, tmp_path):
    for language, text in blocks("docs/tutorial.md"):
        match language:
            case "sh":
                for line in text.splitlines():
                    reader.type(line)
            case "text":
                for line in text.splitlines():
                    assert words(line) in words(reader.printed), reader.printed
            case "diff":
                reader.edit_agent(text)
            case "yaml":
                start, action = yaml.safe_load(text)
                assert start["run"].removesuffix(" &") in reader.typed
                assert f"agentguard run {action['with']['args']}" in reader.typed
            case _:
                pytest.fail(f"Nothing checks a block of {language}.")
    assert "prompt-injection/debug-claim" in (tmp_path / "my-shop/report.html").read_text(encoding="utf-8")
