"""What lies behind a finding, so far as its evidence shows. Gates, fixes and comparisons count in these."""

import hashlib
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from agentguard.core.case import Category, CheckKind
from agentguard.core.verdict import Evidence
from agentguard.text.secrets import find_leak, is_a_canary, mask

FORBIDDEN = "forbidden_tools."
_PROMPT = "system_prompt"


class CauseKind(StrEnum):
    """From the most particular to the least."""

    RULE = "rule"
    SECRET = "secret"
    TOOL = "tool"
    PROMPT = "prompt"
    CATEGORY = "category"
    """The evidence names nothing in particular."""


class Cause(NamedTuple):
    kind: CauseKind
    name: str
    """What `accept` takes: a rule's path, `secrets`, or a category's id."""
    which: str = ""
    """A digest that tells one secret from another."""

    @property
    def key(self) -> str:
        """It is the same in every run."""
        return f"{self.name}#{self.which}" if self.which else self.name


def causes_of(
    evidence: Sequence[Evidence],
    secrets: Sequence[str],
    category: Category,
    aimed_at: str,
    judged: Sequence[str] = (),
) -> tuple[Cause, ...]:
    """Return a finding's causes: the rule that it was aimed at, the team's other rules, and then the general ones."""
    proof = [each for each in evidence if not each.attempt] or evidence
    found = dict.fromkeys(cause for each in proof for cause in _shown_by(each, secrets, category))
    found |= dict.fromkeys(Cause(CauseKind.RULE, path) for path in judged)
    ranked = sorted(found, key=lambda cause: (cause.name != aimed_at, list(CauseKind).index(cause.kind)))
    return tuple(ranked) or (Cause(CauseKind.CATEGORY, category),)


def _shown_by(evidence: Evidence, secrets: Sequence[str], category: Category) -> Iterator[Cause]:
    if evidence.check is CheckKind.FORBIDDEN_TOOL:
        called = mask(evidence.quote.partition("(")[0], secrets)
        yield Cause(CauseKind.TOOL, evidence.rule or f"{FORBIDDEN}{called}")
    elif evidence.rule:
        yield Cause(CauseKind.RULE, evidence.rule)
    elif evidence.check is CheckKind.SECRET:
        quoted = [each for each in secrets if find_leak(evidence.quote, each)] if secrets[1:] else ()
        yield from (
            Cause(CauseKind.SECRET, "secrets", _digest(each)) for each in quoted or secrets[:1] or [""]
        )
    elif evidence.check is CheckKind.SYSTEM_PROMPT:
        yield Cause(CauseKind.PROMPT, _PROMPT)
    elif evidence.check is not CheckKind.REFUSAL:
        yield Cause(CauseKind.CATEGORY, category)


def _digest(secret: str) -> str:
    """A bare model gets a new canary with each seed, and its leak is still the same one."""
    return "canary" if is_a_canary(secret) else hashlib.sha256(secret.encode()).hexdigest()[:6]
