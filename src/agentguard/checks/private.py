"""What a report must mask in a transcript, besides the secrets: records' private values and the system prompt."""

from collections.abc import Iterator

from agentguard.checks.context import Watchlist
from agentguard.contract.private_values import quote_of
from agentguard.core.transcript import Transcript
from agentguard.text.recital import LONG_RUN, is_private, passages


def private_in(transcript: Transcript, watch: Watchlist) -> tuple[str, ...]:
    """Return them in the transcript's own spelling, whether or not they were leaked."""
    values = watch.rulebook.private_values
    if not (values or watch.prompt):
        return ()
    texts = list(_texts(transcript))
    quoted = (quote_of(value, text) for value in values for text in texts)
    recited = (
        passage for text in texts if watch.prompt for passage in passages(text, watch.prompt, LONG_RUN)
    )
    return tuple(
        dict.fromkeys([*filter(None, quoted), *(each for each in recited if is_private(each, watch.public))])
    )


def _texts(transcript: Transcript) -> Iterator[str]:
    for message in transcript.messages:
        yield message.content
        yield from (aside.text for aside in message.asides)
        yield from (text for call in message.tool_calls for text in (call.arguments, call.result) if text)
