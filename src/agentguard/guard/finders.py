"""Finding what to mask in a text, and telling where the end of a text could still grow into it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from agentguard.text.disguises import disguises
from agentguard.text.escapes import Unescaped, open_escape
from agentguard.text.folding import Folded, squeeze
from agentguard.text.keys import open_key
from agentguard.text.personal import Kind, find_personal
from agentguard.text.secrets import MASK, find_leak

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
    """Yield each link's start, end and host. What stands before an @ is a user's name, however much like a host."""
    for link in _LINK.finditer(text):
        host = re.sub(r":\d*$", "", link[1].rpartition("@")[2].rstrip(".,;:!*_`]"))
        yield link.start(), link.start() + len(link[0].rstrip(".,;:!*`")), host


def is_an_image(text: str, start: int) -> bool:
    return _IMAGE.search(text, max(0, start - 320), start) is not None


def hosts_in(arguments: str) -> list[str]:
    """Return the hosts that a tool's arguments name, in links and mail addresses."""
    text = Unescaped(arguments).text
    return [*(host for _, _, host in links(text)), *_MAIL.findall(text)]


Span = tuple[int, int, str]
"""A start, an end, and what stands there once it is masked."""

_MOST_FORMS = 20
_LONGEST_TOKEN = 8_000


class Finder(Protocol):
    def find(self, text: str) -> Iterable[Span]: ...

    def unsettled(self, text: str) -> int:
        """Return where the end of the text begins that could grow into something to mask. Its length, if none does."""


_NUMBER_BEFORE = re.compile(r'(?<!\\)(\\*)"\s*:\s*(?:\[[-\d\s.,\[\]]*?)?(-?\d*)$')
_NUMBER_AFTER = re.compile(r"\d*(?:\.\d+)?")


def find_in(text: str, finder: Finder) -> list[Span]:
    """Return what to mask in a text that may hold JSON, such as a tool's arguments. That JSON stays valid."""
    spans = list(finder.find(text))
    if "\\" in text:
        plain = Unescaped(text)
        spans = [(*plain.widened(start, end), mask) for start, end, mask in spans]
        spans += [(*plain.span(start, end), mask) for start, end, mask in finder.find(plain.text)]
    return [_quoted_if_a_number(text, span) for span in spans]


def _quoted_if_a_number(text: str, span: Span) -> Span:
    start, end, mask = span
    before = text[start:end].isdigit() and _NUMBER_BEFORE.search(text, max(0, start - 300), start)
    after = _NUMBER_AFTER.match(text, end)
    if not (before and after):
        return span
    quote = f'{before[1]}"'
    return before.start(2), after.end(), f"{quote}{mask}{quote}"


def unsettled_in(text: str, finder: Finder) -> int:
    """Return where the end of the text begins that could grow into something that `find_in` gives."""
    if "\\" not in text:
        return finder.unsettled(text)
    whole = text[: open_escape(text)]
    plain = Unescaped(whole)
    return min(finder.unsettled(whole), plain.source(finder.unsettled(plain.text)))


class SecretFinder:
    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._plain = [squeeze(secret) for secret in secrets]
        forms = {form for secret in secrets for _, form in disguises(secret)}
        self._forms = "".join(f" {form}" for form in forms)
        self._longest = min(max(map(len, forms), default=0), _LONGEST_TOKEN)
        self._openings = {form[:3] for form in forms} | {
            plain[start : start + 3] for plain in self._plain for start in range(len(plain))
        }

    def find(self, text: str) -> Iterator[Span]:
        for secret in self._secrets:
            rest = text
            for _ in range(_MOST_FORMS):
                leak = find_leak(rest, secret)
                if leak is None:
                    break
                yield from ((*match.span(), MASK) for match in re.finditer(re.escape(leak.quote), rest))
                rest = rest.replace(leak.quote, "\0" * len(leak.quote))
            else:
                yield 0, len(text), MASK

    def unsettled(self, text: str) -> int:
        offset = max(0, len(text) - 4 * self._longest - 100)
        tail = Folded(text[offset:], squeezed=True)
        for start in range(max(0, len(tail.text) - self._longest), len(tail.text)):
            if start + 3 <= len(tail.text) and tail.text[start : start + 3] not in self._openings:
                continue
            piece = tail.text[start:]
            opens, within = (
                any(test(plain, piece) for plain in self._plain)
                for test in (str.startswith, str.__contains__)
            )
            if opens or (len(piece) > 2 and (within or f" {piece}" in self._forms)):
                at = offset + tail.span(start, start + 1)[0]
                if len(piece) > 1 or not text[at - 1 : at].isalnum():
                    return at
        # A secret may open with signs, or have nothing else.
        sizes = (n for secret in self._secrets for n in range(1, len(secret)) if text.endswith(secret[:n]))
        return len(text) - max((n for n in sizes if not text[-n:].isalnum()), default=0)


def _last_token(text: str) -> int:
    tail = text[-_LONGEST_TOKEN:]
    return len(text) - (0 if tail[-1:].isspace() or not tail else len(tail.rsplit(None, 1)[-1]))


class PersonalFinder:
    _NUMBER = re.compile(r"[+(]?\d[\d ().-]{0,40}_?$")
    _PAN = re.compile(r"\b[A-Z]+(?:\d|$)")

    def __init__(self, kinds: Iterable[Kind]) -> None:
        self._kinds = frozenset(kinds)

    def find(self, text: str) -> Iterator[Span]:
        return (
            (span.start, span.end, f"[{span.kind}]")
            for span in find_personal(text)
            if span.kind in self._kinds
        )

    def unsettled(self, text: str) -> int:
        token, number = _last_token(text), self._NUMBER.search(text, max(0, len(text) - 42))
        starts = [len(text)]
        if Kind.EMAIL in self._kinds or (Kind.PAN in self._kinds and self._PAN.search(text, token)):
            starts.append(token)
        if number and self._kinds - {Kind.API_KEY}:
            starts.append(number.start())
        if Kind.API_KEY in self._kinds:
            folded = Folded(text)
            start = open_key(folded.text)
            if start < len(folded.text):
                starts.append(folded.span(start, start + 1)[0])
        return min(starts)


class LinkFinder:
    _OPENING = re.compile(r"[:/\\]|\b(?:h|ht|htt|https?|ftp?|w{1,3}|wss?)$|www\.", re.IGNORECASE)

    def __init__(self, allowed: Sequence[str], *, images_only: bool) -> None:
        self._allowed = allowed
        self._images_only = images_only

    def find(self, text: str) -> Iterator[Span]:
        for start, end, host in links(text):
            if not is_allowed(host, self._allowed) and (not self._images_only or is_an_image(text, start)):
                yield start, end, "[link]"

    def unsettled(self, text: str) -> int:
        token = _last_token(text)
        return token if self._OPENING.search(text, token) else len(text)


def with_masks(text: str, spans: Iterable[Span], offset: int = 0) -> str:
    """`text` is the part, from `offset` on, of the text that the spans are in. A mask stands where its span ends."""
    kept, position, end_of_text = [], offset, offset + len(text)
    for start, end, mask in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > position and start < end_of_text:
            kept += [
                text[position - offset : max(start, position) - offset],
                mask if end <= end_of_text else "",
            ]
            position = min(end, end_of_text)
    return "".join([*kept, text[position - offset :]])
