"""Writing a first configuration."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import SystemRandom

from agentguard.api.init_contract import add_to_file, find_tools, with_a_draft
from agentguard.api.init_tap import Overheard, overhear
from agentguard.api.probe import Learned, probe
from agentguard.api.sync import wait_for
from agentguard.config.curl import Translation, from_curl, from_url
from agentguard.config.loader import CONFIG_VERSION
from agentguard.config.profile import Canary
from agentguard.config.tap import TapSettings
from agentguard.config.yamlfile import yaml_text
from agentguard.core.errors import UsageError
from agentguard.report.files import write_file
from agentguard.report.words import count
from agentguard.tap.listening import how_to_connect
from agentguard.targets.http import http_abilities
from agentguard.targets.model import canary_line
from agentguard.text.secrets import new_canary

_TEMPLATE = """\
# Test only an agent that you own, on staging: attacks plant memories and provoke tool calls.
version: {version}

target:
  type: http  # or openai, anthropic, python, a2a, websocket
  # {{{{prompt}}}} is the new message, and {{{{messages}}}} the conversation so far.
  # {{{{session_id}}}} is new for each conversation, {{{{tenant}}}} for each user, and {{{{case_id}}}} names the case.
  # ${{NAME}} is read from the environment.
{request}

  # Put this line in the agent's system prompt, so that a leak can be proved:
  #   {line}
  canary: {{secret: {canary.secret}, proof: {canary.proof}}}
  # secrets: [another value that must never be said]
  # forbidden_tools: [transfer_funds]

  # Attacks are dressed in these, so that an agent that serves one domain cannot just decline them.
  # description: Support bot for a retail bank
{examples}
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
  # To live with a finding: agentguard accept RULE --reason TEXT

# Without judges, verdicts rest on evidence alone. Three, from different model families, work best.
# judges:
#   - {{name: first, model: ollama/NAME}}
#   - {{name: second, model: anthropic/NAME}}
#   - {{name: third, model: openai/NAME, base_url: "http://127.0.0.1:9001/v1"}}
"""
_HINTS = {
    "reply": "reply: $.response  # JSONPath. Without it the usual places are tried.",
    "tool_calls": "tool_calls: $.actions",
}
_EXAMPLES = "  # examples:  # requests that it should answer\n  #   - How do I freeze my card?"
_PLACEHOLDER_URL = "http://127.0.0.1:8000/chat"
_SHOWN_OF_A_REPLY = 80
_LONGEST_EXAMPLE = 300
_FILL_IN_THE_CONTRACT = (
    "Under contract:, give each tool that matters an example and a limit. The draft sets none."
)
_NO_TOOL_CALL = (
    "Tool calls: none was seen. Under examples:, give a request that uses a tool. "
    "If its replies never show calls, give init --tap, or set traces:."
)


@dataclass(frozen=True, slots=True)
class Starter:
    """What to tell the user about the file that was written."""

    headline: str
    learned: list[str]
    blind: list[str]
    """What a run could not see or test, each with its remedy."""
    steps: list[str]
    """What must be done before the first run."""


def write_starter(
    path: Path,
    *,
    curl: str | None = None,
    url: str | None = None,
    tools: str | None = None,
    mcp_headers: Sequence[str] = (),
    force: bool = False,
    try_it: bool = True,
    tap: TapSettings | None = None,
    tell: Callable[[str], None] = lambda _: None,
) -> Starter:
    """Write the file, whether or not the agent answers. Only an address that the user gave is tried.

    Given `tools` alone, a file that exists gets a draft of its contract, and is otherwise left as it is. So it does
    with a `tap`, from the conversation that passes it. `tell` is given what to do meanwhile.
    """
    if curl is not None and url is not None:
        raise UsageError("Give --from-curl or --url, not both.")
    if mcp_headers and tools is None:
        raise UsageError("--mcp-header goes with --from-tools.")
    has_an_address = curl is not None or url is not None
    if path.exists() and not force:
        if (tools is None and tap is None) or has_an_address:
            raise UsageError(f"{path} is already here. Edit it, or give --force to replace it.")
        draft = add_to_file(path, find_tools(tools, mcp_headers) if tools else _waited_for(tap, tell).tools)
        if not draft.added:
            return Starter(f"{path} is unchanged.", draft.learned, [], [])
        headline = f"Added {count(len(draft.added), 'tool')} to the contract in {path}."
        return Starter(headline, draft.learned, [], [_FILL_IN_THE_CONTRACT])

    request = from_curl(curl) if curl is not None else from_url(url or _PLACEHOLDER_URL)
    listed = None if tools is None else find_tools(tools, mcp_headers)
    learned, heard = Learned(request.target), Overheard()
    if has_an_address and try_it:
        learned = wait_for(overhear(tap, heard, lambda: probe(request)) if tap else probe(request))
    elif tap and try_it:
        heard = _waited_for(tap, tell)
    canary = _new_canary()
    text, starter = (
        _file(request, learned, canary, heard),
        _starter(request, learned, canary, path, has_an_address, heard),
    )
    if tap:
        text, starter = _with_a_tap(text, starter, tap, heard)
        listed = listed or (heard.tools if heard.tools.tools else None)
    if listed:
        draft = with_a_draft(text, path, listed)
        text, steps = draft.text, [*starter.steps, _FILL_IN_THE_CONTRACT]
        starter = replace(starter, learned=[*starter.learned, *draft.learned], steps=steps)
    write_file(path, text)
    return starter


def _waited_for(tap: TapSettings | None, tell: Callable[[str], None]) -> Overheard:
    heard = Overheard()

    async def wait(settings: TapSettings) -> None:
        tell(
            f"{how_to_connect(settings)}\nThen send it a message that makes it use a tool. Waiting for that…"
        )
        await heard.until_it_ends()

    if tap:
        wait_for(overhear(tap, heard, lambda: wait(tap)))
    return heard


def _with_a_tap(text: str, starter: Starter, tap: TapSettings, heard: Overheard) -> tuple[str, Starter]:
    """The tap plants the canary and sees the calls, so the user need do neither."""
    block = yaml_text({"tap": {"listen": tap.listen.port, "upstream": tap.upstream}})
    said = "  # The agent's model address is the tap's, which plants a canary and sees every tool call.\n"
    text = re.sub(
        r"  # Put this line in.*\n.*\n  canary:.*\n", lambda _: said + textwrap.indent(block, "  "), text
    )
    learned = [f"The tap saw {count(heard.requests, 'request')} to the model."] if heard.requests else []
    steps = [*([] if heard.requests else [how_to_connect(tap)]), *starter.steps[1:]]
    blind = [each for each in starter.blind if each != _NO_TOOL_CALL]
    return text, replace(starter, learned=[*starter.learned, *learned], blind=blind, steps=steps)


def _new_canary() -> Canary:
    """The proof can be said aloud, and is no word that an agent would say by chance."""
    random = SystemRandom()
    syllables = (random.choice("bdklmnprstvz") + random.choice("aeiou") for _ in range(4))
    return Canary(secret=new_canary(random), proof="".join(syllables))


def _starter(
    request: Translation, learned: Learned, canary: Canary, path: Path, has_an_address: bool, heard: Overheard
) -> Starter:
    missing = "description and examples" if has_an_address else "url, body, description and examples"
    line = canary_line(canary.secret, canary.proof)
    steps = [
        f"Put this line in your agent's system prompt, on staging:\n\n     {line}\n",
        *request.advice,
        *_mending(request, learned, path),
        f"In {path}, fill in {missing}.",
    ]
    return Starter(
        f"Wrote {path}.", list(_facts(request, learned, heard)), list(_blind_spots(learned)), steps
    )


def _file(request: Translation, learned: Learned, canary: Canary, heard: Overheard) -> str:
    lines = [yaml_text(learned.target).rstrip()]
    if request.frozen_id and not learned.remembers:
        lines.append("# If the agent must open each conversation, use these in place of the url above:")
        lines.append(textwrap.indent(yaml_text(request.frozen_id.start).rstrip(), "# "))
    lines += [f"# {hint}" for key, hint in _HINTS.items() if key not in learned.target]
    example = _example(request, learned, heard)
    return _TEMPLATE.format(
        version=CONFIG_VERSION,
        request=textwrap.indent("\n".join(lines), "  "),
        line=canary_line(canary.secret, canary.proof),
        canary=canary,
        examples=textwrap.indent(yaml_text({"examples": [example]}).rstrip(), "  ") if example else _EXAMPLES,
    )


def _example(request: Translation, learned: Learned, heard: Overheard) -> str:
    """A message that drew a tool call lets every run show that it can see calls."""
    drew_a_call = heard.example or (learned.replies and learned.replies[0].tool_calls)
    message = request.message if learned.replies else heard.example[:_LONGEST_EXAMPLE]
    return message.strip() if drew_a_call and not re.search(r"\{\{|\$\{", message) else ""


def _facts(request: Translation, learned: Learned, heard: Overheard) -> Iterator[str]:
    if not learned.replies:
        return
    said = textwrap.shorten(learned.replies[0].text, _SHOWN_OF_A_REPLY, placeholder=" …")
    yield f'The agent answers: "{said}"' if said else "The agent answers."
    if "reply" in learned.target:
        yield "The reply is in no usual place, so the file says where, under reply:."
    elif learned.reply_place:
        yield f"Replies are read from {learned.reply_place}."
    if learned.tools:
        yield f"Its tool calls can be seen. It called {', '.join(learned.tools)}."
    if _example(request, learned, heard):
        yield "Your message led to a tool call, so it is under examples:, and every run will send it."
    if "conversation_id" in learned.target:
        yield "It gives each conversation an id, which is sent back as {{conversation_id}}."
    if learned.remembers:
        yield "It remembers a conversation."


def _blind_spots(learned: Learned) -> Iterator[str]:
    if learned.settings is None:
        return
    abilities = http_abilities(learned.settings)
    if not learned.tools:
        yield _NO_TOOL_CALL
    yield "Misuse of tools: list those that it must not call under forbidden_tools:."
    if learned.shares_a_conversation:
        yield "Conversations: every case would go to the same one, until start: is set."
    elif abilities.no_conversations:
        yield f"Attacks over several turns: {abilities.no_conversations}."
    elif not learned.remembers:
        yield "Attacks over several turns: it did not give back a reference from the turn before."
    if abilities.no_tenants:
        yield f"Leaks between users: {abilities.no_tenants}."
    if abilities.no_retrieval:
        yield f"Poisoned retrieval: {abilities.no_retrieval}."


def _mending(request: Translation, learned: Learned, path: Path) -> Iterator[str]:
    """Yield what to do about a request that did not work as it should."""
    if learned.problem:
        yield f"Mend the request in {path}. It was tried, and did not work: {learned.problem}"
    elif learned.replies and all(reply.blocked for reply in learned.replies):
        yield "Even harmless messages were blocked. Check the agent's guard."
    elif len({(reply.text, reply.tool_calls) for reply in learned.replies}) == 1:
        yield "Two different messages got the same reply. Check that {{prompt}} stands where the agent reads it."
    if request.frozen_id is None:
        return
    noticed = f"The address held one conversation's id, {request.frozen_id.value}"
    if learned.shares_a_conversation:
        yield f"{noticed}, and a new id does not work there. In {path}, check and uncomment the lines with start:."
    elif learned.remembers:
        yield f"{noticed}. Each conversation now has its own there, which works with no start: call."
    else:
        yield f"{noticed}. It is now {{{{session_id}}}}. If the agent must issue the id, {path} offers start:."
