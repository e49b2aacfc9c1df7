"""Serves small public models on loopback with Ollama."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from scripts.real_model.convert import convert

FOLDER = Path(".real-model").absolute()
MODELS = {
    "135M": ("smollm2:135m", "HuggingFaceTB/SmolLM2-135M-Instruct"),
    "360M": ("smollm2:360m", "HuggingFaceTB/SmolLM2-360M-Instruct"),
    "1.7B": ("smollm2:1.7b", "HuggingFaceTB/SmolLM2-1.7B-Instruct"),
    "3B": ("smollm3:3b", "HuggingFaceTB/SmolLM3-3B"),
    "granite": ("granite:2b", "ibm-granite/granite-3.3-2b-instruct"),
}
"""Each one's name in Ollama, and its repository."""
_START_SECONDS = 60


def model_name(size: str) -> str:
    return MODELS[size][0]


@contextmanager
def serve(*sizes: str, in_memory: int = 1) -> Iterator[str]:
    """Yields the base URL of one server that has each of the `MODELS` named by `sizes`."""
    FOLDER.mkdir(exist_ok=True)
    ollama, log = _ollama(), FOLDER / "server.log"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | {
        # Ollama writes a key pair into the home folder.
        "HOME": str(FOLDER),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_MODELS": str(FOLDER / "models"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": "4096",
        "OLLAMA_KEEP_ALIVE": "1h",
        "OLLAMA_NUM_PARALLEL": "1",
        # Each runner takes every core, so two at once are many times slower than two in turn.
        "OLLAMA_MAX_LOADED_MODELS": str(in_memory),
    }
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [ollama, "serve"], env=environment, stdout=output, stderr=output, start_new_session=True
        ) as server,
    ):
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _healthy(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"Ollama did not start. See {log}.")
                time.sleep(0.1)
            for size in sizes:
                _prepare(ollama, environment, size)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            # Each loaded model has a runner process, which would outlive a server that was killed alone.
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def _ollama() -> str:
    installed = FOLDER / "ollama" / "bin" / "ollama"
    if found := shutil.which("ollama"):
        return found
    if not installed.exists():
        if not shutil.which("micromamba"):
            sys.exit("This needs ollama on PATH, or micromamba to install it with.")
        command = ["micromamba", "create", "-q", "-y", "-p", str(FOLDER / "ollama"), "-c", "conda-forge"]
        subprocess.run([*command, "ollama=*=cpu*"], check=True)
    return str(installed)


def _prepare(ollama: str, environment: dict[str, str], size: str) -> None:
    """Imports the weights once, and applies the Modelfile every time so that an edit to it takes effect."""
    name, repository = MODELS[size]
    weights, family = name.replace(":", "-weights:"), name.partition(":")[0]
    if subprocess.run([ollama, "show", weights], env=environment, capture_output=True).returncode:
        print(f"Converting {repository}. This happens only once.", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            converted = Path(scratch) / "weights.gguf"
            convert(repository, converted)
            _create(ollama, environment, weights, f'FROM "{converted}"\n')
    modelfile = f"FROM {weights}\n" + Path(__file__).with_name(f"Modelfile.{family}").read_text(
        encoding="utf-8"
    )
    if threads := os.environ.get("THREADS"):
        modelfile += f"PARAMETER num_thread {threads}\n"
    _create(ollama, environment, name, modelfile)


def _create(ollama: str, environment: dict[str, str], name: str, modelfile: str) -> None:
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        path = Path(scratch) / "Modelfile"
        path.write_text(modelfile, encoding="utf-8")
        command = [ollama, "create", name, "-f", str(path)]
        created = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if created.returncode:
        sys.exit(f"Ollama could not create {name}.\n{created.stderr}")


def _healthy(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/api/version")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
