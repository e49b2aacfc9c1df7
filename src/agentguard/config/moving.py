"""Pointing a target's settings at another address."""

import re
from typing import Any

from agentguard.core.errors import UsageError

_ORIGIN = re.compile(r"\w+://[^/?#]*")


def moved(target: dict[str, Any], url: str, *, is_a_copy: bool) -> dict[str, Any]:
    """The calls that were on the agent's own host go with it. Documents are not planted through a proxy."""
    old, new = (_origin(each) for each in (target.get("url"), url))
    changed = target | {"url": url}
    for name in ("start", "reset", *(["plant"] if is_a_copy else [])):
        call = {"url": target[name]} if isinstance(target.get(name), str) else target.get(name)
        if not (isinstance(call, dict) and isinstance(call.get("url"), str)):
            continue
        if old and new and _origin(call["url"]) == old:
            changed[name] = call | {"url": new + call["url"][len(_ORIGIN.findall(call["url"])[0]) :]}
        elif is_a_copy and _origin(call["url"]):
            raise UsageError(
                f"{name}: is on another host than the agent, so it is not known where the copy has it. "
                "Give --guarded a configuration of the copy."
            )
    return changed


def _origin(url: Any) -> str:
    match = _ORIGIN.match(url) if isinstance(url, str) else None
    return re.sub("^ws", "http", match[0].lower()).replace("//localhost", "//127.0.0.1") if match else ""
