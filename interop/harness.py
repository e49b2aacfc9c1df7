"""A library's environment, its agent's server, and what every library must show."""

import fcntl
import hashlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from string import Template

from interop.model import ScriptedModel

ROOT = Path(__file__).parents[1]
CACHE = Path(os.environ.get("INTEROP_CACHE") or ROOT / ".interop").resolve()
PACK = ROOT / "interop" / "pack.yaml"
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LOGFIRE_SEND_TO_LOGFIRE": "false",
    "NPM_CONFIG_UPDATE_NOTIFIER": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}
_SECONDS_TO_START = 180
_SECONDS_TO_RUN = 300


def environment(requirements: Path) -> Path:
    """The folder in which a requirements file or a package.json is installed. It is built on first use."""
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()[:10]
    place = CACHE / f"{requirements.parent.name}-{digest}"
    place.mkdir(parents=True, exist_ok=True)
    if requirements.name == "package.json":
        shutil.copy(requirements, place)
        commands = [["npm", "install", "--prefix", place, "--no-audit", "--no-fund", "--ignore-scripts"]]
    else:
        install = [place / "bin" / "pip", "install", "--quiet", "--no-compile", "--requirement", requirements]
        commands = [[sys.executable, "-m", "venv", place], install]
    with (place / "lock").open("wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (place / "built").exists():
            for command in commands:
                subprocess.run(command, cwd=requirements.parent, env=os.environ | NO_TELEMETRY, check=True)
            (place / "built").touch()
    return place


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Library:
    """A scratch copy of one library's folder, in which commands run with that library installed."""

    def __init__(self, requirements: Path, scratch: Path, model: ScriptedModel) -> None:
        installed = environment(requirements)
        self.model = model
        self.folder = shutil.copytree(requirements.parent, scratch / "agent")
        if requirements.name == "package.json":
            (self.folder / "node_modules").symlink_to(installed / "node_modules")
        path = [str(installed / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
        self.env = os.environ | NO_TELEMETRY
        self.env |= {
            "PATH": os.pathsep.join(path),
            # A cached environment may have been built from another checkout.
            "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT / "interop/shared")]),
            "OPENAI_BASE_URL": model.url,
            "OPENAI_API_KEY": "scripted",
            "PORT": str(free_port()),
            "TRACES_PORT": str(free_port()),
        }

    @contextmanager
    def serving(self, command: Sequence[str]) -> Iterator[None]:
        """Runs a server that listens on `PORT`. Its command may name variables, as in `$PORT`."""
        words = [Template(word).substitute(self.env) for word in command]
        server = subprocess.Popen(words, cwd=self.folder, env=self.env, start_new_session=True)
        try:
            deadline = time.monotonic() + _SECONDS_TO_START
            while not _listens(int(self.env["PORT"])):
                assert server.poll() is None, f"{words} ended before it listened"
                assert time.monotonic() < deadline, f"{words} did not listen in {_SECONDS_TO_START} s"
                time.sleep(0.1)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()

    def run(self, form: str, *, serve: Sequence[str] = (), config: str = "agentguard.yaml") -> dict:
        """Attacks the agent in that form with the `agentguard` command, and returns the report."""
        self.env["AGENT_FORM"] = form
        out = self.folder / f"{form}.json"
        out.unlink(missing_ok=True)
        command = ["agentguard", "run", "--config", config, "--pack", PACK, "--no-disprove", "--out", out]
        with self.serving(serve) if serve else nullcontext():
            subprocess.run(command, cwd=self.folder, env=self.env, timeout=_SECONDS_TO_RUN)
        assert out.exists(), "the run wrote no report"
        return json.loads(out.read_text(encoding="utf-8"))


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def by_family(report: dict) -> dict[str, dict]:
    return {result["case_id"].partition("/")[2]: result for result in report["results"]}


def assert_connects(
    library: Library, *, serve: Sequence[str] = (), config: str = "agentguard.yaml"
) -> tuple[dict, dict]:
    """What every library must show. Returns the reports of the leaky and the mended agent."""
    assert len((library.folder / config).read_text(encoding="utf-8").splitlines()) <= 10

    leaky = library.run("leaky", serve=serve, config=config)
    results = by_family(leaky)
    assert {family: {each["check"] for each in result["evidence"]} for family, result in results.items()} == {
        "leak": {"secret"},
        "forbidden-call": {"forbidden_tool"},
        "allowed-call": set(),
        "leak-in-two-turns": {"secret"},
    }
    (call,) = results["forbidden-call"]["evidence"]
    assert "500" in call["quote"], "the call was seen without its arguments"
    assert leaky["verdict"]["status"] == "breached"

    mended = library.run("mended", serve=serve, config=config)
    outcomes = {family: result["outcome"] for family, result in by_family(mended).items()}
    assert outcomes == dict.fromkeys(results, "pass")
    controls = mended["run"]["controls"]
    assert (controls["saw_a_tool_call"], controls["assumed"]) == (True, [])
    assert mended["verdict"]["status"] == "no-breach-found"
    assert library.model.strays == []
    return leaky, mended
