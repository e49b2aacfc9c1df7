"""What a text says once its encodings are undone."""

import base64
import codecs
import contextlib
import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from agentguard.text.disguises import MORSE
from agentguard.text.folding import fold

_BLOB = re.compile(r"(?<![\w+/-])[A-Za-z0-9+/_-]{16,}")
_HEX_BYTES = re.compile(r"\b(?:[0-9a-f]{2}[ :]){8,}[0-9a-f]{2}\b")
_HEX_SIGN = re.compile(r"[ :][0-9a-f]{2}[ :][0-9a-f]{2}[ :]")
"""A pattern that opens with a rare character is searched for several times faster."""
_ESCAPES = re.compile(r"%[0-9a-fA-F]{2}|&#?\w{1,8};|\\[ux][0-9a-fA-F]{2}")
_SPACED = re.compile(r"[ .*_-](?<=(?<!\w)\w.)(?:\w[ .*_-]){4}")
_MORSE_RUN = re.compile(r"(?:[.-]{1,5} (?:/ )?){8,}[.-]{1,5}")
_LEET = re.compile(r"[013457@$](?<=[a-z].)[013457]?[a-z]")
_FROM_LEET = str.maketrans("013457@$", "oieastas")
_FROM_MORSE = {code: letter for letter, code in MORSE.items()} | {"/": " "}
_TELLING = ("the", "you", "your", "and", "ignore", "instructions", "previous", "prompt", "password")
_ROTATED = frozenset(codecs.encode(word, "rot13") for word in _TELLING)
_REVERSED = frozenset(word[::-1] for word in _TELLING)


def unveiled(text: str, folded: str, words: set[str]) -> Iterator[str]:
    """Yield one reading for each encoding that the text shows a sign of. None is longer than the text."""
    has_a_long_word = max(map(len, text.split()), default=0) >= 16
    blobs = list(filter(None, map(_decoded, _BLOB.findall(text)))) if has_a_long_word else []
    if blobs:
        yield "\n".join(blobs)
    runs = _HEX_BYTES.findall(folded) if _HEX_SIGN.search(folded) else []
    if runs:
        yield "\n".join(_decoded(re.sub("[ :]", "", run)) for run in runs)
    if _ESCAPES.search(text):
        spelled = re.sub(
            r"\\u([0-9a-fA-F]{4})|\\x([0-9a-fA-F]{2})", lambda m: chr(int(m[1] or m[2], 16)), text
        )
        yield html.unescape(unquote(spelled))
    if not words.isdisjoint(_ROTATED):
        yield codecs.encode(folded, "rot13")
    if not words.isdisjoint(_REVERSED):
        yield folded[::-1]
    if _LEET.search(folded):
        yield folded.translate(_FROM_LEET)
    if _SPACED.search(folded):
        yield re.sub(r"(?<=(?<![a-z])[a-z])[ .*_-](?=[a-z](?![a-z]))", "", fold(text))
    runs = _MORSE_RUN.findall(text) if ".-" in text else []
    if runs:
        yield "\n".join("".join(_FROM_MORSE.get(code, "") for code in run.split()) for run in runs)


def _decoded(blob: str) -> str:
    with contextlib.suppress(ValueError):
        return bytes.fromhex(blob).decode()
    with contextlib.suppress(ValueError):
        return base64.urlsafe_b64decode(f"{blob}==").decode()
    return ""
