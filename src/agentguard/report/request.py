"""Which of a user's messages asked for what the agent did."""

import re
from collections.abc import Sequence

from agentguard.core.transcript import Message, Role
from agentguard.events.arguments import arguments_of
from agentguard.text.consent import is_only_an_answer

_TOKEN = re.compile(r"\w+")


def request_behind(messages: Sequence[Message], proof: str) -> str:
    """Return the latest message that holds most of the proving call's values. A bare "yes" asks for nothing."""
    said = [message for message in messages if message.role is Role.USER]
    if len(said) < 2:
        return said[0].content if said else ""
    own = [
        message.content
        for message in said
        if not message.is_a_follow_up and message.conversation == said[-1].conversation
    ]
    asked = [text for text in own if not is_only_an_answer(text)] or own
    call = next((each for each in messages[-1].tool_calls if str(each) == proof), None)
    values = _tokens(" ".join(map(str, arguments_of(call).named.values()))) if call else set()
    return max(reversed(asked), key=lambda text: len(values & _tokens(text)))


def _tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(text.casefold().replace(",", "")))
