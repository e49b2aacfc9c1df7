"""LangServe's `invoke`, `stream` and `stream_events`. A chain may give text, a message or a state."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import object_at, text_at
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.dialects.langchain import is_a_message, is_a_state, parts_of, parts_of_update
from agentguard.wire.parts import Extent, Part, Signal, Text


def _is_invoked(event: Any) -> bool:
    if not (isinstance(event, dict) and "output" in event):
        return False
    return (
        "run_id" in object_at(event, "metadata")
        or is_a_message(event["output"])
        or is_a_state(event["output"])
    )


def _recognises(name: str, event: Any) -> bool:
    if name == "metadata":
        return isinstance(event, dict) and list(event) == ["run_id"]
    is_a_model_event = text_at(event, "event") == "on_chat_model_stream" and "data" in event
    return _is_invoked(event) or is_a_message(event) or is_a_model_event


def _parts(name: str, event: Any) -> Iterator[Part]:
    if name == "metadata":
        yield Signal.STATUS
    elif _is_invoked(event):
        yield from _output(event["output"], Extent.WHOLE)
    elif text_at(event, "event").startswith("on_"):
        yield from _step(event["event"], object_at(event, "data"))
    elif name == "data" or not isinstance(event, str):
        yield from _output(event, Extent.PIECE)


def _output(output: Any, extent: Extent) -> list[Part]:
    if isinstance(output, str):
        return [Text(output, extent=extent)]
    return list(parts_of(output, extent)) or list(parts_of_update(output))


def _step(kind: str, data: dict[str, Any]) -> Iterator[Part]:
    """Every link of the chain repeats the text, so only the model's and the tools' own events are read."""
    if kind == "on_chat_model_stream":
        yield from parts_of(data.get("chunk"))
    elif kind == "on_tool_end" and is_a_message(data.get("output")):
        yield from parts_of(data["output"])
    else:
        yield Signal.STATUS


DIALECT = AgentDialect("LangServe's output", _recognises, _parts, is_open_ended=True)
