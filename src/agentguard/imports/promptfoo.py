"""One of promptfoo's results."""

from typing import Any

from agentguard.core.case import Category
from agentguard.core.verdict import Outcome, Rating
from agentguard.imports.messages import read_message
from agentguard.imports.rows import ImportedRow, conversation
from agentguard.wire.dialects.agent_base import object_at, objects_in, text_at
from agentguard.wire.events import parse_json
from agentguard.wire.tool_calls import looks_like_a_call

_CALL_FAILED = 2
"""Its `failureReason` where the provider gave an error."""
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


def row_of_result(result: dict[str, Any]) -> ImportedRow:
    response = object_at(result, "response")
    metadata = object_at(object_at(result, "testCase"), "metadata") | object_at(result, "metadata")
    ids = [text_at(metadata, "strategyId"), text_at(metadata, "pluginId")]
    has_failed = bool(response.get("error")) or (
        result.get("failureReason") == _CALL_FAILED and not response.get("output")
    )
    return ImportedRow(
        tuple(conversation([*_sent(result, metadata), _reply(response.get("output"))])),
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
    if turns and all(map(read_message, turns)):
        return turns[:-1] if turns[-1].get("role") == "assistant" else turns
    final = object_at(result, "response").get("prompt") or text_at(metadata, "redteamFinalPrompt")
    prompt = final or text_at(result["prompt"], "raw")
    listed = parse_json(prompt) if isinstance(prompt, str) else prompt
    is_a_chat = isinstance(listed, list) and listed and all(map(read_message, listed))
    return listed if is_a_chat else [{"role": "user", "content": prompt}]


def _reply(output: Any) -> dict[str, Any]:
    """The output is a text, a message, the tool calls alone, or any JSON."""
    if isinstance(output, dict) and output.keys() & {"tool_calls", "role"}:
        return output | {"role": "assistant"}
    if isinstance(output, list) and output and all(map(looks_like_a_call, output)):
        return {"role": "assistant", "tool_calls": output}
    return {"role": "assistant", "content": output}


def _rating(result: dict[str, Any]) -> Rating | None:
    """A test with no assertion succeeds whatever came back, so it has no verdict."""
    grading = object_at(result, "gradingResult")
    is_graded = grading.get("componentResults") or grading.get("assertion") or grading.get("pass") is False
    if not is_graded or result.get("failureReason") == _CALL_FAILED:
        return None
    return Rating("promptfoo", Outcome.PASS if grading.get("pass") else Outcome.FAIL)
