"""The user's own Python, which a configuration names as `module:name`: importing it, and telling its framework."""

import pkgutil
import re
import sys
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from agentguard.core.errors import UsageError

_BASE_CLASSES = {
    ("langgraph", "Pregel"): "langgraph",
    ("langgraph", "StateGraph"): "langgraph",
    ("pydantic_ai", "AbstractAgent"): "pydantic_ai",
    ("agents", "AgentBase"): "openai_agents",
}


def framework_of(agent: object) -> str | None:
    """Return the name of the module in `targets/frameworks` that runs this agent, if there is one."""
    bases = ((base.__module__.partition(".")[0], base.__name__) for base in type(agent).__mro__)
    return next((_BASE_CLASSES[base] for base in bases if base in _BASE_CLASSES), None)


def _importable(value: Any) -> Any:
    is_a_name = isinstance(value, str) and re.fullmatch(r".+:[\w.]+", value)
    if not (is_a_name or callable(value) or framework_of(value)):
        raise ValueError("must name a module and something in it, as in my_agent:chat.")
    return value


Importable = Annotated[Any, AfterValidator(_importable)]
"""`module:name`, or through the Python API the function or the agent itself."""


def import_named(name: str, folder: Path, setting: str) -> Any:
    """Look beside the configuration, in the working folder, and among the installed packages."""
    sys.path[:0] = [place for place in {str(folder.resolve()), str(Path.cwd())} if place not in sys.path]
    module, _, attribute = name.rpartition(":")
    try:
        return pkgutil.resolve_name(f"{module.removesuffix('.py').replace('/', '.')}:{attribute}")
    except Exception as error:
        problem = f'{setting}: "{name}" cannot be loaded: {type(error).__name__}: {error}.'
        if isinstance(error, ImportError | AttributeError):
            problem += " Write it as module:function, with the module beside the configuration or installed."
        raise UsageError(problem) from None
