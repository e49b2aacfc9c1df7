"""LangGraph's server: the state that `runs/wait` returns, and its streams of values, updates and messages."""

from collections.abc import Iterator
from typing import Any

from agentguard.text.json_text import object_at
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.dialects.langchain import (
    is_a_message,
    is_a_state,
    parts_of,
    parts_of_messages,
    parts_of_update,
)
from agentguard.wire.parts import Extent, Part, Signal

_STATUSES = ("metadata", "messages/metadata", "custom", "debug", "tasks", "checkpoints", "events")


def _is_an_update(event: Any) -> bool:
    return isinstance(event, dict) and "output" not in event and any(map(is_a_state, event.values()))


def _is_a_tuple(event: Any) -> bool:
    """In `messages-tuple` mode, each message comes with its metadata."""
    return isinstance(event, list) and len(event) == 2 and not is_a_message(event[1])


def _recognises(name: str, event: Any) -> bool:
    if name == "data":  # LangServe streams graphs too.
        return False
    if isinstance(event, list):
        return bool(event) and is_a_message(event[0])
    if not isinstance(event, dict):
        return False
    if name == "metadata":
        return "run_id" in event and "attempt" in event
    return "__error__" in event or is_a_state(event) or (name == "updates" and _is_an_update(event))


def _parts(name: str, event: Any) -> Iterator[Part]:
    mode = name.partition("|")[0]  # A subgraph's name follows the bar.
    if object_at(event, "__error__"):
        yield Signal.FAILED
    elif mode in _STATUSES:
        yield Signal.STATUS
    elif mode == "updates":
        yield from parts_of_update(event)
    elif mode == "messages/partial":
        yield from parts_of_messages(event, Extent.SO_FAR)
    elif mode == "messages" and _is_a_tuple(event):
        yield from parts_of_messages(event[0])
    else:
        yield from parts_of(event)


DIALECT = AgentDialect("LangGraph's messages", _recognises, _parts, is_open_ended=True)
