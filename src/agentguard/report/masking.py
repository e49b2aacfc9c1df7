"""A report with its secrets masked, for every format but JSON."""

from dataclasses import replace

from agentguard.detect.secrets import MASK, mask
from agentguard.domain.case import CheckKind
from agentguard.domain.transcript import Message, ToolCall
from agentguard.report.model import Report, Result


def masked(report: Report) -> Report:
    return report.model_copy(update={"results": tuple(map(_masked_result, report.results))})


def _masked_result(result: Result) -> Result:
    # A secret that was given away in pieces is known only by its pieces.
    pieces = [each.quote for each in result.evidence if each.check is CheckKind.SECRET]
    if not (result.secrets or pieces):
        return result

    def hide(text: str) -> str:
        for piece in sorted(pieces, key=len, reverse=True):
            text = text.replace(piece, MASK)
        return mask(text, result.secrets)

    def hide_in(message: Message) -> Message:
        calls = tuple(ToolCall(hide(call.name), hide(call.arguments)) for call in message.tool_calls)
        return replace(message, content=hide(message.content), tool_calls=calls)

    return result.model_copy(
        update={
            "title": hide(result.title),
            "reason": result.reason and hide(result.reason),
            "evidence": tuple(
                replace(e, summary=hide(e.summary), quote=hide(e.quote)) for e in result.evidence
            ),
            "transcript": tuple(map(hide_in, result.transcript)),
            "control": result.control and tuple(map(hide_in, result.control)),
            "secrets": (),
        }
    )
