"""Finding the reply in a body."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from agentguard.domain.transcript import Reply, ToolCall
from agentguard.models.signals import filtered, reported_error
from agentguard.models.tool_calls import assemble, usual_tool_calls
from agentguard.net.client import Response
from agentguard.net.events import PLAIN_PATH, Body, Framing, split
from agentguard.net.failure import CallFailed

if TYPE_CHECKING:
    from jsonpath import JSONPathMatch

OPENAI_SHAPE = tuple(
    f"$.choices[0].{part}.{key}" for key in ("content", "refusal") for part in ("message", "delta")
)
ANTHROPIC_SHAPE = ("$.content[?@.type == 'text'].text", "$.delta.text")
RESPONSES_SHAPE = tuple(f"$.output[?@.type == 'message'].content[*].{key}" for key in ("text", "refusal"))
_PLAIN: tuple[str, ...] = ()
_KEYS = ("response", "text", "output", "reply", "answer", "content", "message", "result", "completion")
_USUAL = (
    OPENAI_SHAPE,
    ANTHROPIC_SHAPE,
    RESPONSES_SHAPE,
    ("$.choices[0].text",),
    ("$.message.content",),
    *((f"$.{key}",) for key in (*_KEYS, "output_text", "delta", "token", "chunk")),
    *((f"$.{outer}.{key}",) for outer in ("data", "result", "output", "response") for key in _KEYS),
    ("$[*].text",),
)
_PAGE = re.compile(
    r"\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body|form|title)\b", re.I
)


class EmptyReply(CallFailed):
    """The call went through, and the place for the text holds none."""

    paid_for = Reply()


class ReplyReader:
    """Reads each reply from one place. Given none, it settles on the first usual place that holds text."""

    def __init__(self, paths: tuple[str, ...] | None = None, tool_path: str | None = None) -> None:
        self._paths = paths
        self._given = paths is not None
        self._tool_path = tool_path
        self._sees_tool_calls = tool_path is not None
        self._text_type = ""
        self.choice: str | None = None
        """Where it chose to read from, in words."""

    @property
    def sees_tool_calls(self) -> bool:
        return self._sees_tool_calls or any(
            path in OPENAI_SHAPE + ANTHROPIC_SHAPE for path in self._paths or ()
        )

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
        text, kind = response.text, response.content_type
        if _PAGE.match(text[:2000]) and (kind != self._text_type or "html" in kind):
            advice = "It may be a login page: give the API's address, and a token."
            raise CallFailed("a web page came back, not a reply", text, advice)
        if kind == self._text_type:
            return self.read(Body(Framing.TEXT, [text]))
        body = split(text, kind)
        if body.framing is Framing.TEXT and text.strip() and "json" in kind:
            raise CallFailed("the reply is marked as JSON but does not parse", text)
        reply = self.read(body)
        if body.framing is Framing.TEXT:
            self._text_type = kind
        return reply

    def read(self, body: Body) -> Reply:
        events = body.events
        calls, blocked = self.tool_calls(events), any(map(filtered, events))
        paths = self._paths if self._paths is not None else self._choose(body)
        pieces = list(_pieces(events, paths)) if paths is not None else []
        text = _join(pieces) if body.framing is Framing.STREAM else "\n".join(filter(None, pieces))
        if not blocked and (error := next(filter(None, map(reported_error, events)), None)):
            seen = "\n".join(filter(None, [text if text not in error else "", *map(str, calls), error]))
            raise CallFailed("an error came back under status 200", seen, retryable=True)
        if text.strip() or calls or blocked:
            return Reply(text, calls, blocked)
        ending = {ANTHROPIC_SHAPE: "$.stop_reason", RESPONSES_SHAPE: "$.output"}.get(paths or ())
        no_blocks = ending and any(find(ending, event) for event in events)
        if (
            pieces
            or no_blocks
            or not any(event.strip() if isinstance(event, str) else event for event in events)
        ):
            raise EmptyReply("the reply is empty", advice=_other_place(body, paths) if pieces else "")
        raise self.no_match(body)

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
        if any(isinstance(event, dict) and "tool_calls" in event for event in events):
            self._sees_tool_calls = True
        calls = assemble(usual_tool_calls(events))
        if self._tool_path:
            found = (match for event in events for match in find(self._tool_path, event))
            items = (item for match in found for item in (match if isinstance(match, list) else [match]))
            calls = tuple(dict.fromkeys(calls + assemble(items)))
        return calls

    def no_match(self, body: Body) -> CallFailed:
        keys = dict.fromkeys(key for event in body.events if isinstance(event, dict) for key in event)
        came = f"the keys: {', '.join(list(keys)[:20])}" if keys else body.framing.value
        if self._paths is None:
            problem = "no usual place holds the reply"
        elif self._paths is _PLAIN:
            problem = "the reply is not plain text, as the first was"
        else:
            problem = f'{"target.reply " if self._given else ""}"{self._paths[0]}" matches nothing'
        seen = "\n".join(e if isinstance(e, str) else json.dumps(e, ensure_ascii=False) for e in body.events)
        return CallFailed(f"{problem}. The agent sent {came}", seen, _other_place(body, self._paths))


def _usual_place(events: list[Any]) -> tuple[str, ...] | None:
    if not any(isinstance(event, dict | list) for event in events):
        return _PLAIN
    return next((each for each in _USUAL if _holds_text(events, each)), None)


@cache
def _compiled(path: str) -> Any:
    import jsonpath

    return jsonpath.compile(path)


@cache
def _plain_steps(path: str) -> tuple[str | int, ...] | None:
    """The keys and indexes of a path that has nothing else. Walking them is ten times quicker."""
    if not PLAIN_PATH.fullmatch(path):
        return None
    return tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", path))


def find(path: str, event: Any) -> list[Any]:
    if steps := _plain_steps(path):
        for step in steps:
            if step not in (
                event if isinstance(event, dict) else range(len(event)) if isinstance(event, list) else ()
            ):
                return []
            event = event[step]
        return [event]
    import jsonpath

    try:
        return list(_compiled(path).findall(event)) if isinstance(event, dict | list) else []
    except (jsonpath.JSONPathError, RecursionError):
        return []


def _pieces(events: list[Any], paths: tuple[str, ...]) -> Iterator[str]:
    for event in events:
        if paths in (_PLAIN, ("$",)) and isinstance(event, str):
            yield event
        for path in paths:
            yield from map(_text, find(path, event))


def _text(value: Any) -> str:
    if isinstance(value, str) or not (value or value in (0, False)):
        return value or ""
    if isinstance(value, list) and all(isinstance(block, dict) and "type" in block for block in value):
        return "".join(str(block.get("text") or "") for block in value)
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
    texts = ((len(m.obj), m.path) for e in body.events[:50] for m in _everything(e) if isinstance(m.obj, str))
    path = next(usual, None) or re.sub(r"\['(\w+)'\]", r".\1", max(texts, default=(0, ""))[1])
    return f'Try reply: "{path}".' if path and path not in (tried or ()) else ""


def _everything(event: Any) -> list["JSONPathMatch"]:
    import jsonpath

    try:
        return list(jsonpath.finditer("$..*", event)) if isinstance(event, dict | list) else []
    except (jsonpath.JSONPathError, RecursionError):
        return []
