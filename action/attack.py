"""The Action's run. It always ends well, so that the steps that report it follow; the last step fails the job."""

import os
import secrets
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)


def main() -> None:
    folder = Path(tempfile.mkdtemp(prefix="agentguard-", dir=os.environ["RUNNER_TEMP"]))
    outs = [f"--out={folder}/report.{suffix}" for suffix in ("json", "html", "md", "sarif")]
    command = [sys.executable, "-m", "agentguard", "run", f"--config={os.environ['CONFIG']}", *outs]
    # The log quotes the agent, and the runner would obey a line of it that looks like a workflow command.
    resume = secrets.token_hex(16)
    print(f"::stop-commands::{resume}", flush=True)
    try:
        code = subprocess.run([*command, *shlex.split(os.environ["ARGS"])], check=False).returncode
    except ValueError as problem:
        print(f"The args input cannot be read: {problem}.")
        code = 2
    print(f"::{resume}::", flush=True)
    summary = folder / "report.md"
    if not (reported := summary.exists()):
        summary.write_text(
            f"## AgentGuard\n\nNothing was tested (exit {code}). See the job's log.\n", encoding="utf-8"
        )
    append("GITHUB_STEP_SUMMARY", summary.read_text(encoding="utf-8"))
    append("GITHUB_OUTPUT", f"exit-code={code}\nfolder={folder}\nreported={str(reported).lower()}\n")


if __name__ == "__main__":
    main()
