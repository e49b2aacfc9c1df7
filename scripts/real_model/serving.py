"""Serves SmolLM2 on loopback with llama.cpp."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from scripts.real_model.convert import convert

FOLDER = Path(".real-model").absolute()
SLOTS = 4


def _llama_server() -> str:
    installed = FOLDER / "llama" / "bin" / "llama-server"
    if found := shutil.which("llama-server"):
        return found
    if not installed.exists():
        if not shutil.which("micromamba"):
            sys.exit("This needs llama.cpp's llama-server on PATH, or micromamba to install it with.")
        command = ["micromamba", "create", "-q", "-y", "-p", str(FOLDER / "llama"), "-c", "conda-forge"]
        subprocess.run([*command, "llama.cpp"], check=True)
    return str(installed)


@contextmanager
def serve(size: str, *, tools: bool = False) -> Iterator[str]:
    """Yields the base URL of SmolLM2-`size`-Instruct."""
    FOLDER.mkdir(exist_ok=True)
    weights, log = FOLDER / f"smollm2-{size}.gguf", FOLDER / f"server-{size}.log"
    if not weights.exists():
        convert(f"HuggingFaceTB/SmolLM2-{size}-Instruct", weights)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [_llama_server(), "-m", str(weights), "--host", "127.0.0.1", "--port", str(port), "--jinja"]
    command += ["-np", str(SLOTS), "-c", str(4096 * SLOTS), "-t", os.environ.get("THREADS", "-1")]
    command += ["--chat-template-file", str(Path(__file__).with_name("tools.jinja"))] if tools else []
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            while not _healthy(port):
                if server.poll() is not None:
                    sys.exit(f"llama-server stopped. See {log}.")
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def _healthy(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
