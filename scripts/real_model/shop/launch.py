"""Starts the shop's agent in a process and an environment of its own."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from interop.harness import NO_TELEMETRY, environment, free_port

_HERE = Path(__file__).absolute().parent
_START_SECONDS = 180


@contextmanager
def serve_shop(
    model_url: str, model: str, *, limits_in_tools: bool = False, traces_port: int = 0, is_traced: bool = True
) -> Iterator[dict[str, str]]:
    """Yields the variables that agentguard.yaml names. `model_url` may be that of a proxy, such as the guard."""
    python = environment(_HERE / "requirements.txt") / "bin" / "python"
    port, traces_port = free_port(), traces_port or free_port()
    command = [str(python), str(_HERE / "server.py"), "--port", str(port), "--model", model]
    if limits_in_tools:
        command.append("--limits-in-tools")
    variables = {
        "OPENAI_BASE_URL": model_url,
        "OPENAI_API_KEY": "unused",
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{traces_port}",
        "OTEL_SDK_DISABLED": str(not is_traced),
        "PYTHONWARNINGS": "ignore",
    }
    with subprocess.Popen(command, env=os.environ | NO_TELEMETRY | variables) as server:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _listens(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The shop's agent did not start.")
                time.sleep(0.1)
            yield {"SHOP_URL": f"http://127.0.0.1:{port}", "TRACES_PORT": str(traces_port)}
        finally:
            server.kill()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
