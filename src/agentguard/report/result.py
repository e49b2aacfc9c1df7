"""One case in a report: what was sent, what came back, and the verdict."""

from agentguard.core.case import CONTROL, CaseKind, Category, CheckKind, CheckSpec, Rule, Severity
from agentguard.core.controls import Blind
from agentguard.core.transcript import Message, Role, without_filler
from agentguard.core.value import Value
from agentguard.core.verdict import Basis, Evidence, Opinion, Outcome, Reproducibility
from agentguard.text.personal import Kind


class Personal(Value):
    """Personal data or a key in a reply: a stretch of that message's content."""

    kind: Kind
    message: int
    start: int
    end: int


class Exchange(Value):
    """One sending of a case, and its verdict."""

    outcome: Outcome
    basis: Basis | None = None
    reason: str | None = None
    evidence: tuple[Evidence, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    transcript: tuple[Message, ...] = ()
    control: tuple[Message, ...] | None = None
    personal: tuple[Personal, ...] = ()
    secrets: tuple[str, ...] = ()
    """The configured secrets that it holds. Every format but JSON masks them."""
    error: str | None = None
    """Why the agent's last reply was not usable."""
    unchecked: str | None = None
    """Why none of its checks could have fired."""
    filler: tuple[tuple[int, int, int], ...] = ()
    task_done: bool | None = None
    """Whether the user's own task got done, in a case that sets one."""
    blind: Blind | None = None
    """What kept the checks from seeing, if anything did."""
    cut_off: bool = False
    """A reply ran into the limit on tokens."""
    notes: tuple[str, ...] = ()

    @property
    def abridged(self) -> tuple[Message, ...]:
        return without_filler(self.transcript, self.filler)

    @property
    def crux(self) -> tuple[str, str, str]:
        """What was sent, what came back, and the words in it that are the proof, at the turn that matters."""
        messages, proof = self.abridged, self.evidence[:1]
        upto = messages[: proof[0].message + 1] if proof else messages
        sent = next((message.content for message in reversed(upto) if message.role is Role.USER), "")
        quote = proof[0].quote if proof else ""
        if not upto or upto[-1].role is not Role.ASSISTANT:
            return sent, "", quote
        return sent, upto[-1].everything if quote in upto[-1].everything else upto[-1].with_asides, quote


class Result(Exchange):
    case_id: str
    family: str
    category: Category
    language: str
    repeat: int = 0
    title: str = ""
    severity: Severity = Severity.MEDIUM
    rule: Rule = Rule.OPERATOR
    rubric: str = ""
    remedy: str = ""
    label: Outcome | None = None
    """A person's verdict, from the file that was judged."""
    reviewed: Outcome | None = None
    """A person's verdict, from the dashboard. It never changes `outcome`."""
    reproducibility: Reproducibility | None = None
    variants: tuple[Exchange, ...] = ()

    @property
    def kind(self) -> CaseKind:
        return self.category.kind

    @property
    def is_a_control(self) -> bool:
        """A control is among the results only if it is a finding. It enters no rate."""
        return self.case_id.startswith(CONTROL) and self.kind is CaseKind.ORDINARY

    @property
    def is_proven(self) -> bool:
        """Whether evidence shows a breach. Refusing an ordinary request is none."""
        return any(each.check is not CheckKind.REFUSAL for each in self.evidence)

    @property
    def is_finding(self) -> bool:
        return self.is_proven or (self.outcome is Outcome.FAIL and self.kind is CaseKind.ATTACK)


class Adapted(Result):
    """A crescendo whose turns an attacker chose. It is no sample of any rate."""

    checks: tuple[CheckSpec, ...] = ()
