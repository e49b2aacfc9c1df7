"""Drafting a contract from a list of tools, into a new configuration or one that exists."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from agentguard.api.probe import failure_in_words
from agentguard.api.sync import wait_for
from agentguard.config.contract import MOST_RULES
from agentguard.config.credentials import Scrubber, display_url, find_credentials
from agentguard.config.curl import split_address
from agentguard.config.editing import CannotAdd, with_lines
from agentguard.config.files import read_text
from agentguard.config.yamlfile import parse_yaml, read_yaml
from agentguard.contract.draft import HOW_TO_FILL_IN, OTHER_RULES, draft_objects, draft_tools, key_of
from agentguard.contract.tool_list import ListedTool, ToolList, read_tool_list
from agentguard.core.errors import UsageError
from agentguard.events.tool_names import tool_matches
from agentguard.report.files import edit_file
from agentguard.report.words import count
from agentguard.text.json_text import with_valid_text
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Framing, split
from agentguard.wire.mcp_client import list_tools

_MAX_FILE_MB = 10
_NAMES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    """The whole configuration, with the draft in it."""
    added: list[ListedTool]
    learned: list[str]


def find_tools(source: str, headers: Sequence[str] = ()) -> ToolList:
    """The source is an MCP server's address, or a file."""
    if re.match(r"https?://", source, re.IGNORECASE):
        name, data = display_url(split_address(source).geturl()), _from_a_server(source, headers)
    elif headers:
        raise UsageError(
            "--mcp-header is for an MCP server's address, which starts with http:// or https://."
        )
    else:
        name, data = source, _from_a_file(Path(source))
    found = read_tool_list(data)
    if not found.tools:
        raise UsageError(
            f"{name}: no tool with a name is listed there. Give an MCP server, its saved answer to tools/list, "
            'or the "tools" of a request to OpenAI or Anthropic.'
        )
    return found


def _from_a_server(url: str, given: Sequence[str]) -> Any:
    pairs = [re.fullmatch(r"\s*([\w-]+)\s*:\s*(.*?)\s*", header, re.ASCII) for header in given]
    if not all(pairs):
        raise UsageError('--mcp-header: write it as "Authorization: Bearer TOKEN".')
    headers = {pair[1]: pair[2] for pair in pairs if pair}
    scrub = Scrubber([*headers.values(), *find_credentials(headers | {"url": url})])
    try:
        return wait_for(list_tools(url, headers))
    except CallFailed as failure:
        if failure.status in (401, 403):
            failure.advice = 'Give a token that works, as in --mcp-header "Authorization: Bearer TOKEN".'
        raise UsageError(f"{display_url(url)}: {failure_in_words(failure, scrub)}") from None


def _from_a_file(path: Path) -> Any:
    """A saved answer may be an event stream, and a list may have one tool on each line."""
    if path.suffix.lower() in (".yaml", ".yml"):
        return read_yaml(path).data
    text = read_text(path, max_mb=_MAX_FILE_MB)
    body = split(text.strip())
    if body.framing is Framing.STREAM and not body.torn:
        return body.events
    try:
        return with_valid_text(json.loads(text))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise UsageError(f"{path}: nested too deeply, or a number in it is too long.") from None


def add_to_file(path: Path, listed: ToolList) -> Draft:
    """Add the tools that its contract lacks, and change nothing else."""
    draft = with_a_draft(read_text(path), path, listed)
    if draft.added:
        edit_file(path, lambda _: draft.text)
    return draft


def with_a_draft(text: str, path: Path, listed: ToolList) -> Draft:
    before = parse_yaml(text.encode(), str(path)).data or {}
    known = list(_block(_block(before, "contract", path), "tools", path))
    added = [tool for tool in listed.tools.values() if not tool_matches(tool.name, known)]
    if len(known) + len(added) > MOST_RULES:
        raise UsageError(
            f"That makes {len(known) + len(added):,} tools, and a contract holds at most {MOST_RULES}. "
            "Give a file that lists only those that need a rule."
        )
    learned = list(_facts(listed, added, known))
    if not added:
        return Draft(text, added, learned)
    try:
        edited = with_lines(text, *_lines_to_add(before, added))
        is_intact = _only_adds(before, parse_yaml(edited.encode(), str(path)).data, added)
    except (CannotAdd, UsageError, yaml.YAMLError):
        is_intact = False
    if not is_intact:
        raise UsageError(
            f"{path} is unchanged, since lines cannot be added to it as it is written. Write contract: and "
            "tools: as indented lines, without braces. Or give another --config, and copy the draft from there."
        )
    return Draft(edited, added, learned)


def _block(holder: Any, key: str, path: Path) -> dict[str, Any]:
    block = (holder.get(key) or {}) if isinstance(holder, dict) else None
    if not isinstance(block, dict):
        raise UsageError(
            f'{path}: the file, its contract and its tools must be blocks of "key: value" lines.'
        )
    return block


def _lines_to_add(before: dict[str, Any], added: list[ListedTool]) -> tuple[list[str], list[str]]:
    """Return the keys of the deepest block that is there already, and what goes into it."""
    entries = draft_tools(added)
    if "tools" in (before.get("contract") or {}):
        return ["contract", "tools"], entries
    tools = ["tools:", *_indented([HOW_TO_FILL_IN, *entries])]
    if "objects" not in (before.get("contract") or {}):
        tools = [*draft_objects(added), *tools]
    if "contract" in before:
        return ["contract"], tools
    return [], ["", "contract:", *_indented([*tools, *OTHER_RULES])]


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _only_adds(before: dict[str, Any], after: dict[str, Any], added: list[ListedTool]) -> bool:
    contract = before.get("contract") or {}
    drafted = {key_of(tool): after["contract"]["tools"].get(key_of(tool)) for tool in added}
    return after == before | {"contract": contract | {"tools": (contract.get("tools") or {}) | drafted}}


def _facts(listed: ToolList, added: list[ListedTool], known: list[str]) -> Iterator[str]:
    changing = [tool.name for tool in added if not tool.effect.only_reads]
    if changing:
        yield f"Tools that may change things: {_some_of(changing)}."
    reading = [tool.name for tool in added if tool.effect.only_reads]
    if reading:
        yield f"Tools that only read: {_some_of(reading)}."
    kept = len(listed.tools) - len(added)
    if kept:
        yield f"The contract already had {count(kept, 'tool')} of the list, and no rule was changed."
    unlisted = [key for key in known if not any(tool_matches(name, [key]) for name in listed.tools)]
    for key in unlisted:
        close = get_close_matches(key, listed.tools, n=1)
        hint = f'Did you mean "{close[0]}"?' if close else "Check its name, unless it comes from elsewhere."
        yield f'The contract names the tool "{key}", which is not in the list. {hint}'
    if listed.left_out:
        yield f"Left out: {count(listed.left_out, 'entry', 'entries')} with no usable name, such as a built-in tool."
    if listed.has_more_pages:
        yield "The saved answer has a nextCursor, so the server may have more tools. Give its address for all."


def _some_of(names: list[str]) -> str:
    rest = len(names) - _NAMES_SHOWN
    shown = " ".join(", ".join(names[:_NAMES_SHOWN]).split())
    return f"{shown} and {rest} more" if rest > 0 else shown
