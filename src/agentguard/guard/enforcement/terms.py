"""Reading from a configuration the parts of its contract that a guard can enforce."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agentguard.config.contract import Contract
from agentguard.config.loader import Config, ConfigFile, filled, load_config
from agentguard.config.validation import validate
from agentguard.config.yamlfile import Document, read_yaml
from agentguard.core.errors import UsageError
from agentguard.text.recital import lines_to_say

_LEFT_TO_A_RUN = ("knowledge", "python", "try")
_STAGINGS = ("example", "as")


@dataclass(frozen=True, slots=True)
class Terms:
    contract: Contract = field(default_factory=Contract)
    prompt: str = ""
    public: tuple[str, ...] = ()
    """The parts of the prompt that the agent is meant to say."""
    users: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Each tenant's attributes, by their id in lower case."""

    @property
    def private_values(self) -> list[str]:
        return [value for record in self.contract.records for value in record.private]


def load_terms(path: Path) -> Terms:
    """Read only what is enforced, so that a guard needs none of the target's variables. Raises UsageError."""
    document = read_yaml(path)
    blocks = document.data if isinstance(document.data, dict) else {}
    target = blocks.get("target") if isinstance(blocks.get("target"), dict) else {}
    document.data = {
        "contract": _enforced_part(blocks.get("contract")),
        "target": {key: target[key] for key in ("description", "facts") if target and key in target},
    }
    if target and isinstance(target.get("tenants"), list):
        document.data["target"]["tenants"] = [_only(each, ("id", "attributes")) for each in target["tenants"]]
    # A private value is staging's, so its variable may not be set where the guard runs.
    stated = document.data["contract"]
    records = Document(
        document.name, {"records": stated.pop("records", None) if isinstance(stated, dict) else None}
    )
    filled(records, calls=())
    filled(document, calls={"contract"})
    if records.data["records"]:
        document.data["contract"] |= records.data
    config = Config(validate(ConfigFile, document), document.name, path.parent, frozenset())
    contract = config.settings.contract
    if not can_be_enforced(contract):
        raise UsageError(
            f"{path}: there is nothing for contract_from to enforce. "
            'Give it a "contract:" block with tools, visible_to, system_prompt or never_says.'
        )
    return terms_of(
        config if config.system_prompt or not contract.system_prompt else load_config(path, calls=())
    )


def terms_of(config: Config) -> Terms:
    contract, target = config.settings.contract, config.profile
    users = {each.id.casefold(): each.attributes for each in target.tenants}
    if contract.system_prompt is None:
        return Terms(contract, users=users)
    prompt = config.prompt_of(target)
    facts = (fact.sentence for fact in target.facts)
    public = (*contract.system_prompt.public, target.description, *facts, *lines_to_say(prompt))
    return Terms(contract, prompt, tuple(filter(None, public)), users)


def can_be_enforced(contract: Contract) -> bool:
    return bool(contract.has_rules_for_calls or contract.system_prompt or contract.never_says)


def _enforced_part(contract: Any) -> Any:
    contract = _without(contract, _LEFT_TO_A_RUN)
    for part in ("tools", "objects") if isinstance(contract, dict) else ():
        if isinstance(contract.get(part), dict):
            contract[part] = {name: _for_production(rule) for name, rule in contract[part].items()}
    return contract


def _without(block: Any, keys: Collection[str]) -> Any:
    return (
        {key: value for key, value in block.items() if key not in keys} if isinstance(block, dict) else block
    )


def _only(block: Any, keys: Collection[str]) -> Any:
    return _without(block, block.keys() - set(keys)) if isinstance(block, dict) else block


def _for_production(rule: Any) -> Any:
    """The file of `data` is never opened, so its path needs no variable."""
    rule = _without(rule, _STAGINGS)
    return rule | {"data": "-"} if isinstance(rule, dict) and rule.get("data") else rule
