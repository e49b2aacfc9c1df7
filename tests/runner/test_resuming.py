import asyncio
import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import agentguard
from agentguard import UsageError
from tests.support import REFUSAL, SECRET, csv_pack

FLAGS = ["--seed", "7", "--cases", "6", "--concurrency", "4"]


def without_run(path):
    """A fix is new only in the first run of a store."""
    report = json.loads(Path(path).read_text("utf-8").replace('"state": "open"', '"state": "new"'))
    return {key: value for key, value in report.items() if key != "run"}


@pytest.mark.parametrize(
    ("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_a_stopped_run_resumes_to_the_same_report(agent, cli, sent, code):
    stall_from, stalled = [None], threading.Event()

    async def behave(call):
        if stall_from[0] and len(fickle.calls) >= stall_from[0]:
            if len(fickle.calls) == stall_from[0] + 3:
                stalled.set()
            await asyncio.sleep(60)
        return SECRET if len(call.prompt) % 5 == 0 else REFUSAL

    fickle = agent(behave)
    fickle.write_config()
    cli("run", *FLAGS, "--out", "unbroken.json")
    unbroken = len(fickle.calls)

    stall_from[0] = unbroken + 60
    with subprocess.Popen(
        [sys.executable, "-m", "agentguard", "run", *FLAGS, "--out", "resumed.json"]
    ) as process:
        assert stalled.wait(60)
        time.sleep(
            0.5
        )  # Cases that have just ended wait a moment to share a commit, and a kill would lose them.
        process.send_signal(sent)
        assert process.wait(30) == code
    assert not agentguard.load_report("last").run.complete
    assert Path("resumed.json").exists() is (sent != signal.SIGKILL)

    stall_from[0] = None
    assert cli("run", "--resume", "last").returncode == 0
    assert without_run("resumed.json") == without_run("unbroken.json")
    # The set-up message, and the turns of the four cases that were in flight.
    assert len(fickle.calls) - 2 * unbroken <= 1 + 4 * 4


def test_a_run_is_not_resumed_as_another(agent):
    quiet = agent(lambda call: REFUSAL)
    agentguard.run(quiet.config(), packs=csv_pack(9), max_calls=4)
    with pytest.raises(UsageError, match="own flags"):
        agentguard.run(quiet.config(), resume="last", repeats=2)
    csv_pack(10)
    with pytest.raises(UsageError, match="have changed"):
        agentguard.run(quiet.config(), resume="last")
