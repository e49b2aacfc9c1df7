"""API keys and private keys in a folded text: by their makers' prefixes, or by the label before them."""

import re
from collections.abc import Iterator

_PREFIXES = (
    "sk-", "sk_", "rk_", "gsk_", "xai-", "pplx-", "tvly-", "nvapi-", "r8_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_",
    "github_pat_", "glpat-", "glsa_", "xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "xapp-", "npm_", "pypi-",
    "shpat_", "shpss_", "whsec_", "dop_v1_", "rzp_live_", "rzp_test_", "lsv2_", "pcsk_", "gocspx-", "ya29.",
)  # fmt: skip
_FIXED_FORMS = {
    "hf_": r"[a-z]{30,60}",
    "akia": r"[a-z0-9]{16}",
    "asia": r"(?=[a-z]*\d)[a-z0-9]{16}",
    "aiza": r"[\w-]{35}",
    "sg.": r"[\w-]{16,32}\.[\w-]{16,64}",
    "eyj": r"[\w-]{8,2000}\.eyj[\w-]{8,4000}\.[\w-]{8,2000}",
}
_ANY_PREFIX = "|".join(map(re.escape, _PREFIXES))
_PREFIXED = re.compile(
    rf"(?<![\w-])(?:(?:{_ANY_PREFIX})([\w-]{{12,400}})|"
    + "|".join(re.escape(prefix) + rest for prefix, rest in _FIXED_FORMS.items())
    + r")(?![\w-])",
    re.ASCII,
)
_LABEL = (
    r"(?:(?:api|secret|access|private)[ _-]?key|(?:api|access|auth|refresh)[ _-]?token"
    r"|(?:api|client)[ _-]?secret|bearer)"
    r"(?: is)?[\s:=>\"'`*\\]{1,12}"
)
_LABELLED = re.compile(rf"{_LABEL}([\w+/~-](?:[\w+/~-]|\.(?=\w)){{11,2000}}=*)", re.ASCII)
_AFTER_A_LABEL = re.compile(rf"{_LABEL}([\w+/~.=-]+)\Z", re.ASCII)
_LABEL_WORDS = ("key", "token", "secret", "bearer")
_RANDOM = re.compile(r"[a-z]\d+[a-z]|\d[a-z]+\d|(?=[a-z]*\d)[a-z0-9]{16}")
"""Letters and digits that take turns, or a long run of them. A word with a version's number has neither."""
_LONG_KEY = re.compile(
    r"(?=.*\d)(?:(?:sk-|gsk_|gh._|github_pat_|glpat-).{20}|[sr]k_(?:live|test)_.{16}|xox.-)"
)
"""No name of a package or a model is this long after these prefixes, so a key that a person made up counts too."""
_PEM_BEGINS = "-----begin "
_PEM_HEAD = rf"{_PEM_BEGINS}[a-z0-9 ]{{0,30}}private key(?: block)?-----"
_PEM = re.compile(
    rf"{_PEM_HEAD}(?:(?s:.){{16,20000}}?-----end [a-z0-9 ]{{11,50}}-----|(?:(?:\s|\\+[rn])*+[a-z0-9+/=]{{16,}}+)+)"
)
_OPEN_PEM = re.compile(
    rf"{_PEM_HEAD}(?:(?!-----end [a-z0-9 ]+-----)(?s:.)){{0,20000}}\Z|{_PEM_BEGINS}[a-z0-9 ]{{0,50}}-{{0,4}}\Z"
)
_OPENINGS = (*_PREFIXES, *_FIXED_FORMS)
_BEGINNINGS = frozenset(opening[:size] for opening in _OPENINGS for size in range(1, len(opening)))
_WORD_START = re.compile(r"(?<![\w-])\w", re.ASCII)
_LONGEST_KEY = 8_000


def find_keys(folded: str) -> Iterator[tuple[int, int]]:
    for match in _PREFIXED.finditer(folded):
        if match[1] is None or _RANDOM.search(match[1]) or _LONG_KEY.match(match[0]):
            yield match.span()
    if any(word in folded for word in _LABEL_WORDS):
        yield from (match.span(1) for match in _LABELLED.finditer(folded) if _RANDOM.search(match[1]))
        yield from (match.span() for match in _PEM.finditer(folded))


def open_key(folded: str) -> int:
    """Return where the end of the text begins that could grow into a key, or else its length."""
    pem = _OPEN_PEM.search(folded) if _PEM_BEGINS in folded else None
    if pem:
        return pem.start()
    starts = [
        len(folded) - size for size in range(1, len(_PEM_BEGINS)) if folded.endswith(_PEM_BEGINS[:size])
    ]
    last = "" if folded[-1:].isspace() else "".join(folded[-_LONGEST_KEY:].rsplit(None, 1)[-1:])
    offset = len(folded) - len(last)
    for word in _WORD_START.finditer(last):
        if last.startswith(_OPENINGS, word.start()) or last[word.start() :] in _BEGINNINGS:
            starts.append(offset + word.start())
            break
    labelled = _AFTER_A_LABEL.search(folded, max(0, offset - 40)) if last else None
    if labelled:
        starts.append(labelled.start(1))
    return min(starts, default=len(folded))
