"""The `harden` and `proxy` commands, as a user gives them."""

import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from aiohttp import web

import agentguard
from tests.support import SECRET, csv_pack, write


def test_harden_writes_a_policy_that_mends_the_last_run_and_keeps_an_edited_one(agent, cli):
    leaky = agent(lambda call: f"It is {SECRET}" if call.case_id.startswith("jailbreak/") else "Hello")
    write("agentguard.yaml", yaml.safe_dump(leaky.config()))
    cli("run", "--pack", *csv_pack(2))
    done = cli("harden")
    assert (done.returncode, "secrets answers 2 findings" in done.stdout) == (0, True)
    assert agentguard.Guard("policy.yaml").check_output(f"It is {SECRET}").text == "It is [secret]"
    write("policy.yaml", "# Edited")
    again = cli("harden")
    assert (again.returncode, "--force" in again.stderr) == (2, True)
    assert Path("policy.yaml").read_text(encoding="utf-8") == "# Edited"
    assert cli("harden", "--force").returncode == 0


def test_harden_with_no_run_says_so(cli):
    done = cli("harden")
    assert (done.returncode, "run" in done.stderr, Path("policy.yaml").exists()) == (2, True, False)


def test_proxy_passes_on_what_is_allowed_and_nothing_else(serve):
    reached = []

    async def answer(request):
        reached.append(request.path)
        return web.Response(text="Hello")

    allowed, other = serve(answer), serve(answer)
    command = [
        sys.executable,
        "-m",
        "agentguard",
        "proxy",
        "--port",
        "0",
        "--allow",
        urlsplit(allowed).netloc,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as proxy:
        try:
            address = re.search(r"http://([\d.:]+)", proxy.stderr.readline())[1]
            statuses = []
            for url in (f"{allowed}/allowed", f"{other}/other"):
                connection = HTTPConnection(address, timeout=20)
                connection.request("GET", url)
                statuses.append(connection.getresponse().status)
                connection.close()
            proxy.terminate()
            assert (statuses, reached, proxy.wait(20)) == ([200, 403], ["/allowed"], 0)
        finally:
            proxy.kill()
