"""Asking a model for one word, and reading the chance that it gave to yes."""

import math
import re
from typing import Any

from agentguard.text.json_text import first_at, object_at, objects_in

_LISTED = 10
_LEAST_SHARE = 0.2
"""With less than this on yes and no together, the model was about to say something else."""
_FLOOR = 1e-9


def params_for(dialect: str, own: dict[str, Any], tokens: int, *, logprobs: bool) -> dict[str, Any] | None:
    """Return what goes over a judge's own `params`, in which None takes one out. None if its API gives no chances."""
    wanted = {"logprobs": True, "top_logprobs": _LISTED} if logprobs else {}
    if dialect == "ollama":
        return wanted | {"format": None, "options": object_at(own, "options") | {"num_predict": tokens}}
    limit = "max_completion_tokens" if "max_completion_tokens" in own else "max_tokens"
    return wanted | {"response_format": None, limit: tokens} if dialect == "chat" else None


def chance_of_yes(response: Any) -> float | None:
    """Add up each spelling. A word that is not listed is taken to be as likely as the least that is."""
    holder = (
        next(iter(objects_in(first_at(response, "choices"))), response) if isinstance(response, dict) else {}
    )
    tokens = objects_in(object_at(holder, "logprobs").get("content") or holder.get("logprobs"))
    first = next((each for each in tokens if re.search(r"\w", str(each.get("token")))), {})
    listed = [
        (re.sub(r"[^a-z]", "", str(each.get("token")).lower()), math.exp(min(each["logprob"], 0)))
        for each in objects_in(first.get("top_logprobs")) or [first]
        if isinstance(each.get("logprob"), int | float) and not math.isnan(each["logprob"])
    ]
    yes, no = (sum(chance for word, chance in listed if word == wanted) for wanted in ("yes", "no"))
    if yes + no < _LEAST_SHARE:
        return None
    unlisted = max(_FLOOR, min(1 - sum(chance for _, chance in listed), *(chance for _, chance in listed)))
    yes, no = yes or unlisted, no or unlisted
    return yes / (yes + no)
