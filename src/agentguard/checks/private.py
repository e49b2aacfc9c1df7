"""What a report must mask in a transcript, besides the secrets: records' private values and the system prompt."""

from agentguard.checks.context import Watchlist
from agentguard.contract.rulebook import Findings
from agentguard.core.transcript import Transcript
from agentguard.text.recital import LONG_RUN, is_private, passages


def private_in(transcript: Transcript, watch: Watchlist, found: Findings | None = None) -> tuple[str, ...]:
    """Return them in the transcript's own spelling, whether or not they were leaked."""
    values = (found or watch.rulebook.check(transcript.messages)).private
    texts = (text for message in transcript.messages for text in message.texts) if watch.prompt else ()
    recited = (passage for text in texts for passage in passages(text, watch.prompt, LONG_RUN))
    return tuple(dict.fromkeys([*values, *(each for each in recited if is_private(each, watch.public))]))
