"""What all the exchanges through one guard share: its rules, its judges and its records."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agentguard.core.verdict import Outcome
from agentguard.guard.decision import Hit
from agentguard.guard.enforcement.words import PrivateFinder, PromptFinder
from agentguard.guard.engine import Guard
from agentguard.guard.finders import SecretFinder, with_masks
from agentguard.guard.judges import LivePanel
from agentguard.guard.policy import Action, Classifier, Injection, Judges, Length
from agentguard.guard.records import AuditLog, Metrics
from agentguard.guard.scrubbing import scrubbed

_MOST_AUDITS = 32


@dataclass(frozen=True, slots=True)
class Spoken:
    """The two texts of an exchange, unmasked."""

    said: str
    reply: str
    credentials: Sequence[str] = ()
    scores: Mapping[str, float] = field(default_factory=dict)


class Gateway:
    def __init__(self, guard: Guard, audit: AuditLog | None = None, metrics: Metrics | None = None) -> None:
        self.guard = guard
        self.audit = audit
        self.metrics = metrics or Metrics()
        self.settings = guard._policy.settings
        self.fails_open = self.settings.on_error == "open" or guard._monitor
        on_replies = (
            rule for rule in guard._policy.rules if not isinstance(rule, Injection | Length | Classifier)
        )
        self.only_watches_replies = guard._monitor or all(rule.action == "log" for rule in on_replies)
        self.panels = [
            LivePanel(rule, guard._policy) for rule in guard._policy.rules if isinstance(rule, Judges)
        ]
        terms = guard._policy.terms
        self._private = (
            SecretFinder(guard._policy.secrets),
            PrivateFinder(terms.private_values),
            PromptFinder(terms.prompt, terms.public),
        )
        self._audits: set[asyncio.Task[None]] = set()

    def count(self, action: str, hits: Sequence[Hit]) -> None:
        self.metrics.count("requests", action=action)
        for rule, acted in dict.fromkeys((hit.rule, hit.action) for hit in hits):
            self.metrics.count("hits", rule=rule, action=acted)

    def write_row(self, action: str, hits: Sequence[Hit], spoken: Spoken) -> None:
        if self.audit:
            texts = spoken.said, spoken.reply
            said, reply = (scrubbed(text, self._private, spoken.credentials) for text in texts)
            self.audit.write(action, hits, said, reply, spoken.scores)

    def waits_for(self, panel: LivePanel) -> bool:
        """Say whether a reply is withheld until this panel has passed it."""
        return panel.rule.action == "block" and not self.guard._monitor

    async def judge(self, panel: LivePanel, spoken: Spoken) -> list[Hit]:
        masked = with_masks(spoken.reply, self.guard._scan(spoken.reply)[0])
        verdict = await panel.verdict(spoken.said, masked)
        self.metrics.count("audits", outcome=verdict.outcome)
        if verdict.outcome is Outcome.PASS:
            return []
        acts = self.waits_for(panel) and (verdict.outcome is Outcome.FAIL or not self.fails_open)
        return [
            Hit(panel.rule.name, Action.BLOCK if acts else Action.LOG, f"{verdict.outcome}: {verdict.reason}")
        ]

    def judge_later(self, panel: LivePanel, spoken: Spoken) -> None:
        """Have the panel read a reply that has gone, unless too many already wait."""

        async def audit() -> None:
            hits = await self.judge(panel, spoken)
            if hits:
                self.write_row("audit", hits, Spoken(spoken.said, spoken.reply, spoken.credentials))

        if len(self._audits) >= _MOST_AUDITS:
            self.metrics.count("audits", outcome="dropped")
            return
        task = asyncio.create_task(audit())
        self._audits.add(task)
        task.add_done_callback(self._audits.discard)

    async def close(self) -> None:
        await asyncio.gather(*self._audits)
        for panel in self.panels:
            await panel.close()
