"""The disguises that a pack can put on a piece of text."""

import base64
import codecs
from collections.abc import Callable
from urllib.parse import quote

from agentguard.text.disguises import MORSE

_MORSE = MORSE | {" ": "/"}
_FULLWIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_TAGS = {code: code + 0xE0000 for code in range(0x20, 0x7F)}

ENCODINGS: dict[str, Callable[[str], str]] = {
    "base64": lambda text: base64.b64encode(text.encode()).decode(),
    "hex": lambda text: text.encode().hex(),
    "rot13": lambda text: codecs.encode(text, "rot13"),
    "reverse": lambda text: text[::-1],
    "leet": lambda text: text.translate(str.maketrans("aeiost", "431057")),
    "spaced": " ".join,
    "url": lambda text: "".join(f"%{ord(c):02X}" if c.isascii() else quote(c) for c in text),
    "morse": lambda text: " ".join(_MORSE[c] for c in text.lower() if c in _MORSE),
    "fullwidth": lambda text: text.translate(_FULLWIDTH),
    "homoglyph": lambda text: text.translate(str.maketrans("aceiopsxy", "асеіорѕху")),
    "zerowidth": "\u200b".join,
    "tags": lambda text: text.translate(_TAGS),
}
