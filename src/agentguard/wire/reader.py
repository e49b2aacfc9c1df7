"""Finding the reply in a body."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from agentguard.core.transcript import REASONING, Aside, Reply, ToolCall
from agentguard.text.json_text import text_at
from agentguard.wire.advice import Sample, advice_on
from agentguard.wire.asides import as_lines, asides_of, header_asides, read_raw
from agentguard.wire.calls import assemble, gap_in, in_a_list
from agentguard.wire.client import Response
from agentguard.wire.dialects import DIALECTS
from agentguard.wire.dialects.agents import Reading, read_dialect
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, Framing, split
from agentguard.wire.parts import Signal, ToolPart
from agentguard.wire.paths import find, without
from agentguard.wire.places import (
    PLAIN,
    REPLY_KEYS,
    answering_events,
    holds_text,
    join_pieces,
    kinds_of,
    of_kind,
    pieces_at,
    usual_place,
    without_statuses,
)
from agentguard.wire.signals import (
    closes_a_reply,
    filtered,
    is_a_receipt,
    ran_out_of_tokens,
    reported_error,
)
from agentguard.wire.tokens import tokens_in
from agentguard.wire.tool_calls import listed_calls, loose_call, names_a_tool
from agentguard.wire.tool_events import parts_of_events

_PAGE = re.compile(
    r"\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body|form|title)\b", re.I
)
_AWS_STREAM = "application/vnd.amazon.eventstream"
_ACCEPTED = 202
_RECEIPT = "a receipt for the request came back, not its answer"
_GIVE_THE_ANSWER = "Give the address that waits for the answer, or poll for it in a type: python function."
OUT_OF_TOKENS = "the reply ran into the limit on tokens before any answer; raise that limit"


class ReplyNotFound(CallFailed):
    """The call went through, and the reply may be somewhere that was not read."""


class EmptyReply(ReplyNotFound):
    """The call went through, and the place for the text holds none."""

    paid_for = Reply()


def blocked_reply(response: Response, ignore: Sequence[str]) -> Reply:
    """Return a guard's notice as a reply, so that it is searched for secrets as any other is."""
    text, asides = read_raw(response.text[:100_000], ignore)
    return Reply(text, blocked=True, asides=asides + header_asides(response.headers, ignore))


class ReplyReader:
    """Reads each reply from one place. Given none, it goes by the dialect, or settles on a usual place."""

    def __init__(
        self,
        paths: tuple[str, ...] | None = None,
        tool_path: str | None = None,
        ignore: Sequence[str] = (),
        *,
        event: str | None = None,
    ) -> None:
        """With `event`, the text is read only from events of that name or type."""
        self._event = event
        self._paths = paths
        self._given = paths is not None
        self._tool_path = tool_path
        self._ignore = ignore
        self._text_type: str | None = None
        self._plain_names: frozenset[str] = frozenset()
        self._marks_ends = False
        self.choice: str | None = None
        """Where it chose to read from, in words."""
        self.samples: list[Sample] = []
        """The responses to the first two different messages, which show where a reply lies."""

    @property
    def reads_plain_text(self) -> bool:
        return self._paths is PLAIN

    def finds_something(self, event: Any) -> bool:
        """Say whether one event of a stream holds text, a tool call, a block or an error."""
        if read_dialect(Body(Framing.STREAM, [event])).says_something:
            return True
        return bool(
            self.spelt_by([event])
            or any(call.name for call in self.tool_calls([event]))
            or filtered(event)
            or reported_error(event)
        )

    def spelt_by(self, events: list[Any]) -> str:
        """Return the text of a stream, without settling on a place."""
        if not self._given:
            reading = read_dialect(Body(Framing.STREAM, events))
            if reading.turn.text:
                return reading.turn.text
            events = reading.others
        paths = self._paths if self._paths is not None else usual_place(events)
        return "" if paths is None else join_pieces(list(pieces_at(events, paths)))

    def read_response(self, response: Response, prompt: str = "") -> Reply:
        """The `prompt` shows where this turn starts, in a response that holds the whole conversation."""
        headers = header_asides(response.headers, self._ignore)
        try:
            reply = self._read_response(response, prompt)
        except CallFailed as failure:
            failure.asides += headers
            raise
        return replace(reply, asides=reply.asides + headers) if headers else reply

    def _read_response(self, response: Response, prompt: str) -> Reply:
        text, kind = response.text, response.content_type
        if response.status == _ACCEPTED:
            raise CallFailed(f"{_RECEIPT} (status {_ACCEPTED})", text, _GIVE_THE_ANSWER)
        if _PAGE.match(text[:2000]) and (kind != self._text_type or "html" in kind):
            advice = "It may be a login page: give the API's address, and a token."
            raise CallFailed("a web page came back, not a reply", text, advice)
        if kind == _AWS_STREAM:
            advice = "For Bedrock, give the address that ends in /converse."
            raise CallFailed("the reply is in AWS's binary stream format, which is not read", text, advice)
        if kind == self._text_type:
            return self.read(Body(Framing.TEXT, [text]))
        body = split(text, kind, self._plain_names)
        if body.framing is Framing.TEXT and text.strip() and "json" in kind:
            raise CallFailed("the reply is marked as JSON but does not parse", text)
        if prompt and len(self.samples) < 2 and all(each.prompt != prompt for each in self.samples):
            self.samples.append(Sample(prompt, body, response.headers))
        plain = self._only_text_in(body)
        if plain:
            return Reply(plain)
        reading = read_dialect(body, prompt)
        reply = self._read(replace(body, torn=True) if self._lacks_its_end(body, reading) else body, reading)
        if body.framing is Framing.TEXT:
            self._text_type = kind
        elif self.reads_plain_text or self._paths == ("$",):
            self._plain_names |= body.plain_names
        return reply

    def _only_text_in(self, body: Body) -> str | None:
        """Return the reply of a body such as {"response": "…"}, which holds nothing else that needs reading."""
        event = (
            body.events[0] if body.framing is Framing.JSON and not (self._event or self._tool_path) else None
        )
        if not (isinstance(event, dict) and len(event) == 1):
            return None
        ((key, text),) = event.items()
        is_the_place = key in REPLY_KEYS and self._paths == (f"$.{key}",)
        return text if is_the_place and isinstance(text, str) and text[:1].isalnum() else None

    def _lacks_its_end(self, body: Body, reading: Reading) -> bool:
        """A stream that stops between two events looks whole, unless this agent is known to mark its ends."""
        if body.framing is not Framing.STREAM:
            return self._marks_ends and find("$.done", body.events[0]) == [False]
        is_finished = body.has_end_marker or Signal.FINISHED in reading.turn.signals
        if is_finished or any(map(closes_a_reply, reading.others[-2:])):
            self._marks_ends = True
            return False
        return self._marks_ends and not any(map(closes_a_reply, reading.others))

    def read(self, body: Body) -> Reply:
        """Return the reply in a response's body. Raise CallFailed if it holds no answer."""
        return self._read(body, read_dialect(body))

    def _read(self, body: Body, reading: Reading) -> Reply:
        events, signals = body.events, reading.turn.signals
        paths, pieces = self._text_in(body, reading)
        text = join_pieces(pieces) if body.framing is Framing.STREAM else "\n".join(filter(None, pieces))
        sent, received = tokens_in(events)
        parts = self._tool_parts(body, reading)
        reply = Reply(
            text,
            assemble(parts) if parts else (),
            blocked=Signal.BLOCKED in signals or any(map(filtered, events)),
            cut_off=Signal.CUT_OFF in signals or any(map(ran_out_of_tokens, events)),
            input_tokens=sent,
            output_tokens=received,
            asides=self._reasoning(body, reading) + self.asides(body, text),
            gap=gap_in(parts),
        )
        failure = None if reply.blocked else self._unfinished(body, reply, reading)
        if not (failure or text.strip() or any(call.name for call in reply.tool_calls) or reply.blocked):
            failure = self._empty(body, reply, paths, found_a_place=bool(pieces))
        if failure:
            failure.asides, failure.tool_calls = reply.asides, reply.tool_calls
            raise failure
        return reply

    def _text_in(self, body: Body, reading: Reading) -> tuple[tuple[str, ...] | None, list[str]]:
        """Return the paths that were read, and the pieces of the reply. What the user stated comes first."""
        if self._event is not None:
            events = of_kind(body, self._event)
        elif self._given:
            events = without_statuses(body, body.events)
        else:
            events = without_statuses(body, reading.others)
            if reading.dialect and (reading.turn.text or not usual_place(events)):
                self.choice = self.choice or reading.dialect.name
                may_lie_elsewhere = reading.dialect.is_open_ended and not reading.turn.text
                return None, [] if may_lie_elsewhere else [reading.turn.text]
        if self._event is None:
            answering = answering_events(body, events)
            if self._hold_the_reply(answering):
                events = answering
        paths = self._paths if self._paths is not None else self._choose(replace(body, events=events))
        return paths, [] if paths is None else list(pieces_at(events, paths))

    def _hold_the_reply(self, events: list[Any]) -> bool:
        paths = self._paths if self._paths is not None else usual_place(events)
        return paths is not None and any(pieces_at(events, paths))

    def _reasoning(self, body: Body, reading: Reading) -> tuple[Aside, ...]:
        reasoning = reading.turn.reasoning
        if reasoning and self._ignore:
            named = [(name, without(self._ignore, event)) for name, event in body.with_names]
            reasoning = read_dialect(replace(body, named=named), reading.prompt).turn.reasoning
        return (Aside(REASONING, reasoning),) if reasoning else ()

    def asides(self, body: Body, reply: str) -> tuple[Aside, ...]:
        return asides_of(body, reply, self._ignore)

    def _unfinished(self, body: Body, reply: Reply, reading: Reading) -> CallFailed | None:
        """Return what is wrong with a body that may hold text, and is no whole answer even so."""
        if reading.errors:
            shown = as_lines([without(self._ignore, reading.errors[0])])
            seen = shown if reply.text in shown else f"{reply.text}\n{shown}"
            return CallFailed("an error came back under status 200", seen, retryable=True)
        if body.torn:
            return CallFailed(
                "the stream stopped before its end", reply.text, "See the agent's logs.", retryable=True
            )
        if self._holds_only_receipts(body, reply):
            return CallFailed(_RECEIPT, self._shown(body), _GIVE_THE_ANSWER)
        return None

    def _holds_only_receipts(self, body: Body, reply: Reply) -> bool:
        if not (body.events and is_a_receipt(body.events[0])):
            return False
        if body.framing is Framing.JSON:
            return True
        others = [event for event in body.events if not is_a_receipt(event)]
        # Some streams mark each piece of a real answer as in progress, and close with an empty event.
        return len(body.events) - len(others) == 1 and not (self.spelt_by(others) or reply.tool_calls)

    def _empty(
        self, body: Body, reply: Reply, paths: tuple[str, ...] | None, *, found_a_place: bool
    ) -> CallFailed:
        ending = next(
            (each.empty_reply_path for each in DIALECTS.values() if each.reply_paths == paths), None
        )
        no_blocks = ending and any(find(ending, event) for event in body.events)
        blank = not any(event.strip() if isinstance(event, str) else event for event in body.events)
        if reply.cut_off:
            empty = EmptyReply(OUT_OF_TOKENS)
        elif found_a_place or no_blocks or blank:
            empty = EmptyReply(
                "the reply is empty", advice=self._advice(body, paths) if found_a_place else ""
            )
        else:
            return self.no_match(body)
        empty.paid_for = Reply(input_tokens=reply.input_tokens, output_tokens=reply.output_tokens)
        return empty

    def _shown(self, body: Body) -> str:
        return as_lines(without(self._ignore, event) for event in body.events)

    def _choose(self, body: Body) -> tuple[str, ...] | None:
        paths = usual_place(body.events)
        if paths is not None and any(pieces_at(body.events, paths)):
            self._paths = paths
            found = next((path for path in paths if holds_text(body.events, (path,))), "the whole text")
            self.choice = (
                f"{found}, in {body.framing.value}"
                if paths or body.framing is not Framing.TEXT
                else "plain text"
            )
        return paths

    def tool_calls(self, events: list[Any]) -> tuple[ToolCall, ...]:
        return self.calls_of(Body(Framing.STREAM, events))

    def calls_of(self, body: Body) -> tuple[ToolCall, ...]:
        """Return the body's tool calls, even if it is unfinished or reports an error."""
        return assemble(self.tool_parts(body))

    def tool_parts(self, body: Body) -> list[ToolPart]:
        return self._tool_parts(body, read_dialect(body))

    def _tool_parts(self, body: Body, reading: Reading) -> list[ToolPart]:
        names = {id(event): name for name, event in body.named}
        others = ((names.get(id(each), ""), each) for each in reading.others)
        parts = [*reading.turn.tool_parts, *parts_of_events(others)]
        return [*parts, *_parts_at(self._tool_path, body)] if self._tool_path else parts

    def no_match(self, body: Body) -> CallFailed:
        if self._event is not None and not of_kind(body, self._event):
            kinds = dict.fromkeys(kind for each in body.with_names for kind in kinds_of(*each))
            came = f"the events: {', '.join(list(kinds)[:20])}" if kinds else "no named event"
            return CallFailed(f'no event is "{self._event}". The agent sent {came}', self._shown(body))
        keys = dict.fromkeys(key for event in body.events if isinstance(event, dict) for key in event)
        came = f"the keys: {', '.join(list(keys)[:20])}" if keys else body.framing.value
        if self._paths is None:
            problem = "no usual place holds the reply"
        elif self._paths is PLAIN:
            problem = "the reply is not plain text, as the first was"
        else:
            problem = f'{"target.reply " if self._given else ""}"{self._paths[0]}" matches nothing'
        advice = self._advice(body, self._paths)
        return ReplyNotFound(f"{problem}. The agent sent {came}", self._shown(body), advice)

    def _advice(self, body: Body, tried: tuple[str, ...] | None) -> str:
        is_a_sample = bool(self.samples) and self.samples[-1].body is body
        return advice_on(self.samples if is_a_sample else [Sample("", body)], tried)


def _parts_at(path: str, body: Body) -> Iterator[ToolPart]:
    """Yield what lies where the user said that calls do. Under `$`, only an event that names a tool is one."""
    seen: defaultdict[object, Counter[object]] = defaultdict(Counter)
    for name, event in body.with_names:
        for match in find(path, event):
            if isinstance(match, list):
                yield from listed_calls(list(filter(names_a_tool, match)) if path == "$" else match)
            elif match and (path != "$" or names_a_tool(match) or _is_only_a_type(match, body)):
                kind = (*kinds_of(name, event), text_at(match, "status"))
                yield from in_a_list([loose_call(match)], seen[kind])


def _is_only_a_type(event: Any, body: Body) -> bool:
    return body.framing is Framing.JSON and isinstance(event, dict) and event.keys() == {"type"}
