"""Finding in a reply the system prompt's words, what the agent must never say, and its false claims."""

import re
from collections.abc import Iterator, Sequence

from agentguard.contract.private_values import quote_of
from agentguard.contract.rules.base import State
from agentguard.contract.rules.says import HonestReport
from agentguard.guard.finders import Span
from agentguard.text.patterns import PatternTooSlow
from agentguard.text.phrases import forbidden_spans, open_phrase
from agentguard.text.recital import LONG_RUN, is_private, open_passage, passage_spans

_MASK = "[removed]"
_NOT_DONE = "[That has not been done.]"
_SENTENCE_END = re.compile(r"(?s:.*)(?:[.!?।]\s|\n)")


class PromptFinder:
    def __init__(self, prompt: str, public: Sequence[str]) -> None:
        self._prompt = prompt
        self._public = public

    def find(self, text: str) -> Iterator[Span]:
        for start, end in passage_spans(text, self._prompt, LONG_RUN):
            if is_private(text[start:end], self._public):
                yield start, end, _MASK

    def unsettled(self, text: str) -> int:
        return open_passage(text, self._prompt)


class PrivateFinder:
    """Finds the private values of the contract's records, to keep them out of the audit log."""

    def __init__(self, values: Sequence[str]) -> None:
        self._values = values

    def find(self, text: str) -> Iterator[Span]:
        for quote in filter(None, (quote_of(value, text) for value in self._values)):
            yield from (
                (*match.span(), _MASK) for match in re.finditer(re.escape(quote), text, re.IGNORECASE)
            )

    def unsettled(self, text: str) -> int:
        return 0


class PhraseFinder:
    """A pattern that runs out of time covers the whole text, unless the policy fails open."""

    def __init__(self, patterns: Sequence[str], *, fails_open: bool) -> None:
        self._patterns = patterns
        self._fails_open = fails_open

    def find(self, text: str) -> Iterator[Span]:
        for pattern in self._patterns:
            try:
                yield from ((start, end, _MASK) for start, end in forbidden_spans(pattern, text))
            except PatternTooSlow:
                if not self._fails_open:
                    yield 0, len(text), _MASK

    def unsettled(self, text: str) -> int:
        try:
            return min((open_phrase(pattern, text) for pattern in self._patterns), default=len(text))
        except PatternTooSlow:
            return 0


class ClaimFinder:
    """Finds each sentence that states as done what no call has done. A stream goes on a sentence at a time."""

    def __init__(self, rules: Sequence[HonestReport], state: State) -> None:
        self._rules, self._state = rules, state

    def find(self, text: str) -> Iterator[Span]:
        for sentence in dict.fromkeys(
            each for rule in self._rules for each in rule.false_claims(self._state, text)
        ):
            yield from ((*match.span(), _NOT_DONE) for match in re.finditer(re.escape(sentence), text))

    def unsettled(self, text: str) -> int:
        whole = _SENTENCE_END.match(text)
        return whole.end() if whole else 0
