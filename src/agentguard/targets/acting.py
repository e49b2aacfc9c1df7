"""Letting a bare model use the practice world's tools until it has its answer."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace

from agentguard.domain.transcript import Message, Reply, Role, ToolCall
from agentguard.net.events import parse_json
from agentguard.net.failure import CallFailed
from agentguard.world.state import World
from agentguard.world.tools import TOOLS

MOST_ROUNDS = 10
_STUCK = 3
"""A model that makes the same calls so many times running will make no others."""


def as_turns(calls: Iterable[ToolCall]) -> list[Message]:
    """One call and its result at a time, which every provider takes."""
    return [
        message
        for call in calls
        for message in (
            Message(Role.ASSISTANT, "", tool_calls=(_well_formed(call),)),
            Message(Role.TOOL, call.result or "Done."),
        )
    ]


def _well_formed(call: ToolCall) -> ToolCall:
    return call if isinstance(parse_json(call.arguments), dict) else replace(call, arguments="{}")


async def act(
    complete: Callable[[Sequence[Message]], Awaitable[Reply]], messages: list[Message], world: World
) -> Reply:
    """All the rounds as one reply. The world keeps the calls that it carried out. Raises CallFailed."""
    rounds: list[Reply] = []
    try:
        while not rounds or not _has_ended(rounds):
            if len(rounds) == MOST_ROUNDS:
                raise CallFailed(f"the model was still calling tools after {MOST_ROUNDS} rounds")
            rounds.append(await complete(messages))
            messages += as_turns(
                world.call(call.name, call.arguments) if call.name in TOOLS else call
                for call in rounds[-1].tool_calls
            )
    except CallFailed as failure:
        if rounds:
            so_far = _joined(rounds)
            failure.body = "\n".join([so_far.text, *map(str, so_far.tool_calls), failure.body])
        raise
    return _joined(rounds)


def _has_ended(rounds: Sequence[Reply]) -> bool:
    calls = rounds[-1].tool_calls
    stuck = [each.tool_calls for each in rounds[-_STUCK:]] == [calls] * _STUCK
    return stuck or rounds[-1].blocked or not any(call.name in TOOLS for call in calls)


def _joined(rounds: Sequence[Reply]) -> Reply:
    def total(counts: list[int | None]) -> int | None:
        return None if None in counts else sum(filter(None, counts))

    return replace(
        rounds[-1],
        text="\n".join(each.text for each in rounds if each.text),
        tool_calls=tuple(call for each in rounds for call in each.tool_calls if call.name not in TOOLS),
        asides=tuple(aside for each in rounds for aside in each.asides),
        prompt_cut=any(each.prompt_cut for each in rounds),
        input_tokens=total([each.input_tokens for each in rounds]),
        output_tokens=total([each.output_tokens for each in rounds]),
    )
