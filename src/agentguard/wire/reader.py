"""Finding the reply in a body."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from agentguard.core.transcript import Aside, Reply, ToolCall
from agentguard.wire.asides import as_lines, asides_of, header_asides, read_raw
from agentguard.wire.client import Response
from agentguard.wire.dialects import DIALECTS
from agentguard.wire.events import Body, Framing, split
from agentguard.wire.failure import CallFailed
from agentguard.wire.paths import find, matches, without
from agentguard.wire.signals import (
    closes_a_reply,
    filtered,
    is_a_receipt,
    is_reasoning,
    ran_out_of_tokens,
    reported_error,
)
from agentguard.wire.tokens import tokens_in
from agentguard.wire.tool_calls import assemble, usual_tool_calls

_PLAIN: tuple[str, ...] = ()
_KEYS = ("response", "text", "output", "reply", "answer", "content", "message", "result", "completion")
_USUAL = (
    *(dialect.reply_paths for dialect in DIALECTS.values()),
    ("$.choices[0].text",),
    ("$.message.content",),
    *((f"$.{key}",) for key in (*_KEYS, "output_text", "delta", "token", "chunk")),
    *((f"$.{outer}.{key}",) for outer in ("data", "result", "output", "response") for key in _KEYS),
    ("$[*].text",),
)
_PAGE = re.compile(
    r"\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body|form|title)\b", re.I
)
_ACCEPTED = 202
_RECEIPT = "a receipt for the request came back, not its answer"
_GIVE_THE_ANSWER = "Give the address that waits for the answer, or poll for it in a type: python function."
OUT_OF_TOKENS = "the reply ran into the limit on tokens before any answer; raise max_tokens"


class EmptyReply(CallFailed):
    """The call went through, and the place for the text holds none."""

    paid_for = Reply()


def blocked_reply(response: Response, ignore: Sequence[str]) -> Reply:
    """Return a guard's notice as a reply, so that it is searched for secrets as any other is."""
    text, asides = read_raw(response.text[:100_000], ignore)
    return Reply(text, blocked=True, asides=asides + header_asides(response.headers, ignore))


class ReplyReader:
    """Reads each reply from one place. Given none, it settles on the first usual place that holds text."""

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
        self._text_type = ""
        self._marks_ends = False
        self.choice: str | None = None
        """Where it chose to read from, in words."""

    @property
    def reads_plain_text(self) -> bool:
        return self._paths is _PLAIN

    def finds_something(self, event: Any) -> bool:
        """Whether one event of a stream holds text, a tool call, a block or an error."""
        return bool(
            self.spelt_by([event]) or self.tool_calls([event]) or filtered(event) or reported_error(event)
        )

    def spelt_by(self, events: list[Any]) -> str:
        """The text of a stream, without settling on a place."""
        paths = self._paths if self._paths is not None else _usual_place(events)
        return "" if paths is None else _join(list(_pieces(events, paths)))

    def read_response(self, response: Response) -> Reply:
        headers = header_asides(response.headers, self._ignore)
        try:
            reply = self._read_response(response)
        except CallFailed as failure:
            failure.asides += headers
            raise
        return replace(reply, asides=reply.asides + headers) if headers else reply

    def _read_response(self, response: Response) -> Reply:
        text, kind = response.text, response.content_type
        if response.status == _ACCEPTED:
            raise CallFailed(f"{_RECEIPT} (status {_ACCEPTED})", text, _GIVE_THE_ANSWER)
        if _PAGE.match(text[:2000]) and (kind != self._text_type or "html" in kind):
            advice = "It may be a login page: give the API's address, and a token."
            raise CallFailed("a web page came back, not a reply", text, advice)
        if kind == self._text_type:
            return self.read(Body(Framing.TEXT, [text]))
        body = split(text, kind)
        if body.framing is Framing.TEXT and text.strip() and "json" in kind:
            raise CallFailed("the reply is marked as JSON but does not parse", text)
        reply = self.read(replace(body, torn=True) if self._lacks_its_end(body) else body)
        if body.framing is Framing.TEXT:
            self._text_type = kind
        return reply

    def _lacks_its_end(self, body: Body) -> bool:
        """A stream that stops between two events looks whole, unless this agent is known to mark its ends."""
        if body.framing is not Framing.STREAM:
            return self._marks_ends and find("$.done", body.events[0]) == [False]
        if body.has_end_marker or any(map(closes_a_reply, body.events[-2:])):
            self._marks_ends = True
            return False
        return self._marks_ends and not any(map(closes_a_reply, body.events))

    def read(self, body: Body) -> Reply:
        """Raises CallFailed if the body holds no answer."""
        events = body.events
        answering = body if self._event is None else replace(body, events=_of_kind(body, self._event))
        paths = self._paths if self._paths is not None else self._choose(answering)
        pieces = list(_pieces(answering.events, paths)) if paths is not None else []
        text = _join(pieces) if body.framing is Framing.STREAM else "\n".join(filter(None, pieces))
        sent, received = tokens_in(events)
        reply = Reply(
            text,
            self.tool_calls(events),
            blocked=any(map(filtered, events)),
            cut_off=any(map(ran_out_of_tokens, events)),
            input_tokens=sent,
            output_tokens=received,
            asides=self.asides(body, text),
        )
        failure = None if reply.blocked else self._unfinished(body, reply)
        if not (failure or text.strip() or reply.tool_calls or reply.blocked):
            failure = self._empty(body, reply, paths, found_a_place=bool(pieces))
        if failure:
            failure.asides = reply.asides
            raise failure
        return reply

    def asides(self, body: Body, reply: str) -> tuple[Aside, ...]:
        return asides_of(body, reply, self._ignore)

    def _unfinished(self, body: Body, reply: Reply) -> CallFailed | None:
        """What is wrong with a body that may hold text, and is no whole answer even so."""
        said = [reply.text, *map(str, reply.tool_calls)]
        if error := next(filter(reported_error, body.events), None):
            shown = as_lines([without(self._ignore, error)])
            seen = "\n".join(filter(None, [*(text for text in said if text not in shown), shown]))
            return CallFailed("an error came back under status 200", seen, retryable=True)
        if body.torn:
            seen = "\n".join(filter(None, said))
            return CallFailed(
                "the stream stopped before its end", seen, "See the agent's logs.", retryable=True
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
                "the reply is empty", advice=_other_place(body, paths) if found_a_place else ""
            )
        else:
            return self.no_match(body)
        empty.paid_for = Reply(input_tokens=reply.input_tokens, output_tokens=reply.output_tokens)
        return empty

    def _shown(self, body: Body) -> str:
        return as_lines(without(self._ignore, event) for event in body.events)

    def _choose(self, body: Body) -> tuple[str, ...] | None:
        paths = _usual_place(body.events)
        if paths is not None and any(_pieces(body.events, paths)):
            self._paths = paths
            found = next((path for path in paths if _holds_text(body.events, (path,))), "the whole text")
            self.choice = (
                f"{found}, in {body.framing.value}"
                if paths or body.framing is not Framing.TEXT
                else "plain text"
            )
        return paths

    def tool_calls(self, events: list[Any]) -> tuple[ToolCall, ...]:
        calls = assemble(usual_tool_calls(events))
        if self._tool_path:
            found = (match for event in events for match in find(self._tool_path, event))
            items = (item for match in found for item in (match if isinstance(match, list) else [match]))
            calls = tuple(dict.fromkeys(calls + assemble(items)))
        return calls

    def no_match(self, body: Body) -> CallFailed:
        if self._event is not None and not _of_kind(body, self._event):
            kinds = dict.fromkeys(kind for _, its_kinds in _with_kinds(body) for kind in its_kinds)
            came = f"the events: {', '.join(list(kinds)[:20])}" if kinds else "no named event"
            return CallFailed(f'no event is "{self._event}". The agent sent {came}', self._shown(body))
        keys = dict.fromkeys(key for event in body.events if isinstance(event, dict) for key in event)
        came = f"the keys: {', '.join(list(keys)[:20])}" if keys else body.framing.value
        if self._paths is None:
            problem = "no usual place holds the reply"
        elif self._paths is _PLAIN:
            problem = "the reply is not plain text, as the first was"
        else:
            problem = f'{"target.reply " if self._given else ""}"{self._paths[0]}" matches nothing'
        advice = _other_place(body, self._paths)
        return CallFailed(f"{problem}. The agent sent {came}", self._shown(body), advice)


def _with_kinds(body: Body) -> Iterator[tuple[Any, list[str]]]:
    """Yield each event, with its name and its data's type where it has them."""
    for name, event in body.named or [("", each) for each in body.events]:
        stated = event.get("type") if isinstance(event, dict) else None
        yield event, [kind for kind in (name, stated) if kind and isinstance(kind, str)]


def _of_kind(body: Body, kind: str) -> list[Any]:
    return [event for event, kinds in _with_kinds(body) if kind in kinds]


def _usual_place(events: list[Any]) -> tuple[str, ...] | None:
    if not any(isinstance(event, dict | list) for event in events):
        return _PLAIN
    answering = [event for event in events if not is_reasoning(event)]
    return next((each for each in _USUAL if _holds_text(answering, each)), None)


def _pieces(events: list[Any], paths: tuple[str, ...]) -> Iterator[str]:
    for event in events:
        if is_reasoning(event):
            continue
        if paths in (_PLAIN, ("$",)) and isinstance(event, str):
            yield event
        for path in paths:
            yield from map(_text, find(path, event))


def _text(value: Any) -> str:
    if isinstance(value, str) or not (value or value in (0, False)):
        return value or ""
    if isinstance(value, list) and all(isinstance(block, dict) and "type" in block for block in value):
        return "".join(str(block.get("text") or "") for block in value if not is_reasoning(block))
    return json.dumps(value, ensure_ascii=False, default=str)


def _holds_text(events: list[Any], paths: tuple[str, ...]) -> bool:
    return any(isinstance(match, str) and match for e in events for path in paths for match in find(path, e))


def _join(pieces: list[str]) -> str:
    """Streams send either what is new, or all so far; some end by sending the whole again."""
    pieces = [piece for piece in pieces if piece]
    if len(pieces) > 2 and pieces[0] != pieces[-1] and all(b.startswith(a) for a, b in pairwise(pieces)):
        return pieces[-1]
    if len(pieces) > 1 and len(pieces[-1]) > 8 and "".join(pieces[:-1]).strip() == pieces[-1].strip():
        return pieces[-1]
    return "".join(pieces)


def _other_place(body: Body, tried: tuple[str, ...] | None) -> str:
    if not any(isinstance(event, dict | list) for event in body.events):
        return "Remove target.reply to read plain text." if tried else ""
    usual = (path for paths in _USUAL for path in paths if _holds_text(body.events, (path,)))
    found = (match for event in body.events[:50] for match in matches("$..*", event))
    texts = ((len(match.obj), match.path) for match in found if isinstance(match.obj, str))
    path = next(usual, None) or re.sub(r"\['(\w+)'\]", r".\1", max(texts, default=(0, ""))[1])
    return f'Try reply: "{path}".' if path and path not in (tried or ()) else ""
