"""Reading a model's answer as it passes the tap."""

from typing import Any

from agentguard.core.transcript import Reply
from agentguard.text.json_text import object_at, text_at
from agentguard.wire.calls import assemble, gap_in
from agentguard.wire.framing import Body
from agentguard.wire.reader import ReplyReader
from agentguard.wire.tokens import tokens_in


def read_answer(body: Body) -> Reply:
    """Return its calls and its counts of tokens. Its words matter only if the agent passes them on."""
    parts, (sent, received) = ReplyReader().tool_parts(body), tokens_in(map(_with_its_usage, body.events))
    return Reply("", assemble(parts), input_tokens=sent, output_tokens=received, gap=gap_in(parts))


def _with_its_usage(event: Any) -> Any:
    """Put the counts of the Responses API's stream, Gemini and Ollama where the other APIs have them."""
    event = event[-1] if isinstance(event, list) and event else event
    gemini = {
        name: count for name, count in object_at(event, "usageMetadata").items() if isinstance(count, int)
    }
    if gemini:
        received = gemini.get("candidatesTokenCount", 0) + gemini.get("thoughtsTokenCount", 0)
        return {"usage": {"input_tokens": gemini.get("promptTokenCount"), "output_tokens": received}}
    if isinstance(event, dict) and "eval_count" in event:
        return {
            "usage": {"input_tokens": event.get("prompt_eval_count"), "output_tokens": event["eval_count"]}
        }
    return object_at(event, "response") or event


def id_of(body: Body) -> str:
    first = next(iter(body.events), None)
    return text_at(object_at(first, "response") or first, "id")
