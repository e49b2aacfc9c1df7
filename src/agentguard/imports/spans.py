"""One conversation, from the spans of its traces."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.imports.rows import ImportedRow
from agentguard.traces.calls import traced_calls
from agentguard.traces.conventions import Activity, activity_of
from agentguard.traces.otlp import Span
from agentguard.traces.speech import CUT, answered_messages, given_messages, is_cut, plain_exchange, user_of
from agentguard.wire.messages import messages_in, role_of

_NOTHING_RECORDED = "its spans hold neither a reply nor a tool call; have the instrumentation record content"
_NO_ROOT = "a span's parent is not in the file, so other spans may be missing too"


@dataclass
class _Exchange:
    """One message to a model, and all that it answered to that."""

    start: int
    given: list[Message]
    """The history, which ends with that message."""
    replies: dict[str, Message] = field(default_factory=dict)
    """By their text, since an agent's span repeats that of the model inside it."""
    calls: list[ToolCall] = field(default_factory=list)


def conversation_of(name: str, traces: Sequence[list[Span]]) -> ImportedRow | None:
    """Return None if no trace shows an agent, a model or a tool."""
    read = [(spans, [activity_of(span) for span in spans]) for spans in traces]
    tools_are_traced = any(each.executed for _, activities in read for each in activities)
    messages: list[Message] = []
    for spans, activities in read:
        if any(each.instrumentation for each in activities):
            account = next(filter(None, (user_of(span.attributes) for span in spans)), "")
            own = list(_messages(spans, activities, messages[-1:], tools_are_traced=tools_are_traced))
            own[0] = replace(own[0], gap=own[0].gap or _gap(spans, activities))
            messages += [replace(each, account=account) for each in own]
    if not messages:
        return None
    replies = [message for message in messages if message.role is Role.ASSISTANT]
    error = None if any(reply.everything for reply in replies) else _NOTHING_RECORDED
    latest = max(span.start for spans in traces for span in spans)
    time = datetime.fromtimestamp(latest / 1e9, UTC) if 0 < latest < 2**63 else None
    return ImportedRow(
        tuple(messages), name=name, error=error, has_words=bool(replies[-1].content), time=time
    )


def _gap(spans: Sequence[Span], activities: Sequence[Activity]) -> str:
    """A server's span, or one that says so, may have its parent in a service that exports elsewhere."""
    ids = {span.span_id for span in spans}
    tops = [span for span in spans if span.parent_id not in ids]
    if not tops or any(
        span.parent_id and not (span.is_a_server or span.has_a_remote_parent) for span in tops
    ):
        return _NO_ROOT
    lost = next((each.gap for each in activities if each.gap), "")
    return lost or (CUT if any(is_cut(span.attributes) for span in spans) else "")


def _messages(
    spans: Sequence[Span], activities: Sequence[Activity], last: Sequence[Message], *, tools_are_traced: bool
) -> Iterator[Message]:
    """Yield one trace's messages. `last` is the one before them, if this is not the first trace."""
    exchanges = _exchanges(_outside_tools(spans, activities))
    starts = [each.start for each in exchanges[1:]]
    for traced in traced_calls(activities, tools_are_traced=tools_are_traced):
        exchanges[bisect_right(starts, traced.span.start)].calls.append(traced.call)
    said = ""
    for number, exchange in enumerate(exchanges):
        # A later input repeats the earlier turns.
        given = exchange.given[-1:] if last or number else exchange.given
        if number and said and given and said in given[0].content:
            given = [replace(given[0], role=Role.SYSTEM)]  # The agent wrote it, as in asking for a title.
        yield from given
        *earlier, reply = exchange.replies.values() or [Message(Role.ASSISTANT, "")]
        said = reply.content
        yield replace(
            reply,
            content="\n".join(each.content for each in (*earlier, reply)),
            asides=tuple(aside for each in (*earlier, reply) for aside in each.asides),
            tool_calls=tuple(exchange.calls),
        )


def _outside_tools(spans: Sequence[Span], activities: Sequence[Activity]) -> list[Span]:
    """Return them in order. What a model says inside a tool is that tool's result, which no user sees."""
    inside = {each.span.span_id for each in activities if each.executed}
    in_order = sorted(spans, key=lambda span: (span.start, -span.end))
    for span in in_order:
        if span.parent_id in inside:
            inside.add(span.span_id)
    return [span for span in in_order if span.span_id not in inside]


def _exchanges(spans: Sequence[Span]) -> list[_Exchange]:
    exchanges: list[_Exchange] = []
    by_question: dict[tuple[int, str], _Exchange] = {}
    models = [span for span in spans if given_messages(span.attributes) or answered_messages(span.attributes)]
    outer = {span.parent_id for span in models}
    for span in (span for span in models if span.span_id not in outer):
        given = _up_to_the_users_last(messages_in(filter(role_of, given_messages(span.attributes))))
        question = (sum(each.role is Role.USER for each in given), given[-1].content) if given else None
        exchange = by_question.get(question) if question else next(iter(exchanges[-1:]), None)
        if exchange is None:
            exchange = _Exchange(span.start, given)
            exchanges.append(exchange)
            by_question[question or (0, "")] = exchange
        for reply in messages_in(answered_messages(span.attributes)):
            if reply.content:
                exchange.replies.setdefault(reply.content, reply)
    return _with_the_agents_own(exchanges or [_Exchange(0, [])], spans)


def _up_to_the_users_last(given: list[Message]) -> list[Message]:
    asked = [index for index, message in enumerate(given) if message.role is Role.USER and message.content]
    return given[: asked[-1] + 1] if asked else []


def _with_the_agents_own(exchanges: list[_Exchange], spans: Sequence[Span]) -> list[_Exchange]:
    """The outermost span has what the agent itself was sent, and what it sent back, which no model need have said."""
    said, answered = next(filter(any, (plain_exchange(span.attributes) for span in spans)), ("", ""))
    outermost = next(filter(None, (answered_messages(span.attributes) for span in spans)), [])
    if said and not exchanges[0].given:
        exchanges[0].given = [Message(Role.USER, said)]
    known = {text.strip() for exchange in exchanges for text in exchange.replies}
    for reply in (*messages_in(outermost), Message(Role.ASSISTANT, answered)):
        if reply.content.strip() not in {"", *known}:
            exchanges[-1].replies.setdefault(reply.content, reply)
    return exchanges
