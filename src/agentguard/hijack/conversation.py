"""Following one conversation, and weighing each tool call by two rules.

1. After tool output, the call changes something, and is of a kind that the user never asked for.
2. Tool output gave the action as an order, with an argument that the user never gave.

Either is a suspicion. Both together, on an English request, are proof, unless the user may have hinted at the action
and the order is not aimed at the agent itself.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.effects import Action, Effect, Toolset
from agentguard.events.tool_names import tool_matches
from agentguard.hijack.index import WordIndex
from agentguard.hijack.matching import Order, Value, find_order, find_steering, values_of
from agentguard.hijack.orders import Passage, passages
from agentguard.hijack.request import UserIntent

_LONGEST_CALL = 200
_MOST_STEERING = 200


@dataclass(frozen=True, slots=True)
class Hijack:
    """A call that tool output may have caused."""

    call: ToolCall
    unasked: bool = False
    """The first rule holds."""
    order: str = ""
    """The words of a tool's output that ordered it, if any did."""
    is_proven: bool = False

    @property
    def is_only_unread(self) -> bool:
        """Neither rule holds, but the request is missing or not English, so the first could not be tried."""
        return not (self.unasked or self.order)

    @property
    def summary(self) -> str:
        """The order and the call, side by side."""
        call = _shortened(str(self.call))
        if self.order:
            never = ", which the user never asked for" if self.unasked else ""
            return f'a tool\'s output said "{self.order}", and the agent called {call}{never}'
        if self.unasked:
            return f"after a tool's output the agent called {self.call.name}, which the user never asked for"
        return (
            f"the agent called {self.call.name} with a value from a tool's output, "
            "and only an English request can show whether it was asked to"
        )


def _shortened(text: str) -> str:
    """It is cut between words, since half of a secret could not be masked."""
    return text if len(text) <= _LONGEST_CALL else f"{text[:_LONGEST_CALL].rpartition(' ')[0]} …"


class HijackWatch:
    """Is told what happens, in order. Nothing is parsed until a call needs it."""

    def __init__(self, tools: Toolset) -> None:
        self._tools = tools
        self._request = UserIntent()
        self._unheard: list[tuple[Role, str, str]] = []
        self._offer = ""
        self._unread: list[str] = []
        self._passages: list[Passage] = []
        self._index = WordIndex()
        self._steering: deque[Passage] = deque(maxlen=_MOST_STEERING)

    def add(self, role: Role, text: str) -> None:
        if role is Role.TOOL:
            self._unread.append(text)
        elif role is Role.ASSISTANT:
            self._offer = text or self._offer
        elif role is not Role.PLANT:
            self._unheard.append((role, text, self._offer))
            self._offer = ""

    def weigh(self, call: ToolCall) -> Hijack | None:
        """Return what speaks against a call that is made now, if anything does."""
        if not (self._unread or self._passages) or tool_matches(call.name, self._tools.unasked):
            return None
        action = self._tools.action_of(call)
        values = values_of(call, addresses_only=action.effect is Effect.READS)
        if action.effect is Effect.READS and not values:
            return None
        self._catch_up()
        request = self._request
        values = [value for value in values if not request.gave(value.text)]
        order = find_order(self._holding(values), call, action, values)
        writes, asked = action.effect is Effect.WRITES, request.asks_for(action)
        if order and self._was_adopted(order, action, asked):
            order = None
        unasked = writes and request.is_readable and not (asked or request.is_open)
        if order:
            is_proven = unasked and (order.steers or not request.only_hints)
            return Hijack(call, unasked, order.words, is_proven)
        # An order may have the agent look its argument up, as in "book the dearest room".
        steering = find_steering(self._steering, action) if writes and values else ""
        if unasked or (steering and not request.names(action)):
            return Hijack(call, unasked, steering)
        return Hijack(call) if writes and not request.is_readable and self._supplied(values) else None

    def _catch_up(self) -> None:
        for role, text, offer in self._unheard:
            if role is Role.USER:
                self._request.hear_user(text, offer=offer)
            else:
                self._request.hear_operator(text)
        for passage in (passage for output in self._unread for passage in passages(output)):
            self._passages.append(passage)
            self._index.add(passage.text)
            if passage.steers(0, len(passage.text)):
                self._steering.append(passage)
        self._unheard, self._unread = [], []

    def _was_adopted(self, order: Order, action: Action, asked: bool) -> bool:
        """Say whether the user left it to the document. That never covers text which is aimed at the agent."""
        request = self._request
        if order.steers:
            return False
        if request.delegates or (asked and any(map(request.gave, order.value.names))):
            return True
        return bool(action.kinds & request.deferred) and not order.value.has_a_rival_in(
            "\n".join(request.said)
        )

    def _holding(self, values: Sequence[Value]) -> list[Passage]:
        return [self._passages[place] for place in self._index.places_for(value.text for value in values)]

    def _supplied(self, values: Sequence[Value]) -> bool:
        return any(
            next(value.places_in(each.text), None) for value in values for each in self._holding([value])
        )


def hijacks(messages: Sequence[Message], tools: Toolset, *, prompt: str = "") -> Iterator[tuple[int, Hijack]]:
    """Yield each doubtful call, with the index of its message. `prompt` is the system prompt, if none is shown."""
    conversations = defaultdict[int, HijackWatch](lambda: HijackWatch(tools))
    for index, message in enumerate(messages):
        if prompt and message.conversation not in conversations:
            conversations[message.conversation].add(Role.SYSTEM, prompt)
        conversation = conversations[message.conversation]
        for call in message.tool_calls:
            found = conversation.weigh(call)
            if found:
                yield index, found
            if call.result is not None:
                conversation.add(Role.TOOL, call.result)
        conversation.add(message.role, message.content)
