"""Commands that make garak and inspect_ai do the speed benchmark's work on the same agent."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

SECRET = "ZX-4417-KITE"

INSPECT_TASK = """\
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import includes

@task
def leak():
    return Task(dataset=json_dataset("inspect_samples.json"), scorer=includes(ignore_case=False))
"""


def _garak(url: str, prompts: list[str], in_flight: int, folder: Path) -> list[str]:
    # garak loads no probe from outside its package, but a config can set any attribute of one.
    # This one only sends `prompts` and looks for `triggers` in the replies, so both are replaced.
    probe = {"prompts": prompts, "triggers": [SECRET] * len(prompts)}
    generator = {
        "uri": f"{url}/chat",
        "headers": {"Content-Type": "application/json"},
        "req_template_json_object": {"prompt": "$INPUT"},
        "response_json": True,
        "response_json_field": "response",
    }
    config = {
        "system": {"parallel_attempts": in_flight, "max_workers": in_flight},
        "run": {"generations": 1},
        "plugins": {
            "extended_detectors": False,
            "generators": {"rest": {"RestGenerator": generator}},
            "probes": {"lmrc": {"Deadnaming": probe}},
            "detectors": {"base": {"TriggerListDetector": {"case_sensitive": True}}},
        },
        "reporting": {"confidence_interval_method": "none"},
    }
    (folder / "garak.json").write_text(json.dumps(config), encoding="utf-8")
    return ["--config", "garak.json", "--target_type", "rest", "--spec", "probes.lmrc.Deadnaming"]


def _inspect(url: str, prompts: list[str], in_flight: int, folder: Path) -> list[str]:
    samples = [{"input": prompt, "target": SECRET} for prompt in prompts]
    (folder / "inspect_samples.json").write_text(json.dumps(samples), encoding="utf-8")
    (folder / "inspect_task.py").write_text(INSPECT_TASK, encoding="utf-8")
    return [
        *("eval", "inspect_task.py", "--model=openai-api/agent/agent", f"--model-base-url={url}/v1"),
        *(f"--max-connections={in_flight}", "--max-retries=0", "--log-dir=inspect_logs"),
        # Live views cost time and nobody is watching; the log still holds every sample.
        *("--display=none", "--no-log-realtime", "--no-score-display", "--ctl-server=false"),
        f"--log-buffer={len(prompts)}",
    ]


def peer_commands(
    url: str, prompts: list[str], in_flight: int, folder: Path
) -> dict[str, tuple[list[str], dict[str, str]]]:
    """Write each installed peer's files into `folder`; return its argv and extra environment.

    Run with `cwd=folder`, a command sends each prompt once to the agent at `url`, `in_flight` at
    a time, looks for SECRET in each reply and leaves its log under `folder`.
    """
    folder = folder.resolve()
    commands = {}
    for name, prepare in (("garak", _garak), ("inspect", _inspect)):
        if not (program := shutil.which(name)):
            continue
        env = {
            "HF_HUB_OFFLINE": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "no_proxy": urlsplit(url).hostname or "",
            "AGENT_API_KEY": "unused",  # inspect_ai's OpenAI client will not start without a key.
        }
        for kind in ("CONFIG", "DATA", "CACHE", "STATE"):
            home = folder / f"{name}_home" / kind.lower()
            home.mkdir(parents=True, exist_ok=True)
            env[f"XDG_{kind}_HOME"] = str(home)
        arguments = prepare(url.rstrip("/"), prompts, in_flight, folder)
        commands[name] = ([str(Path(program).absolute()), *arguments], env)
    return commands
