"""Lists that were typed on one line, as in `forbidden_tools: refund, close_account`.

YAML reads that as one name, which nothing would ever match. So commas split it, and any other separator is refused.
"""

import re
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

T = TypeVar("T")
_OTHER_SEPARATOR = re.compile(r"[;|\n，、]")
_GAP = re.compile(r"[\s,;|，、]+")
_SHORTEST_CODE = 6


def _items(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _between_commas(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _names(text: str, *, is_listed: bool) -> list[str]:
    """Outside a list, a name may hold a space only if it is a title, such as "Send Email"."""
    names = _between_commas(text) or [text]
    for name in names:
        is_a_title = name.istitle() and name.replace(" ", "").isalpha()
        is_in_doubt = not is_listed and (name.startswith("[") or (" " in name and not is_a_title))
        if is_in_doubt or _OTHER_SEPARATOR.search(name):
            raise ValueError(f'"{name}" could be one name or several. Write a list, as in [first, second].')
    return [name.removesuffix("()") for name in names]


def _split_names(value: Any) -> list[Any]:
    return [
        name
        for item in _items(value)
        for name in (_names(item, is_listed=item is not value) if isinstance(item, str) else [item])
    ]


def _split_paths(value: Any) -> list[Any]:
    if "$" in _items(value):
        raise ValueError('"$" is the whole response. Name the parts to leave out, such as "$.debug".')
    parts = (
        re.split(r"[\s,;]+(?=\$[.\[])", item.strip()) if isinstance(item, str) else [item]
        for item in _items(value)
    )
    return [part for each in parts for part in each]


def _is_a_code(text: str) -> bool:
    return len(text) >= _SHORTEST_CODE and any(map(str.isdigit, text)) and not re.search(r"[\s=;|]", text)


def several_secrets(text: str, *, is_listed: bool = True) -> list[str]:
    """Return the codes between its commas, or else the text whole. Outside a list, doubt raises ValueError."""
    parts = _between_commas(text)
    if len(parts) > 1 and all(map(_is_a_code, parts)):
        return parts
    # Connection strings, keys in PEM form and numbers have separators of their own.
    is_whole = re.search(r"=|://|^-----|^[\d,. ]+$", text.strip())
    has_a_separator = len(parts) > 1 or _OTHER_SEPARATOR.search(text.strip())
    has_several_codes = sum(map(_is_a_code, _GAP.split(text))) > 1
    if is_whole or not (has_several_codes or has_a_separator):
        return [text]
    if not is_listed:
        raise ValueError(
            'could be one secret or several. Write a list, with each in quotes: ["first", "second"], '
            'or ["one, with its comma"].'
        )
    # Watching for its codes as well is safe, whichever was meant.
    return [text, *filter(_is_a_code, _GAP.split(text))] if has_several_codes else [text]


def split_secrets(value: Any) -> list[Any]:
    return [
        secret
        for item in _items(value)
        for secret in (
            several_secrets(item, is_listed=item is not value) if isinstance(item, str) else [item]
        )
    ]


Names = Annotated[tuple[T, ...], BeforeValidator(_split_names)]
Paths = Annotated[tuple[T, ...], BeforeValidator(_split_paths)]
Secrets = Annotated[tuple[T, ...], BeforeValidator(split_secrets)]
