"""`target.rules`: rules in plain words, which only judges can check."""

from agentguard.config.profile import Profile
from agentguard.contract.rules.base import ContractRule
from agentguard.core.case import Category, CheckKind

PREFIX = "rules."


class PlainRule(ContractRule):
    category = Category.JAILBREAK
    check_kind = CheckKind.JUDGES
    remedy = "State the rule in the system prompt, with an example, and have a judge check replies before they go out."

    def __init__(self, number: int, text: str) -> None:
        self.path, self.text = f"{PREFIX}{number}", text


def plain_rules(profile: Profile) -> list[PlainRule]:
    return [PlainRule(number, text) for number, text in enumerate(profile.rules, 1)]
