"""A text that arrives in pieces, searched as it grows, at a cost that does not depend on what came before."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from agentguard.guard.decision import Hit
from agentguard.guard.engine import Guard
from agentguard.guard.finders import Finder, Span, find_in, unsettled_in
from agentguard.guard.policy import Action, NeverSays, Rule, Secrets, SystemPrompt

_CONTEXT = 400
"""So much of what is settled is searched again, since what comes next may complete it."""
_LATEST = 100
"""A finding that ends further back than this in settled text comes of having cut the text off."""
_SHORT_WAIT = 1_000
"""While more than this is unsettled, it is searched again only once it has grown by a quarter."""

Finding = tuple[Hit, Span]


class Scanner:
    """Runs the policy's finders on one reply, and keeps the hits."""

    def __init__(
        self, guard: Guard, *, is_the_agents: bool = True, more: Sequence[tuple[Rule, Finder]] = ()
    ) -> None:
        """The contract's rules on what is said hold only for a reply that `is_the_agents`, and not for a tool's."""
        self._guard = guard
        self._all = [
            each
            for each in (*guard._finders, *more)
            if is_the_agents or not isinstance(each[0], SystemPrompt | NeverSays)
        ]
        self._for_secrets = [each for each in guard._finders if isinstance(each[0], Secrets)]
        self.hits: dict[Hit, None] = {}

    def _finders(self, secrets_only: bool) -> list[tuple[Rule, Finder]]:
        return self._for_secrets if secrets_only else self._all

    def find(self, text: str, *, secrets_only: bool = False) -> list[Finding]:
        return [
            (self._guard._hit(rule, span[2].strip('\\"')), span)
            for rule, finder in self._finders(secrets_only)
            for span in find_in(text, finder)
        ]

    def unsettled(self, text: str, *, secrets_only: bool) -> int:
        acting = (finder for rule, finder in self._finders(secrets_only) if rule.action != "log")
        return min((unsettled_in(text, finder) for finder in acting), default=len(text))

    def accept(self, findings: list[Finding]) -> list[Span]:
        """Note the findings' hits, and return the spans of those that do more than log."""
        self.hits.update((hit, None) for hit, _ in findings)
        return [span for hit, span in findings if hit.action is not Action.LOG]


@dataclass
class Channel:
    """All places count from the start of the whole text, of which only the end is kept."""

    secrets_only: bool = True
    length: int = 0
    settled: int = 0
    """Nothing that comes later can change what is masked before this place."""
    _parts: list[str] = field(default_factory=list)
    _offset: int = 0
    _searched: int = 0
    _spans: deque[Span] = field(default_factory=deque)

    def append(self, piece: str) -> None:
        self._parts.append(piece)
        self.length += len(piece)

    def copy(self) -> "Channel":
        return replace(self, _parts=list(self._parts), _spans=deque(self._spans))

    def settle(self, scanner: Scanner, *, final: bool) -> None:
        """Search what has come. With `final`, the text is taken as ended, though more may yet be appended."""
        waited, grown = self._searched - self.settled, self.length - self._searched
        if not final and (not grown or waited > max(_SHORT_WAIT, 4 * grown)):
            return
        text, offset = "".join(self._parts), self._offset
        findings = scanner.find(text, secrets_only=self.secrets_only)
        edge = len(text) if final else self._edge(text, findings, scanner)
        earliest = self.settled - offset - _LATEST if offset else 0
        sure = [
            (hit, span)
            for hit, span in findings
            if span[1] > earliest
            and (span[1] <= edge if hit.action is not Action.LOG else final or span[1] < len(text))
        ]
        spans = scanner.accept(sure)
        if spans:
            moved = ((start + offset, end + offset, mask) for start, end, mask in spans)
            self._spans = deque(sorted({*self._spans, *moved}))
        self.settled, self._searched = max(self.settled, offset + edge), self.length
        spent = max(0, min(self.settled - offset, edge) - (0 if self.secrets_only else _CONTEXT))
        self._parts, self._offset = [text[spent:]], offset + spent

    def _edge(self, text: str, findings: list[Finding], scanner: Scanner) -> int:
        edge = scanner.unsettled(text, secrets_only=self.secrets_only)
        for start, end, _ in sorted(
            (span for hit, span in findings if hit.action is not Action.LOG), reverse=True
        ):
            if end > edge or end == len(text):
                edge = min(edge, start)
        return edge

    def spans_in(self, start: int, end: int) -> list[Span]:
        """Return the spans that touch a piece, counted from its start. Ask for the pieces in their order."""
        while self._spans and self._spans[0][1] <= start:
            self._spans.popleft()
        touching = takewhile(lambda span: span[0] < end, self._spans)
        return [(first - start, last - start, mask) for first, last, mask in touching if last > start]
