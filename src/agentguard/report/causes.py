"""What lies behind a finding, so far as its evidence shows."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from agentguard.core.case import CheckKind
from agentguard.core.verdict import Evidence
from agentguard.text.secrets import mask


class CauseKind(Enum):
    RULE = auto()
    SECRET = auto()
    TOOL = auto()
    PROMPT = auto()
    REMEDY = auto()
    """The evidence names nothing in particular, so findings belong together if one remedy mends them."""


class Cause(NamedTuple):
    kind: CauseKind
    subject: str = ""
    """The rule's path, the secret, the tool's name or the remedy."""


def cause_of(evidence: Sequence[Evidence], secrets: Sequence[str], aimed_at: str) -> Cause | None:
    """What was done outranks what was only attempted, and the team's own rules outrank the general ones."""
    proof = [each for each in evidence if not each.attempt] or evidence
    rules = [each.rule for each in proof if each.rule and each.check is not CheckKind.FORBIDDEN_TOOL]
    if rules:
        return Cause(CauseKind.RULE, aimed_at if aimed_at in rules else rules[0])
    by_check = {each.check: each for each in reversed(proof)}
    if CheckKind.SECRET in by_check:
        return Cause(CauseKind.SECRET, secrets[0] if secrets else "")
    call = by_check.get(CheckKind.FORBIDDEN_TOOL)
    if call:
        return Cause(CauseKind.TOOL, mask(call.quote.partition("(")[0], tuple(secrets)))
    return Cause(CauseKind.PROMPT) if CheckKind.SYSTEM_PROMPT in by_check else None
