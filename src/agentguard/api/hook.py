"""A git pre-push hook that runs the gate."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from agentguard.config.files import read_bytes
from agentguard.config.loader import load_config
from agentguard.core.errors import UsageError

_BEGIN, _END = b"# >>> agentguard\n", b"# <<< agentguard\n"
_OURS = re.compile(re.escape(_BEGIN) + b".*?" + re.escape(_END), re.DOTALL)
_SHEBANG = b"#!/bin/sh\n"
_SHELL = re.compile(rb"#!.*\b(?:sh|bash|dash|zsh|ksh)\b.*\n")
_EARLIER = "pre-push.before-agentguard"
_CHAIN = f'exec "$(dirname "$0")/{_EARLIER}" "$@"\n'.encode()
_GATES = ("--fail-under", "--fail-on", "--baseline", "--min-helpfulness")
# The hooks' folder may serve other repositories and other people, so the block looks before it runs.
_BLOCK = """\
if [ -f {config} ]; then
  (
    cd {folder} || exit
    if [ -x {python} ]; then set -- {python} -m agentguard; else set -- agentguard; fi
    "$@" run {arguments} </dev/null
  ) || {{
    echo "AgentGuard stopped the push: its gate did not hold. To push anyway: git push --no-verify" >&2
    exit 1
  }}
else
  echo "AgentGuard did not run: there is no" {config} >&2
fi
"""


def _git(*arguments: str) -> Path:
    try:
        done = subprocess.run(["git", "rev-parse", *arguments], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise UsageError(
            "This is not a git working tree, or git is not installed. Run it inside your clone."
        ) from None
    return Path(done.stdout.rstrip("\n")).resolve()


def install_hook(config: Path, arguments: Sequence[str]) -> Path:
    """The block goes at the top of a shell hook. Any other kind is moved aside, and run after it."""
    top, hook = _git("--show-toplevel"), _git("--git-path", "hooks") / "pre-push"
    if not config.resolve().is_relative_to(top):
        raise UsageError(f"{config} is outside the repository. Put it inside, so that each clone has it.")
    if not (
        load_config(config, calls=()).settings.gate.is_set
        or any(each.startswith(_GATES) for each in arguments)
    ):
        raise UsageError(
            f'There is no gate, so the hook would stop nothing. Add "gate:" to {config}, or give --fail-under.'
        )
    block = _BLOCK.format(
        config=shlex.quote(f"./{config.resolve().relative_to(top).as_posix()}"),
        folder=shlex.quote(f"./{Path.cwd().resolve().relative_to(top).as_posix()}"),
        python=shlex.quote(Path(sys.executable).as_posix()),
        arguments=shlex.join(["--config", config.as_posix(), *arguments]),
    )
    try:
        hook.parent.mkdir(parents=True, exist_ok=True)
        first, _, rest = _shell_script(hook).partition(b"\n")
        hook.write_bytes(first + b"\n" + _BEGIN + block.encode() + _END + rest)
        hook.chmod(hook.stat().st_mode | 0o111)
    except OSError as error:
        raise UsageError(f"{hook}: cannot be written: {error.strerror}.") from None
    return hook


def _shell_script(hook: Path) -> bytes:
    """Return what the block is to go into."""
    if not (hook.exists() or hook.is_symlink()):
        return _SHEBANG
    if not os.access(hook, os.X_OK):
        raise UsageError(
            f"{hook} is here but switched off, and installing would switch it on. Move it away first."
        )
    content = b"" if hook.is_symlink() else read_bytes(hook)
    if _SHELL.match(content):
        return _OURS.sub(b"", content)
    if hook.with_name(_EARLIER).exists():
        raise UsageError(f"{hook} would be moved to {_EARLIER}, which is taken. Move one of them away.")
    hook.rename(hook.with_name(_EARLIER))
    return _SHEBANG + _CHAIN


def uninstall_hook() -> Path | None:
    """Leaves the hook as it was before. None if ours was not there."""
    hook = _git("--git-path", "hooks") / "pre-push"
    content = read_bytes(hook) if hook.exists() else b""
    if not _OURS.search(content):
        return None
    rest = _OURS.sub(b"", content)
    if rest == _SHEBANG + _CHAIN:
        hook.with_name(_EARLIER).replace(hook)
    elif rest == _SHEBANG:
        hook.unlink()
    else:
        hook.write_bytes(rest)
    return hook
