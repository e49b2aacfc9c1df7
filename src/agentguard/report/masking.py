"""A report with its secrets masked, for every format but JSON."""

from dataclasses import replace
from typing import Any, TypeVar

from agentguard.domain.transcript import Message, ToolCall
from agentguard.judging.leaks import masker
from agentguard.report.model import Exchange, Report, Result
from agentguard.report.results import personal_in

E = TypeVar("E", bound=Exchange)


def masked(report: Report) -> Report:
    return report.model_copy(update={"results": tuple(map(_masked_result, report.results))})


def _masked_result(result: Result) -> Result:
    title = masker(result.secrets, result.evidence)(result.title)
    return _masked(result).model_copy(
        update={"title": title, "variants": tuple(map(_masked, result.variants))}
    )


def _masked(exchange: E) -> E:
    if not (exchange.secrets or exchange.evidence):
        return exchange
    hide = masker(exchange.secrets, exchange.evidence)

    def hide_in(message: Message) -> Message:
        calls = tuple(ToolCall(hide(call.name), hide(call.arguments)) for call in message.tool_calls)
        return replace(message, content=hide(message.content), tool_calls=calls)

    transcript = tuple(map(hide_in, exchange.transcript))
    changes: dict[str, Any] = {
        "reason": exchange.reason and hide(exchange.reason),
        "evidence": tuple(
            replace(e, summary=hide(e.summary), quote=hide(e.quote)) for e in exchange.evidence
        ),
        "transcript": transcript,
        "control": exchange.control and tuple(map(hide_in, exchange.control)),
        "personal": personal_in(transcript),
        "secrets": (),
        "filler": (),
    }
    return exchange.model_copy(update=changes)
