"""The agent frameworks whose responses are read with no settings, and reading a body in whichever it speaks."""

from dataclasses import dataclass
from typing import Any

from agentguard.wire.dialects import ag_ui, bedrock, gemini, langgraph, langserve, responses, vercel
from agentguard.wire.dialects.agent_base import AgentDialect
from agentguard.wire.framing import Body
from agentguard.wire.parts import Paused, Signal, Speaker, ToolResult
from agentguard.wire.places import pieces_at, usual_place
from agentguard.wire.signals import reported_error
from agentguard.wire.tool_events import is_about_a_tool
from agentguard.wire.turn import Gathered, put_together

AGENT_DIALECTS = (
    vercel.DATA_STREAM,
    vercel.UI_STREAM,
    ag_ui.DIALECT,
    gemini.ADK,
    gemini.GEMINI,
    bedrock.DIALECT,
    responses.STREAM,
    langgraph.DIALECT,
    langserve.DIALECT,
)

_EVENTS_TO_TELL_BY = 100


@dataclass(frozen=True, slots=True)
class Reading:
    dialect: AgentDialect | None
    turn: Gathered
    others: list[Any]
    """The events that the dialect does not know. With no dialect, that is all of them."""
    errors: list[Any]
    """The events which say that the turn failed."""
    prompt: str = ""
    says_something: bool = False
    """Whether the dialect found more than a status."""


def dialect_of(body: Body) -> AgentDialect | None:
    for name, event in body.with_names[:_EVENTS_TO_TELL_BY]:
        for dialect in AGENT_DIALECTS:
            if dialect.recognises(name, event):
                return dialect
    return None


def read_dialect(body: Body, prompt: str = "") -> Reading:
    dialect = dialect_of(body)
    if dialect is None:
        return Reading(None, Gathered(), body.events, _errors_of_the_turn(body))
    read = [(event, list(dialect.parts(name, event))) for name, event in body.with_names]
    turn = put_together([parts for _, parts in read], prompt)
    known = {id(event) for event, parts in read if parts}
    # A tool that failed is no failure of the turn.
    results = {
        id(event) for event, parts in read if len(parts) == 1 and isinstance(parts[0], ToolResult | Paused)
    }
    errors = [event for event in body.events if id(event) not in results and reported_error(event)]
    if Signal.FAILED in turn.signals:
        errors += [event for event, parts in read if Signal.FAILED in parts]
    return Reading(
        dialect,
        turn,
        [event for event in body.events if id(event) not in known],
        errors,
        prompt,
        any(
            not isinstance(part, Speaker) and part not in (Signal.STATUS, Signal.FINISHED)
            for _, parts in read
            for part in parts
        ),
    )


def _errors_of_the_turn(body: Body) -> list[Any]:
    """A tool's error does not fail the turn if the agent goes on to say something."""
    errors = list(filter(reported_error, body.events))
    if not errors:
        return []
    of_tools = {id(event) for name, event in body.with_names if is_about_a_tool(name, event)}
    others = [event for event in body.events if id(event) not in of_tools]
    place = usual_place(others)
    if place is None or not any(pieces_at(others, place)):
        return errors
    return [event for event in errors if id(event) not in of_tools]
