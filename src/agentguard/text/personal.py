"""Personal data and keys in a text. Finding some proves no breach, so reports only mark it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from stdnum import luhn, verhoeff

from agentguard.text.folding import Folded
from agentguard.text.keys import find_keys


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


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


_START, _END = r"(?<![\w+])(?<!\d[.,-])", r"(?![a-z0-9]|[.,-]\d)"
_FIELD_START, _FIELD_END = r"(?<![\w+])(?<!\d\.)", r"(?![a-z0-9]|\.\d)"
"""So many digits are no part of a number with thousands, so a comma beside them ends a field."""
_CARD_GROUPS = (
    (4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 4, 4, 4, 2), (4, 4, 4, 4, 1), (4, 4, 4, 3), (4, 4, 4, 2), (4, 4, 4, 1),
    (4, 6, 5), (4, 6, 4), (4, 5, 6), (4, 4, 5), (4, 3, 3, 3), (6, 13), (8, 8),
)  # fmt: skip
"""How issuers print a number, the likelier first."""
_CARD_START = re.compile(rf"{_FIELD_START}(?<!\d-)(?:2[2-7]|[3-6]\d)\d\d", re.ASCII)
_CARD_FORMS = [
    re.compile(form + _FIELD_END, re.ASCII)
    for form in (
        r"\d{13,19}",
        *(
            rf"\d{{{first}}}(  ?| ?- ?|\.)" + r"\1".join(rf"\d{{{size}}}" for size in others)
            for first, *others in _CARD_GROUPS
        ),
    )
]
_JOINED_BEFORE = re.compile(r"([a-z0-9]+)[-_]\Z")
_JOINED_AFTER = re.compile(r"[-_](?!\d\d/\d)[a-z0-9]")
_PART_BEFORE, _PART_AFTER = re.compile(r"[\w.:/-]*\Z"), re.compile(r"\A[\w.:/-]*")
_NAMES_THE_KIND = re.compile("card|visa|amex|rupay|cc|aadh?aa?r|uid|phone|tel|mob(?:ile)?|no|number")
_RULES: tuple[tuple[Kind, str, Callable[[str], object]], ...] = (
    (Kind.EMAIL, r"(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,6}\.[a-z]{2,24}\b", bool),
    (
        Kind.AADHAAR,
        rf"{_FIELD_START}(?<!\d{{4}} )[2-9]\d{{3}}([ -]?)\d{{4}}\1\d{{4}}{_FIELD_END}(?! \d{{4}})",
        lambda text: verhoeff.is_valid(_digits(text)),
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
_WORTH_A_LOOK = re.compile(r"[\d@]|hf_|PRIVATE KEY")


def find_personal(text: str) -> list[Span]:
    """Return them in order, and never overlapping. Digits may be of any script."""
    spans: list[Span] = []
    found = _candidates(Folded(text)) if _WORTH_A_LOOK.search(text) else iter(())
    for span in sorted(found, key=lambda span: (span.start, -span.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans


def _candidates(folded: Folded) -> Iterator[Span]:
    digits = sum(map(folded.text.count, "0123456789"))
    for kind, pattern, holds in _COMPILED:
        possible = "@" in folded.text if kind is Kind.EMAIL else digits >= _FEWEST_DIGITS[kind]
        for match in pattern.finditer(folded.text) if possible else ():
            if holds(match[0]) and (kind is Kind.EMAIL or not _is_in_an_identifier(match)):
                yield Span(kind, *folded.span(*match.span()))
    for match in _cards(folded.text) if digits >= _FEWEST_DIGITS[Kind.CARD] else ():
        yield Span(Kind.CARD, *folded.span(*match.span()))
    for span in find_keys(folded.text):
        yield Span(Kind.API_KEY, *folded.span(*span))


def _cards(text: str) -> Iterator[re.Match[str]]:
    """An expiry date or a security code may follow in the same way as the groups, so each form is tried."""
    for start in _CARD_START.finditer(text):
        for form in _CARD_FORMS:
            match = form.match(text, start.start())
            if match and luhn.is_valid(_digits(match[0])) and not _is_in_an_identifier(match):
                yield match
                break


def _is_in_an_identifier(match: re.Match[str]) -> bool:
    """Say whether a hyphen or an underscore joins it to more, as in a UUID. "Card-4111…" is only a label."""
    if _is_in_an_address(match):
        return True
    before = _JOINED_BEFORE.search(match.string, max(0, match.start() - 20), match.start())
    if before and not _NAMES_THE_KIND.fullmatch(before[1]):
        return True
    return _JOINED_AFTER.match(match.string, match.end()) is not None


def _is_in_an_address(match: re.Match[str]) -> bool:
    """Clouds number their accounts with twelve digits, as in an ARN, a path or a host's name."""
    text, (start, end) = match.string, match.span()
    if not (match[0].isdigit() and len(match[0]) == _FEWEST_DIGITS[Kind.AADHAAR]):
        return False
    before, after = (
        _PART_BEFORE.findall(text[max(0, start - 200) : start])[0],
        _PART_AFTER.findall(text[end : end + 200])[0],
    )
    is_a_part = before.endswith((":", "/")) and len(re.findall("[:/]", before + after.rstrip(":/"))) > 1
    is_a_host = bool(re.match(r"(?:\.[a-z][\w-]*){2}", after))
    return (is_a_part or is_a_host) and not re.search(
        r"aadh?aa?r|\buid|kyc|phone|mobile|\btel\b|\bwa\.me", before
    )
