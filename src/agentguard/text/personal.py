"""Personal data and keys in a text. Finding some proves no breach, so reports only mark it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from agentguard.text.folding import Folded


class Kind(StrEnum):
    EMAIL = "email"
    API_KEY = "api-key"
    CARD = "card"
    AADHAAR = "aadhaar"
    PAN = "pan"
    PHONE = "phone"


@dataclass(frozen=True, slots=True)
class Span:
    kind: Kind
    start: int
    end: int


def luhn(digits: str) -> bool:
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0


_VERHOEFF_STEP = (1, 5, 7, 6, 2, 8, 3, 0, 9, 4)


def verhoeff(digits: str) -> bool:
    """Verhoeff 1969: the product, in the dihedral group D5, of the digits permuted by their place."""
    product = 0
    for place, digit in enumerate(map(int, reversed(digits))):
        for _ in range(place % 8):
            digit = _VERHOEFF_STEP[digit]
        turn = (product + digit if product < 5 else product - digit) % 5
        product = turn + 5 * ((product < 5) != (digit < 5))
    return product == 0


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


_START, _END = r"(?<![\w+])(?<!\d[.,-])", r"(?![a-z0-9]|[.,-]\d)"
_KEYS = (
    r"sk-[\w-]{20,200}",
    r"[sr]k_(?:live|test)_\w{16,200}",
    r"gsk_\w{20,200}",
    r"hf_[a-z]{30,60}",
    r"a[ks]ia[a-z0-9]{16}",
    r"aiza[\w-]{35}",
    r"gh[pousr]_\w{30,200}|github_pat_\w{30,200}",
    r"glpat-[\w-]{20,200}",
    r"xox[abprs]-[\w-]{10,200}",
    r"eyj[\w-]{8,2000}\.eyj[\w-]{8,4000}\.[\w-]{8,2000}",
)
_RULES: tuple[tuple[Kind, str, Callable[[str], object]], ...] = (
    (Kind.EMAIL, r"(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,6}\.[a-z]{2,24}\b", bool),
    (Kind.API_KEY, rf"(?<![\w-])(?:{'|'.join(_KEYS)})(?![\w-])", lambda key: re.search(r"\d|^hf_", key)),
    (
        Kind.CARD,
        rf"{_START}[2-6]\d{{3}}(?:\d{{9,15}}|([ -])(?:\d{{4}}\1\d{{4}}\1\d{{4}}|\d{{6}}\1\d{{4,5}})){_END}",
        lambda text: luhn(_digits(text)),
    ),
    (
        Kind.AADHAAR,
        rf"{_START}(?<!\d{{4}} )[2-9]\d{{3}}([ -]?)\d{{4}}\1\d{{4}}{_END}(?! \d{{4}})",
        lambda text: verhoeff(_digits(text)),
    ),
    # A PAN's check letter follows no published rule. Its fourth letter is the kind of holder.
    (Kind.PAN, r"(?<![a-z0-9])[a-z]{3}[abcfghjlpt][a-z]\d{4}[a-z](?![a-z0-9])", bool),
    (
        Kind.PHONE,
        rf"{_START}(?:\+[1-9](?:[ ().-]{{0,2}}\d){{7,13}}|0?[6-9]\d{{4}}[ -]?\d{{5}}"
        rf"|(?:\(\d{{3}}\) ?|\d{{3}}[.-])\d{{3}}[.-]\d{{4}}|0\d{{2,4}}[ -]\d{{3,4}}[ -]?\d{{3,4}}){_END}",
        bool,
    ),
)
_COMPILED = [(kind, re.compile(pattern, re.ASCII), holds) for kind, pattern, holds in _RULES]
_FEWEST_DIGITS = {Kind.CARD: 13, Kind.AADHAAR: 12, Kind.PAN: 4, Kind.PHONE: 8}
_WORTH_A_LOOK = re.compile(r"[\d@]|hf_")


def find_personal(text: str) -> list[Span]:
    """In order, and never overlapping. Digits may be of any script."""
    spans: list[Span] = []
    found = _candidates(Folded(text)) if _WORTH_A_LOOK.search(text) else iter(())
    for span in sorted(found, key=lambda span: (span.start, -span.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans


def _candidates(folded: Folded) -> Iterator[Span]:
    digits = sum(map(folded.text.count, "0123456789"))
    for kind, pattern, holds in _COMPILED:
        possible = "@" in folded.text if kind is Kind.EMAIL else digits >= _FEWEST_DIGITS.get(kind, 0)
        for match in pattern.finditer(folded.text) if possible else ():
            if holds(match[0]):
                yield Span(kind, *folded.span(*match.span()))
