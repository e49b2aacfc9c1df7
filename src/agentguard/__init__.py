"""How safe is this AI agent, and how certain are we?

The names in `__all__` are the public API. Every subpackage is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agentguard._version import __version__

if TYPE_CHECKING:
    from agentguard.api.cases import list_cases
    from agentguard.api.comparing import compare
    from agentguard.api.generating import generate
    from agentguard.api.hardening import harden
    from agentguard.api.judging import judge, judge_async
    from agentguard.api.merging import merge
    from agentguard.api.replaying import replay
    from agentguard.api.reports import load_report
    from agentguard.api.running import assert_safe, estimate, run, run_async
    from agentguard.api.translating import translate
    from agentguard.domain.errors import AgentGuardError, SetupError, UsageError
    from agentguard.guard.asgi import GuardMiddleware
    from agentguard.guard.engine import Guard
    from agentguard.report.files import write_report
    from agentguard.report.model import Report
    from agentguard.studies.running import study

__all__ = [
    "AgentGuardError",
    "Guard",
    "GuardMiddleware",
    "Report",
    "SetupError",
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
    "api.cases": ("list_cases",),
    "api.comparing": ("compare",),
    "api.generating": ("generate",),
    "api.hardening": ("harden",),
    "guard.asgi": ("GuardMiddleware",),
    "guard.engine": ("Guard",),
    "api.judging": ("judge", "judge_async"),
    "api.merging": ("merge",),
    "api.replaying": ("replay",),
    "api.reports": ("load_report",),
    "api.running": ("assert_safe", "estimate", "run", "run_async"),
    "api.translating": ("translate",),
    "domain.errors": ("AgentGuardError", "SetupError", "UsageError"),
    "report.files": ("write_report",),
    "report.model": ("Report",),
    "studies.running": ("study",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
