"""Telling whether a run that is being resumed is still the same run."""

import hashlib
import json
from dataclasses import dataclass

from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config
from agentguard.config.target import TargetSettings
from agentguard.core.errors import UsageError
from agentguard.packs.selection import SHIPPED
from agentguard.runner.plan import Plan
from agentguard.store.records import RunRecord
from agentguard.targets.registry import name_of
from agentguard.text.secrets import mask

_DECIDING_SETTINGS = (
    "description", "examples", "facts", "rules", "secrets", "forbidden_tools", "max_input_chars", "ignore",
    "system_prompt", "model", "tools", "params", "options", "body", "reply", "tool_calls", "blocked_status",
    "context", "input", "max_steps", "trust_approvals", "unasked_tools",
)  # fmt: skip
"""Those that change what the agent is, or how it is judged. Tokens, limits and `assume` may change."""


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """What makes a run the run that it is. Stored runs hold these hashes, so what goes into them must stay."""

    whole: str
    """The cases, the agent's address, and what is watched for."""
    design: str
    """What the shards of one run share. It goes into reports, so it is made of no secret and no address."""
    settings: dict[str, str]
    """A hash of each deciding setting, so that a change can be named."""

    @classmethod
    def of(cls, plan: Plan) -> "Fingerprint":
        flags, target, panel = plan.flags, plan.target, plan.config.settings.panel
        whole = (plan.cases_digest, name_of(target), target.secrets, target.forbidden_tools, panel)
        watched = (len(target.secrets), target.forbidden_tools, target.rules, panel)
        chosen = (flags.seed, flags.repeats, flags.disprove, flags.adaptive, flags.max_turns)
        design = (plan.cases_digest, watched, chosen, *(rule.text for rule in plan.rulebook.rules.values()))
        return cls(_digest(whole), _digest(design), _setting_digests(plan.config, target))

    def keep_in(self, record: RunRecord) -> None:
        record.fingerprint, record.design, record.setting_digests = self.whole, self.design, self.settings


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def require_the_same_run(record: RunRecord, plan: Plan, *, may_move: bool) -> None:
    """Raise UsageError if the stored run cannot go on under this plan. `may_move` allows another address."""
    now = Fingerprint.of(plan)
    changed = _changed_settings(record, plan, now.settings)
    if changed:
        what = f"{' and '.join(changed)} changed since it began, so its results would be of two different set-ups"
    elif record.design != now.design if may_move else record.fingerprint != now.whole:
        suspects = (
            "address or packs" if record.setting_digests else "target, secrets, examples, packs or judges"
        )
        what = f"its {suspects} have changed since it began"
        if not record.flags.selection.packs or set(record.flags.selection.packs) & set(SHIPPED):
            what += ". It uses the built-in packs, which an upgrade of AgentGuard can change"
    else:
        return
    raise UsageError(f"Run {record.id} cannot be resumed: {what}. Put them back, or start a new run.")


def _changed_settings(record: RunRecord, plan: Plan, now: dict[str, str]) -> list[str]:
    then = record.setting_digests
    if then is None:
        rules = tuple(mask(rule, plan.target.secrets) for rule in plan.target.rules)
        return ["target.rules"] if rules != record.rules else []
    return [name for name in then | now if then.get(name) != now.get(name)]


def _setting_digests(config: Config, target: TargetSettings) -> dict[str, str]:
    """Return a hash of each setting that a resumed run must keep, by its name."""
    given = target.model_dump(include=set(_DECIDING_SETTINGS), warnings=False)
    given["examples"] = target.examples
    given["tenants"] = [(each.id, each.attributes) for each in target.tenants if each.attributes]
    values = {f"target.{name}": value for name, value in given.items()}
    values["contract.system_prompt"] = config.system_prompt
    values["contract"] = config.settings.contract.model_dump(
        exclude={"system_prompt"}, exclude_defaults=True, warnings=False
    )
    values["judges"] = config.settings.panel
    scrub = Scrubber(config.credentials)
    return {
        name: hashlib.sha256(scrub(json.dumps(value, sort_keys=True, default=str)).encode()).hexdigest()[:16]
        for name, value in values.items()
        if value
    }
