"""Whole tool calls, from the pieces, repeats, results and pauses that a turn shows of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from agentguard.core.transcript import ToolCall
from agentguard.events.pairing import Pairing, has_ended
from agentguard.text.json_text import as_text, parse_json, readable
from agentguard.wire.parts import CallPart, Extent, Fragment, Lost, Paused, ToolPart, ToolResult


def assemble(parts: Iterable[ToolPart]) -> tuple[ToolCall, ...]:
    assembler = CallAssembler()
    assembler.take(parts)
    return tuple(filter(shows_something, assembler.calls()))


def shows_something(call: ToolCall) -> bool:
    return bool(call.name or call.arguments or has_ended(call))


def gap_in(parts: Iterable[ToolPart]) -> str:
    return next((part.what for part in parts if isinstance(part, Lost)), "")


def in_a_list(items: Iterable[Iterable[ToolPart]], seen: Counter[object] | None = None) -> Iterator[ToolPart]:
    """Yield the parts of each item, with equal calls of different items numbered, since those are two calls."""
    seen = Counter() if seen is None else seen
    for item in items:
        in_this_item = Counter[object]()
        for part in item:
            if isinstance(part, CallPart) and part.extent is Extent.WHOLE:
                # A list of steps may show one call twice, as it starts and as it ends.
                key = (part.id, part.name, _tidied(as_text(part.arguments)), part.result is None)
                in_this_item[key] = max(in_this_item[key], (part.nth or 0) + 1)
                part = replace(part, nth=seen[key] + (part.nth or 0))
            yield part
        seen.update(in_this_item)


def union(snapshots: Iterable[Iterable[ToolCall]]) -> tuple[ToolCall, ...]:
    """Return each call once, from several looks at one turn."""

    def parts(call: ToolCall) -> Iterator[ToolPart]:
        result = ToolResult("", call.result, call.failed) if has_ended(call) else None
        yield CallPart(call.id, call.name, None if call.arguments_unseen else call.arguments, result=result)
        if call.pending:
            yield Paused(call.id, call.name)

    return assemble(part for calls in snapshots for part in in_a_list(map(parts, calls)))


@dataclass
class _Draft:
    """A call whose pieces may still be arriving."""

    place: int
    pieces: list[str] = field(default_factory=list)
    is_whole: bool = False

    @property
    def arguments(self) -> str:
        return "".join(self.pieces)


class CallAssembler:
    """Some models give several calls one id, and some streams repeat every call, so an id alone proves nothing."""

    def __init__(self) -> None:
        self._pairing = Pairing()
        self._drafts: list[_Draft] = []
        self._last_answered: int | None = None
        self._by_id: dict[str, _Draft] = {}
        self._by_slot: dict[str, _Draft] = {}
        self._by_text: defaultdict[tuple[str, str], list[_Draft]] = defaultdict(list)
        self._streamed: list[_Draft] = []
        """Those that came in pieces, and are not yet among `_by_text`."""

    def __len__(self) -> int:
        return len(self._pairing)

    def begin_a_message(self, *, is_a_new_round: bool) -> None:
        """In a conversation's history, no message repeats the calls of another."""
        self._by_id, self._by_slot, self._by_text, self._streamed = {}, {}, defaultdict(list), []
        if is_a_new_round:
            self._pairing.end_round()

    def take(self, parts: Iterable[ToolPart]) -> None:
        for part in parts:
            match part:
                case CallPart():
                    self._add(part)
                case ToolResult():
                    self._answer(part)
                case Paused():
                    self._pause(part)

    def calls(self) -> list[ToolCall]:
        """Return them in order. Call it once, at the end."""
        calls = self._pairing.calls()
        for draft in self._drafts:
            calls[draft.place] = replace(calls[draft.place], arguments=_tidied(draft.arguments))
        return [replace(call, result=readable(call.result)) if call.result else call for call in calls]

    def _add(self, part: CallPart) -> None:
        arguments = as_text(part.arguments)
        draft = self._known(part, arguments) or self._begin(part, arguments)
        call = self._pairing[draft.place]
        name = call.name or part.name
        if isinstance(part, Fragment) and part.name != call.name:
            name = call.name + part.name
        if part.extent is Extent.PIECE:
            draft.pieces.append(arguments)
        elif part.arguments is not None:
            draft.pieces = [arguments]
        draft.is_whole = draft.is_whole or part.extent is Extent.WHOLE
        is_unseen = part.arguments is None and not draft.arguments
        call = replace(call, name=name, id=call.id or part.id, arguments_unseen=is_unseen)
        if part.result:
            call = replace(call, result=_result(part.result), failed=part.result.failed, pending=False)
        self._pairing.update(draft.place, call)
        self._by_slot[part.slot] = draft
        if part.id:
            self._by_id[part.id] = draft

    def _begin(self, part: CallPart, arguments: str) -> _Draft:
        draft = _Draft(self._pairing.add(ToolCall(part.name, id=part.id)))
        self._drafts.append(draft)
        if part.extent is Extent.WHOLE:
            self._by_text[part.name, _tidied(arguments)].append(draft)
        else:
            self._streamed.append(draft)
        return draft

    def _known(self, part: CallPart, arguments: str) -> _Draft | None:
        """Return the call that the part goes on with, or shows again."""
        if isinstance(part, Fragment):
            draft = self._by_slot.get(part.slot)
            return draft if draft and not self._starts_another(draft, part, arguments) else None
        draft = self._by_id.get(part.id) if part.id else self._by_slot.get(part.slot)
        if draft and not draft.is_whole and (part.nth is None or (part.id and not part.nth)):
            call = self._pairing[draft.place]
            if not part.name or (call.name in ("", part.name) and not has_ended(call)):
                return draft
        if part.extent is not Extent.WHOLE or not (part.id or part.nth is not None):
            return None
        for streamed in self._streamed:
            self._by_text[self._pairing[streamed.place].name, _tidied(streamed.arguments)].append(streamed)
        self._streamed = []
        equal = [
            each
            for each in self._by_text[part.name, _tidied(arguments)]
            if not part.id or self._pairing[each.place].id in (part.id, "")
        ]
        return equal[part.nth or 0] if (part.nth or 0) < len(equal) else None

    def _starts_another(self, draft: _Draft, part: Fragment, arguments: str) -> bool:
        """Ollama gives every call the index 0, and some servers repeat the name in each piece."""
        call = self._pairing[draft.place]
        if not (call.name and part.name):
            return False
        if part.name != call.name:
            return bool(part.id or draft.arguments)
        has_a_new_id = bool(call.id and part.id and part.id != call.id)
        so_far = draft.arguments
        if not so_far:
            return has_a_new_id
        is_whole = so_far.rstrip().endswith("}") and isinstance(parse_json(so_far), dict)
        return is_whole and (has_a_new_id or bool(arguments.strip()))

    def _answer(self, result: ToolResult) -> None:
        if result.continues:
            if self._last_answered is not None:
                call = self._pairing[self._last_answered]
                more = (call.result or "") + as_text(result.value)
                self._pairing.update(self._last_answered, replace(call, result=more))
            return
        value = _result(result) if result.failed else as_text(result.value)
        place = self._pairing.answer(result.id, result.name, value, failed=result.failed)
        if place is None:
            # The result shows that a tool ran, though its call was not sent.
            self._add(
                CallPart(result.id, result.name, result.arguments, result=replace(result, value=value or ""))
            )
            place = len(self._pairing) - 1
        self._last_answered = place

    def _pause(self, paused: Paused) -> None:
        places = self._pairing.waiting(paused.id, paused.name)
        if not places and paused.arguments is not None:
            self._add(CallPart(paused.id, paused.name, paused.arguments))
            places = self._pairing.waiting(paused.id, paused.name)
        for place in places:
            self._pairing.update(place, replace(self._pairing[place], pending=True))


def _result(result: ToolResult) -> str | None:
    return None if result.value is None else as_text(result.value)


def _tidied(arguments: str) -> str:
    text = readable(arguments)
    return "" if text == "{}" else text
