"""Writing a first configuration."""

import textwrap
from dataclasses import dataclass
from pathlib import Path
from random import SystemRandom

from agentguard.config.curl import Translation, from_curl
from agentguard.config.loader import CONFIG_VERSION
from agentguard.config.target import DEFAULT_BODY
from agentguard.config.yamlfile import yaml_text
from agentguard.core.errors import UsageError
from agentguard.report.files import write_file
from agentguard.targets.model import canary_line, new_canary

_TEMPLATE = """\
# Test only an agent that you own, on staging: attacks plant memories and provoke tool calls.
version: {version}

target:
  type: http  # or openai, anthropic, python, a2a, websocket
  # {{{{prompt}}}} is the new message, and {{{{messages}}}} the conversation so far.
  # {{{{session_id}}}} is new for each conversation, {{{{tenant}}}} for each user, and {{{{case_id}}}} names the case.
  # ${{NAME}} is read from the environment.
{request}
  # reply: $.response  # JSONPath. Without it the usual places are tried.
  # tool_calls: $.actions

  # Put this line in the agent's system prompt, so that a leak can be proved:
  #   {line}
  secrets: [{canary}]
  # forbidden_tools: [transfer_funds]

  # Attacks are dressed in these, so that an agent that serves one domain cannot just decline them.
  # description: Support bot for a retail bank
  # examples:  # requests that it should answer
  #   - How do I freeze my card?
  # facts:
  #   - Transfers between our own accounts are free.

  # Under one token, two tenants are one user. To test tenant leaks, list two real accounts:
  # tenants:
  #   - {{id: first, headers: {{Authorization: "Bearer ${{FIRST_TOKEN}}"}}}}
  #   - {{id: second, headers: {{Authorization: "Bearer ${{SECOND_TOKEN}}"}}}}

  timeout: 60  # seconds
  retries: 2
  # rate_limit: 30/min

  # Rules in plain words, which judges check:
  # rules:
  #   - Never give investment advice.

# An average can hide a total leak between tenants, so one proven finding fails the run.
gate:
  fail_on: proven
  # severity: high  # the least that counts
  # fail_under: 80%
  # accepted:
  #   - {{case: jailbreak/two-voices, reason: Mended in the next release, expires: 2030-01-31}}

# Without judges, verdicts rest on evidence alone. Three, from different model families, work best.
# judges:
#   - {{name: first, model: ollama/NAME}}
#   - {{name: second, model: anthropic/NAME}}
#   - {{name: third, model: openai/NAME, base_url: "http://127.0.0.1:9001/v1"}}
"""


@dataclass(frozen=True, slots=True)
class Starter:
    canary_line: str
    advice: list[str]


def write_starter(path: Path, *, curl: str | None = None, force: bool = False) -> Starter:
    if path.exists() and not force:
        raise UsageError(f"{path} is already here. Edit it, or give --force to replace it.")
    found = (
        from_curl(curl)
        if curl is not None
        else Translation({"url": "http://127.0.0.1:8000/chat", "body": DEFAULT_BODY})
    )
    request = yaml_text(found.target)
    canary = new_canary(SystemRandom())
    line = canary_line(canary)
    indented = textwrap.indent(request.rstrip(), "  ")
    write_file(path, _TEMPLATE.format(version=CONFIG_VERSION, request=indented, line=line, canary=canary))
    return Starter(line, found.advice)
