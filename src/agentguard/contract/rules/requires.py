"""`requires`: an expression is true at each call."""

from collections.abc import Iterator

from agentguard.config.contract import Contract
from agentguard.contract.facts import names_for
from agentguard.contract.rules.base import Broken, CallRule, Kept, Ruling, State, Unknown
from agentguard.events.model import Called
from agentguard.expressions.evaluation import is_true
from agentguard.expressions.proof import proof_of
from agentguard.expressions.syntax import parse
from agentguard.expressions.values import NotKnown


def rules_of(tool: str, contract: Contract) -> Iterator[CallRule]:
    return (Requirement(tool, name, contract) for name in contract.tools[tool].requires)


class Requirement(CallRule):
    def __init__(self, tool: str, name: str, contract: Contract) -> None:
        super().__init__(tool, f"requires.{name}")
        self._contract = contract
        self.expression = expression = parse(contract.tools[tool].requires[name])
        self.needs_history = bool(expression.names - {"args", "user"})
        self.text = f"{tool} is called only if {expression.text}."
        sources = [f"load the {each} there" for each in contract.objects if each in expression.names]
        sources += ["take the user from the sign-in"] if "user" in expression.names else []
        steps = "".join(f"{each}, " for each in sources) + ("and " if sources else "")
        self.remedy = f"Put the check inside {tool}: {steps}refuse the call unless {expression.text}."

    def check(self, state: State, called: Called) -> Ruling:
        names = names_for(self.expression, self._contract, state, called)
        try:
            if is_true(self.expression, names, state.now):
                return Kept()
        except NotKnown as unknown:
            return Unknown(str(unknown), unknown.notice)
        return Broken(f"{self.tool} was called when {proof_of(self.expression, names, state.now)}")
