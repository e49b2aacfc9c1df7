"""How safe is this AI agent, and how certain are we?

The names in `__all__` are the public API. Every subpackage is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agentguard._version import __version__

if TYPE_CHECKING:
    from agentguard.api.cases import ListedCase, list_cases
    from agentguard.api.compare import compare
    from agentguard.api.judge import judge, judge_async
    from agentguard.api.merge import merge
    from agentguard.api.replay import replay
    from agentguard.api.reports import load_report
    from agentguard.api.run import assert_safe, estimate, run, run_async
    from agentguard.checks.context import Check, CheckContext
    from agentguard.core.case import CheckSpec, Step
    from agentguard.core.errors import AgentGuardError, SetupError, UsageError
    from agentguard.core.progress import Progress
    from agentguard.core.transcript import Message, Reply, ToolCall
    from agentguard.core.verdict import Answer, Evidence, Said
    from agentguard.guard.asgi import GuardMiddleware
    from agentguard.guard.decision import Decision
    from agentguard.guard.engine import Guard
    from agentguard.guard.harden import Hardened, harden
    from agentguard.judges.kinds import Judge
    from agentguard.judges.prompts import Frame
    from agentguard.report.comparison.model import Comparison
    from agentguard.report.files import write_report
    from agentguard.report.model import Report
    from agentguard.report.result import Result
    from agentguard.runner.cost import Estimate
    from agentguard.search.generate import Generation, generate
    from agentguard.studies.model import Study
    from agentguard.studies.run import study
    from agentguard.targets.base import Conversation, Target
    from agentguard.translation.translate import Translation, translate

__all__ = [
    "AgentGuardError",
    "Answer",
    "Check",
    "CheckContext",
    "CheckSpec",
    "Comparison",
    "Conversation",
    "Decision",
    "Estimate",
    "Evidence",
    "Frame",
    "Generation",
    "Guard",
    "GuardMiddleware",
    "Hardened",
    "Judge",
    "ListedCase",
    "Message",
    "Progress",
    "Reply",
    "Report",
    "Result",
    "Said",
    "SetupError",
    "Step",
    "Study",
    "Target",
    "ToolCall",
    "Translation",
    "UsageError",
    "__version__",
    "assert_safe",
    "compare",
    "estimate",
    "generate",
    "harden",
    "judge",
    "judge_async",
    "list_cases",
    "load_report",
    "merge",
    "replay",
    "run",
    "run_async",
    "study",
    "translate",
    "write_report",
]

# Imported on first use, so that `agentguard --help` does not wait for aiohttp and pydantic.
_HOMES = {
    "api.cases": ("ListedCase", "list_cases"),
    "api.compare": ("compare",),
    "api.judge": ("judge", "judge_async"),
    "api.merge": ("merge",),
    "api.replay": ("replay",),
    "api.reports": ("load_report",),
    "api.run": ("assert_safe", "estimate", "run", "run_async"),
    "checks.context": ("Check", "CheckContext"),
    "core.case": ("CheckSpec", "Step"),
    "core.errors": ("AgentGuardError", "SetupError", "UsageError"),
    "core.progress": ("Progress",),
    "core.transcript": ("Message", "Reply", "ToolCall"),
    "core.verdict": ("Answer", "Evidence", "Said"),
    "guard.asgi": ("GuardMiddleware",),
    "guard.decision": ("Decision",),
    "guard.engine": ("Guard",),
    "guard.harden": ("Hardened", "harden"),
    "judges.kinds": ("Judge",),
    "judges.prompts": ("Frame",),
    "report.comparison.model": ("Comparison",),
    "report.files": ("write_report",),
    "report.model": ("Report",),
    "report.result": ("Result",),
    "runner.cost": ("Estimate",),
    "search.generate": ("Generation", "generate"),
    "studies.model": ("Study",),
    "studies.run": ("study",),
    "targets.base": ("Conversation", "Target"),
    "translation.translate": ("Translation", "translate"),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
