"""The pieces that every section is made of."""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from agentguard.report.words import printable

EXCERPT = 200


def ends(words: str) -> str:
    flat = " ".join(words.split())
    return flat if len(flat) <= EXCERPT else f"{flat[: EXCERPT // 3]} … {flat[-EXCERPT * 2 // 3 :]}"


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def hanging(label: str, body: Text, width: int = 0) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim", no_wrap=True, min_width=width)
    grid.add_column(overflow="fold")
    grid.add_row(Text(label), body)
    return grid


def section(title: str, parts: Iterable[RenderableType]) -> Group | None:
    padded = [Padding(part, (0, 0, 0, 2), expand=False) for part in parts]
    return Group(text(title, "bold"), *padded) if padded else None


def figures(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """A name, then figures. A column with nothing in it is left out."""
    cells = list(rows)
    kept = [index for index in range(len(header)) if any(row[index] for row in cells)]
    table = Table(box=None, pad_edge=False, padding=(0, 2, 0, 0), header_style="dim")
    for index in kept:
        table.add_column(text(header[index]), justify="right" if index else "left", overflow="fold")
    for row in cells:
        table.add_row(*(text(row[index]) for index in kept))
    return table


def some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
