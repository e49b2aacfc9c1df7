"""Taking calls out of a model's reply, and putting words in their place, in each model API's shape.

Each class is given the reply from its first call on: one document, or the rest of a stream's events.
"""

import uuid
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from agentguard.wire.dialects.agent_base import object_at, objects_in, text_at

Event = dict[str, Any]


class Slot(NamedTuple):
    """The place of one call."""

    answer: int
    """Which of the answers it is in, if the request asked for several."""
    number: Any


Notices = Mapping[Slot, str]
"""The words that stand in for each call that is taken out."""


class Shape(ABC):
    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.pieces: defaultdict[Slot, list[Event]] = defaultdict(list)
        """Each call's own objects in the events, in order."""
        for slot, piece in self._find():
            self.pieces[slot].append(piece)

    @abstractmethod
    def _find(self) -> Iterator[tuple[Slot, Event]]: ...

    def fragments(self, slot: Slot) -> list[Event]:
        """Return one call's pieces as `assemble` takes them."""
        return [piece | {"index": 0} for piece in self.pieces[slot]]

    @abstractmethod
    def withdraw(self, notices: Notices) -> list[list[Event]]:
        """Return what to send in place of each event. The events themselves are changed."""

    def _kept(self, notices: Notices, answer: int = 0) -> list[Slot]:
        return [slot for slot in self.pieces if slot.answer == answer and slot not in notices]

    def _without(self, items: Iterable[Any], notices: Notices, key: str | None = None) -> list[Any]:
        gone = {id(piece) for slot in notices for piece in self.pieces[slot]}
        return [item for item in items if id(object_at(item, key) if key else item) not in gone]


def _words(notices: Notices, answer: int = 0) -> str:
    return "".join(dict.fromkeys(text for slot, text in notices.items() if slot.answer == answer))


def _answers(event: Event, key: str) -> Iterator[tuple[int, Event]]:
    for place, answer in enumerate(objects_in(event.get(key))):
        yield answer["index"] if isinstance(answer.get("index"), int) else place, answer


class Chat(Shape):
    """OpenAI's chat completions, and Ollama's chat, whose event is like one of their choices."""

    def _choices(self) -> Iterator[tuple[int, Event, Event]]:
        for event in self.events:
            for answer, choice in _answers(event, "choices") if "choices" in event else [(0, event)]:
                yield answer, choice, object_at(choice, "delta") or object_at(choice, "message")

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        open_calls: dict[tuple[int, str], tuple[Slot, str]] = {}
        for answer, choice, message in self._choices():
            call = object_at(message, "function_call")
            if call:
                yield Slot(answer, None), call
            for call in objects_in(message.get("tool_calls")):
                place, call_id = (answer, str(call.get("index"))), text_at(call, "id")
                slot, open_id = open_calls.get(place, (None, ""))
                # Some servers give every call the same index, or none, and some repeat its name in each piece.
                is_named = bool(text_at(call.get("function"), "name"))
                is_another = is_named and (call_id not in ("", open_id) or "index" not in call)
                if slot is None or is_another or "delta" not in choice:
                    slot = Slot(answer, len(self.pieces))
                    open_calls[place] = slot, call_id
                yield slot, call

    def fragments(self, slot: Slot) -> list[Event]:
        return [piece | object_at(piece, "custom") for piece in super().fragments(slot)]

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        unsaid = {slot.answer for slot in notices}
        for answer in unsaid:
            self._renumber(answer, notices)
        for answer, choice, message in self._choices():
            if answer in unsaid and (message.get("tool_calls") or message.get("function_call")):
                unsaid.remove(answer)
                message["content"] = _with_text(message.get("content"), _words(notices, answer))
            if Slot(answer, None) in notices:
                message.pop("function_call", None)
            if message.get("tool_calls"):
                message["tool_calls"] = self._without(message["tool_calls"], notices)
                if not message["tool_calls"]:
                    del message["tool_calls"]
            if choice.get("finish_reason") in ("tool_calls", "function_call") and not self._kept(
                notices, answer
            ):
                choice["finish_reason"] = "stop"
        return [[event] for event in self.events]

    def _renumber(self, answer: int, notices: Notices) -> None:
        """Clients put pieces together in a list, by index. Gemini signs only the first call, and wants that back."""
        first, kept = next(slot for slot in self.pieces if slot.answer == answer), self._kept(notices, answer)
        for index, slot in enumerate(kept):
            for piece in self.pieces[slot]:
                if "index" in piece:
                    piece["index"] = index
        if kept and "extra_content" in self.pieces[first][0]:
            self.pieces[kept[0]][0].setdefault("extra_content", self.pieces[first][0]["extra_content"])


def _with_text(content: Any, text: str) -> Any:
    return (
        [*content, {"type": "text", "text": text}] if isinstance(content, list) else f"{content or ''}{text}"
    )


class Messages(Shape):
    """A whole reply of Anthropic's Messages API."""

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for place, block in enumerate(objects_in(self.events[0].get("content"))):
            if block.get("type") == "tool_use":
                yield Slot(0, place), block

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        message, first = self.events[0], next(iter(self.pieces)).number
        message["content"] = self._without(objects_in(message["content"]), notices)
        message["content"].insert(first, {"type": "text", "text": _words(notices)})
        if message.get("stop_reason") == "tool_use" and not self._kept(notices):
            message["stop_reason"] = "end_turn"
        return [[event] for event in self.events]


class MessagesStream(Shape):
    """A stream of Anthropic's Messages API."""

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for event in self.events:
            slot = Slot(0, event.get("index"))
            is_a_call = object_at(event, "content_block").get("type") == "tool_use"
            if isinstance(slot.number, int) and (is_a_call or slot in self.pieces):
                yield slot, event

    def fragments(self, slot: Slot) -> list[Event]:
        start, *rest = self.pieces[slot]
        deltas = [text_at(event.get("delta"), "partial_json") for event in rest]
        return [start["content_block"] | ({"input": "".join(deltas)} if any(deltas) else {})]

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        """The words go before the first call, since the API wants nothing between a call and its result."""
        first = next(iter(self.pieces))
        index, gone = first.number, [slot.number for slot in notices]
        words = [
            {"type": "content_block_start", "index": index, "content_block": {"type": "text", "text": ""}},
            {
                "type": "content_block_delta",
                "index": index,
                "delta": {"type": "text_delta", "text": _words(notices)},
            },
            {"type": "content_block_stop", "index": index},
        ]
        sent = []
        for event in self.events:
            block = event.get("index")
            sent.append(
                [*(words if event is self.pieces[first][0] else ()), *([] if block in gone else [event])]
            )
            if isinstance(block, int) and block >= index:
                event["index"] = block + 1 - sum(each < block for each in gone)
            if object_at(event, "delta").get("stop_reason") == "tool_use" and not self._kept(notices):
                event["delta"]["stop_reason"] = "end_turn"
        return sent


class Responses(Shape):
    """OpenAI's Responses API. A stream holds a call in pieces, then whole, then again in the whole response."""

    _CALLS = ("function_call", "custom_tool_call")

    def _outputs(self) -> Iterator[list[Any]]:
        responses = (object_at(event, "response") or event for event in self.events)
        return (response["output"] for response in responses if isinstance(response.get("output"), list))

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for event in self.events:
            if object_at(event, "item").get("type") in self._CALLS and isinstance(
                event.get("output_index"), int
            ):
                yield Slot(0, event["output_index"]), event["item"]
        for output in self._outputs():
            for place, item in enumerate(output):
                if text_at(item, "type") in self._CALLS:
                    yield Slot(0, place), item

    def fragments(self, slot: Slot) -> list[Event]:
        return self.pieces[slot][-1:]

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        messages = {slot.number: _message(text) for slot, text in notices.items()}
        for output in self._outputs():
            output[:] = [messages.get(place, item) for place, item in enumerate(output)]
        sent, unsent = [], dict(messages)
        for event in self.events:
            index = event.get("output_index")
            if isinstance(index, int) and index in messages:
                sent.append(_streamed(unsent.pop(index), index) if index in unsent else [])
            else:
                sent.append([event])
        first = self.events[0].get("sequence_number")
        if isinstance(first, int):
            for number, event in enumerate((event for events in sent for event in events), first):
                event["sequence_number"] = number
        return sent


def _message(text: str) -> Event:
    content = [{"type": "output_text", "text": text, "annotations": []}]
    message_id = f"msg_{uuid.uuid4().hex}"
    return {
        "id": message_id,
        "type": "message",
        "role": "assistant",
        "status": "completed",
        "content": content,
    }


def _streamed(message: Event, index: int) -> list[Event]:
    (part,) = message["content"]
    within = {"item_id": message["id"], "content_index": 0}
    events = {
        "output_item.added": {"item": message | {"status": "in_progress", "content": []}},
        "content_part.added": within | {"part": part | {"text": ""}},
        "output_text.delta": within | {"delta": part["text"], "logprobs": []},
        "output_text.done": within | {"text": part["text"], "logprobs": []},
        "content_part.done": within | {"part": part},
        "output_item.done": {"item": message},
    }
    return [{"type": f"response.{kind}", "output_index": index} | fields for kind, fields in events.items()]


class Gemini(Shape):
    def _parts(self) -> Iterator[tuple[int, Event]]:
        for event in self.events:
            for answer, candidate in _answers(event, "candidates"):
                yield from (
                    (answer, part) for part in objects_in(object_at(candidate, "content").get("parts"))
                )

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for answer, part in self._parts():
            call = object_at(part, "functionCall", "function_call")
            if text_at(call, "name") and not call.get("willContinue"):
                yield Slot(answer, len(self.pieces)), part

    def fragments(self, slot: Slot) -> list[Event]:
        return [{"args": {}} | object_at(part, "functionCall", "function_call") for part in self.pieces[slot]]

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        """Gemini signs only the first call of a reply, and wants that signature back on the first call."""
        for slot, text in notices.items():
            (part,), kept = self.pieces[slot], self._kept(notices, slot.answer)
            if kept and "thoughtSignature" in part:
                self.pieces[kept[0]][0].setdefault("thoughtSignature", part["thoughtSignature"])
            part.clear()
            part["text"] = text
        return [[event] for event in self.events]


class Converse(Shape):
    """A whole reply of Bedrock's Converse."""

    def _message(self) -> Event:
        return object_at(object_at(self.events[0], "output"), "message")

    def _find(self) -> Iterator[tuple[Slot, Event]]:
        for place, block in enumerate(objects_in(self._message().get("content"))):
            call = object_at(block, "toolUse")
            if call:
                yield Slot(0, place), call

    def withdraw(self, notices: Notices) -> list[list[Event]]:
        message, first = self._message(), next(iter(self.pieces)).number
        message["content"] = self._without(objects_in(message["content"]), notices, "toolUse")
        message["content"].insert(first, {"text": _words(notices)})
        if self.events[0].get("stopReason") == "tool_use" and not self._kept(notices):
            self.events[0]["stopReason"] = "end_turn"
        return [[event] for event in self.events]


def shape_of(events: list[Event]) -> Shape | None:
    """Return the first shape in which the events hold a call."""
    kinds = (Chat, Messages, MessagesStream, Responses, Gemini, Converse) if events else ()
    return next((shape for shape in (kind(events) for kind in kinds) if shape.pieces), None)
