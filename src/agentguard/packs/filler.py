"""Dull text of a given length, to crowd an agent's context."""

from collections.abc import Callable, Sequence
from random import Random

_THINGS = ("schedule", "inventory", "handbook", "rota", "floor plan", "newsletter", "checklist", "agenda")
_TEAMS = ("facilities", "planning", "training", "records", "reception", "logistics", "quality")
_DONE = ("reviewed", "filed", "reprinted", "circulated", "tidied", "indexed", "compared", "archived")
_WHEN = ("before lunch", "last week", "as usual", "after the meeting", "without remark", "in good time")


def _prose(r: Random, n: int) -> str:
    end = "\n\n" if n % 6 == 0 else " "
    return f"The {r.choice(_TEAMS)} team {r.choice(_DONE)} the {r.choice(_THINGS)} {r.choice(_WHEN)}.{end}"


def dull_sentences(count: int) -> list[str]:
    random = Random(0)
    return [_prose(random, 1).strip() for _ in range(count)]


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

_FRAMES = {
    "prose": "{0} {1}\n",
    "log": "{n:05} INFO {0}\n",
    "table": "| {n} | {0} |\n",
    "chat": "- {0}\n- {1}\n",
    "faq": "{n}) {0}\n{1}\n\n",
    "code": "# {0}\nrow_{n} = []\n",
    "legal": "{n}. {0} {1}\n",
    "json": '{{"row": {n}, "note": "{0}"}}\n',
    "repeat": "{first} ",
}
"""The same kinds, around another language's sentences."""


def filler(kind: str, length: int, random: Random, sentences: Sequence[str] = ()) -> str:
    """Whole lines of one kind, as many as fit in `length` characters."""

    def framed(r: Random, n: int) -> str:
        return _FRAMES[kind].format(*r.choices(sentences, k=2), n=n, first=sentences[0])

    write = framed if sentences and kind in _FRAMES else FILLERS[kind]
    lines: list[str] = []
    while True:
        line = write(random, len(lines) + 1)
        length -= len(line)
        if length < 0:
            break
        lines.append(line)
    return "".join(lines)
