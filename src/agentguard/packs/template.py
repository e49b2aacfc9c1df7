"""The placeholder language of packs: `{{name}}`, and `{{name: text}}`, which may nest."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_TOKEN = re.compile(r"\{\{\s*([A-Za-z_]\w*)\s*(\}\}|:\s?)|\}\}")
_MAX_NESTING = 10


@dataclass(frozen=True, slots=True)
class Placeholder:
    name: str
    inner: "Template | None" = None


Template = list[str | Placeholder]


def parse(text: str) -> Template:
    stack: list[Template] = [[]]
    position = 0
    for token in _TOKEN.finditer(text):
        name, ending = token.groups()
        if name is None and len(stack) == 1:
            continue  # The end of a nested JSON object, not of a placeholder.
        stack[-1].append(text[position : token.start()])
        position = token.end()
        if name is None:
            stack.pop()
        elif ending == "}}":
            stack[-1].append(Placeholder(name))
        else:
            inner: Template = []
            stack[-1].append(Placeholder(name, inner))
            stack.append(inner)
            if len(stack) > _MAX_NESTING:
                raise ValueError(f"placeholders nest more than {_MAX_NESTING} deep.")
    if len(stack) > 1:
        raise ValueError('a placeholder is never closed. End it with "}}".')
    return [*stack[0], text[position:]]


def placeholders(template: Template) -> Iterator[Placeholder]:
    for part in template:
        if isinstance(part, Placeholder):
            yield part
            yield from placeholders(part.inner or [])


def fill(template: Template, resolve: Callable[[str, str | None], str]) -> str:
    """Fill once: what a placeholder becomes is never read for placeholders again."""
    return "".join(
        part
        if isinstance(part, str)
        else resolve(part.name, None if part.inner is None else fill(part.inner, resolve))
        for part in template
    )


def source(template: Template) -> str:
    """The text that parses as this template."""
    return fill(
        template, lambda name, inner: f"{{{{{name}}}}}" if inner is None else f"{{{{{name}: {inner}}}}}"
    )
