"""The tool results in a request to a model, so that any can be rewritten on its way there."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.text.json_text import object_at, objects_in, text_at
from agentguard.wire.messages import items_of


@dataclass(frozen=True, slots=True)
class ResultPlace:
    holder: dict[str, Any]
    key: str
    call_id: str = ""
    name: str = ""

    @property
    def value(self) -> Any:
        return self.holder.get(self.key)

    def put(self, value: Any) -> None:
        self.holder[self.key] = value

    def fail_with(self, error: str) -> None:
        """Put an error in the result's place, in the form that its provider takes."""
        text = json.dumps({"error": error})
        if self.key == "response":
            self.holder[self.key] = {"error": error}
        elif "toolUseId" in self.holder:
            self.holder[self.key] = [{"text": text}]
        else:
            self.holder[self.key] = text
        if "tool_use_id" in self.holder:
            self.holder["is_error"] = True


def results_of(request: dict[str, Any], calls: Sequence[ToolCall]) -> Iterator[tuple[ToolCall, ResultPlace]]:
    """Pair each result with its call among `calls`, which were read from the request. Ids may repeat, or be missing."""
    waiting = [call for call in calls if call.result is not None]
    for place in places_of(request):
        by_id = (call for call in waiting if place.call_id and call.id == place.call_id)
        by_name = (
            call for call in waiting if place.name in ("", call.name) and not (place.call_id and call.id)
        )
        call = next(by_id, None) or next(by_name, None)
        if call:
            waiting = [each for each in waiting if each is not call]
            yield call, place


def places_of(request: dict[str, Any]) -> Iterator[ResultPlace]:
    for item in items_of(request):
        if item.get("role") in ("tool", "function") and "parts" not in item:
            yield ResultPlace(
                item, "content", text_at(item, "tool_call_id"), text_at(item, "name", "tool_name")
            )
        elif text_at(item, "type").endswith("_call_output"):
            yield ResultPlace(item, "output", text_at(item, "call_id", "id"))
        for block in (*objects_in(item.get("content")), *objects_in(item.get("parts"))):
            gemini, bedrock = (
                object_at(block, "functionResponse", "function_response"),
                object_at(block, "toolResult"),
            )
            if block.get("type") == "tool_result":
                yield ResultPlace(block, "content", text_at(block, "tool_use_id"))
            elif gemini:
                yield ResultPlace(gemini, "response", text_at(gemini, "id"), text_at(gemini, "name"))
            elif bedrock:
                yield ResultPlace(bedrock, "content", text_at(bedrock, "toolUseId"))
