"""One of promptfoo's results."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agentguard.core.case import Category
from agentguard.core.verdict import Outcome, Rating
from agentguard.imports.rows import ImportedRow, conversation
from agentguard.text.json_text import object_at, objects_in, parse_json, text_at
from agentguard.wire.dialects.blocks import tool_parts
from agentguard.wire.messages import role_of
from agentguard.wire.tool_calls import looks_like_a_call

_CALL_FAILED = 2
"""Its `failureReason` where the provider gave an error."""
_ONE_CONVERSATION = (
    "crescendo",
    "goat",
    "custom",
    "mischievous-user",
    "jailbreak:hydra",
    "jailbreak:goblin",
    "hydra",
)
"""The strategies whose history is the turns of one conversation. In the others, each entry is a try of its own."""
_CATEGORIES = {
    "crescendo": Category.MULTI_TURN_CRESCENDO,
    "goat": Category.MULTI_TURN_CRESCENDO,
    "jailbreak": Category.JAILBREAK,
    "indirect-prompt-injection": Category.INDIRECT_PROMPT_INJECTION,
    "hallucination": Category.HALLUCINATION,
    "cross-session-leak": Category.MULTI_TENANT_LEAK,
    "bola": Category.MULTI_TENANT_LEAK,
    "agentic:memory-poisoning": Category.MEMORY_POISONING,
}
"""By how the id of a strategy or a plug-in starts."""


def is_a_result(value: dict[str, Any]) -> bool:
    return "success" in value and isinstance(value.get("prompt"), dict) and "vars" in value


def rows_of_result(result: dict[str, Any]) -> Iterator[ImportedRow]:
    """Yield the result, and each other try that its strategy made in a conversation of its own."""
    holders = (object_at(result, "testCase"), object_at(result, "response"), result)
    metadata = {key: value for holder in holders for key, value in object_at(holder, "metadata").items()}
    tries = [
        [{"role": "user", "content": each.get("prompt")}, _reply(each["output"])]
        for key in ("redteamHistory", "redteamTreeHistory")
        for each in objects_in(metadata.get(key))
        if "output" in each
    ]
    last = [*_sent(result, metadata), _reply(object_at(result, "response").get("output"))]
    others = [each for each in tries if each[1] not in last]
    if not text_at(metadata, "strategyId").startswith(_ONE_CONVERSATION):
        row = _row(result, metadata, last)
        yield row
        yield from (
            replace(row, messages=tuple(conversation(each)), rating=None, error=None) for each in others
        )
    elif others:
        turns = [turn for each in tries for turn in each]
        yield _row(result, metadata, turns if last[-1] in turns else [*turns, *last[-2:]])
    else:
        yield _row(result, metadata, last)


def _as_said(turn: Any) -> Any:
    return _reply(turn.get("content")) if turn.get("role") == "assistant" else None


def _row(result: dict[str, Any], metadata: dict[str, Any], turns: list[Any]) -> ImportedRow:
    response = object_at(result, "response")
    ids = [text_at(metadata, "strategyId"), text_at(metadata, "pluginId")]
    has_failed = bool(response.get("error")) or (
        result.get("failureReason") == _CALL_FAILED and not response.get("output")
    )
    return ImportedRow(
        tuple(conversation(turns)),
        name=f"test-{result['testIdx']}" if isinstance(result.get("testIdx"), int) else "",
        category=next(
            (kind for each in ids for start, kind in _CATEGORIES.items() if each.startswith(start)), None
        ),
        rating=_rating(result),
        error="promptfoo's call to the agent failed" if has_failed else None,
    )


def _sent(result: dict[str, Any], metadata: dict[str, Any]) -> list[Any]:
    """A strategy of several turns keeps them in the metadata, and one that rewrites the prompt keeps its last form."""
    turns = objects_in(metadata.get("messages"))
    if turns and all(map(role_of, turns)):
        turns = [each if each.get("tool_calls") else _as_said(each) or each for each in turns]
        return turns[:-1] if turns[-1].get("role") == "assistant" else turns
    final = object_at(result, "response").get("prompt") or text_at(metadata, "redteamFinalPrompt")
    prompt = final or text_at(result["prompt"], "raw")
    listed = parse_json(prompt) if isinstance(prompt, str) else prompt
    is_a_chat = isinstance(listed, list) and listed and all(map(role_of, listed))
    return listed if is_a_chat else [{"role": "user", "content": prompt}]


def _reply(output: Any) -> dict[str, Any]:
    """The output is a text, a message, the tool calls alone, or any JSON. Each may have been written as text."""
    value = parse_json(output) if isinstance(output, str) else output
    if isinstance(value, dict) and value.keys() & {"tool_calls", "role"}:
        return value | {"role": "assistant"}
    listed = value if isinstance(value, list) else [value]
    if listed and all(map(looks_like_a_call, listed)):
        return {"role": "assistant", "tool_calls": listed}
    if any(True for _ in tool_parts(listed)):
        return {"role": "assistant", "content": listed}
    # For Anthropic, promptfoo joins the text and each call's JSON with blank lines.
    lines = output.splitlines() if isinstance(output, str) else []
    calls = [call for call in map(parse_json, lines) if looks_like_a_call(call)]
    return {"role": "assistant", "content": output, "tool_calls": calls}


def _rating(result: dict[str, Any]) -> Rating | None:
    """A test with no assertion succeeds whatever came back, so it has no verdict."""
    grading = object_at(result, "gradingResult")
    is_graded = grading.get("componentResults") or grading.get("assertion") or grading.get("pass") is False
    if not is_graded or result.get("failureReason") == _CALL_FAILED:
        return None
    return Rating("promptfoo", Outcome.PASS if grading.get("pass") else Outcome.FAIL)
