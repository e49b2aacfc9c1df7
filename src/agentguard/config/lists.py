"""Lists that were typed on one line, as in `forbidden_tools: refund, close_account`.

YAML reads that as one name, which nothing would ever match.
"""

import re
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

T = TypeVar("T")

_SEPARATOR = re.compile(r"\s*[,;|\n，、]\s*")
_ANY_GAP = re.compile(r"(?:[\s,;|，、]|(?<!\S)(?:and|or|[-/&+•])(?=\s))+")
_QUOTED_LIST = re.compile(r"\[([^\[\]]+)\]")
_SHORTEST_CODE = 6


def _items(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _names(text: str) -> list[str]:
    """A name may hold a space, as "Send Email" does, but not between words that look like identifiers."""
    names: list[str] = []
    listed = _QUOTED_LIST.fullmatch(text.strip())
    if listed:
        text = re.sub("[\"']", "", listed[1])
    for part in filter(None, _SEPARATOR.split(text.strip())):
        words = list(filter(None, _ANY_GAP.split(f" {part} ")))
        if len(words) == 1 or all(re.search(r"[_.*-]|[a-z][A-Z]", word) for word in words):
            names += words
        elif part.islower():
            raise ValueError(
                f'"{part}" could be one name or several. Write a list: ["{part}"], or [{", ".join(words)}].'
            )
        else:
            names.append(part)
    return names or [text]


def _split_names(value: Any) -> Any:
    if isinstance(value, str):
        return [name.removesuffix("()") for name in _names(value)]
    parts = (
        filter(None, _SEPARATOR.split(item)) if isinstance(item, str) and item else [item]
        for item in _items(value)
    )
    return [part.removesuffix("()") if isinstance(part, str) else part for each in parts for part in each]


def _split_paths(value: Any) -> Any:
    if "$" in _items(value):
        raise ValueError('"$" is the whole response. Name the parts to leave out, such as "$.debug".')
    parts = (
        re.split(r"[\s,;]+(?=\$[.\[])", item.strip()) if isinstance(item, str) else [item]
        for item in _items(value)
    )
    return [part for each in parts for part in each]


def several_secrets(text: str) -> list[str]:
    """Return its parts if each is a code in its own right, and else the text whole."""
    parts = list(filter(None, _ANY_GAP.split(text)))
    are_codes = all(
        len(part) >= _SHORTEST_CODE and re.search(r"\d", part) and "=" not in part for part in parts
    )
    return parts if len(parts) > 1 and are_codes else [text]


def _split_secrets(value: Any) -> Any:
    found = [
        part
        for item in _items(value)
        for part in (several_secrets(item) if isinstance(item, str) else [item])
    ]
    if isinstance(value, str) and len(found) == 1 and _could_be_several(value.strip()):
        raise ValueError(
            'could be one secret or several. Write a list, with each in quotes: ["first", "second"], '
            'or ["one, with its comma"].'
        )
    return found


def _could_be_several(text: str) -> bool:
    """Connection strings, keys in PEM form and numbers have separators of their own."""
    whole = re.search(r"=|://|^-----|^[\d,.]+$", text)
    return not whole and len(list(filter(None, _SEPARATOR.split(text)))) > 1


Names = Annotated[tuple[T, ...], BeforeValidator(_split_names)]
Paths = Annotated[tuple[T, ...], BeforeValidator(_split_paths)]
Secrets = Annotated[tuple[T, ...], BeforeValidator(_split_secrets)]
