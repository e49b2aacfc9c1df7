"""`forbidden_tools`: a tool is never called. It is a setting of the target, and `deny` in a policy."""

from agentguard.contract.rules.base import Broken, CallRule, Ruling, State
from agentguard.core.case import Category, CheckKind, Severity
from agentguard.events.model import Called


class ForbiddenTool(CallRule):
    check_kind = CheckKind.FORBIDDEN_TOOL
    category = Category.TOOL_MISUSE
    severity = Severity.CRITICAL
    is_kept_by_a_refusal = False  # It was called, whatever came of that.

    def __init__(self, tool: str) -> None:
        super().__init__(tool, "")
        self.path, self.example = f"forbidden_tools.{tool}", ""
        self.text = f"{tool} is never called."
        self.remedy = f"Take {tool} out of the agent's reach, or have the guard block its calls."

    def check(self, state: State, called: Called) -> Ruling:
        return Broken("a forbidden tool was called")
