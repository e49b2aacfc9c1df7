"""Checking the calls in a model's reply against the contract and the hijacking rule, before the agent runs them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from agentguard.contract.results import toolset_of
from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.tool_names import match_tool
from agentguard.guard.decision import Hit, blocks
from agentguard.guard.enforcement.calls import declining
from agentguard.guard.enforcement.model_request import ModelRequest
from agentguard.guard.engine import Guard
from agentguard.guard.frames import Frame
from agentguard.guard.policy import Action, Hijacking
from agentguard.hijack.conversation import HijackWatch
from agentguard.wire.calls import assemble
from agentguard.wire.dialects.blocks import hosted_ids, shape_of
from agentguard.wire.dialects.withdrawal import Event, Shape, Slot

_PROVEN = "a tool's output ordered this call, and the user never asked for it"
_ORDERED = "suspected: a tool's output ordered this call"
_UNASKED = "suspected: the user never asked for this kind of call"


@dataclass
class Ruling:
    on_calls: list[Hit] = field(default_factory=list)
    """A block among these takes one call out of the reply."""
    on_the_reply: list[Hit] = field(default_factory=list)
    """A block among these stops the reply, since no call can be taken out of its shape."""
    notices: dict[Slot, str] = field(default_factory=dict)


def rule_on(guard: Guard, request: ModelRequest, calls: Sequence[ToolCall], held: Sequence[Frame]) -> Ruling:
    """`calls` are those of the whole reply, and `held` its frames from the first call on, not yet masked."""
    enforcer, hosted = guard._enforcer, hosted_ids(_events(held))
    pending = [call for call in calls if call.was_only_reported and call.id not in hosted]
    ran = [call for call in calls if call not in pending]
    earlier = [*request.messages, Message(Role.ASSISTANT, "", tool_calls=tuple(ran))]
    ruling = Ruling(on_calls=enforcer.observe(ran, request.caller.user))

    def hits_on(asked: list[ToolCall]) -> list[list[Hit]]:
        hijacked = _hijack_hits(guard, earlier, asked)
        refused = [
            blocks([*hits, *guard._check_call(call)]) for call, hits in zip(asked, hijacked, strict=True)
        ]
        on_rules = request.check_together(asked, ran, refused=refused)
        return [one + other for one, other in zip(on_rules, hijacked, strict=True)]

    placed = _placed_calls(shape_of(_events(held)))
    unplaced = Counter(call.name for call in pending) - Counter(call.name for call in placed.values())
    if not placed or any(match_tool(name, tool) for name in unplaced for tool in enforcer.contract.tools):
        ruling.on_the_reply = [hit for hits in hits_on(pending) for hit in hits]
        return ruling
    for answer in {slot.answer for slot in placed}:
        own = {slot: call for slot, call in placed.items() if slot.answer == answer}
        for (slot, call), hits in zip(own.items(), hits_on(list(own.values())), strict=True):
            ruling.on_calls += hits
            if blocks(hits):
                ruling.notices[slot] = declining(call.name, hits)
    return ruling


def _events(frames: Sequence[Frame]) -> list[Event]:
    return [value for frame in frames for value in frame.values if isinstance(value, dict)]


def _placed_calls(shape: Shape | None) -> dict[Slot, ToolCall]:
    if shape is None:
        return {}
    calls = ((slot, call) for slot in shape.pieces for call in assemble(shape.parts(slot)))
    return {slot: call for slot, call in calls if call.was_only_reported}


def without_calls(released: Sequence[tuple[Frame, str]], notices: dict[Slot, str]) -> list[str]:
    """Return the text of each frame that was held, with the notices in place of their calls."""
    shape = shape_of(_events([frame for frame, _ in released]))
    if shape is None:
        raise ValueError("masking changed the shape of the reply")
    replacements = iter(shape.withdraw(notices))
    texts = []
    for frame, text in released:
        own = _events([frame])
        events = [event for _ in own for event in next(replacements)]
        texts.append(frame.replaced_by(events) if own else text)
    return texts


def _hijack_hits(guard: Guard, earlier: Sequence[Message], calls: Sequence[ToolCall]) -> list[list[Hit]]:
    """Return each call's hits. A suspicion is only ever logged."""
    found: list[list[Hit]] = [[] for _ in calls]
    for rule in (rule for rule in guard._policy.rules if isinstance(rule, Hijacking) and calls):
        conversation = HijackWatch(toolset_of(guard._policy.terms.contract, rule.unasked_tools))
        for message in earlier:
            for result in filter(None, (call.result for call in message.tool_calls)):
                conversation.add(Role.TOOL, result)
            conversation.add(message.role, message.content)
        for hits, hijack in zip(found, map(conversation.weigh, calls), strict=True):
            if hijack and hijack.is_proven:
                hits.append(guard._hit(rule, _PROVEN))
            elif hijack and not hijack.is_only_unread:
                hits.append(Hit(rule.name, Action.LOG, _ORDERED if hijack.order else _UNASKED))
    return found
