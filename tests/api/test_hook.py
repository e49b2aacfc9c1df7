import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from agentguard.demo.run import demo_config
from agentguard.demo.server import bank_app
from tests.support import REFUSAL, csv_pack


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@host.example"]
    return subprocess.run(["git", *identity, *arguments], capture_output=True, text=True)


@pytest.fixture(autouse=True)
def _clone(_own_folder, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    git("init", "--bare", "remote.git")
    git("clone", "remote.git", "a clone")
    monkeypatch.chdir("a clone")
    git("commit", "--allow-empty", "-m", "First")


def test_a_push_is_stopped_for_the_weak_demo_agent_and_allowed_for_the_hardened_one(serve, cli):
    def point_at(*, hardened):
        target = demo_config(serve(bank_app(hardened=hardened)), "bank")["target"]
        Path("agentguard.yaml").write_text(yaml.safe_dump({"target": target}), encoding="utf-8")

    point_at(hardened=False)
    assert cli("hook", "install").returncode == 2
    assert cli("hook", "install", "--fail-under", "80", "--stop-erly").returncode == 2
    assert cli("hook", "install", "--fail-under", "90", "--stop-early", "--seed", "1").returncode == 0
    stopped = git("push", "origin", "HEAD")
    assert (stopped.returncode, "The gate fails" in stopped.stdout, git("ls-remote").stdout) == (1, True, "")
    point_at(hardened=True)
    assert git("push", "origin", "HEAD").returncode == 0
    assert "refs/heads" in git("ls-remote").stdout


@pytest.mark.parametrize(
    "earlier",
    [
        '#!/usr/bin/env bash\necho "$1 $(cat)" > seen\nexit 0\n',
        f'#!{sys.executable}\nimport sys\nopen("seen", "w").write(sys.argv[1] + " " + sys.stdin.read())\n',
    ],
    ids=["shell", "python"],
)
def test_a_hook_that_is_there_keeps_working_and_comes_back_as_it_was(agent, cli, earlier):
    git("config", "core.hooksPath", "team hooks")
    (hook := Path("team hooks/pre-push")).parent.mkdir()
    hook.write_text(earlier, encoding="utf-8")
    hook.chmod(0o755)
    target = agent(lambda call: REFUSAL)
    target.write_config()
    for _ in range(2):
        cli("hook", "install", "--fail-on", "proven", "--pack", *csv_pack())
    assert git("push", "origin", "HEAD").returncode == 0
    assert (Path("seen").read_text(encoding="utf-8").split()[:2], len(target.case_calls)) == (
        ["origin", "HEAD"],
        1,
    )
    cli("hook", "uninstall")
    assert (hook.read_text(encoding="utf-8"), list(hook.parent.iterdir())) == (earlier, [hook])
