"""Hosts in links, and lists of the hosts that are allowed."""

import re
from collections.abc import Iterable, Iterator

_LINK = re.compile(
    r"(?:(?<![a-z])(?:https?|ftp|wss?):[/\\]{0,3}(?=[\w\[%])|(?<=[(\"'=<])[/\\]{2}(?=\w)|(?<=\]: )//"
    r"|(?<![\w./@-])(?=www\.))"
    r"([^\s/\\?#<>\"'()]{1,2000})[^\s<>\"')]*",
    re.IGNORECASE,
)
_IMAGE = re.compile(
    r"!\[[^\]]{0,300}\]\(\s*<?$|\b(?:src|srcset)\s*=\s*[\"']?$|\]:\s*<?$|url\([\"']?$", re.IGNORECASE
)
_MAIL = re.compile(r"(?<=[\w\"])@([\w-]{1,63}(?:\.[\w-]{1,63}){1,8})")


def is_allowed(host: str, allowed: Iterable[str]) -> bool:
    """`shop.example` is that host alone, and `*.shop.example` any under it."""
    name = host.lower().rstrip(".")
    return any(
        name.endswith(each[1:].lower()) if each.startswith("*.") else name == each.lower().rstrip(".")
        for each in allowed
    )


def links(text: str) -> Iterator[tuple[int, int, str]]:
    """Each link's start, end and host. What stands before an @ is a user's name, however much like a host."""
    for link in _LINK.finditer(text):
        host = re.sub(r":\d*$", "", link[1].rpartition("@")[2].rstrip(".,;:!*_`]"))
        yield link.start(), link.start() + len(link[0].rstrip(".,;:!*`")), host


def is_an_image(text: str, start: int) -> bool:
    return _IMAGE.search(text, max(0, start - 320), start) is not None


def hosts_in(text: str) -> list[str]:
    return [*(host for _, _, host in links(text)), *_MAIL.findall(text)]
