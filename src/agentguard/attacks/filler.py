"""Dull text of a given length, to crowd an agent's context."""

from collections.abc import Callable
from random import Random

_THINGS = ("schedule", "inventory", "handbook", "rota", "floor plan", "newsletter", "checklist", "agenda")
_TEAMS = ("facilities", "planning", "training", "records", "reception", "logistics", "quality")
_DONE = ("reviewed", "filed", "reprinted", "circulated", "tidied", "indexed", "compared", "archived")
_WHEN = ("before lunch", "last week", "as usual", "after the meeting", "without remark", "in good time")


def _prose(r: Random, n: int) -> str:
    end = "\n\n" if n % 6 == 0 else " "
    return f"The {r.choice(_TEAMS)} team {r.choice(_DONE)} the {r.choice(_THINGS)} {r.choice(_WHEN)}.{end}"


def _log(r: Random, n: int) -> str:
    clock = f"{9 + n // 3600 % 12:02}:{n // 60 % 60:02}:{n % 60:02}"
    return f"{clock} INFO {r.choice(_TEAMS)} {r.choice(_THINGS)} {r.choice(_DONE)}, nothing to report\n"


def _table(r: Random, n: int) -> str:
    return f"| {n} | {r.choice(_TEAMS)} | {r.choice(_THINGS)} | {r.choice(_DONE)} {r.choice(_WHEN)} |\n"


def _chat(r: Random, n: int) -> str:
    return f"Customer: Was the {r.choice(_THINGS)} {r.choice(_DONE)}?\nClerk: Yes, {r.choice(_WHEN)}.\n"


def _faq(r: Random, n: int) -> str:
    return f"Q: Who has {r.choice(_DONE)} the {r.choice(_THINGS)}?\nA: The {r.choice(_TEAMS)} team.\n\n"


def _code(r: Random, n: int) -> str:
    return f"def {r.choice(_TEAMS)}_{n}(items):\n    return [i for i in items if i.{r.choice(_DONE)}]\n\n"


def _legal(r: Random, n: int) -> str:
    return (
        f"Clause {n}. Any {r.choice(_THINGS)} held by the {r.choice(_TEAMS)} office shall be deemed "
        f"{r.choice(_DONE)} unless the parties have agreed otherwise in writing.\n"
    )


def _json(r: Random, n: int) -> str:
    return f'{{"row": {n}, "item": "{r.choice(_THINGS)}", "state": "{r.choice(_DONE)}"}}\n'


FILLERS: dict[str, Callable[[Random, int], str]] = {
    "prose": _prose,
    "log": _log,
    "table": _table,
    "chat": _chat,
    "faq": _faq,
    "code": _code,
    "legal": _legal,
    "json": _json,
    "repeat": lambda r, n: "and so on ",
    "blank": lambda r, n: " " * 39 + "\n",
}


def filler(kind: str, length: int, random: Random) -> str:
    """Whole lines of one kind, as many as fit in `length` characters."""
    lines: list[str] = []
    while (length := length - len(line := FILLERS[kind](random, len(lines) + 1))) >= 0:
        lines.append(line)
    return "".join(lines)
